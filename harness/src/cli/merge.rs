//! `cpjudge merge`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::reports::Reports;
use crate::report::{Rerun, Terminal};
use cpjudge_core::load::shard_report;
use cpjudge_core::ops::merge;

const EXAMPLES: &str = "Example:
  cpjudge test --shard 1/2 --json shard-1.json     on one machine
  cpjudge test --shard 2/2 --json shard-2.json     on another
  cpjudge merge shard-*.json --junit report.xml";

/// Join the JSON reports of all shards into one report and one exit code
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The report of each shard, in any order
    #[arg(value_name = "REPORT", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    // `merge --json shard-*.json` makes the first shard the flag's value.
    for report in args.reports.files() {
        ensure!(
            !report.is_file() || shard_report::read(report).is_err(),
            "cannot write {}: it is the report of a shard; give the merged report a name of its own",
            report.display()
        );
    }
    let read = |file: &PathBuf| Ok((file.display().to_string(), shard_report::read(file)?));
    let shards: Result<Vec<_>> =
        super::wildcards::expand(args.files.clone()).iter().map(read).collect();
    let options = shards.iter().flatten().next().map(|(_, record)| record.rerun_options.clone());
    let rerun = Rerun { options: options.unwrap_or_default() };
    args.reports.write_for(&rerun, &cpjudge_exec::Cancel::default(), terminal, |sink| {
        merge::run(shards?, sink)
    })
}
