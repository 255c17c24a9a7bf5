//! The report options, and the frame round every command that ends in a report.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ArgMatches, Id};

use crate::report::{Destination, Rerun, Run, Terminal, github, html, json, junit};
use cpjudge_core::model::Sink;
use cpjudge_exec::{self as exec, RealPath};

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
    /// Write a report to open in a browser: one file that works offline
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
}

struct Format {
    flag: &'static str,
    write: fn(&Run, &Rerun, &mut dyn Write) -> Result<()>,
}

impl Reports {
    pub fn files(&self) -> Vec<&Path> {
        self.json.iter().chain(&self.junit).chain(&self.html).map(PathBuf::as_path).collect()
    }

    /// Performs the operation, writes every report and returns the exit code. An error is reported too, so
    /// that an earlier run's pass never stays behind in a file.
    pub fn write_for(
        &self,
        rerun: &Rerun,
        cancel: &exec::Cancel,
        terminal: &mut Terminal,
        operation: impl FnOnce(&mut dyn Sink) -> Result<()>,
    ) -> Result<u8> {
        let files = self.destinations()?;
        terminal.use_stderr = files.iter().any(|(_, place)| *place == Destination::Stdout);
        terminal.verbose = self.verbose;

        let run = terminal.follow(operation);
        // A watched run that a change has made out of date.
        if cancel.is_cancelled() && run.ending.interrupted.is_none() {
            return Ok(super::UNDECIDED);
        }
        terminal.finish(&run, rerun);
        github::write(&run, rerun, terminal);
        // One file that cannot be written does not keep the others back.
        let mut written = Ok(run.exit_code());
        for (format, place) in &files {
            let result = place.write(|target| (format.write)(&run, rerun, target));
            written = written.and_then(|code| result.map(|()| code));
        }
        written
    }

    fn destinations(&self) -> Result<Vec<(Format, Destination)>> {
        let formats = [
            (&self.json, Format { flag: "--json", write: |run, _, to| json::write(run, to) }),
            (&self.junit, Format { flag: "--junit", write: junit::write }),
            (&self.html, Format { flag: "--html", write: html::write }),
        ];
        let mut files: Vec<(Format, Destination)> = Vec::new();
        for (path, format) in formats {
            let Some(path) = path else { continue };
            let place = Destination::check(path)?;
            if let Some((other, _)) = files.iter().find(|(_, taken)| *taken == place) {
                bail!("{} and {} cannot go to the same place", other.flag, format.flag);
            }
            files.push((format, place));
        }
        Ok(files)
    }
}

/// Refuses a report in a file that another argument names, as `merge a.json --json a.json` does.
pub fn ensure_unread(given: &ArgMatches) -> Result<()> {
    let files = |id: &str| {
        let values = given.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
        values.filter(|path| path.is_file()).filter_map(|path| Some((path, path.real_path().ok()?)))
    };
    let (reports, others): (Vec<&str>, Vec<&str>) =
        given.ids().map(Id::as_str).partition(|id| ["json", "junit", "html"].contains(id));
    for (report, real) in reports.into_iter().flat_map(files) {
        ensure!(
            !others.iter().flat_map(|id| files(id)).any(|other| other.1 == real),
            "cannot write {}: this command reads it; give the report a name of its own",
            report.display()
        );
    }
    Ok(())
}
