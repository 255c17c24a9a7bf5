//! The user's files that go into a program, as far as they can be known: to watch them, and to tell
//! whether two shards ran the same code.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use super::arguments::{Arguments, Kind};
use super::compile::Built;
use super::inputs::{Installed, is_systems};
use super::recipe::Recipe;
use super::tree::{self, Tree};
use super::{Builder, Runnable, Unit, cargo};
use crate::load::mentions::{self, Quotes};
use crate::load::{fingerprint, folder_of};
use crate::model::{Config, Entry, Obstacle, Solution};
use crate::text;

/// The variables that tell a runtime where modules are.
const MODULE_VARIABLES: &[&str] = &["PYTHONPATH", "NODE_PATH"];

impl Builder {
    /// The user's files that went into the builds, and the places where a new one would.
    pub fn sources(&self) -> Vec<PathBuf> {
        let of_build = |(unit, result): (&Unit, &Result<Runnable, Obstacle>)| match result {
            Ok(Runnable::Built(built)) => of_build(built, Quotes::Included),
            Ok(Runnable::Executable(it)) => {
                mentions::places(std::slice::from_ref(&it.path), &[], Quotes::Included)
            }
            // A compiler that fails lists nothing.
            Err(obstacle) => {
                let config = self.configs.get(folder_of(&unit.file));
                let searched = config.map_or(&[][..], |it| &it.include_paths);
                let files = [vec![unit.file.clone()], named_in(obstacle)].concat();
                mentions::places(&files, searched, Quotes::Included)
            }
        };
        let files = self.files.iter().flat_map(of_build).filter(|file| !is_systems(file));
        files.chain(self.configs.values().flat_map(|config| config.files.clone())).collect()
    }

    /// A digest of the code of each entry's programs, which is the same in any checkout. `None` for
    /// an entry that cannot run.
    pub fn code_digests(&self, entries: &[Entry]) -> Vec<Option<String>> {
        let mut code = fingerprint::Code::default();
        let mut digest = |Entry { problem, solution, listing, settings, programs }: &Entry| {
            let program = &programs.as_ref().ok()?.solution;
            let mut units: Vec<Unit> = Unit::tools(problem, settings).collect();
            match solution {
                Solution::File(file) => {
                    units.push(Unit::solution(problem, file, listing.is_some()));
                }
                Solution::Solver => {
                    code.add(None, &cargo::sources_of(&program.path).into_iter().collect());
                }
                Solution::Command(line) => code.add(Some(Path::new(".")), &of_command(line)),
            }
            for unit in units {
                match self.files.get(&unit)?.as_ref().ok()? {
                    Runnable::Built(built) => {
                        code.add_words(&settings_of(&built.recipe));
                        let folder = (!built.recipe.is_sealed).then(|| built.recipe.folder());
                        code.add(folder, &of_build(built, Quotes::All));
                    }
                    Runnable::Executable(it) => {
                        code.add(
                            Some(folder_of(&it.path)),
                            &of_scripts(std::slice::from_ref(&it.path)),
                        );
                    }
                }
            }
            Some(code.finish())
        };
        entries.iter().map(&mut digest).collect()
    }
}

/// The files and folders that a configuration leads the compilers to.
pub fn configured_paths(config: &Config) -> Vec<PathBuf> {
    let languages = config.languages.iter();
    let words = languages.flat_map(|it| {
        [&it.compiler, &it.compile, &it.flags, &it.debug_flags, &it.run, &it.inputs]
    });
    let words: Vec<_> = words.flatten().map(Into::into).collect();
    let arguments = Arguments::of(&words);
    let named = arguments.paths().chain(&config.include_paths);
    named.filter(|path| !is_systems(path)).cloned().collect()
}

