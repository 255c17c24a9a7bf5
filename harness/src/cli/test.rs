//! `cpjudge test`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgMatches;
use cpjudge_core::judge::Bless;
use cpjudge_core::ops::{Targets, test};
use cpjudge_exec::{self as exec, Cancel};

use super::options::{self, Building, Jobs, Judging, Part};
use super::reports::Reports;
use crate::report::{Rerun, Terminal};

const EXAMPLES: &str = "Examples:
  cpjudge test                                 the problem, contest or workspace in this folder
  cpjudge test c                               problem C of this contest
  cpjudge test a.cpp                           your solution on the tests beside it
  cpjudge test a.cpp --watch                   the same, on every save
  cpjudge test a.cpp b.py --tests tests.zip    two solutions on any tests
  cpjudge test maze --solution a.cpp           your solution on a problem of the workspace";

/// Judge solutions on their tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// Solutions to judge on the tests beside them, problems or contests [default: the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    names: Vec<PathBuf>,
    /// A source file or an executable to judge; may be repeated
    #[arg(long, value_name = "FILE")]
    solution: Vec<PathBuf>,
    /// A command to judge, such as "ruby a.rb"; may be repeated
    #[arg(long, value_name = "CMD")]
    command: Vec<String>,
    /// The tests: a folder, an archive, a package or another tool's file
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Run only the cases with this name or pattern; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Also show the output and the stderr of the cases that pass
    #[arg(long)]
    show_output: bool,
    /// Judge again whenever the solution, a file that it includes, or a test changes
    #[arg(long, short, conflicts_with_all = ["bless", "shard"])]
    watch: bool,
    /// Let a case with no answer pass if the solution does not crash or exceed a limit, and a
    /// package that has only samples
    #[arg(long)]
    allow_unchecked: bool,
    /// Trust the solution: save its output where an answer is missing
    #[arg(long, conflicts_with = "shard")]
    bless: bool,
    /// With --bless, also replace existing answers
    #[arg(long, requires = "bless")]
    overwrite: bool,
    #[command(flatten)]
    part: Part,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let _launcher = exec::SpareLauncher::start();
    let mut rerun = Rerun { options: options::as_typed(given) };
    rerun.options.extend(args.allow_unchecked.then(|| "--allow-unchecked".into()));
    let options = test::Options {
        targets: Targets {
            names: super::wildcards::expand(args.names),
            solutions: args.solution,
            commands: args.command,
            tests: args.tests,
            cases: args.case,
            changed: args.part.changed(&args.reports.files()),
        },
        environment: args.judging.environment(args.building.options(), args.jobs.count()),
        fail_fast: args.fail_fast,
        allow_unchecked: args.allow_unchecked,
        show_output: args.show_output,
        bless: match (args.bless, args.overwrite) {
            (false, _) => Bless::Nothing,
            (true, false) => Bless::Missing,
            (true, true) => Bless::Everything,
        },
        shard: args.part.shard,
        rerun_options: rerun.options.clone(),
    };
    if args.watch {
        return super::watching::run(options, rerun, &args.reports, terminal);
    }
    let cancel = &Cancel::default();
    args.reports.write_for(&rerun, cancel, terminal, |sink| {
        test::run(&options, &mut None, None, cancel, sink)
    })
}
