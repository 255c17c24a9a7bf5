//! Works out which problems and which solutions the arguments mean.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::changed::Changed;
use super::environment::Environment;
use super::prepare::Needs;
use super::subject::Subject;
use super::{case_filter, contest, prepare};
use crate::build::Builder;
use crate::load::{self, Workspace, contest::is_workspace_meant};
use crate::model::{
    CompareMode, Layer, Loaded, Plan, Problem, ProblemError, Silent, Sink, Solution,
};
use cpjudge_exec::RealPath;

#[derive(Clone)]
pub struct Targets {
    /// Problems, contests or solutions. With none, the current folder or its workspace is meant.
    pub names: Vec<PathBuf>,
    pub solutions: Vec<PathBuf>,
    pub commands: Vec<String>,
    pub tests: Option<PathBuf>,
    /// Names or patterns. With none, every case is wanted.
    pub cases: Vec<String>,
    pub changed: Option<Changed>,
}

struct Choice {
    problems: Vec<Loaded>,
    solutions: Vec<Solution>,
    /// In a contest, the id of each solution's problem. Otherwise each is for all problems.
    owners: Vec<String>,
}

impl Targets {
    /// The files and folders that the arguments may name.
    pub fn paths(&self) -> Vec<&Path> {
        self.names.iter().chain(&self.solutions).chain(&self.tests).map(PathBuf::as_path).collect()
    }

