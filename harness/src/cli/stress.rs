//! `cpjudge stress`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, value_parser};
use cpjudge_core::model::Time;
use cpjudge_core::ops::search::{self, Budget};
use cpjudge_exec::Cancel;

use super::options;
use super::reports::Reports;
use super::searching::Searching;
use crate::report::{Rerun, Terminal};

pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
const EXAMPLES: &str = "Examples:
  cpjudge stress                                the solution in this folder
  cpjudge stress a.cpp                          with input.spec and brute.* beside it
  cpjudge stress a.cpp --statement -            paste the statement in place of a spec
  cpjudge stress maze --solution a.cpp          on a problem of the workspace
  cpjudge stress a.cpp --reference slow.py --generator gen.py";

/// Look for an input on which a solution fails, and make it small
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program that prints an input, given a seed as its argument [default: gen.*, if there is no spec]
    #[arg(long, value_name = "FILE", conflicts_with = "statement")]
    generator: Option<PathBuf>,
    /// The first seed; each run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this long [default: 10s, unless --runs is given]
    #[arg(long, value_name = "TIME")]
    time: Option<Time>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: options::as_typed(given) };
    let time = args.time.map(|time| time.0).or(args.runs.is_none().then_some(DEFAULT_TIME));
    let budget = Budget { first_seed: args.seed, runs: args.runs, time };
    let (options, cancel) = (args.searching.options(), &Cancel::default());
    args.reports.write_for(&rerun, cancel, terminal, |sink| {
        search::stress(&options, args.generator.as_deref(), budget, cancel, sink)
    })
}
