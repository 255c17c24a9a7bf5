//! `cpjudge run`.

use std::path::PathBuf;

use cpjudge_core::load::contest;
use cpjudge_core::model::{Layer, Size, Time};
use cpjudge_core::ops::{self, Environment};
use cpjudge_exec::Cancel;

use super::options::{Building, Confining};
use crate::report::{Rerun, Terminal};

/// Build a solution and run it on your own stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpjudge run a.cpp < 1.in")]
pub struct Args {
    /// A source file, an executable, or a problem's folder or letter [default: the solution here]
    file: Option<PathBuf>,
    /// Arguments for the program
    #[arg(last = true)]
    arguments: Vec<std::ffi::OsString>,
    /// CPU time, such as 2s or 500ms [default: no limit]
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    time_limit: Option<Time>,
    /// Resident memory, such as 256MiB or 256
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, default_value = "1GiB")]
    memory_limit: Size,
    /// The judges' source that holds `main` and calls the solution, or its header; may be repeated
    #[arg(long, value_name = "FILE")]
    grader: Vec<PathBuf>,
    #[command(flatten)]
    confining: Confining,
    #[command(flatten)]
    building: Building,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> u8 {
    terminal.use_stderr = true;
    let environment = Environment {
        flags: Layer {
            time_limit: args.time_limit,
            memory_limit: Some(args.memory_limit),
            grader: args.grader.clone(),
            ..Layer::default()
        },
        building: args.building.options(),
        sandbox: args.confining.mode(),
        jobs: 1,
    };
    let run = terminal.follow(|sink| {
        let file = contest::solution(args.file.as_deref(), sink)?;
        ops::run::run(&file, &args.arguments, &environment, &Cancel::default(), sink)
    });
    terminal.finish(&run, &Rerun::default());
    run.exit_code()
}
