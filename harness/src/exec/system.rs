//! Small questions to the operating system.

use std::env;
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};

use rustix::fs::{Access, MemfdFlags};
use rustix::process::{Resource, getrlimit};

use super::Blob;
use crate::model::{Size, Status};

/// An empty file that lives in memory and has no name.
pub fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("cpjudge", MemfdFlags::CLOEXEC)?.into())
}

/// The largest stack that a program can be given here, if there is a bound.
pub fn stack_ceiling() -> Option<Size> {
    getrlimit(Resource::Stack).maximum.map(Size)
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, Access::EXEC_OK).is_ok()
}

/// Whether a file holds machine code, whatever its name.
pub fn is_native_program(path: &Path) -> bool {
    Blob::open(path).and_then(|file| file.read(0..4)).is_ok_and(|magic| magic == b"\x7fELF")
}

/// The absolute path of a program, found as a shell finds it.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name.as_ref();
    let found = if name.components().count() > 1 {
        Some(name.to_owned()).filter(|path| is_executable(path))
    } else {
        let folders = env::var_os("PATH")?;
        env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| is_executable(path))
    };
    path::absolute(found?).ok()
}

/// How a program ended, in words.
pub fn describe_status(status: Status) -> String {
    let signal = match status {
        Status::Exited(code) => return format!("exited with code {code}"),
        Status::Signalled(signal) => signal,
    };
    let meaning = match signal {
        libc::SIGSEGV => " (segmentation fault: a bad index or pointer, or too deep a recursion)",
        libc::SIGABRT => " (aborted: a failed assertion, an uncaught exception or a full stack)",
        libc::SIGFPE => " (arithmetic error: probably a division by zero)",
        libc::SIGILL | libc::SIGTRAP => " (illegal instruction: perhaps a missing return)",
        libc::SIGBUS => " (bus error: a bad memory access)",
        libc::SIGPIPE => " (broken pipe: nobody was reading)",
        libc::SIGKILL => " (not by the judge: perhaps the machine ran out of memory)",
        _ => "",
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("killed by signal {signal}, {name}{meaning}"),
        None => format!("killed by signal {signal}"),
    }
}
