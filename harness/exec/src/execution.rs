//! A program, the limits it runs under, and what it did.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Confinement, Size, Status, WarmStart};

/// Something that can be started.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    /// Absolute, because the program starts in another folder.
    pub path: PathBuf,
    pub args: Vec<OsString>,
    /// Set on top of the variables that its sandbox passes on.
    pub env: Vec<(String, OsString)>,
    pub confinement: Confinement,
    /// Used only by a runner that allows it.
    pub warm_start: Option<WarmStart>,
    #[serde(skip)]
    pub source: Option<Arc<SourceInfo>>,
}

/// What helps to explain the crash of a program that was built from source.
#[derive(Debug)]
pub struct SourceInfo {
    pub file: PathBuf,
    /// The file's name in the program's own messages.
    pub built_as: String,
    /// What the runtime prints when its heap is full.
    pub out_of_memory: Option<String>,
    /// Whether the linker has set the size of its stack, so that `ulimit` does not.
    pub has_own_stack: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time of all threads and processes.
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident memory of all processes.
    pub memory: Size,
    pub stack: Size,
    /// The size of stdout.
    pub output: Size,
    /// The size and the number of all the files that it makes.
    pub scratch: Size,
    pub files: usize,
    /// At any one time.
    pub processes: usize,
    pub threads: usize,
    /// For each process.
    pub open_files: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Execution {
    pub status: Status,
    /// Why the judge ended the program, if it did.
    pub stop: Option<Stop>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    /// Out of memory, most of it stack.
    Stack,
    Stdout,
    Stderr,
    /// Its files are too large or too many.
    Scratch,
    /// Too many processes or threads.
    Processes,
    Cancelled,
}

impl Program {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn confined(self, confinement: Confinement) -> Self {
        Self { confinement, ..self }
    }

    pub fn with_args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }
}

impl Limits {
    /// How deep the folders that a program makes may be nested.
    pub const FOLDER_DEPTH: usize = 32;
    const LEAST_FILE_SIZE: Size = Size::mib(64);

    pub fn new(cpu: Duration, memory: Size, output: Size) -> Self {
        Self {
            cpu,
            wall: cpu * 2 + Duration::from_secs(1),
            memory,
            stack: memory,
            output,
            scratch: Size(output.max(Self::LEAST_FILE_SIZE).0.saturating_mul(4)),
            files: 10_000,
            processes: 128,
            threads: 512,
            open_files: 1024,
        }
    }

    /// Limits for a compiler or checker. They keep the usual stack, which is also the size that
    /// each of their threads reserves. A build may use every core of a large machine.
    pub fn for_tool(time: Duration, memory: Size, output: Size) -> Self {
        Self {
            stack: Size::mib(64),
            files: 100_000,
            processes: 512,
            threads: 4096,
            open_files: 8192,
            ..Self::new(time, memory, output)
        }
    }

    /// The size of stderr, and of any file. A tight output limit leaves room for debug text.
    pub fn file_size(&self) -> Size {
        self.output.max(Self::LEAST_FILE_SIZE)
    }

    /// A little late, so that the report can tell a near miss from a hopeless run.
    pub(crate) fn is_cpu_spent(&self, used: Duration) -> bool {
        used > self.cpu + (self.cpu / 10).max(Duration::from_millis(20))
    }

    /// A program that is busy may be waiting for a core, so it gets ten times as long.
    pub(crate) fn is_overdue(&self, elapsed: Duration, is_busy: impl FnOnce() -> bool) -> bool {
        elapsed > self.wall && (elapsed > self.wall * 10 || !is_busy())
    }

    /// When the system itself ends a program, should the judge fail to.
    pub(crate) fn cpu_backstop(&self) -> Duration {
        Duration::from_secs(self.cpu.as_secs() * 2 + 3)
    }
}

impl Usage {
    /// The higher figure of each kind.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
        }
    }
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.stop.is_none() && self.status == Status::Exited(0)
    }
}
