//! A Cargo workspace with `problems/<id>/` and `fixtures/<id>/`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::pairs::{self, Depth};
use super::{
    course, entries, folder_of, left_out, manifest, nearby, order, package, settings, within,
};
use crate::model::{Case, Loaded, Problem, SaveLocation, Sink, Solution};
use crate::text;
use cpjudge_exec::RealPath;

pub struct Workspace {
    /// Relative to the current folder, so that messages stay short.
    root: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Option<Self> {
        let levels = env::current_dir().ok()?.ancestors().position(Self::is_root)?;
        // In a learner's course, `maze` is their problem, and our solver must not pass for them.
        if course::levels_up().is_some_and(|course| course < levels) {
            return None;
        }
        Some(Self { root: std::iter::repeat_n("..", levels).collect() })
    }

    fn is_root(folder: &Path) -> bool {
        folder.join("Cargo.toml").is_file()
            && folder.join("problems").is_dir()
            && (folder.join("fixtures").is_dir() || folder.join("solvers").is_dir())
    }

    /// Whether `folder` is a workspace's `fixtures/`, or a folder of whole problems beside that.
    pub(super) fn keeps_problems_in(folder: &Path) -> bool {
        let is_problem = |(_, inner): (String, PathBuf)| inner.join(manifest::FILE_NAME).is_file();
        Self::is_root(folder_of(folder))
            && (folder.ends_with("fixtures") || entries(folder).any(is_problem))
    }

    /// A solution that is not the workspace's own keeps its cases beside itself, in `tests/<id>/`.
    /// They join the fixtures. Its other tests and settings are named.
    pub fn add_cases_of(
        &self,
        solution: &Solution,
        problem: &mut Problem,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let fixtures = self.root.join("fixtures").join(&problem.id);
        let is_own = |file: &Path| {
            let trees =
                ["problems", "solvers"].into_iter().flat_map(|it| self.path(it).real_path());
            file.real_path().is_ok_and(|file| trees.into_iter().any(|tree| file.starts_with(tree)))
        };
        let is_on_fixtures = problem.selector == [&*problem.id] && problem.tests.place == fixtures;
        if !is_on_fixtures || *solution == Solution::Solver || solution.file().is_some_and(is_own) {
            return Ok(());
        }
        let home = solution.file().map_or(Path::new("."), folder_of);
        let folder = within(home, nearby::NEW_FOLDER).join(&problem.id);
        if folder.is_dir() {
            let found = pairs::find(&folder, Depth::Everything)?;
            super::warn_of_files(&found.warnings, problem, sink);
            for mut case in left_out::not_among(found.cases, &problem.tests.cases) {
                if problem.tests.cases.iter().any(|known| known.name == case.name) {
                    case.name = text::escape(case.input.as_os_str().as_encoded_bytes());
                }
                problem.tests.cases.push(case);
            }
        }
        let is_of_a_problem = |case: &Case| {
            case.name.split_once('/').is_some_and(|(folder, _)| self.has_problem(folder))
        };
        if let Some(file) = solution.file() {
            let what = format!("naming {}", problem.id);
            settings::note_left_out(file, &problem.tests.cases, is_of_a_problem, &what, sink);
            let packed = nearby::choose(home, Some(file)).ok().and_then(|choice| choice.packed);
            if let Some(packed) = packed {
                sink.note(&format!("{what} leaves out {}", nearby::shown(&packed)));
            }
        }
        settings::warn_of_unused_round(&[home, &folder], problem, sink);
        problem.tests.save_location = Some(SaveLocation { folder, prefix: String::new() });
        Ok(())
    }

    pub fn require() -> Result<Self> {
        Self::find().context(
            "this folder is not inside a workspace (a Cargo.toml beside problems/ and fixtures/); \
             to judge any solution on any tests, give a FILE, or --solution FILE --tests DIR",
        )
    }

