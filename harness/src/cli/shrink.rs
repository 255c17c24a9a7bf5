//! `cpjudge shrink`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::ArgMatches;

use super::hunting::Hunting;
use super::options::{self, Jobs};
use super::reports::Reports;
use crate::report::{Rerun, Terminal};
use cpjudge_core::hunt;
use cpjudge_core::load::spec;
use cpjudge_core::model::Saver;

const EXAMPLES: &str = "Examples:
  cpjudge shrink a.cpp --input big.in           with input.spec and brute.* beside it
  cpjudge shrink maze --solution a.cpp --input big.in";

/// Make an input on which a solution fails as small as it can be
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The input on which the solution fails
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    hunting: Hunting,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: options::as_typed(given) };
    args.reports.write_for(&rerun, &cpjudge_exec::Cancel::default(), terminal, |terminal| {
        let input = spec::read_input(&args.input)?;
        args.hunting.with_setup(Saver::Shrink, args.jobs.count(), terminal, |setup, _, sink| {
            if let Some(spec) = setup.spec {
                spec::parse_input(spec, &input)?
                    .map_err(|it| anyhow!("{}: {it}", args.input.display()))?;
            }
            hunt::shrink(setup, &args.input, &input, sink)
        })
    })
}
