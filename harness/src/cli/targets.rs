//! Works out which problems and which solutions the arguments mean.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::changed::Changed;
use super::selection;
use cpjudge_core::build::Builder;
use cpjudge_core::judge::prepare;
use cpjudge_core::load::{self, Workspace};
use cpjudge_core::model::{Plan, Problem, Settings, Sink, Solution};

#[derive(clap::Args)]
pub struct Targets {
    /// Problems of the workspace, packages, or solutions to judge on the tests beside them
    #[arg(value_name = "PROBLEM|FILE")]
    names: Vec<PathBuf>,
    /// A source file or an executable to judge; may be repeated
    #[arg(long, value_name = "FILE")]
    solution: Vec<PathBuf>,
    /// A command to judge, such as "ruby a.rb"; may be repeated
    #[arg(long, value_name = "CMD")]
    pub command: Vec<String>,
    /// The tests: a folder, an archive, a package or a CPH .prob file
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Run only the cases with this name or pattern; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    #[command(flatten)]
    pub changed: Changed,
}

impl Targets {
    /// The files and folders that the arguments may name.
    pub fn paths(&self) -> Vec<&Path> {
        self.names.iter().chain(&self.solution).chain(&self.tests).map(PathBuf::as_path).collect()
    }

    /// The plans for one problem stand together.
    pub fn plans(
        &self,
        flags: &Settings,
        reports: &[&Path],
        builder: &mut Builder,
        jobs: usize,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Plan>> {
        let (mut problems, mut solutions) = self.resolve(flags, sink)?;
        self.changed.keep(&mut problems, &solutions, reports, sink)?;
        for problem in &mut problems {
            prepare::problem(problem, flags, builder, jobs, sink);
        }
        selection::keep_cases(&self.case, &mut problems, sink)?;
        if solutions.is_empty() {
            solutions.push(Solution::Solver);
        }
        let mut plans = Vec::new();
        for problem in problems {
            let loosens =
                flags.compare.is_some() || flags.ignore_case.is_some() || flags.tolerance.is_some();
            if loosens && problem.settings.checker.is_some() {
                sink.warn(&format!(
                    "{} has a checker, so the flags for comparing do nothing",
                    problem.id
                ));
            }
            let problem = Arc::new(problem);
            plans.push(Plan::new(&problem, solutions[0].clone()));
            plans.extend(
                solutions[1..].iter().map(|it| alongside(&problem, &solutions[0], it, sink)),
            );
        }
        Ok(plans)
    }

    fn resolve(
        &self,
        flags: &Settings,
        sink: &mut dyn Sink,
    ) -> Result<(Vec<Problem>, Vec<Solution>)> {
        let workspace = Workspace::find();
        let (mut ids, mut files) = (Vec::new(), Vec::new());
        let mut places: Vec<&Path> = self.tests.iter().map(PathBuf::as_path).collect();
        for name in &self.names {
            let id = name.to_string_lossy().into_owned();
            if workspace.as_ref().is_some_and(|workspace| workspace.has_problem(&id)) {
                ids.push(id);
            } else if name.is_dir() || load::is_archive(name) {
                places.push(name);
            } else if name.exists() {
                files.push(name);
            } else if workspace.is_some() && !id.contains(['.', '/']) {
                ids.push(id);
            } else {
                bail!("{}: no such file", name.display());
            }
        }
        let mut solutions = Vec::new();
        let commands = self.command.iter().cloned().map(Solution::Command);
        for solution in
            files.into_iter().chain(&self.solution).cloned().map(Solution::File).chain(commands)
        {
            if !solutions.contains(&solution) {
                solutions.push(solution);
            }
        }

        let problems = if let ([place], [_]) = (&places[..], &ids[..]) {
            let problem = Workspace::require()?.problems(&ids, sink)?.remove(0);
            load::place(place, None, sink)?
                .into_iter()
                .map(|tests| with_tests(problem.clone(), tests))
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
                .map(|place| load::place(place, solutions[0].file(), sink))
                .collect::<Result<Vec<_>>>()?
                .concat()
        } else if let Some(first) = solutions.first().filter(|_| ids.is_empty()) {
            vec![load::tests_near(first.file(), flags, sink)?]
        } else {
            Workspace::require()?.problems(&ids, sink)?
        };
        Ok((problems, solutions))
    }
}

/// Problems by their id in the workspace or by their path; with no names, the whole workspace.
pub fn problems(names: &[PathBuf], sink: &mut dyn Sink) -> Result<Vec<Problem>> {
    if names.is_empty() {
        return Workspace::require()?.problems(&[], sink);
    }
    let each = names.iter().map(|name| named_problems(name, None, sink));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

/// What one id or path stands for. The settings beside a `solution` count where it has none.
pub fn named_problems(
    name: &Path,
    solution: Option<&Path>,
    sink: &mut dyn Sink,
) -> Result<Vec<Problem>> {
    let id = name.to_string_lossy().into_owned();
    match Workspace::find().filter(|it| it.has_problem(&id) || !(name.exists() || id.contains('/')))
    {
        Some(workspace) => workspace.problems(&[id], sink),
        None => load::place(name, solution, sink),
    }
}

/// A further solution gets the tests that lie round the `first`. If it would not find them alone,
/// its rerun line must name the first too.
fn alongside(
    problem: &Arc<Problem>,
    first: &Solution,
    solution: &Solution,
    sink: &mut dyn Sink,
) -> Plan {
    let Some(first) = first.file().filter(|_| problem.selector.is_empty()) else {
        return Plan::new(problem, solution.clone());
    };
    let own = solution.file().map(load::test_files).unwrap_or_default();
    let home = |file: &Path| load::folder_of(file).canonicalize().ok();
    let has_same = own == load::test_files(first);
    if has_same && solution.file().and_then(home) == home(first) {
        return Plan::new(problem, solution.clone());
    }
    if let Some(file) = solution.file().filter(|_| !has_same && !own.is_empty()) {
        let (file, first) = (file.display(), first.display());
        sink.warn(&format!("{file} has tests of its own, but is judged on those of {first}"));
    }
    let selector = vec!["--solution".into(), first.into()];
    Plan::new(&Arc::new(Problem { selector, ..Problem::clone(problem) }), solution.clone())
}

/// A problem with its own limits and checker, on other tests.
pub fn with_tests(problem: Problem, tests: Problem) -> Problem {
    Problem {
        selector: [problem.selector, tests.selector].concat(),
        fault: problem.fault.clone().filter(|_| !problem.lacks_only_cases).or(tests.fault),
        cases: tests.cases,
        unpacked: tests.unpacked,
        shelf: tests.shelf,
        lacks_only_cases: tests.lacks_only_cases
            && (problem.fault.is_none() || problem.lacks_only_cases),
        ..problem
    }
}