    /// A path of the workspace, from the current folder.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    pub fn source_of(&self, solver: &str) -> PathBuf {
        self.path("solvers").join(solver).join("src/main.rs")
    }

    pub fn absolute_root(&self) -> Result<PathBuf> {
        self.root.join(".").real_path().context("cannot find the workspace")
    }

    pub fn has_problem(&self, id: &str) -> bool {
        self.folders_in("problems").is_ok_and(|known| known.iter().any(|known| known == id))
    }

    /// The problems with these ids, or all if there are none.
    pub fn problems(&self, ids: &[String], sink: &mut dyn Sink) -> Result<Vec<Loaded>> {
        let known = self.folders_in("problems")?;
        ensure!(!known.is_empty(), "{}: no problems", self.root.join("problems").display());
        let mut chosen = Vec::new();
        for id in ids {
            ensure!(
                known.contains(id),
                "there is no problem `{id}` in this workspace{}",
                text::suggestion(id, known.iter().map(String::as_str))
            );
            if !chosen.contains(id) {
                chosen.push(id.clone());
            }
        }
        if ids.is_empty() {
            for id in self.folders_in("fixtures").unwrap_or_default() {
                if !known.contains(&id) {
                    sink.warn(&format!("fixtures/{id} is not judged: there is no problems/{id}"));
                }
            }
            chosen = known;
        }
        Ok(chosen.iter().map(|id| self.problem(id, sink)).collect())
    }

    fn problem(&self, id: &str, sink: &mut dyn Sink) -> Loaded {
        let manifest = self.root.join("problems").join(id).join(manifest::FILE_NAME);
        let fixtures = self.root.join("fixtures").join(id);
        super::problem(id, vec![id.into()], |problem| {
            problem.solutions.solver = Some(id.into());
            manifest::apply(&manifest, problem, sink)?;
            problem.tests.save_location =
                Some(SaveLocation { folder: fixtures.clone(), prefix: String::new() });
            let found = fixtures.exists().then(|| pairs::find(&fixtures, Depth::Everything));
            super::fill(problem, found.transpose()?.unwrap_or_default(), &fixtures, sink);
            self.warn_of_left_out(problem, sink);
            Ok(())
        })
    }

    /// `add` and `stress` save beside a source that they are given in place of the problem.
    fn warn_of_left_out(&self, problem: &Problem, sink: &mut dyn Sink) {
        let solver = problem.solutions.solver.as_ref().unwrap_or(&problem.id);
        let homes = [self.path("problems").join(&problem.id), self.path("solvers").join(solver)];
        let describe = |input: PathBuf| {
            format!(
                "{} is not used: move it into {}/",
                input.display(),
                problem.tests.place.display()
            )
        };
        let unused =
            homes.iter().flat_map(|it| left_out::below(it, &problem.tests.cases, |_| true));
        super::warn_of(&unused.map(describe).collect::<Vec<_>>(), sink);
        settings::warn_of_unused(problem, &homes, sink);
    }

    /// The id of the problem whose folder in `problems/` or `solvers/` holds this one.
    pub(super) fn problem_round(folder: &Path) -> Option<String> {
        let is_own = |own: &&Path| {
            let (tree, root) = (folder_of(own), folder_of(folder_of(own)));
            (tree.ends_with("problems") || tree.ends_with("solvers"))
                && Self::is_root(root)
                && own.file_name().is_some_and(|id| root.join("fixtures").join(id).is_dir())
        };
        folder.real_path().ok()?.ancestors().find(is_own).map(package::file_name)
    }

    fn folders_in(&self, tree: &str) -> Result<Vec<String>> {
        let tree = self.root.join(tree);
        let cannot_list = || format!("cannot list {}", tree.display());
        let mut names = Vec::new();
        for entry in fs::read_dir(&tree).with_context(cannot_list)? {
            let entry = entry.with_context(cannot_list)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.path().is_file() && !name.starts_with('.') {
                names.push(name);
            }
        }
        names.sort_by(|a, b| order::natural(a, b));
        Ok(names)
    }
}
