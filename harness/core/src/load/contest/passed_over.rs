//! The sources that are not judged, although the user may take them for solutions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cpjudge_exec::RealPath;

use super::{Member, answers_to, attempts, is_label};
use crate::load::folders::{self, entries};
use crate::load::{Workspace, package, test_files};
use crate::model::Sink;

/// How the names start of the folders in which packages keep their own programs.
const PACKAGE_FOLDERS: &str = "answer_ att check cor data files gen grader include input_ lib output_ \
    problem_ res scripts sol stat submissions";

impl Member {
    /// With no solution to serve, what looks like a tool or a module may be one itself.
    pub(super) fn other_sources(&self) -> BTreeSet<PathBuf> {
        if package::is_package(&self.place) {
            let is_own = |file: &PathBuf| {
                let folder = file.strip_prefix(&self.place).ok().and_then(|it| it.iter().next());
                let folder = folder.unwrap_or_default().to_string_lossy();
                !PACKAGE_FOLDERS.split_whitespace().any(|start| folder.starts_with(start))
                    && !self.attempts.contains(file)
            };
            return attempts::below(&self.place).into_iter().filter(is_own).collect();
        }
        let all = attempts::sources_in(&self.place).into_iter().chain(attempts::below(&self.place));
        let all = all
            .chain(attempts::in_unknown_languages(&self.place))
            .chain(attempts::other_code(&self.place));
        all.filter(|file| !self.attempts.contains(file) && !attempts::is_unstarted(file)).collect()
    }

    /// The sources that are named like its solution, but seem to have no `main`.
    pub(super) fn namesakes(&self) -> Vec<PathBuf> {
        let Some(first) = self.attempts.first() else { return Vec::new() };
        let stem = |file: &Path| file.file_stem().unwrap_or_default().to_ascii_lowercase();
        let is_namesake = |file: &PathBuf| {
            (stem(file) == stem(first) || stem(file).eq_ignore_ascii_case(&self.name))
                && !self.attempts.contains(file)
                && !attempts::is_unstarted(file)
        };
        attempts::sources_in(folders::folder_of(first)).into_iter().filter(is_namesake).collect()
    }

    /// Those of problems in its own folder, such as `b/hard/`.
    pub(super) fn nested_solutions(&self) -> Vec<PathBuf> {
        if package::is_package(&self.place) || !self.is_started() {
            return Vec::new();
        }
        let is_open = |name: &str| {
            !name.starts_with('.')
                && !["src", "target"].contains(&name)
                && !folders::is_usual(name.as_ref())
        };
        let inner = entries(&self.place).filter(|(name, place)| is_open(name) && place.is_dir());
        let sources = inner.flat_map(|(name, place)| {
            let is_judged = move |file: &PathBuf| is_label(&name) || !test_files(file).is_empty();
            attempts::in_folder(&place).into_iter().filter(is_judged)
        });
        sources.filter(|file| !self.attempts.contains(file)).collect()
    }
}

/// The sources further down whose tests lie apart from them, as `tests/b/` does from `upsolve/b.py`.
pub(super) fn with_tests_above(folder: &Path, members: &[Member]) -> Vec<PathBuf> {
    let name_of = |file: &Path| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        if stem == "main" {
            package::file_name(folders::folder_of(file)).to_lowercase()
        } else {
            stem
        }
    };
    let usual = entries(folder).map(|(_, place)| place).filter(|place| folders::is_usual(place));
    let inner = usual.flat_map(|place| package::possible_members(&place)).filter(|it| it.is_dir());
    let mut names: BTreeSet<_> =
        inner.map(|place| package::file_name(&place).to_lowercase()).collect();
    for file in members.iter().flat_map(|member| &member.attempts) {
        names.remove(&name_of(file));
    }
    let sources = if names.is_empty() { Vec::new() } else { attempts::below(folder) };
    let has_tests = |file: &PathBuf| names.contains(&name_of(file));
    sources
        .into_iter()
        .filter(has_tests)
        .map(|file| file.strip_prefix(".").unwrap_or(&file).into())
        .collect()
}

/// Names a source of the user's that may be meant where the solvers of `ids`, or all, are judged.
pub fn warn_of_own_attempt(workspace: &Workspace, ids: &[String], sink: &mut dyn Sink) {
    let (Ok(root), Ok(here)) = (workspace.absolute_root(), Path::new(".").real_path()) else {
        return;
    };
    if here.starts_with(root.join("solvers")) {
        return;
    }
    let is_meant = |name: &str| ids.iter().any(|id| name == id || answers_to(name, id));
    let named = entries(Path::new(".")).filter(|(name, _)| is_meant(name)).map(|(_, place)| place);
    let inside = named.flat_map(|place| attempts::in_folder(&place));
    let mut beside = attempts::in_folder(Path::new("."));
    beside.retain(|file| here != root || is_meant(&package::file_name(file)));
    if let Some(file) = inside.chain(beside).find(|file| !attempts::is_unstarted(file)) {
        let file = file.display();
        sink.warn(&format!(
            "the workspace's solver is judged, and not {file}; name it to judge it"
        ));
    }
}
