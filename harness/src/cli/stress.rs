//! `cpjudge stress`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgMatches, value_parser};

use super::hunting::{self, Hunting};
use super::options::{self, Jobs};
use super::reports::Reports;
use crate::report::{Rerun, Terminal};
use cpjudge_core::hunt::{self, Budget, Source};
use cpjudge_core::model::{Programs, Role, Saver, SourceSet, Time};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const NO_REFERENCE: &str =
    "there is no reference, so only crashes and limits are checked; give --reference FILE";
const EXAMPLES: &str = "Examples:
  cpjudge stress a.cpp                          with input.spec and brute.* beside it
  cpjudge stress maze --solution a.cpp          on a problem of the workspace
  cpjudge stress a.cpp --reference slow.py --generator gen.py";

/// Look for an input on which a solution fails, and make it small
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program that prints an input, given a seed as its argument
    #[arg(long, value_name = "FILE")]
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
    jobs: Jobs,
    #[command(flatten)]
    hunting: Hunting,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let rerun = Rerun { options: options::as_typed(given) };
    let time = args.time.map(|time| time.0).or(args.runs.is_none().then_some(DEFAULT_TIME));
    let budget = Budget { first_seed: args.seed, runs: args.runs, time };
    let jobs = args.jobs.count();
    args.reports.write_for(&rerun, &cpjudge_exec::Cancel::default(), terminal, |terminal| {
        args.hunting.with_setup(Saver::Stress, jobs, terminal, |setup, builder, sink| {
            let source = if let Some(file) = &args.generator {
                let sources = SourceSet::file(file, Role::Tool);
                builder.build([sources.clone()], sink)?;
                let program = builder.program(&sources, &Source::generator_limits());
                Source::Generator(
                    file,
                    program.map_err(|error| error.of_tool("generator"))?,
                    setup.spec,
                )
            } else {
                let file = hunting::require_spec(&setup.entry.problem);
                let file = file.map_err(|error| anyhow::anyhow!("{error} or --generator FILE"))?;
                Source::Spec(file, setup.spec.context("the spec was not read")?)
            };
            match (setup.duel.reference, setup.duel.programs) {
                (Some(reference), _) => sink.note(&format!("the reference is {}", reference.name)),
                (None, Programs { checker: None, interactor: None, .. }) => sink.warn(NO_REFERENCE),
                (None, _) => {}
            }
            hunt::stress(setup, &source, budget, jobs, sink)
        })
    })
}
