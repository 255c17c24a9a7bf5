//! The user's files that go into a program, as far as they can be known: to watch them, and to tell
//! whether two shards ran the same code.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use super::arguments::{Arguments, FolderKind};
use super::compile::Built;
use super::inputs::{InstalledFiles, is_header, is_system_file};
use super::project::{self, Project};
use super::recipe::Recipe;
use super::tree::{self, Tree};
use crate::load::mentions::{self, Quotes};
use crate::load::{fingerprint, folder_of, is_source};
use crate::model::{Config, Language, SetupError};
use crate::{shell, text};

/// The variables that tell a runtime where modules are.
const MODULE_VARIABLES: &[&str] = &["PYTHONPATH", "NODE_PATH"];

/// The user's files that went into a build, and the places where a new one would.
pub fn of_build(built: &Built) -> BTreeSet<PathBuf> {
    // Those of a search path that the program sets. Its data files may be ones that it writes.
    let modules =
        own_files(built, Quotes::All).into_iter().filter(|it| is_source(it) && it.is_file());
    own_files(built, Quotes::Included).into_iter().chain(modules).collect()
}

pub fn of_executable(file: &Path) -> BTreeSet<PathBuf> {
    without_system(mentions::places(&[file.into()], &[], Quotes::Included))
}

/// A compiler that fails lists nothing, but it names the files that it complains of.
pub fn of_failure(file: &Path, error: &SetupError, config: Option<&Config>) -> BTreeSet<PathBuf> {
    let log = text::plain(error.log.joined());
    let named =
        log.lines().filter_map(first_path).filter(|path| path.is_file() && !is_system_file(path));
    let files: Vec<PathBuf> = [file].into_iter().chain(named).map(Into::into).collect();
    let searched = config.map_or(&[][..], |config| &config.include_paths);
    let mut places = mentions::places(&files, searched, Quotes::Included);
    places.extend(project::files_round(file));
    without_system(places)
}

/// From the first root to the next colon.
fn first_path(line: &str) -> Option<&Path> {
    let root = line.find(path::is_separator)?;
    let end = line[root..].find(':').map_or(line.len(), |colon| root + colon);
    let with_drive = line.get(root.saturating_sub(2)..end).map(Path::new);
    Some(with_drive.filter(|path| path.is_absolute()).unwrap_or(Path::new(&line[root..end])))
}

pub fn digest_build(built: &Built, code: &mut fingerprint::Code) {
    code.add_words(&settings_of(&built.recipe));
    let folder = (!built.recipe.is_packaged).then(|| built.recipe.folder());
    code.add(folder, own_files(built, Quotes::All));
}

pub fn digest_executable(file: &Path, code: &mut fingerprint::Code) {
    code.add(Some(folder_of(file)), of_scripts(&[file.into()]));
}

/// The files and folders that a configuration leads the compilers to.
pub fn configured_paths(config: &Config) -> Vec<PathBuf> {
    let languages = config.languages.iter();
    let words = languages.flat_map(|language| {
        [
            &language.compiler,
            &language.compile,
            &language.flags,
            &language.debug_flags,
            &language.run,
            &language.inputs,
        ]
    });
    let words: Vec<_> = words.flatten().map(Into::into).collect();
    let arguments = Arguments::of(&words);
    let named = arguments.paths().chain(&config.include_paths);
    named.filter(|path| !is_system_file(path)).cloned().collect()
}

/// The user's code that a source is led to by its language and the environment, with no build.
pub struct Surroundings {
    /// Sources, headers and libraries that are used without the source naming them.
    pub files: Vec<PathBuf>,
    /// Where the headers and modules that it names are looked for.
    pub searched: Vec<PathBuf>,
}

impl Surroundings {
    /// For `source` as it is built and run.
    pub fn of(source: &Path, language: &Language) -> Self {
        let mut found = Self { files: Vec::new(), searched: module_folders(folder_of(source)) };
        // The first word of a command is the machine's own program.
        let commands = [&language.compile, &language.run].map(|words| words.iter().skip(1));
        let words = commands.into_iter().flatten().chain(&language.flags);
        let words: Vec<_> = words.chain(language.env.values()).map(Into::into).collect();
        let arguments = Arguments::of(&words).with_inputs(&language.inputs);
        found.add(&arguments, source, |path| !is_system_file(path));
        found
    }

    /// Only the folders of headers, and the files that the compiler is given besides the source.
    pub fn of_compiler(language: &Language) -> Self {
        let words = language.compile.iter().skip(1).chain(&language.flags);
        let arguments = Arguments::of(&words.map(Into::into).collect::<Vec<_>>());
        let is_code = |file: &&PathBuf| {
            let has = |extension: &String| file.extension().is_some_and(|it| it == &**extension);
            is_header(file) || tree::is_compiled(file) || language.extensions.iter().any(has)
        };
        // It may be a name to search for.
        let forced = arguments.words.windows(2).filter(|pair| pair[0] == "-include");
        let files = arguments.files().filter(is_code).cloned();
        let files = files.chain(forced.map(|pair| PathBuf::from(&pair[1])));
        let [files, searched] = [files.collect(), arguments.header_folders()]
            .map(|paths| without_system(paths.into_iter().collect()).into_iter().collect());
        Self { files, searched }
    }