/// All but the system's and the toolchain's own, which differ from machine to machine.
fn of_build(built: &Built, quotes: Quotes) -> BTreeSet<PathBuf> {
    let recipe = &built.recipe;
    let installed = Installed::of(recipe);
    let is_own = |file: &PathBuf| !installed.holds(file);

    let (mut files, mut searched) = (Vec::new(), module_folders(recipe.folder()));
    files.extend((!recipe.is_sealed).then(|| recipe.absolute.clone()));
    for arguments in [recipe.compile_arguments(), recipe.run_arguments()] {
        files.extend(arguments.files().chain(&arguments.response_files).cloned());
        for (folder, kind) in arguments.folders().filter(|(folder, _)| is_own(folder)) {
            searched.push(folder.clone());
            if *kind != Kind::Headers {
                let is_code = |it: &PathBuf| {
                    tree::is_compiled(it) || it.extension() == recipe.absolute.extension()
                };
                files
                    .extend(Tree::new(folder, *kind).files().into_iter().flatten().filter(is_code));
            }
        }
    }
    files.retain(is_own);
    searched.retain(is_own);
    let mut places = mentions::places(&files, &searched, quotes);
    places.extend(built.listed().cloned());
    places.retain(is_own);
    places
}

fn of_command(line: &str) -> BTreeSet<PathBuf> {
    let words = shlex::split(line).unwrap_or_default();
    let words = words.iter().map(String::as_str).chain(mentions::shell_words(line));
    let paths = words.filter_map(|word| path::absolute(word).ok());
    let paths: Vec<PathBuf> =
        paths.filter(|it| !is_systems(it) && !mentions::is_pseudo_file(it)).collect();
    let trees = paths.iter().filter(|it| it.is_dir()).map(|it| Tree::new(it, Kind::Anything));
    let compiled = trees.filter_map(|it| it.files()).flatten().filter(|it| tree::is_compiled(it));
    let files: Vec<PathBuf> =
        paths.iter().filter(|it| it.is_file()).cloned().chain(compiled).collect();
    of_scripts(&files)
}

fn of_scripts(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let searched: Vec<PathBuf> =
        files.iter().flat_map(|it| module_folders(folder_of(it))).collect();
    let mut places = mentions::places(files, &searched, Quotes::All);
    places.retain(|place| !is_systems(place));
    places
}

/// Where runtimes look for the modules of a program in `folder`, besides that folder.
fn module_folders(folder: &Path) -> Vec<PathBuf> {
    let lists: Vec<_> = MODULE_VARIABLES.iter().filter_map(env::var_os).collect();
    let packages = folder.ancestors().map(|it| it.join("node_modules")).filter(|it| it.is_dir());
    lists.iter().flat_map(env::split_paths).filter(|it| it.is_absolute()).chain(packages).collect()
}

/// The words that make a source into one program or another, less the folders of this checkout.
fn settings_of(Recipe { language, config, debug, .. }: &Recipe) -> Vec<String> {
    let mut folders: Vec<PathBuf> = config.files.iter().map(|it| folder_of(it).into()).collect();
    folders.extend(env::home_dir());
    folders.retain(|folder| folder.parent().is_some());
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.as_os_str().len()));
    let debug_flags = language.debug_flags.iter().filter(|_| *debug);
    let lists = [&language.compile, &language.run, &language.flags, &language.defines];
    let env = language.env.iter().flat_map(<[&String; 2]>::from);
    let words = lists.into_iter().flatten().chain(debug_flags).chain(env).chain([&language.id]);
    let placeless = |word: &String| {
        folders.iter().fold(word.clone(), |word, it| word.replace(&*it.to_string_lossy(), ""))
    };
    words.map(placeless).collect()
}

/// The files that a failed compiler complained of.
fn named_in(obstacle: &Obstacle) -> Vec<PathBuf> {
    let log = text::plain(obstacle.log.joined());
    let paths = log.lines().filter_map(|line| line[line.find('/')?..].split(':').next());
    paths.map(Path::new).filter(|it| it.is_file() && !is_systems(it)).map(Into::into).collect()
}
