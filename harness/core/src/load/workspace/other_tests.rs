//! The tests of a workspace's problem that are not among its fixtures: which join them, and which are
//! only named.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cpjudge_exec::RealPath;

use super::Workspace;
use crate::load::folders::{self, entries, folder_of, from_here, within};
use crate::load::pairs::{self, Depth};
use crate::load::{self, left_out, nearby, owner, package, settings};
use crate::model::{Case, Problem, SaveLocation, Sink, Solution};
use crate::text;

impl Workspace {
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
        if !is_on_fixtures {
            return Ok(());
        }
        if *solution != Solution::Solver && !solution.file().is_some_and(is_own) {
            self.add_outside_cases(solution, problem, sink)?;
        }
        let usual =
            entries(&self.root.join(".")).filter(|(name, _)| folders::is_usual(name.as_ref()));
        let places =
            usual.filter(|(name, _)| name != "fixtures").map(|(_, it)| it.join(&problem.id));
        let places: Vec<_> =
            places.flat_map(|it| it.real_path()).map(|it| from_here(&it)).collect();
        warn_of_tests_below(&places, problem, sink);
        Ok(())
    }

    fn add_outside_cases(
        &self,
        solution: &Solution,
        problem: &mut Problem,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let home = solution.file().map_or(Path::new("."), folder_of);
        let folder = within(home, nearby::NEW_FOLDER).join(&problem.id);
        if folder.is_dir() {
            let found = pairs::find(&folder, Depth::Everything)?;
            load::warn_of_files(&found.warnings, problem, sink);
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
            let packed =
                settings::note_left_out(file, &problem.tests.cases, is_of_a_problem, &what, sink);
            if let Some(packed) = packed {
                sink.note(&format!("{what} leaves out {}", nearby::shown(&packed)));
            }
        }
        settings::warn_of_unused_round(&[home, &folder], problem, sink);
        problem.tests.save_location = Some(SaveLocation { folder, prefix: String::new() });
        Ok(())
    }

    /// `add` and `stress` save beside a source that they are given in place of the problem.
    pub(super) fn warn_of_left_out(&self, problem: &Problem, sink: &mut dyn Sink) {
        let solver = problem.solutions.solver.as_ref().unwrap_or(&problem.id);
        let homes = [self.path("problems").join(&problem.id), self.path("solvers").join(solver)];
        warn_of_tests_below(&homes, problem, sink);
        let id = problem.id.to_lowercase();
        let is_stray = |(name, place): &(String, PathBuf)| {
            owner::is_named_for(name, &id)
                && !self.path("problems").join(package::file_name(place)).exists()
        };
        let strays = entries(&self.path("fixtures")).filter(is_stray).map(|(_, place)| place);
        warn_of_misplaced(strays, problem, sink);
        settings::warn_of_unused(problem, &homes, sink);
    }
}

fn warn_of_tests_below(folders: &[PathBuf], problem: &Problem, sink: &mut dyn Sink) {
    let unused = folders.iter().flat_map(|it| left_out::below(it, &problem.tests.cases, |_| true));
    warn_of_misplaced(unused, problem, sink);
}

fn warn_of_misplaced(tests: impl Iterator<Item = PathBuf>, problem: &Problem, sink: &mut dyn Sink) {
    let fixtures = problem.tests.place.display();
    let describe = |it: PathBuf| format!("{} is not used: move it into {fixtures}/", it.display());
    load::warn_of(&tests.map(describe).collect::<Vec<_>>(), sink);
}
