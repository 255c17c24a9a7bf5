//! Keeps an interpreter started between the runs of one program.
//!
//! The interpreter runs a host from `hosts/`, and is the launcher's child. It is monitored as a
//! program is, until it reports that the run has ended. If a limit is broken, or a process is left
//! over, it is ended with all the rest, and the next run starts another.
//!
//! The host's arguments are two descriptors, for requests and for reports, and then the arguments
//! that name the program.
//!
//! | message | holds |
//! | --- | --- |
//! | first report | `1 0` if the output may depend on a hash seed that all its runs share, or `0 0` |
//! | request | the CPU seconds, the folder and the arguments, with NULs between them |
//! | report | the exit code or the negated signal, and `ru_maxrss`, on one line |
//!
//! Python's request comes with the three streams, and with the Landlock ruleset if there is one.
//! A JVM cannot be sent descriptors, so its runs share the streams that it was started with.

mod interpreter;

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;

pub use interpreter::Interpreter;

use super::monitor::{Monitor, Watch};
use crate::Stop;
use crate::os::backend::spawn::Spawner;
use crate::os::types::{Completion, Job};

/// After so many interpreters in a row that did not last for two runs, starting one is a waste.
const MOST_WASTED: u32 = 3;
/// Even a script that seems to have no sets gets another hash seed now and then.
const MOST_RUNS: u32 = 1000;

#[derive(Default)]
pub struct Keeper {
    idle: Option<Interpreter>,
    starts: u32,
    wasted: u32,
}

impl Keeper {
    /// `None` if the job must be started in the ordinary way. No interpreter is then left.
    pub fn take_for(
        &mut self,
        job: &Job,
        spawner: &mut Spawner,
        scratch: &Path,
        watch: Watch,
    ) -> Option<Interpreter> {
        let idle = self.idle.take();
        let start =
            job.program.warm_start.as_ref().filter(|start| Interpreter::can_run(job, start))?;
        if let Some(idle) = idle.filter(|idle| idle.fits(job)) {
            self.wasted = 0;
            return Some(idle);
        }
        if self.wasted >= MOST_WASTED {
            return None;
        }
        (self.starts, self.wasted) = (self.starts + 1, self.wasted + 1);
        let started = Interpreter::start(job, start, spawner, scratch, watch);
        started.inspect_err(|_| self.wasted = MOST_WASTED).ok()
    }

    pub fn run(
        &mut self,
        mut interpreter: Interpreter,
        job: &Job,
        streams: &[OwnedFd; 3],
        ruleset: Option<BorrowedFd>,
        monitor: Monitor,
    ) -> io::Result<Completion> {
        let completion = interpreter.run(job, streams, ruleset, monitor)?;
        // A slow reference is often stopped, and beside such a run a start costs little.
        if completion.execution.stop == Some(Stop::Cpu) {
            self.wasted = 0;
        }
        // Seeds change often at first, and less often as the search goes on: n runs see √(2n).
        let most_runs = if interpreter.shows_hashes { self.starts + 1 } else { MOST_RUNS };
        // A JVM's garbage must not be held against a later run.
        let has_room = completion.execution.usage.memory.0 < job.limits.memory.0 / 4 * 3;
        self.idle = (has_room && interpreter.runs < most_runs).then_some(interpreter);
        Ok(Completion { is_warm: true, ..completion })
    }
}
