//! `cpjudge debug`.

use std::path::PathBuf;

use cpjudge_core::debugger::NativeDebugger;
use cpjudge_core::ops::{Targets, debug};
use cpjudge_exec::Cancel;

use super::options::{Building, Jobs, Judging};
use crate::report::{Rerun, Terminal};

const EXAMPLES: &str = "Examples:
  cpjudge debug a.cpp              on the first case that fails
  cpjudge debug a.py --case 3      on that case";

/// Open gdb, lldb or pdb on a solution, with a case as its input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your solution, and a problem if its tests are not beside it [default: the one in this folder]
    #[arg(value_name = "PROBLEM|FILE")]
    names: Vec<PathBuf>,
    /// The solution, as for `test`
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The tests: a folder, an archive, a package or another tool's file
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// The case, or a pattern among whose cases to look [default: the first that fails]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// gdb or lldb [default: gdb, or on macOS lldb, or else the other]
    #[arg(long, value_name = "NAME")]
    debugger: Option<NativeDebugger>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    building: Building,
}

pub fn run(args: Args, terminal: &mut Terminal) -> u8 {
    terminal.use_stderr = true;
    let options = debug::Options {
        targets: Targets {
            names: args.names,
            solutions: args.solution.into_iter().collect(),
            commands: Vec::new(),
            tests: args.tests,
            cases: args.case.into_iter().collect(),
            changed: None,
        },
        environment: args.judging.environment(args.building.options(), args.jobs.count()),
        debugger: args.debugger,
    };
    let run = terminal.follow(|sink| debug::run(&options, &Cancel::default(), sink));
    terminal.finish(&run, &Rerun::default());
    run.exit_code()
}
