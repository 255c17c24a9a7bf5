//! How a program ended.

use serde::{Deserialize, Serialize};

/// How the main process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    /// Released shards store it under the older name.
    #[serde(rename = "Signalled")]
    Crashed(Crash),
}

/// An end that the program did not choose. The back end makes one from its number, and words it.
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
    Other,
}

impl Status {
    pub fn is_crash(self, kind: CrashKind) -> bool {
        matches!(self, Self::Crashed(crash) if crash.kind == kind)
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
