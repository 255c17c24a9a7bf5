//! Small questions to the operating system.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::{Access, MemfdFlags, StatVfsMountFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Blob;
use crate::{Size, Status};

/// With fewer descriptors than this, a runtime may fail to start, and a solution would be blamed.
const FEWEST_DESCRIPTORS: u64 = 32;
const DESCRIPTORS_FOR_A_JOB: u64 = 24;

/// Takes all the descriptors that this process may have.
pub fn raise_open_file_limit() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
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

/// An empty file that lives in memory and has no name.
pub fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("cpjudge", MemfdFlags::CLOEXEC)?.into())
}

/// Never writes through a link, which a program may have left under this name.
pub fn create_anew(path: &Path) -> io::Result<File> {
    let _ = std::fs::remove_file(path);
    File::create_new(path)
}

/// The largest stack that a program can be given here, if there is a bound.
pub fn stack_ceiling() -> Option<Size> {
    getrlimit(Resource::Stack).maximum.map(Size)
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, Access::EXEC_OK).is_ok()
}

pub fn is_on_noexec_mount(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// Whether a file holds machine code, whatever its name.
pub fn is_native_program(path: &Path) -> bool {
    Blob::open(path).and_then(|file| file.read(0..4)).is_ok_and(|magic| magic == b"\x7fELF")
}

/// How a program ended, in words.
pub fn describe_status(status: Status) -> String {
    match status {
        Status::Exited(code) => format!("exited with code {code}"),
        Status::Crashed(crash) => match crash.kind.explanation() {
            Some(explanation) => format!("{crash} ({explanation})"),
            None => crash.to_string(),
        },
    }
}
