//! The report options, and the frame round every command that ends in a report.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::exec;
use crate::model::Run;
use crate::report::{Destination, Rerun, Terminal, github, json, junit};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Reports {
    /// List every case, not only those that fail
    #[arg(long, short)]
    verbose: bool,
    /// Write a JSON report; with -, stdout holds the JSON alone
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    /// Write a report in the XML format that CI systems read
    #[arg(long, value_name = "PATH")]
    junit: Option<PathBuf>,
}

impl Reports {
    pub fn files(&self) -> Vec<&Path> {
        self.json.iter().chain(&self.junit).map(PathBuf::as_path).collect()
    }

    /// Calls `judge`, writes every report and returns the exit code. An error is reported too, so
    /// that an earlier run's pass never stays behind in a file.
    pub fn write_for(
        &self,
        rerun: &Rerun,
        terminal: &mut Terminal,
        judge: impl FnOnce(&mut Terminal) -> Result<Run>,
    ) -> Result<u8> {
        let json = self.json.as_deref().map(Destination::check).transpose()?;
        let junit = self.junit.as_deref().map(Destination::check).transpose()?;
        ensure!(json.is_none() || json != junit, "--json and --junit cannot go to the same place");
        terminal.use_stderr = json.iter().chain(&junit).any(|it| matches!(it, Destination::Stdout));
        terminal.verbose = self.verbose;

        let started = Instant::now();
        let mut run = match judge(terminal) {
            Ok(run) => run,
            Err(error) => Run { error: Some(format!("{error:#}")), ..Run::default() },
        };
        if exec::is_superseded() {
            return Ok(super::UNDECIDED);
        }
        (run.elapsed, run.interrupted) = (run.elapsed + started.elapsed(), exec::interruption());

        terminal.finish(&run, rerun);
        github::write(&run, rerun, terminal);
        let json = json.map_or(Ok(()), |it| it.write(|target| json::write(&run, target)));
        let junit = junit.map_or(Ok(()), |it| it.write(|target| junit::write(&run, rerun, target)));
        json.and(junit).map(|()| run.exit_code())
    }
}