    fn add(&mut self, arguments: &Arguments, source: &Path, is_own: impl Fn(&Path) -> bool) {
        let named = arguments.files().chain(&arguments.response_files);
        self.files.extend(named.filter(|file| is_own(file)).cloned());
        for (folder, kind) in arguments.folders().filter(|(folder, _)| is_own(folder)) {
            self.searched.push(folder.clone());
            if *kind != FolderKind::Headers {
                let is_code = |file: &PathBuf| {
                    tree::is_compiled(file) || file.extension() == source.extension()
                };
                let files = Tree::new(folder, *kind).files().into_iter().flatten();
                self.files.extend(files.filter(is_code));
            }
        }
    }
}

/// All but the system's and the toolchain's own, which differ from machine to machine.
fn own_files(built: &Built, quotes: Quotes) -> BTreeSet<PathBuf> {
    let recipe = &built.recipe;
    let installed = InstalledFiles::of(recipe);
    let is_own = |file: &PathBuf| !installed.holds(file);

    let files = (!recipe.is_packaged).then(|| recipe.absolute.clone()).into_iter().collect();
    let mut found = Surroundings { files, searched: module_folders(recipe.folder()) };
    for arguments in [recipe.compile_arguments(), recipe.run_arguments()] {
        found.add(&arguments, &recipe.absolute, |path| !installed.holds(path));
    }
    let Surroundings { mut files, mut searched } = found;
    files.extend(recipe.sources.origins().flat_map(|(_, origin)| path::absolute(origin)));
    // Nobody lists what a build script reads.
    files.extend(built.listed().filter(|file| file.ends_with("build.rs")).cloned());
    files.retain(is_own);
    searched.retain(is_own);
    let mut places = mentions::places(&files, &searched, quotes);
    places.extend(built.listed().cloned());
    places.extend(recipe.project.iter().flat_map(Project::settings));
    places.retain(is_own);
    places
}

pub fn digest_command(line: &str, code: &mut fingerprint::Code) {
    let words = shell::words(line).unwrap_or_default();
    let words = words.iter().map(String::as_str).chain(mentions::shell_words(line));
    let paths = words.filter_map(|word| path::absolute(word).ok());
    let paths: Vec<PathBuf> =
        paths.filter(|path| !is_system_file(path) && !mentions::is_pseudo_file(path)).collect();
    let trees = paths
        .iter()
        .filter(|path| path.is_dir())
        .map(|folder| Tree::new(folder, FolderKind::Anything));
    let compiled =
        trees.filter_map(|tree| tree.files()).flatten().filter(|file| tree::is_compiled(file));
    let files: Vec<PathBuf> =
        paths.iter().filter(|path| path.is_file()).cloned().chain(compiled).collect();
    code.add(Some(Path::new(".")), of_scripts(&files));
}

fn of_scripts(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let searched: Vec<PathBuf> =
        files.iter().flat_map(|file| module_folders(folder_of(file))).collect();
    without_system(mentions::places(files, &searched, Quotes::All))
}

fn without_system(mut places: BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    places.retain(|place| !is_system_file(place));
    places
}

/// Where runtimes look for the modules of a program in `folder`, besides that folder.
fn module_folders(folder: &Path) -> Vec<PathBuf> {
    let lists: Vec<_> = MODULE_VARIABLES.iter().filter_map(env::var_os).collect();
    let packages =
        folder.ancestors().map(|above| above.join("node_modules")).filter(|path| path.is_dir());
    lists
        .iter()
        .flat_map(env::split_paths)
        .filter(|path| path.is_absolute())
        .chain(packages)
        .collect()
}

/// The words that make a source into one program or another, less the folders of this checkout.
fn settings_of(Recipe { language, config, debug, .. }: &Recipe) -> Vec<String> {
    let mut folders: Vec<PathBuf> =
        config.files.iter().map(|file| folder_of(file).into()).collect();
    folders.extend(env::home_dir());
    folders.retain(|folder| folder.parent().is_some());
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.as_os_str().len()));
    let debug_flags = language.debug_flags.iter().filter(|_| *debug);
    let lists = [&language.compile, &language.run, &language.flags, &language.defines];
    let env = language.env.iter().flat_map(<[&String; 2]>::from);
    let words = lists.into_iter().flatten().chain(debug_flags).chain(env).chain([&language.id]);
    let placeless = |word: &String| {
        folders
            .iter()
            .fold(word.clone(), |word, folder| word.replace(&*folder.to_string_lossy(), ""))
    };
    words.map(placeless).collect()
}
