//! The data that passes to and from a back end.

use std::fs::File;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Execution, Limits, Program};

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub folder: PathBuf,
    pub limits: Limits,
    /// Which of stdout and stderr are files to collect the output in.
    pub collects: [bool; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Completion {
    pub execution: Execution,
    pub is_scratch_empty: bool,
}

/// What a program is doing at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// Every thread waits, and none is known to wait for a pipe.
    Asleep,
    /// Every thread waits, and one of them only for time to pass.
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "macOS does not tell"))]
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