    /// The plans for one problem stand together.
    pub fn plans(
        &self,
        environment: &Environment,
        builder: &mut Builder,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Plan>> {
        let flags = &environment.flags;
        let Choice { mut problems, mut solutions, owners } = self.choose(flags, sink)?;
        if let Some(changed) = &self.changed {
            changed.keep(&mut problems, flags, &solutions, sink)?;
        }
        let prepared = problems.into_iter().map(|loaded| {
            prepare::plan(loaded, Needs::Cases(&self.cases), environment, builder, sink)
        });
        let mut problems = prepared.collect();
        case_filter::keep_cases(&self.cases, &mut problems, sink)?;
        if solutions.is_empty() {
            solutions.push(Solution::Solver);
        }
        let loosens =
            flags.compare.is_some() || flags.ignore_case.is_some() || flags.tolerance.is_some();
        let mut plans = Vec::new();
        for problem in problems {
            if loosens && !problem.settings.checking.checkers.is_empty() {
                let id = &problem.problem.id;
                sink.warn(&format!("{id} has a checker, so the comparison flags are ignored"));
            }
            warn_of_loosened_exactness(flags, &problem.problem, sink);
            if let Some(own) = owners.iter().position(|id| *id == problem.problem.id) {
                plans.push(problem.with(solutions[own].clone()));
                continue;
            }
            for solution in &solutions {
                load::warn_of_programs_settings(solution, &problem.problem, sink);
            }
            plans.push(problem.with(solutions[0].clone()));
            plans.extend(
                solutions[1..].iter().map(|other| alongside(&problem, &solutions[0], other, sink)),
            );
        }
        Ok(plans)
    }

    /// The first problem and the first solution.
    pub fn subject(&self) -> Subject {
        Subject {
            name: self.names.first().cloned(),
            solution: self.solutions.first().cloned(),
            command: self.commands.first().cloned(),
            tests: self.tests.clone(),
            ..Subject::default()
        }
    }

    /// The folders in which the judge itself finds the solutions.
    pub fn searched_folders(&self) -> Vec<PathBuf> {
        if self.has_solution() {
            return Vec::new();
        }
        let here = (self.names.is_empty() && !is_workspace_meant()).then(|| ".".into());
        let places = self.names.iter().flat_map(|name| load::contest::place(name));
        places.filter(|place| place.is_dir()).chain(here).collect()
    }

    fn has_solution(&self) -> bool {
        !self.solutions.is_empty() || !self.commands.is_empty()
    }

    fn choose(&self, flags: &Layer, sink: &mut dyn Sink) -> Result<Choice> {
        let found = if self.has_solution() { None } else { contest::contents(&self.names)? };
        let names: Result<Vec<PathBuf>> = match found {
            Some(found) if found.is_contest && self.tests.is_none() => {
                let (problems, solutions): (Vec<_>, _) =
                    contest::load(found, flags, sink).into_iter().unzip();
                let owners = problems.iter().map(|it| Problem::known(it).id.clone()).collect();
                return Ok(Choice { problems, solutions, owners });
            }
            Some(_) if self.names.is_empty() => {
                Ok(vec![load::contest::solution_besides(None, flags, sink)?])
            }
            Some(_) => self
                .names
                .iter()
                .map(|it| load::contest::solution_besides(Some(it), flags, sink))
                .collect(),
            None => self.names.iter().map(|name| load::contest::place(name)).collect(),
        };
        self.resolve(&names?, flags, sink)
    }

    fn resolve(&self, names: &[PathBuf], flags: &Layer, sink: &mut dyn Sink) -> Result<Choice> {
        let workspace = Workspace::find();
        let (mut ids, mut files) = (Vec::new(), Vec::new());
        let mut places: Vec<&Path> = self.tests.iter().map(PathBuf::as_path).collect();
        for name in names {
            let id = name.to_string_lossy().into_owned();
            if workspace.as_ref().is_some_and(|workspace| workspace.has_problem(&id)) {
                ids.push(id);
            } else if name.is_dir() || load::is_archive(name) {
                places.push(name);
            } else if name.exists() {
                files.push(name);
            } else if workspace.is_some() && !id.contains('.') && !id.contains(path::is_separator) {
                ids.push(id);
            } else {
                bail!("{}: no such file{}", name.display(), load::course::hint(name));
            }
        }
        if self.tests.is_none() {
            warn_of_mixed_problems(&files, &places, sink);
        }
        let mut solutions = Vec::new();
        let commands = self.commands.iter().cloned().map(Solution::Command);
        for solution in
            files.into_iter().chain(&self.solutions).cloned().map(Solution::File).chain(commands)
        {
            if !solutions.contains(&solution) {
                solutions.push(solution);
            }
        }

        if let Some(workspace) = workspace.filter(|_| solutions.is_empty()) {
            load::contest::warn_of_own_attempt(&workspace, &ids, sink);
        }

        let problems = if let ([place], [_]) = (&places[..], &ids[..]) {
            let problem = Workspace::require()?.problems(&ids, sink)?.remove(0);
            load::place(place, None, sink)?
                .into_iter()
                .map(|tests| with_tests(problem.clone()?, tests, sink))
                .collect()
        } else if let Some(place) = places.first() {
            ensure!(ids.is_empty(), "other tests can be given for one PROBLEM only");
            ensure!(
                !solutions.is_empty(),
                "{}: say what to judge, with --solution FILE",
                place.display()
            );
            places
                .iter()
                .map(|place| load::place(place, solutions.first(), sink))
                .collect::<Result<Vec<_>>>()?
                .concat()
        } else if let Some(first) = solutions.first().filter(|_| ids.is_empty()) {
            let mut loaded = load::tests_near(first.file(), flags, sink)?;
            if let Ok(problem) = &loaded {
                load::warn_of_programs_tests(first, problem, sink);
            }
            if let (Ok(problem), 2..) = (&mut loaded, solutions.len()) {
                name_ranking(problem, first, flags);
            }
            vec![loaded]
        } else {
            let workspace = Workspace::require()?;
            let mut problems = workspace.problems(&ids, sink)?;
            for problem in problems.iter_mut().flatten() {
                workspace.add_cases_of(
                    solutions.first().unwrap_or(&Solution::Solver),
                    problem,
                    sink,
                )?;
            }
            problems
        };
        Ok(Choice { problems, solutions, owners: Vec::new() })
    }
}

/// Problems by their id in the workspace or by their path; with no names, the whole workspace.
pub fn problems(names: &[PathBuf], sink: &mut dyn Sink) -> Result<Vec<Loaded>> {
    if names.is_empty() {
        return Workspace::require()?.problems(&[], sink);
    }
    let each = names.iter().map(|name| named_problems(name, None, sink));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

/// What one id or path stands for. The settings of a `solution` count where it has none.
pub fn named_problems(
    name: &Path,
    solution: Option<&Solution>,
    sink: &mut dyn Sink,
) -> Result<Vec<Loaded>> {
    let id = name.to_string_lossy().into_owned();
    match Workspace::find().filter(|workspace| {
        workspace.has_problem(&id) || !(name.exists() || id.contains(path::is_separator))
    }) {
        Some(workspace) => workspace.problems(&[id], sink),
        None => load::place(name, solution, sink),
    }
}

fn warn_of_loosened_exactness(flags: &Layer, problem: &Problem, sink: &mut dyn Sink) {
    let (own, id) = (&problem.declared, &problem.id);
    let keys = [
        ("ignore_case", own.ignore_case == Some(true) && flags.ignore_case.is_none()),
        ("tolerance", own.tolerance.is_some() && flags.tolerance.is_none()),
    ];
    for (key, _) in keys.iter().filter(|it| it.1 && flags.compare == Some(CompareMode::Exact)) {
        sink.warn(&format!("the `{key}` of {id} still applies under --compare exact"));
    }
}

/// `test a/ b/main.py` looks like two problems, but is one solution on the tests of another.
fn warn_of_mixed_problems(files: &[&PathBuf], places: &[&Path], sink: &mut dyn Sink) {
    let ([file], [place]) = (files, places) else { return };
    let (own, real) = (load::test_files(file), place.real_path().unwrap_or_default());
    if !own.is_empty()
        && !own.iter().any(|test| test.starts_with(&real))
        && let Ok(other) = load::contest::solution(Some(place), &mut Silent)
        && other != *place
        && other.real_path().ok() != file.real_path().ok()
    {
        let (file, place, other) = (file.display(), place.display(), other.display());
        sink.warn(&format!(
            "{file} has tests of its own, but is judged on those of {place}; {other} is not judged"
        ));
    }
}

/// A ranking is not named after one of those that are ranked.
fn name_ranking(problem: &mut Problem, first: &Solution, flags: &Layer) {
    let home = first.file().map_or(Path::new("."), load::folder_of).real_path().unwrap_or_default();
    if let Some(name) =
        home.file_name().filter(|_| flags.over(&problem.declared).objective.is_some())
    {
        problem.id = name.to_string_lossy().into();
    }
}

/// A further solution gets the tests that lie round the `first`. If it would not find them alone,
/// its rerun line must name the first too.
fn alongside(plan: &Plan, first: &Solution, solution: &Solution, sink: &mut dyn Sink) -> Plan {
    if let Some(file) = solution.file() {
        load::warn_of_own_settings(file, first, &plan.problem, sink);
    }
    let Some(first) = first.file().filter(|_| plan.problem.selector.is_empty()) else {
        return plan.with(solution.clone());
    };
    let own = solution.file().map(load::test_files).unwrap_or_default();
    let home = |file: &Path| load::folder_of(file).real_path().ok();
    let has_same = own == load::test_files(first);
    if has_same && solution.file().and_then(home) == home(first) {
        return plan.with(solution.clone());
    }
    if let Some(file) = solution.file().filter(|_| !has_same && !own.is_empty()) {
        let (file, first) = (file.display(), first.display());
        sink.warn(&format!("{file} has tests of its own, but is judged on those of {first}"));
    }
    let mut plan = plan.with(solution.clone());
    Arc::make_mut(&mut plan.problem).selector = vec!["--solution".into(), first.into()];
    plan
}

/// A problem with its own limits and checker, on the tests of another.
pub fn with_tests(mut problem: Problem, other: Loaded, sink: &mut dyn Sink) -> Loaded {
    problem.selector.extend_from_slice(&Problem::known(&other).selector);
    match other {
        Ok(other) => {
            problem.tests = other.tests;
            load::warn_of_unused_settings(&problem, &[], sink);
            Ok(problem)
        }
        Err(error) => {
            Err(ProblemError::new(Problem { tests: error.partial.tests.clone(), ..problem }, error))
        }
    }
}
