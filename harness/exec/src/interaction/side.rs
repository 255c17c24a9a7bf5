//! One program of an interaction, from its start to its end.

use std::fs::File;
use std::io::PipeWriter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Participant;
use crate::os::{Activity, Launcher, Stream, memory_file};
use crate::runner::{Captured, Output, Runner};
use crate::{Blob, Execution, Limits, Program, Stop};

pub struct Side<'a> {
    pub runner: &'a mut Runner,
    pub program: Program,
    /// With none, its stdout is collected.
    pub piped_stdout: Option<PipeWriter>,
    pub ended: Option<Execution>,
    folder: &'a Path,
    limits: Limits,
    fifo_folders: Vec<TempDir>,
    stdout: File,
    stderr: File,
    /// Why the judge is ending it.
    stopping: Option<Stop>,
}

impl<'a> Side<'a> {
    pub fn new(participant: Participant<'a>, wall: Duration) -> Result<Self> {
        let Participant { runner, program, folder, limits } = participant;
        let output_file = || memory_file().context("cannot make a file for the output");
        Ok(Self {
            runner,
            program: program.clone(),
            piped_stdout: None,
            ended: None,
            folder,
            limits: Limits { wall, ..limits },
            fifo_folders: Vec::new(),
            stdout: output_file()?,
            stderr: output_file()?,
            stopping: None,
        })
    }

    /// Adds the paths of a FIFO to read and of one to write to its arguments, and lets it open them.
    pub fn name_fifos(&mut self) -> Result<[PathBuf; 2]> {
        let folder = self.runner.side_folder()?;
        let fifos = ["in", "out"].map(|name| folder.path().join(name));
        self.fifo_folders.push(folder);
        self.program.args.extend(fifos.iter().map(Into::into));
        self.program.confinement.writes.extend(fifos.clone());
        Ok(fifos)
    }

    pub fn start(&mut self, stdin: &dyn Stream) -> Result<()> {
        let piped = self.piped_stdout.take();
        let stdout =
            piped.as_ref().map_or(Output::Collected(&self.stdout), |pipe| Output::Direct(pipe));
        let outputs = [stdout, Output::Collected(&self.stderr)];
        self.runner.start(&self.program, self.folder, stdin, outputs, self.limits)
    }

    /// `None` once it has ended.
    pub fn launcher(&self) -> Result<Option<&Launcher>> {
        self.ended.is_none().then(|| self.runner.launcher()).transpose()
    }

    pub fn has_failed(&self) -> bool {
        self.ended.is_some_and(|execution| !execution.succeeded())
    }

    pub fn activity(&self) -> Result<Activity> {
        Ok(self.launcher()?.map_or(Activity::Asleep, Launcher::activity))
    }

    pub fn stop(&mut self, reason: Stop) -> Result<()> {
        if self.ended.is_none() && self.stopping.is_none() {
            self.stopping = Some(reason);
            self.runner.launcher()?.cancel().context("cannot reach the launcher")?;
        }
        Ok(())
    }

    pub fn collect(&mut self) -> Result<Execution> {
        let mut execution = self.runner.wait()?;
        if execution.stop == Some(Stop::Cancelled) {
            execution.stop = self.stopping.or(execution.stop);
        }
        Ok(*self.ended.insert(execution))
    }

    pub fn captured(&self) -> Result<Captured> {
        let execution = self.ended.context("the program has not ended")?;
        let read = |file: &File| file.try_clone().and_then(Blob::new);
        Ok(Captured { execution, stdout: read(&self.stdout)?, stderr: read(&self.stderr)? })
    }
}

/// After an error, nothing is left running.
impl Drop for Side<'_> {
    fn drop(&mut self) {
        if self.ended.is_none() {
            self.runner.abort();
        }
    }
}
