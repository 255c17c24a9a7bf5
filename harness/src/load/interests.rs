//! The files whose change makes a run out of date.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use walkdir::WalkDir;

use super::{Workspace, config, folder_of, manifest, naming, nearby, spec};
use crate::exec;
use crate::model::{Plan, Solution};

const MOST_FOLDERS_IN_A_TREE: usize = 2000;

/// All paths are absolute, and go through no link to a folder.
#[derive(Clone, Default)]
pub struct Interests {
    /// They need not exist.
    pub files: BTreeSet<PathBuf>,
    /// Folders in which any file counts, at any depth.
    trees: BTreeSet<PathBuf>,
    /// Folders in which a file counts if it is named like a test, at any depth.
    test_folders: BTreeSet<PathBuf>,
    /// The solutions' folders, in which tests may appear.
    homes: BTreeSet<PathBuf>,
    /// What the judge itself writes.
    own_files: BTreeSet<PathBuf>,
    /// After a failed build, nobody knows which sources it wanted.
    pub wants_any_source: bool,
}

impl Interests {
    pub fn ignore(&mut self, file: &Path) {
        self.own_files.extend(places(file));
    }

    /// Something that the user named, which may yet have to be written.
    pub fn add_argument(&mut self, path: &Path) {
        self.add_file(path);
        if path.is_dir() {
            self.test_folders.extend(path.canonicalize());
            self.add_settings_in(path);
        } else {
            self.homes.extend(folder_of(path).canonicalize());
            self.add_settings_in(folder_of(path));
        }
    }

    pub fn add_file(&mut self, file: &Path) {
        self.files.extend(places(file));
    }

    pub fn add_plan(&mut self, Plan { problem, solution, .. }: &Plan) {
        let settings = &problem.settings;
        let tools = [&settings.checker, &settings.interactor, &problem.spec];
        let archive = problem.unpacked.as_ref().map(|it| &it.archive);
        let cases = problem.cases.iter().filter(|_| archive.is_none());
        let cases = cases.flat_map(|case| [Some(&*case.input), case.answer.file()]).flatten();
        for file in tools.into_iter().flatten().chain(archive).map(PathBuf::as_path).chain(cases) {
            self.add_file(file);
        }
        if let Some(folder) = problem.tests_folder.as_ref().and_then(|it| it.canonicalize().ok()) {
            self.add_settings_in(&folder);
            self.add_settings_in(folder_of(&folder));
            self.test_folders.extend(Some(folder).filter(|it| !self.homes.contains(it)));
        }
        if problem.package.is_published {
            let places = problem.selector.iter().flat_map(|word| Path::new(word).canonicalize());
            self.trees.extend(places.filter(|it| it.is_dir()));
        }
        if let Some(root) =
            problem.solver.as_ref().and(Workspace::find()).and_then(|it| it.absolute_root().ok())
        {
            self.add_settings_in(&root.join("problems").join(&problem.id));
            self.test_folders.insert(root.join("fixtures").join(&problem.id));
            if *solution == Solution::Solver {
                self.add_file(&root.join("Cargo.toml"));
                self.trees.insert(root.join("solvers"));
            }
        }
        if let Solution::Command(line) = solution {
            self.homes.extend(Path::new(".").canonicalize());
            let words = shlex::split(line).unwrap_or_default();
            for file in words.iter().map(Path::new).filter(|it| it.is_file()) {
                self.add_file(file);
            }
        }
    }

    fn add_settings_in(&mut self, folder: &Path) {
        for name in [manifest::FILE_NAME, spec::FILE_NAME, config::FILE_NAME] {
            self.add_file(&folder.join(name));
        }
    }

    /// The folders to watch. A file is watched through its folder, as an editor may replace it.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders: BTreeSet<PathBuf> =
            self.files.iter().map(|it| folder_of(it).into()).collect();
        let beside =
            self.homes.iter().flat_map(|home| home.read_dir().into_iter().flatten().flatten());
        let beside: Vec<PathBuf> =
            beside.map(|it| it.path()).filter(|it| self.may_hold_tests(it)).collect();
        for tree in self.trees.iter().chain(&self.test_folders).chain(&beside) {
            let is_wanted = |it: &walkdir::DirEntry| {
                it.file_type().is_dir() && !is_litter(it.file_name().as_ref())
            };
            let inner = WalkDir::new(tree).min_depth(1).into_iter().filter_entry(is_wanted);
            folders.extend(
                inner.flatten().take(MOST_FOLDERS_IN_A_TREE).map(walkdir::DirEntry::into_path),
            );
            folders.extend([tree.clone(), folder_of(tree).into()]);
        }
        folders.extend(self.homes.iter().cloned());
        folders
    }

    pub fn include(&self, path: &Path) -> bool {
        if self.own_files.contains(path) {
            return false;
        }
        let inside = |folder: &PathBuf| path.strip_prefix(folder).ok().filter(|it| !is_litter(it));
        let is_test = |relative: &Path| {
            (naming::of(relative).is_some()
                && !exec::is_native_program(path)
                && !path.ends_with("a.out"))
                || (relative.extension().is_none() && path.is_dir())
        };
        let is_new_test = |home: &PathBuf| {
            let Some(relative) = path.strip_prefix(home).ok() else { return false };
            let first = home.join(relative.iter().next().unwrap_or_default());
            let is_deep = first != path;
            match self.may_hold_tests(&first) {
                true if is_deep => {
                    path.extension().is_some_and(|it| it == "prob")
                        || inside(home).is_some_and(is_test)
                }
                true => true,
                false => !is_deep && !path.is_dir() && inside(home).is_some_and(is_test),
            }
        };
        self.files.contains(path)
            || self.test_folders.contains(path)
            || self.trees.iter().any(|tree| inside(tree).is_some())
            || self.test_folders.iter().filter_map(inside).any(is_test)
            || self.homes.iter().any(is_new_test)
            || (self.wants_any_source
                && nearby::is_source(path)
                && !is_litter(path.file_name().unwrap_or_default().as_ref()))
    }

    /// For a folder or an archive beside a solution.
    fn may_hold_tests(&self, place: &Path) -> bool {
        let name = place.file_name().unwrap_or_default().to_string_lossy();
        let is_solutions_name = || {
            self.files
                .iter()
                .any(|file| nearby::is_source(file) && file.with_extension("") == place)
        };
        nearby::is_usual(place) && !place.is_file()
            || name.ends_with(".zip") && nearby::is_usual(place)
            || name == ".cph"
            || place.is_dir() && (naming::is_role_word(&name) || is_solutions_name())
    }
}

/// What editors and compilers leave lying about.
fn is_litter(relative: &Path) -> bool {
    relative.iter().map(|part| part.to_string_lossy()).any(|name| {
        name.starts_with(['.', '#'])
            || name.ends_with('~')
            || ["target", "__pycache__", "4913"].contains(&&*name)
    })
}

/// A file by its name and, if it is a link, by what it leads to.
fn places(file: &Path) -> impl Iterator<Item = PathBuf> {
    let named = match (folder_of(file).canonicalize(), file.file_name()) {
        (Ok(folder), Some(name)) => Some(folder.join(name)),
        _ => path::absolute(file).ok(),
    };
    named.into_iter().chain(file.is_symlink().then(|| file.canonicalize().ok()).flatten())
}
