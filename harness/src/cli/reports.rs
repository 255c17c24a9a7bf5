//! The report options, and the frame round every command that ends in a report.

use std::cell::RefCell;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ArgMatches, Id};

use crate::report::{Destination, EventStream, Rerun, Run, Terminal, github, html, json, junit};
use cpjudge_core::model::{Event, Sink};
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
    /// Write a line of JSON for each event as it happens; with -, stdout holds those alone
    #[arg(long, value_name = "PATH")]
    events: Option<PathBuf>,
    /// It stays open from one watched run to the next.
    #[arg(skip)]
    stream: RefCell<Option<EventStream>>,
}

/// Passes each event on, and to the stream if there is one.
struct Streaming<'a>(&'a mut dyn Sink, Option<&'a mut EventStream>);

impl Sink for Streaming<'_> {
    fn emit(&mut self, event: Event<'_>) {
        self.0.emit(event);
        if let Some(stream) = &mut self.1 {
            stream.emit(event);
        }
    }
}

struct Format {
    flag: &'static str,
    /// `None` for the events, which are written during the run.
    write: Option<WriteReport>,
}

type WriteReport = fn(&Run, &Rerun, &mut dyn Write) -> Result<()>;

impl Reports {
    pub fn files(&self) -> Vec<&Path> {
        let paths = [&self.json, &self.junit, &self.html, &self.events];
        paths.into_iter().flatten().map(PathBuf::as_path).collect()
    }

    /// Fails if the reader of the events has gone away.
    pub fn ensure_read(&self) -> Result<()> {
        self.stream.borrow().as_ref().map_or(Ok(()), EventStream::ensure_read)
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
        let mut stream = self.stream.borrow_mut();
        if stream.is_none() {
            let place = files.iter().find(|(format, _)| format.write.is_none());
            *stream = place.map(|(_, place)| EventStream::open(place)).transpose()?;
        }

        stream.iter_mut().for_each(EventStream::start);
        let run = terminal.follow(|sink| operation(&mut Streaming(sink, stream.as_mut())));
        // A watched run that a change has made out of date.
        let is_outdated = cancel.is_cancelled() && run.ending.interrupted.is_none();
        let written =
            if is_outdated { Ok(super::UNDECIDED) } else { finish(&run, rerun, terminal, &files) };
        // Last, so that its reader finds the other reports in place.
        let failure = written.as_ref().err().map(|error| format!("{error:#}"));
        let ended = stream.as_mut().map_or(Ok(()), |it| it.end(&run, is_outdated, failure));
        written.and_then(|code| ended.map(|()| code))
    }

    fn destinations(&self) -> Result<Vec<(Format, Destination)>> {
        let formats = [
            (&self.json, Format { flag: "--json", write: Some(|run, _, to| json::write(run, to)) }),
            (&self.junit, Format { flag: "--junit", write: Some(junit::write) }),
            (&self.html, Format { flag: "--html", write: Some(html::write) }),
            (&self.events, Format { flag: "--events", write: None }),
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

/// Writes the reports that wait for the end of a run, and returns the exit code.
fn finish(
    run: &Run,
    rerun: &Rerun,
    terminal: &mut Terminal,
    files: &[(Format, Destination)],
) -> Result<u8> {
    terminal.finish(run, rerun);
    github::write(run, rerun, terminal);
    // One file that cannot be written does not keep the others back.
    let mut written = Ok(run.exit_code());
    for (format, place) in files {
        let Some(write) = format.write else { continue };
        let result = place.write(|target| write(run, rerun, target));
        written = written.and_then(|code| result.map(|()| code));
    }
    written
}

/// Refuses a report in a file that another argument names, as `merge a.json --json a.json` does.
pub fn ensure_unread(given: &ArgMatches) -> Result<()> {
    let files = |id: &str| {
        let values = given.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
        values.filter(|path| path.is_file()).filter_map(|path| Some((path, path.real_path().ok()?)))
    };
    let (reports, others): (Vec<&str>, Vec<&str>) = given
        .ids()
        .map(Id::as_str)
        .partition(|id| ["json", "junit", "html", "events"].contains(id));
    for (report, real) in reports.into_iter().flat_map(files) {
        ensure!(
            !others.iter().flat_map(|id| files(id)).any(|other| other.1 == real),
            "cannot write {}: this command reads it; give the report a name of its own",
            report.display()
        );
    }
    Ok(())
}
