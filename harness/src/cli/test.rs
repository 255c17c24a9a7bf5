//! `cpjudge test`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::ArgMatches;

use super::options::{Jobs, Judging};
use super::reports::Reports;
use super::selection;
use crate::load::{self, Workspace};
use crate::model::{Entry, Obstacle, Problem, Program, Sink};
use crate::report::{Rerun, Terminal};
use crate::{build, judge};

const EXAMPLES: &str = "Examples:
  cpjudge test                                  every solver of the workspace
  cpjudge test maze --solution ./mine           your program on a workspace problem
  cpjudge test --solution ./mine --tests DIR    your program on any folder of tests";

/// Judge solutions on their tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Problems of the workspace [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// An executable to judge in place of the problem's solver
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// A folder of NAME.in files, each with NAME.out or NAME.ans
    #[arg(long, value_name = "DIR", requires = "solution", conflicts_with = "problems")]
    tests: Option<PathBuf>,
    /// Run only the cases with this name or pattern; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Let a case that has no answer pass if the solution runs well
    #[arg(long)]
    allow_unchecked: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: Judging::as_typed(given) };
    args.reports.write_for(&rerun, terminal, |terminal| {
        let entries = args.entries(terminal)?;
        let options = judge::Options {
            jobs: args.jobs.count(),
            fail_fast: args.fail_fast,
            allow_unchecked: args.allow_unchecked,
        };
        judge::run(&entries, &options, terminal)
    })
}

impl Args {
    fn entries(&self, sink: &mut dyn Sink) -> Result<Vec<Entry>> {
        let flags = self.judging.settings(sink);
        let mut problems = if let Some(folder) = &self.tests {
            vec![load::folder(folder, sink)?]
        } else {
            ensure!(
                self.solution.is_none() || !self.problems.is_empty(),
                "--solution needs a PROBLEM of the workspace, or --tests DIR"
            );
            Workspace::require()?.problems(&self.problems, sink)?
        };
        selection::keep_cases(&self.case, &mut problems, sink)?;
        for problem in &mut problems {
            problem.settings = flags.over(&problem.settings);
        }

        if let Some(file) = &self.solution {
            let program = build::executable(file)?;
            let entry =
                |problem| self.entry(problem, file.display().to_string(), Ok(program.clone()));
            return Ok(problems.into_iter().map(entry).collect());
        }
        let sound = problems.iter().filter(|problem| problem.fault.is_none());
        let names = sound.filter_map(|problem| problem.solver.as_deref()).collect();
        let solvers = build::solvers(&Workspace::require()?.absolute_root()?, &names, sink)?;
        let entry = |problem: Problem| {
            let solver = problem.solver.clone().unwrap_or_default();
            let unbuilt = || Err(Obstacle::judge_error("the solver was not built"));
            let program = solvers.get(&solver).cloned().unwrap_or_else(unbuilt);
            self.entry(problem, solver, program)
        };
        Ok(problems.into_iter().map(entry).collect())
    }

    fn entry(
        &self,
        problem: Problem,
        solution: String,
        program: Result<Program, Obstacle>,
    ) -> Entry {
        let mut selector: Vec<OsString> = match &self.tests {
            Some(folder) => vec!["--tests".into(), folder.into()],
            None => vec![problem.id.as_str().into()],
        };
        selector.extend(self.solution.iter().flat_map(|file| ["--solution".into(), file.into()]));
        let program = problem.fault.as_ref().map_or(program, |it| Err(Obstacle::judge_error(it)));
        Entry { problem: Arc::new(problem), solution, selector, program }
    }
}
