//! The data that passes to and from a back end.

use std::fs::File;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Execution, Limits, Program};

/// The end of a program wakes the launcher at once, so a short case never waits for a sample.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub folder: PathBuf,
    pub limits: Limits,
    /// Which of stdout and stderr are files to collect the output in.
    pub collects: [bool; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Completion {
    pub execution: Execution,
    pub is_scratch_empty: bool,
    /// Whether it ran in an interpreter that had been started already.
    pub is_warm: bool,
}

/// The error is why the program could not be started or watched.
pub type Reply = Result<Completion, String>;

/// While this stays the same, a file need not be read again. Each system provides `Stamp::of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// Differs once a file has been replaced under its name.
    pub(super) inode: u64,
    pub(super) size: u64,
    /// Seconds and nanoseconds. Unlike the time of modification, no copy or archive sets this back.
    pub(crate) changed: (i64, i64),
}

impl Stamp {
    pub fn is_after(self, other: Self) -> bool {
        self.changed > other.changed
    }

    /// Since 1970.
    pub fn changed_second(self) -> i64 {
        self.changed.0
    }
}

/// What a program is doing at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// Every thread waits, and none is known to wait for a pipe.
    Asleep,
    /// Every thread waits, and one of them only for time to pass.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux tells"))]
    Pausing,
    /// Every thread waits, and one of them for input from a pipe.
    Reading,
    Busy,
}

impl Activity {
    pub fn goes_on_by_itself(self) -> bool {
        matches!(self, Self::Pausing | Self::Busy)
    }
}

/// Something whose input can be waited for.
#[derive(Clone, Copy)]
pub enum Readable<'a> {
    File(&'a File),
    Stream(&'a TcpStream),
    Listener(&'a TcpListener),
}

/// A request from outside to stop, such as Ctrl-C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupt {
    pub(super) exit_code: u8,
}

impl Interrupt {
    /// What a shell expects of a command that was ended so.
    pub fn exit_code(self) -> u8 {
        self.exit_code
    }
}
