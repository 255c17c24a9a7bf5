//! The files whose change makes a run out of date.
//!
//! They are known from the arguments, the loaded problems and what the builds read.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::naming::{self, Role};
use super::owner::{self, Owner};
use super::tool_files::{self, atcoder_tools};
use super::{Workspace, config, folder_of, folders, has_extension, manifest, spec};
use crate::model::{Plan, Problem, Solution};
use cpjudge_exec::{self as exec, RealPath};

const MOST_FOLDERS_IN_A_TREE: usize = 2000;
const MOST_FOLDERS_ABOVE: usize = 3;
/// These count in any folder that is watched. The last is a package's.
const SETTINGS: &[&str] = &[manifest::FILE_NAME, spec::FILE_NAME, config::FILE_NAME, ".timelimit"];

/// All paths are absolute, and go through no link to a folder.
#[derive(Clone, Default)]
pub struct WatchSet {
    /// They need not exist.
    pub files: BTreeSet<PathBuf>,
    /// Folders in which any file counts, at any depth.
    trees: BTreeSet<PathBuf>,
    /// Folders in which a file counts if it is named like a test, at any depth.
    test_folders: BTreeSet<PathBuf>,
    /// The same, but only for the files directly in them.
    case_folders: BTreeSet<PathBuf>,
    go_packages: BTreeSet<PathBuf>,
    homes: BTreeSet<Home>,
    /// The folders above the files, as they were named.
    passed: BTreeSet<PathBuf>,
    /// The files and folders that the judge itself writes.
    own: BTreeSet<PathBuf>,
    /// After a failed build, nobody knows which sources it wanted.
    pub wants_any_source: bool,
}

/// A solution's folder, in which tests may appear.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Home {
    folder: PathBuf,
    /// What its problem may be called.
    names: Vec<String>,
}

impl WatchSet {
    pub fn ignore(&mut self, path: &Path) {
        self.own.extend(real_names(path));
    }

    /// Something that the user named, which may yet have to be written.
    pub fn add_argument(&mut self, path: &Path) {
        self.add_with_folders(path);
        if path.is_dir() {
            self.test_folders.extend(path.real_path());
        } else {
            self.add_home(folder_of(path), Some(path));
        }
        for file in config::files_for(folder_of(path)).iter().filter(|file| file.exists()) {
            self.add_file(file);
        }
    }

    /// Something that a build has read or looked for.
    pub fn add_source(&mut self, file: &Path) {
        self.add_with_folders(file);
        // A new file joins its package.
        if has_extension(file, "go") {
            let is_library =
                |folder: &PathBuf| self.homes.iter().all(|home| home.folder != *folder);
            self.go_packages.extend(folder_of(file).real_path().ok().filter(is_library));
        }
    }

    /// A folder on the way may be moved aside, and a copy put in its place.
    fn add_with_folders(&mut self, path: &Path) {
        self.add_file(path);
        let Ok(real) = path.real_path() else { return };
        let here = env::current_dir().unwrap_or_default();
        let above = real.ancestors().skip(1).take_while(|folder| !here.starts_with(folder));
        above.take(MOST_FOLDERS_ABOVE).for_each(|folder| self.add_file(folder));
    }

    /// Of a file in a folder that is yet to be made, that folder is all that can be watched for.
    pub fn add_file(&mut self, file: &Path) {
        let Ok(file) = path::absolute(file) else { return };
        let reachable = file.ancestors().find(|path| folder_of(path).is_dir()).unwrap_or(&file);
        let names: Vec<PathBuf> = real_names(reachable).filter(|path| !self.is_own(path)).collect();
        self.files.extend(names);
        // A link on the way may be pointed elsewhere.
        for folder in reachable.ancestors().skip(1) {
            if !self.passed.insert(folder.into()) {
                break;
            }
            self.files.extend(folder.is_symlink().then(|| real_names(folder).next()).flatten());
        }
    }

