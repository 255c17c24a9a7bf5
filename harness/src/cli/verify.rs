//! `cpjudge verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgMatches;
use cpjudge_core::build;
use cpjudge_core::ops::verify;
use cpjudge_exec::Cancel;

use super::options::{self, Jobs, Judging, Part};
use super::reports::Reports;
use crate::report::{Rerun, Terminal};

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
    /// Do not fail if a compiler is not installed
    #[arg(long)]
    allow_skipped: bool,
    #[command(flatten)]
    part: Part,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: options::as_typed(given) };
    let quiet = build::Options { hides_warnings: true, ..build::Options::default() };
    let options = verify::Options {
        names: super::wildcards::expand(args.names),
        environment: args.judging.environment(quiet, args.jobs.count()),
        allow_skipped: args.allow_skipped,
        changed: args.part.changed(&args.reports.files()),
        shard: args.part.shard,
        rerun_options: rerun.options.clone(),
    };
    let cancel = &Cancel::default();
    args.reports.write_for(&rerun, cancel, terminal, |sink| verify::run(&options, cancel, sink))
}
