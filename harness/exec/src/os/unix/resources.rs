//! What the machine has left, and the limits that the judge has inherited.

use std::io;
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::os::host;
use crate::{CrashKind, Limits, Size};

/// File systems refuse writes a little before the last block is gone.
const NEARLY_NOTHING: Size = Size::mib(1);
/// With fewer descriptors than this, a runtime may fail to start, and a solution would be blamed.
const FEWEST_DESCRIPTORS: u64 = 32;
const DESCRIPTORS_FOR_A_JOB: u64 = 24;

/// Takes all the descriptors that this process may have.
pub fn raise_open_file_limit() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let current = maximum.into_iter().chain(host::MOST_OPEN_FILES).min();
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

/// How many jobs the descriptors are enough for.
pub fn most_jobs() -> usize {
    let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    (descriptors.saturating_sub(FEWEST_DESCRIPTORS) / DESCRIPTORS_FOR_A_JOB).max(1) as usize
}

pub(super) fn ensure_descriptors() -> io::Result<()> {
    match getrlimit(Resource::Nofile).current {
        Some(limit @ ..FEWEST_DESCRIPTORS) => Err(io::Error::other(format!(
            "too few file descriptors: `ulimit -n` allows {limit} open files, and \
             {FEWEST_DESCRIPTORS} are needed"
        ))),
        _ => Ok(()),
    }
}

/// The largest stack that a program can be given here, if there is a bound.
pub fn stack_ceiling() -> Option<Size> {
    getrlimit(Resource::Stack).maximum.map(Size)
}

/// For the programs that this process starts with no launcher. With less, they still run.
pub fn pass_on_stack(stack: Size) {
    let maximum = getrlimit(Resource::Stack).maximum;
    let current = maximum.into_iter().chain([stack.0]).min();
    let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
}

pub fn has_room(folder: &Path) -> bool {
    let Ok(disk) = rustix::fs::statvfs(folder) else { return true };
    let blocks = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    let has_blocks = disk.f_blocks == 0 || blocks.saturating_mul(disk.f_frsize) >= NEARLY_NOTHING.0;
    let has_inodes = disk.f_files == 0 || disk.f_favail > 0;
    has_blocks && has_inodes
}

/// The name of an inherited limit that causes such a crash, if it is lower than the program's own.
pub fn lower_inherited_limit(crash: CrashKind, limits: &Limits) -> Option<String> {
    let (resource, flag, needed) = match crash {
        CrashKind::Killed | CrashKind::CpuLimit => (Resource::Cpu, 't', limits.cpu.as_secs() + 1),
        CrashKind::FileSizeLimit => (Resource::Fsize, 'f', limits.file_size().0),
        _ => return None,
    };
    (getrlimit(resource).maximum? < needed).then(|| format!("ulimit -H{flag}"))
}
