//! `cpjudge scale`.

use std::path::PathBuf;

use anyhow::Result;
use cpjudge_core::model::Time;
use cpjudge_core::ops::search;
use cpjudge_exec::Cancel;

use super::options::{Building, Judging};
use super::searching::Subject;
use crate::report::{Destination, Rerun, Terminal, scale};

const EXAMPLES: &str = "Examples:
  cpjudge scale a.cpp                           with input.spec beside it
  cpjudge scale maze --solution a.cpp           on a problem of the workspace
  cpjudge scale a.py --spec a.spec --time-limit 1s --time 60s";

/// Show how time and memory grow with the input, and whether the largest input fits the limits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Stop measuring after this long
    #[arg(long, value_name = "TIME", default_value = "20s")]
    time: Time,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write a JSON report; with -, stdout holds the JSON alone
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    building: Building,
}

pub fn run(args: Args, terminal: &mut Terminal) -> Result<u8> {
    let json = args.json.as_deref().map(Destination::check).transpose()?;
    terminal.use_stderr = json == Some(Destination::Stdout);
    let environment = args.judging.environment(args.building.options(), num_cpus::get_physical());
    let (subject, budget) = (args.subject.options(), (args.seed, args.time.0));
    let run = terminal
        .follow(|sink| search::scale(&subject, &environment, budget, &Cancel::default(), sink));
    terminal.finish(&run, &Rerun::default());
    // An error is written too, so that an earlier run's pass never stays behind in the file.
    if let Some(json) = json {
        json.write(|target| scale::json::write(&run, target))?;
    }
    Ok(run.exit_code())
}