    pub fn add_plan(&mut self, Plan { problem, solution, settings, .. }: &Plan) {
        if let Some(unpacked) = &problem.tests.unpacked {
            self.ignore(unpacked.folder.path());
            if unpacked.archive.is_file() {
                self.add_file(&unpacked.archive);
            }
        }
        match &problem.package.root {
            Some(root) if !self.is_own(root) => _ = self.trees.insert(root.clone()),
            _ => self.add_cases(problem),
        }
        self.trees.extend(problem.package.lender.clone());
        let files = settings.checking.programs().chain(&problem.spec).chain(&problem.manifest);
        files.chain(&problem.lending_file).for_each(|file| self.add_file(file));
        for file in problem.package.solution_template.iter().flat_map(|it| &it.extra_files) {
            self.add_file(file);
        }
        // A package's programs may include headers that lie outside it.
        let trees = problem.package.programs.values().filter_map(|it| it.tree.as_ref());
        for file in trees.flat_map(|tree| tree.files.values()).collect::<BTreeSet<_>>() {
            self.add_file(file);
        }
        let workspace = problem.solutions.solver.as_ref().and_then(|_| Workspace::find());
        if let Some(root) = workspace.and_then(|workspace| workspace.absolute_root().ok()) {
            self.add_file(&root.join("problems").join(&problem.id).join(manifest::FILE_NAME));
            self.test_folders.insert(root.join("fixtures").join(&problem.id));
            if *solution == Solution::Solver {
                self.add_file(&root.join("Cargo.toml"));
                self.trees.insert(root.join("solvers"));
            }
        }
    }

    /// A command's tests lie round the current folder, and its words may name its files.
    pub fn add_command(&mut self, line: &str) {
        self.add_home(Path::new("."), None);
        let words = crate::shell::words(line).unwrap_or_default();
        words
            .iter()
            .map(Path::new)
            .filter(|path| path.is_file())
            .for_each(|path| self.add_file(path));
    }

    fn add_home(&mut self, folder: &Path, solution: Option<&Path>) {
        let names = Owner::new(folder, solution).names().to_vec();
        let real = folders::homes(folder).into_iter().flat_map(|folder| folder.real_path());
        self.homes.extend(real.map(|folder| Home { folder, names: names.clone() }));
    }

    /// By folder, as there may be too many to resolve each between a save and its first verdict.
    fn add_cases(&mut self, problem: &Problem) {
        let mut folders = BTreeSet::new();
        for file in
            problem.tests.cases.iter().flat_map(|case| [Some(&*case.input), case.answer.file()])
        {
            let Some(file) = file.filter(|file| !problem.is_unpacked(file)) else { continue };
            folders.insert(folder_of(file).as_os_str());
            if file.is_symlink() {
                self.add_file(file);
            }
        }
        self.case_folders.extend(folders.iter().flat_map(|folder| Path::new(folder).real_path()));
        let whole =
            problem.tests.save_location.iter().flat_map(|location| location.folder.real_path());
        let is_home = |folder: &PathBuf| self.homes.iter().any(|home| home.folder == *folder);
        self.test_folders.extend(whole.filter(|folder| !is_home(folder)));
    }

    /// A file is watched through its folder, as an editor may replace it.
    pub fn folders_of_files(&self) -> BTreeSet<PathBuf> {
        self.files.iter().map(|file| folder_of(file).into()).collect()
    }

