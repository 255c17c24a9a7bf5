//! How a program ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{exception, os};

/// How the main process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    /// Released shards store it under the older name.
    #[serde(rename = "Signalled")]
    Crashed(Crash),
}

/// An end that the program did not choose. Its number is a signal, or an exception of Windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub struct Crash {
    pub kind: CrashKind,
    /// The system's own number for it. Only for reports: decide by `kind`.
    pub number: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashKind {
    SegmentationFault,
    /// Only Windows tells this from a bad pointer.
    StackOverflow,
    Abort,
    Arithmetic,
    IllegalInstruction,
    BusError,
    BrokenPipe,
    /// From outside, as the judge ends programs.
    Killed,
    CpuLimit,
    FileSizeLimit,
    /// A system call that the sandbox does not let a program survive.
    ForbiddenCall,
    MissingLibrary,
    Other,
}

impl Status {
    pub fn is_crash(self, kind: CrashKind) -> bool {
        matches!(self, Self::Crashed(crash) if crash.kind == kind)
    }
}

impl Crash {
    /// Otherwise its number is the exit code that Windows gave the program.
    pub fn is_signal(self) -> bool {
        exception::describe(self.number).is_none()
    }
}

impl From<i32> for Crash {
    fn from(number: i32) -> Self {
        let kind = exception::describe(number).map(|(kind, _)| kind);
        Self { kind: kind.unwrap_or_else(|| os::signal_kind(number)), number }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, name)) = exception::describe(self.number) {
            return write!(formatter, "crashed with {name}, code {:#010X}", self.number);
        }
        write!(formatter, "killed by signal {}", self.number)?;
        os::signal_name(self.number).map_or(Ok(()), |name| write!(formatter, ", {name}"))
    }
}

impl From<Crash> for i32 {
    fn from(crash: Crash) -> Self {
        crash.number
    }
}

impl CrashKind {
    /// What it is, and its likely cause.
    pub(crate) fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Self::SegmentationFault => {
                "segmentation fault: a bad index or pointer, or too deep a recursion"
            }
            Self::StackOverflow => "too deep a recursion, or too large a local array",
            Self::MissingLibrary => "put its DLLs on PATH, or link it with -static",
            Self::Abort => "aborted: a failed assertion, an uncaught exception or a full stack",
            Self::Arithmetic => "arithmetic error: probably a division by zero",
            Self::IllegalInstruction => "illegal instruction: perhaps a missing return",
            Self::BusError => "bus error: a bad memory access",
            Self::BrokenPipe => "broken pipe: nobody was reading",
            Self::Killed => "not by the judge: perhaps the machine ran out of memory",
            Self::CpuLimit | Self::FileSizeLimit | Self::ForbiddenCall | Self::Other => {
                return None;
            }
        })
    }
}
