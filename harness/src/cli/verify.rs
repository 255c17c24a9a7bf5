//! `cpjudge verify`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::ArgMatches;

use super::changed::Changed;
use super::options::{self, Jobs, Judging};
use super::reports::Reports;
use super::sharding::{Sharding, Work};
use super::targets;
use crate::report::{Rerun, Terminal};
use cpjudge_core::build::{self, Builder};
use cpjudge_core::judge;
use cpjudge_core::model::{
    Allowances, Expectation, Listing, Plan, Problem, Run, Settings, Solution,
};

const EXAMPLES: &str = "Examples:
  cpjudge verify               every problem of the workspace
  cpjudge verify maze uva439   only these
  cpjudge verify contest/      ICPC and Polygon packages, as folders or archives";

/// Check that a problem's inputs are valid, and that its solutions get their declared verdicts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Problems of the workspace, packages, contests, or folders with a problem.toml [default: the whole workspace]
    #[arg(value_name = "PROBLEM|PACKAGE")]
    names: Vec<PathBuf>,
    /// Do not fail for want of a compiler
    #[arg(long)]
    allow_skipped: bool,
    #[command(flatten)]
    changed: Changed,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: options::as_typed(given) };
    args.reports.write_for(&rerun, &cpjudge_exec::Cancel::default(), terminal, |terminal| {
        let flags = args.judging.settings(terminal);
        let options = judge::Options {
            jobs: args.jobs.count(),
            allowances: Allowances { skipped: args.allow_skipped, ..Allowances::default() },
            ..judge::Options::default()
        };
        let quiet = build::Options { hides_warnings: true, ..build::Options::default() };
        let mut builder =
            Builder::new(quiet, args.judging.confining.enforcement(terminal)?, options.jobs);
        let mut problems = targets::problems(&args.names, terminal)?;
        args.changed.keep(&mut problems, &[], &args.reports.files(), terminal)?;
        for problem in &mut problems {
            judge::prepare::problem(problem, &flags, &mut builder, options.jobs, terminal);
        }
        let sound: Vec<&Problem> =
            problems.iter().filter(|it| it.fault.is_none() && args.sharding.is_first()).collect();
        let validations = judge::validate::inputs(
            &sound,
            &mut builder,
            options.jobs,
            options.allowances,
            terminal,
        )?;
        let plans = problems.into_iter().flat_map(|problem| plans(problem, &flags)).collect();
        let work = Work { plans, flags: &flags, options, rerun: &rerun };
        let run = args.sharding.judge(work, &mut builder, terminal, |_, _, _| {})?;
        Ok(Run { validations, may_be_empty: run.may_be_empty || args.changed.is_given(), ..run })
    })
}

/// The solver, the reference, and then the listed solutions.
fn plans(mut problem: Problem, flags: &Settings) -> Vec<Plan> {
    let right = |name: &str, solution| Listing {
        name: name.into(),
        solution,
        expected: Expectation::accepted(),
        sets_time_limit: false,
    };
    let solver = problem.solver.as_ref().map(|name| right(name, Solution::Solver));
    if solver.is_none()
        && problem.references.is_empty()
        && problem.listings.is_empty()
        && problem.spec.is_none()
        && problem.package.validators.is_empty()
    {
        let fault =
            format!("{}: nothing to verify: it lists no solution and no validator", problem.id);
        problem.fault.get_or_insert(fault);
    }
    let problem = Arc::new(problem);
    if problem.fault.is_some() {
        return vec![Plan::listed(&problem, solver.unwrap_or(right("", Solution::Solver)))];
    }
    let references = problem.references.iter().map(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut relaxed =
            Problem { settings: problem.settings.for_reference(), ..Problem::clone(&problem) };
        if flags.time_limit.is_none() {
            let time = format!("{}ms", relaxed.settings.limits(0).cpu.as_millis());
            relaxed.selector.extend(["--time-limit".into(), time.into()]);
        }
        Plan::listed(&Arc::new(relaxed), right(&name, Solution::File(file.clone())))
    });
    let listed = |listing| Plan::listed(&problem, listing);
    let others = problem.listings.iter().cloned().map(listed);
    solver.map(listed).into_iter().chain(references).chain(others).collect()
}