    /// All the folders to watch.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders = self.folders_of_files();
        folders.extend(self.case_folders.iter().cloned());
        let mut roots: BTreeSet<PathBuf> = self.trees.union(&self.test_folders).cloned().collect();
        for home in &self.homes {
            folders.insert(home.folder.clone());
            let beside =
                home.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            roots.extend(beside.filter(|place| home.may_keep_tests_in(place)));
        }
        for root in roots {
            let is_wanted = |entry: &DirEntry| {
                entry.file_type().is_dir() && !is_temporary(entry.file_name().as_ref())
            };
            let inner = WalkDir::new(&root).min_depth(1).follow_links(true);
            let inner = inner.into_iter().filter_entry(is_wanted);
            folders.extend(inner.flatten().take(MOST_FOLDERS_IN_A_TREE).map(DirEntry::into_path));
            folders.extend([folder_of(&root).into(), root]);
        }
        folders
    }

    pub fn include(&self, path: &Path) -> bool {
        let name = Path::new(path.file_name().unwrap_or_default());
        let inside =
            |folder: &PathBuf| path.strip_prefix(folder).ok().filter(|path| !is_temporary(path));
        let is_case = || {
            // The folder's name may tell the role, as in `in/1.txt`.
            let folder = Path::new(folder_of(path).file_name().unwrap_or_default());
            !is_temporary(name) && is_test(path, &folder.join(name))
        };
        !self.is_own(path)
            && (self.files.contains(path)
                || SETTINGS.iter().any(|settings| name == Path::new(settings))
                || self.trees.iter().any(|tree| inside(tree).is_some())
                || self
                    .test_folders
                    .iter()
                    .filter_map(inside)
                    .any(|relative| is_of_tests(path, relative))
                || (self.case_folders.contains(folder_of(path)) && is_case())
                || self.homes.iter().any(|home| home.has_test(path))
                || (self.go_packages.contains(folder_of(path)) && has_extension(path, "go"))
                || (self.wants_any_source && owner::is_source(path) && !is_temporary(name)))
    }

    fn is_own(&self, path: &Path) -> bool {
        path.ancestors().any(|path| self.own.contains(path))
    }
}

impl Home {
    /// For a folder or an archive beside the solution.
    fn may_keep_tests_in(&self, place: &Path) -> bool {
        let name = place.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named = |name: &str| {
            folders::is_usual(Path::new(name))
                || self.names.iter().any(|problem| folders::is_named_for(name, problem))
        };
        match name.strip_suffix(".zip") {
            Some(name) => is_named(name),
            None => {
                (name == ".cph" || is_named(&name) || naming::is_role_word(&name)) && place.is_dir()
            }
        }
    }

    fn has_test(&self, path: &Path) -> bool {
        let Ok(relative) = path.strip_prefix(&self.folder) else { return false };
        let Some(first) = relative.iter().next().map(|name| self.folder.join(name)) else {
            return false;
        };
        if tool_files::is_kept_by_a_tool(path) {
            first == path || self.may_keep_tests_in(&first)
        } else if first == path {
            relative == Path::new(atcoder_tools::FILE_NAME)
                || self.may_keep_tests_in(path)
                || (!is_temporary(relative) && is_test(path, relative))
        } else {
            self.may_keep_tests_in(&first) && !is_temporary(relative) && is_of_tests(path, relative)
        }
    }
}

/// Whether something in a folder of tests is that folder, a test, or a folder that may hold more.
fn is_of_tests(path: &Path, relative: &Path) -> bool {
    relative.as_os_str().is_empty() || path.is_dir() || is_test(path, relative)
}

fn is_test(path: &Path, relative: &Path) -> bool {
    let is_named = naming::of(relative).is_some_and(|naming| {
        // Any name with no extension is bare, those of temporary files too.
        let has_answer =
            || ["a", "ans", "out"].iter().any(|extension| path.with_extension(extension).exists());
        naming.role != Role::Bare || naming.is_numbered() || has_answer()
    });
    // A linker makes `a.out` empty, and only then a program.
    let is_program = (path.ends_with("a.out") && !path.with_extension("in").exists())
        || exec::is_native_program(path);
    is_named && !is_program && !path.is_dir()
}

/// What editors and compilers leave lying about.
fn is_temporary(relative: &Path) -> bool {
    relative.iter().map(|part| part.to_string_lossy()).any(|name| {
        name.starts_with(['.', '#'])
            || name.ends_with('~')
            || ["target", "__pycache__", "4913"].contains(&&*name)
    })
}

/// A file as it was named, and as it really is: it may be a link, or be spelled in another case.
fn real_names(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let named = match (folder_of(file).real_path(), file.file_name()) {
        (Ok(folder), Some(name)) => Some(folder.join(name)),
        _ => path::absolute(file).ok(),
    };
    named.into_iter().chain(file.real_path().ok())
}
