//! Runs programs one at a time, through a launcher and in a scratch folder.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::link::Link;
use super::scratch::Scratch;
use super::wire::Request;
use super::{Blob, memory_file};
use crate::model::{Execution, Limits, Program, Stop};

/// Costs nothing until it is first used, and replaces a launcher that has died.
#[derive(Default)]
pub struct Runner {
    link: Option<Link>,
    scratch: Option<Scratch>,
}

/// A finished program with all that it printed.
pub struct Captured {
    pub execution: Execution,
    pub stdout: Blob,
    pub stderr: Blob,
}

impl Runner {
    /// Empties the scratch folder and returns its path.
    pub fn fresh_folder(&mut self) -> Result<&Path> {
        let scratch = self.scratch()?;
        let work = scratch.work();
        scratch.reset().with_context(|| format!("cannot empty {}", work.display()))?;
        Ok(work)
    }

    /// Runs `program` in `folder`. Its output goes to files, so that nothing can block on a pipe.
    pub fn capture(
        &mut self,
        program: &Program,
        folder: &Path,
        stdin: BorrowedFd,
        limits: Limits,
    ) -> Result<Captured> {
        let output_file = || memory_file().context("cannot make a file for the output");
        let (stdout, stderr) = (output_file()?, output_file()?);
        self.start(program, folder, [stdin, stdout.as_fd(), stderr.as_fd()], limits)?;
        let execution = self.wait()?;
        Ok(Captured { execution, stdout: Blob::new(stdout)?, stderr: Blob::new(stderr)? })
    }

    /// Starts `program` with these as its stdin, stdout and stderr. [`Self::wait`] must follow.
    pub fn start(
        &mut self,
        program: &Program,
        folder: &Path,
        streams: [BorrowedFd; 3],
        limits: Limits,
    ) -> Result<()> {
        let link = match self.link.take() {
            Some(link) => link,
            None => Link::open(self.scratch()?.root()).context("cannot start a launcher")?,
        };
        let request = Request::Run { program: program.clone(), folder: folder.into(), limits };
        link.send(&request, &streams).context("cannot reach the launcher")?;
        self.link = Some(link);
        Ok(())
    }

    /// Waits until the program and all that it started have ended.
    pub fn wait(&mut self) -> Result<Execution> {
        let mut link = self.link.take().context("no program is running")?;
        let reply = link.receive().context("the launcher failed")?;
        self.link = Some(link);
        reply.map_err(|cause| anyhow!(cause))
    }

    fn scratch(&mut self) -> Result<&Scratch> {
        let scratch = match self.scratch.take() {
            Some(scratch) => scratch,
            None => Scratch::new().context("cannot make a scratch folder")?,
        };
        Ok(self.scratch.insert(scratch))
    }
}

impl Captured {
    pub fn was_cancelled(&self) -> bool {
        self.execution.stop == Some(Stop::Cancelled)
    }
}
