//! Runs programs one at a time, through a launcher and in a scratch folder.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, mem};

use anyhow::{Context, Result, anyhow};
use tempfile::TempDir;

use crate::os::{self, Job, Launcher, Stream, memory_file};
use crate::scratch::Scratch;
use crate::{Blob, Cancel, Execution, Limits, Program, RealPath, Sandbox, Stop};

/// Costs nothing until it is first used, and replaces a launcher that has died.
#[derive(Default)]
pub struct Runner {
    launcher: Option<Launcher>,
    scratch: Option<Scratch>,
    cancel: Cancel,
    /// The mode of the last program.
    mode: Sandbox,
    /// Whether the last program left the scratch folder empty.
    is_scratch_empty: bool,
    warm: Warm,
}

#[derive(Default)]
struct Warm {
    is_allowed: bool,
    has_run: bool,
    /// A launcher keeps one interpreter, so each command has its own.
    launchers: HashMap<(PathBuf, Vec<OsString>), Option<Launcher>>,
}

/// A launcher that starts up while the judge loads and builds, for the first runner that needs one.
pub struct SpareLauncher(());

static SPARE: Mutex<Option<(Launcher, Scratch)>> = Mutex::new(None);

fn spare() -> MutexGuard<'static, Option<(Launcher, Scratch)>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start_launcher(scratch: &Scratch) -> io::Result<Launcher> {
    Launcher::start(scratch.root(), scratch.work())
}

impl SpareLauncher {
    /// A failure is left for the runner to meet, and to report.
    pub fn start() -> Self {
        *spare() = Scratch::new().and_then(|scratch| Ok((start_launcher(&scratch)?, scratch))).ok();
        Self(())
    }
}

impl Drop for SpareLauncher {
    fn drop(&mut self) {
        *spare() = None;
    }
}

