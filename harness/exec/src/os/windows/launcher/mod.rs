//! The launcher: starts one program at a time in a job object, and monitors it from a thread.
//!
//! It needs no process of its own, as it does on Unix. A child's peak memory starts from nothing,
//! and Windows ends a job's processes when the judge's handle to it closes, however the judge ends.

mod command_line;
mod environment;
mod job_object;
mod meter;
mod monitor;
mod spawn;

use std::cell::RefCell;
use std::io;
/// What can be a program's stdin, stdout or stderr.
pub use std::os::windows::io::AsHandle as Stream;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::{self, JoinHandle};

use self::monitor::Progress;
use super::latch::Latch;
use crate::os::types::{Activity, Job, Reply, SAMPLE_INTERVAL};

pub struct Launcher {
    scratch: PathBuf,
    running: RefCell<Option<Running>>,
}

struct Running {
    monitor: JoinHandle<()>,
    progress: Arc<Progress>,
}

pub fn serve_if_launcher() -> Option<ExitCode> {
    None
}

impl Launcher {
    /// Its programs may write in `scratch`.
    pub fn start(_private_folder: &Path, scratch: &Path) -> io::Result<Self> {
        Ok(Self { scratch: scratch.into(), running: RefCell::default() })
    }

    /// Starts a program on this stdin, stdout and stderr. [`Self::wait`] must follow.
    pub fn run(&self, job: &Job, streams: [&dyn Stream; 3]) -> io::Result<()> {
        let [stdin, stdout, stderr] = streams.map(|stream| stream.as_handle().try_clone_to_owned());
        let streams = [stdin?, stdout?, stderr?];
        let progress = Arc::new(Progress::default());
        let (job, scratch) = (job.clone(), self.scratch.clone());
        let (shared, worker) = (Arc::clone(&progress), thread::current());
        let monitor = thread::Builder::new().spawn(move || {
            let reply = monitor::run(&job, streams, &scratch, &shared);
            shared.reply.get_or_init(|| reply);
            worker.unpark();
        })?;
        self.running.replace(Some(Running { monitor, progress }));
        Ok(())
    }

    /// Ends the running program, if it has not ended already.
    pub fn cancel(&self) -> io::Result<()> {
        if let Some(running) = &*self.running.borrow() {
            running.progress.is_cancelled.store(true, Ordering::SeqCst);
        }
        Ok(())
    }

    /// Windows does not tell what a thread waits for.
    pub fn activity(&self) -> Activity {
        let is_idle = |running: &Running| running.progress.is_idle.load(Ordering::SeqCst);
        if self.running.borrow().as_ref().is_none_or(is_idle) {
            Activity::Asleep
        } else {
            Activity::Busy
        }
    }

    #[allow(clippy::unused_self, reason = "a launcher can be stopped on other systems")]
    pub fn end_if_stopped(&self) {}

    pub(super) fn has_ended(&self) -> bool {
        self.running.borrow().as_ref().is_none_or(|Running { monitor, progress }| {
            progress.reply.get().is_some() || monitor.is_finished()
        })
    }

    /// Waits for the running program to end. Any of the latches cancels it.
    pub fn wait<'a>(&mut self, latches: impl Iterator<Item = &'a Latch>) -> io::Result<Reply> {
        let latches: Vec<&Latch> = latches.collect();
        while !self.has_ended() {
            if latches.iter().any(|latch| latch.is_set()) {
                self.cancel()?;
            }
            thread::park_timeout(SAMPLE_INTERVAL);
        }
        let reply = self.running.take().and_then(|Running { monitor, progress }| {
            monitor.join().ok()?;
            progress.reply.get().cloned()
        });
        reply.ok_or_else(|| io::Error::other("its thread failed"))
    }
}

impl Drop for Launcher {
    /// Waits, so that the scratch folder can be removed.
    fn drop(&mut self) {
        let _ = self.cancel();
        let _ = self.running.take().map(|running| running.monitor.join());
    }
}
