//! Problems as contests publish them. Each format is one loader, and all make the same [`Problem`].

mod cms;
mod held;
mod icpc;
pub mod library_checker;
mod polygon;
mod toj;
pub mod unread;
mod yaml;

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{left_out, nearby, problem_files};
use crate::model::{Case, Group, Problem, Saver, Sink, Size, SourceSet};
use crate::text;
pub use cms::listed_tasks;
use cpjudge_exec::RealPath;

const LARGEST_DESCRIPTION: Size = Size::mib(4);

type Loader = fn(&mut Loading) -> Result<()>;

/// A package on its way to becoming a problem.
struct Loading<'a> {
    root: &'a Path,
    /// The same without links.
    real_root: PathBuf,
    problem: &'a mut Problem,
    sink: &'a mut dyn Sink,
    held: held::Held,
}

fn loader(root: &Path) -> Option<Loader> {
    let has = |name: &str| root.join(name).exists();
    if has("problem.xml") {
        Some(polygon::load)
    } else if (has("problem.yaml") && !unread::is_hydro(root))
        || (has("data/secret") && has("submissions"))
        || has("domjudge-problem.ini")
    {
        Some(icpc::load)
    } else if is_cms_task(root) {
        Some(cms::load)
    } else if library_checker::is_problem(root) {
        Some(library_checker::load)
    } else {
        (has("conf.json") && has("res")).then_some(toj::load)
    }
}

pub fn is_cms_task(root: &Path) -> bool {
    cms::manifest_of(root).is_some()
}

pub fn is_package(root: &Path) -> bool {
    loader(root).is_some()
}

pub fn load(root: &Path, problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    problem.declared.raw_input = Some(true);
    let real_root = root.real_path().with_context(|| problem.shown(root))?;
    problem.package.root = Some(real_root.clone());
    problem.statement = super::statement::in_package(root, &real_root);
    let mut loading = Loading { root, real_root, problem, sink, held: held::Held::default() };
    loader(root).map_or(Ok(()), |load| load(&mut loading))?;
    loading.warn_of_unused_tests();
    problem_files::find_possible_checkers(root, loading.problem);
    let settings = Some(root.join(super::manifest::FILE_NAME)).filter(|file| file.is_file());
    loading.warn_of_unused(settings.as_slice(), "a package has settings of its own; give flags");
    loading.warn_of_outdated_tests();
    ensure!(!problem.tests.cases.is_empty(), "{}: the package has no cases", problem.shown(root));
    problem.package.scoring.iter().try_for_each(check_groups).with_context(|| problem.shown(root))
}

/// Either mistake would give points away.
fn check_groups(whole: &Group) -> Result<()> {
    let mut earlier = HashSet::new();
    for group in whole.with_descendants() {
        let name = &group.name;
        let is_free = group.members.is_empty() && group.most > Some(0.0);
        ensure!(!is_free, "the group `{name}` has points, but no cases");
        for required in &group.requires {
            ensure!(
                earlier.contains(required),
                "the group `{name}` requires `{required}`, which is no earlier group"
            );
        }
        earlier.insert(name);
    }
    Ok(())
}

impl Loading<'_> {
    fn warn(&mut self, file: &Path, message: &str) {
        self.sink.warn(&format!("{}: {message}", self.problem.shown(file)));
    }

    /// People add their own tests where the format does not look.
    fn warn_of_unused_tests(&mut self) {
        let (root, saved) = (self.root, self.root.join(nearby::NEW_FOLDER));
        // CMS names those in `input/` itself, and the old ICPC format tests its validators on `bad/`.
        let apart = if is_cms_task(root) { root.join("input") } else { root.join("data/bad") };
        let is_wanted = |case: &Case| {
            let is_saved = Saver::of(&case.name).is_some()
                && [root, &saved].contains(&super::folder_of(&case.input));
            !is_saved && !case.input.starts_with(&apart)
        };
        let unused = left_out::below(root, &self.problem.tests.cases, is_wanted);
        self.warn_of_unused(&unused, "it is no test of the package");
    }

    fn warn_of_unused(&mut self, files: &[PathBuf], reason: &str) {
        let describe =
            |file: &PathBuf| format!("{} is not used: {reason}", self.problem.shown(file));
        super::warn_of(&files.iter().map(describe).collect::<Vec<_>>(), self.sink);
    }

    fn warn_of_keys<'k>(
        &mut self,
        file: &Path,
        keys: impl Iterator<Item = &'k String>,
        known: &str,
    ) {
        for key in keys {
            let hint = text::suggestion(key, known.split(' '));
            self.warn(file, &format!("unknown key `{key}`{hint}"));
        }
    }

    fn name_unsupported(&mut self, what: String) {
        name_unsupported(what, self.problem, self.sink);
    }

    fn name_of(&self, file: &Path) -> String {
        super::with_slashes(file.strip_prefix(self.root).unwrap_or(file))
    }

    /// Registers one of the package's programs, and hands its path back.
    fn program(&mut self, path: PathBuf, sources: SourceSet) -> PathBuf {
        let name_in_package = Some(self.name_of(&path));
        let sources = SourceSet { path: path.clone(), name_in_package, ..sources };
        self.problem.package.programs.insert(path.clone(), sources);
        path
    }

    /// A path that the package's description gives.
    fn inside(&self, relative: &str) -> Result<PathBuf> {
        let relative = relative.replace('\\', "/");
        let escapes = Path::new(&relative)
            .components()
            .any(|part| !matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(!escapes, "`{relative}` leads outside the package");
        let path = self.root.join(relative);
        self.ensure_inside(&path).map(|()| path)
    }

    /// A path that is missing is left for its reader to report.
    fn ensure_inside(&self, path: &Path) -> Result<()> {
        let escapes = path.real_path().is_ok_and(|real| !real.starts_with(&self.real_root));
        ensure!(!escapes, "{}: a link leads outside the package", self.name_of(path));
        Ok(())
    }
}

fn name_unsupported(what: String, problem: &mut Problem, sink: &mut dyn Sink) {
    sink.warn(&format!("{}: not supported: {what}", problem.id));
    problem.package.unsupported.push(what);
}

/// A folder's entries in the order of their bytes, without hidden ones; none if there is no folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    entries_where(folder, |_| true)
}

/// The folders and archives among them. A folder of tests may hold 200,000 other files.
pub fn possible_members(folder: &Path) -> Vec<PathBuf> {
    entries_where(folder, |entry| {
        !entry.file_type().is_ok_and(|kind| kind.is_file())
            || super::archive::stem(entry.file_name().as_ref()).is_some()
    })
}

fn entries_where(folder: &Path, is_wanted: impl Fn(&fs::DirEntry) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(is_wanted);
    let is_hidden = |name: &[u8]| {
        name.starts_with(b".")
            || name.starts_with(b"-")
            || name == b"__MACOSX"
            || name == b"__pycache__"
    };
    let visible = entries.filter(|entry| !is_hidden(entry.file_name().as_encoded_bytes()));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
