//! `cpjudge shrink`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgMatches;
use cpjudge_core::ops::search;
use cpjudge_exec::Cancel;

use super::options;
use super::reports::Reports;
use super::searching::Searching;
use crate::report::{Rerun, Terminal};

const EXAMPLES: &str = "Examples:
  cpjudge shrink a.cpp --input big.in           with input.spec and brute.* beside it
  cpjudge shrink maze --solution a.cpp --input big.in";

/// Shrink a failing input as far as possible
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The input on which the solution fails
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: options::as_typed(given) };
    let (options, cancel) = (args.searching.options(), &Cancel::default());
    args.reports.write_for(&rerun, cancel, terminal, |sink| {
        search::shrink(&options, &args.input, cancel, sink)
    })
}