/// Where a program's stdout or stderr goes.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    /// Into this file, up to the limit.
    Collected(&'a File),
    Direct(&'a dyn Stream),
}

/// A finished program with all that it printed.
pub struct Captured {
    pub execution: Execution,
    pub stdout: Blob,
    pub stderr: Blob,
}

impl Runner {
    pub fn new(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..Self::default() }
    }

    /// A new one, which is cancelled together with this.
    pub fn sibling(&self) -> Self {
        Self::new(&self.cancel)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// From now on, whether [`Self::capture`] may use a program's [`crate::WarmStart`].
    pub fn allow_warm_starts(&mut self, is_allowed: bool) {
        (self.warm.is_allowed, self.warm.has_run) = (is_allowed, false);
    }

    /// Whether it has used one since they were allowed.
    pub fn has_run_warm(&self) -> bool {
        self.warm.has_run
    }

    /// Empties the scratch folder and returns its path.
    pub fn fresh_folder(&mut self) -> Result<&Path> {
        // A confined program cannot touch the folder itself, or what lies round it.
        if mem::take(&mut self.is_scratch_empty)
            && self.mode == Sandbox::Standard
            && os::HAS_SANDBOX
        {
            return self.folder();
        }
        let must_be_new = self.mode == Sandbox::Strict;
        let scratch = self.scratch()?;
        let work = scratch.work();
        scratch.reset(must_be_new).with_context(|| format!("cannot empty {}", work.display()))?;
        Ok(work)
    }

    /// The scratch folder as the last program left it.
    pub fn folder(&mut self) -> Result<&Path> {
        self.is_scratch_empty = false;
        Ok(self.scratch()?.work())
    }

    /// Runs `program` in `folder`, and keeps what it prints.
    pub fn capture(
        &mut self,
        program: &Program,
        folder: &Path,
        stdin: &Blob,
        limits: Limits,
    ) -> Result<Captured> {
        let output_file = || memory_file().context("cannot make a file for the output");
        let (stdout, stderr) = (output_file()?, output_file()?);
        // On Windows, a look at the input has moved its offset.
        stdin.file().rewind().context("cannot read the input")?;
        let outputs = [&stdout, &stderr].map(Output::Collected);
        let start = program.warm_start.as_ref().filter(|_| self.warm.is_allowed);
        let execution = if let Some(command) =
            start.and_then(|start| program.args.get(..start.program_args.end))
        {
            let command = (program.path.clone(), command.to_vec());
            self.scratch()?;
            let own = self.warm.launchers.remove(&command).flatten();
            let usual = mem::replace(&mut self.launcher, own);
            let started = self.send(program.clone(), folder, stdin.file(), outputs, limits);
            let execution = started.and_then(|()| self.wait());
            self.warm.has_run |= execution.is_err();
            self.warm.launchers.insert(command, mem::replace(&mut self.launcher, usual));
            execution?
        } else {
            self.start(program, folder, stdin.file(), outputs, limits)?;
            self.wait()?
        };
        Ok(Captured { execution, stdout: Blob::new(stdout)?, stderr: Blob::new(stderr)? })
    }

    /// Starts `program` with these as its stdin, stdout and stderr. [`Self::wait`] must follow.
    pub(crate) fn start(
        &mut self,
        program: &Program,
        folder: &Path,
        stdin: &dyn Stream,
        outputs: [Output; 2],
        limits: Limits,
    ) -> Result<()> {
        self.send(Program { warm_start: None, ..program.clone() }, folder, stdin, outputs, limits)
    }

    fn send(
        &mut self,
        program: Program,
        folder: &Path,
        stdin: &dyn Stream,
        outputs: [Output; 2],
        limits: Limits,
    ) -> Result<()> {
        (self.mode, self.is_scratch_empty) = (program.confinement.mode, false);
        let collects = outputs.map(|output| matches!(output, Output::Collected(_)));
        let [stdout, stderr] = outputs.map(|output| match output {
            Output::Collected(file) => file,
            Output::Direct(stream) => stream,
        });
        let job = Job { program, folder: folder.into(), limits, collects };
        let send = |launcher: &Launcher| launcher.run(&job, [stdin, stdout, stderr]);
        self.scratch()?;
        // A launcher that has died since its last program is replaced.
        if self.launcher.as_ref().is_some_and(|launcher| send(launcher).is_ok()) {
            return Ok(());
        }
        self.launcher = None;
        let launcher = start_launcher(self.scratch()?).context("cannot start a launcher")?;
        send(&launcher).context("cannot reach the launcher")?;
        self.launcher = Some(launcher);
        Ok(())
    }

    /// Waits until the program and all that it started have ended.
    pub(crate) fn wait(&mut self) -> Result<Execution> {
        let mut launcher = self.launcher.take().context("no program is running")?;
        let reply = launcher.wait(self.cancel.latches()).context("the launcher failed")?;
        self.launcher = Some(launcher);
        let completion = reply.map_err(|cause| anyhow!(cause))?;
        self.is_scratch_empty = completion.is_scratch_empty;
        self.warm.has_run |= completion.is_warm;
        Ok(completion.execution)
    }

    /// Runs `program` with nothing on its stdin.
    pub fn capture_alone(
        &mut self,
        program: &Program,
        folder: &Path,
        limits: Limits,
    ) -> Result<Captured> {
        let no_input = Blob::from_bytes(b"").context("cannot make an empty input")?;
        self.capture(program, folder, &no_input, limits)
    }

    /// Runs `program` on the user's own stdin, stdout and stderr.
    pub fn run_attached(
        &mut self,
        program: &Program,
        folder: &Path,
        limits: Limits,
    ) -> Result<Execution> {
        os::ignore_suspension()?;
        // So that it can open its streams by name, when they stand for a terminal or a file.
        let target = |stream: PathBuf| {
            stream.real_path().ok().filter(|path| !path.is_dir() && path.to_str().is_some())
        };
        let mut program = program.clone();
        let confinement = &mut program.confinement;
        confinement.writes.extend(os::output_stream_paths().into_iter().filter_map(target));
        if confinement.mode == Sandbox::Strict {
            confinement.reads.extend(target(os::input_stream_path()));
        }
        let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
        let outputs = [Output::Direct(&stdout), Output::Direct(&stderr)];
        self.start(&program, folder, &stdin, outputs, limits)?;
        self.wait()
    }

    /// A new folder beside the scratch folder, where no confined program can add or remove a file.
    /// Like that, it is removed even if the judge is killed.
    pub(crate) fn side_folder(&mut self) -> Result<TempDir> {
        let root = self.scratch()?.root();
        (os::private_temporary().tempdir_in(root))
            .with_context(|| format!("cannot make a folder in {}", root.display()))
    }

    /// Only while a program runs.
    pub(crate) fn launcher(&self) -> Result<&Launcher> {
        self.launcher.as_ref().context("no program is running")
    }

    /// Ends whatever runs, without a result.
    pub(crate) fn abort(&mut self) {
        self.launcher = None;
    }

    fn scratch(&mut self) -> Result<&Scratch> {
        if self.scratch.is_none() {
            (self.launcher, self.scratch) = spare().take().unzip();
        }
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
