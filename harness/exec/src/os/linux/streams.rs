//! Pipes and files in memory, and news of changed files.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

pub use notify::INotifyWatcher as FolderWatcher;
use rustix::fs::MemfdFlags;
use rustix::pipe::{PipeFlags, SpliceFlags, fcntl_setpipe_size, pipe_with, splice};

const LARGE_PIPE: usize = 1 << 20;

/// An empty file that lives in memory and has no name.
pub fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("cpjudge", MemfdFlags::CLOEXEC)?.into())
}

/// The end for [`move_available`], and the program's.
pub fn output_pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(pipe_with(PipeFlags::CLOEXEC)?)
}

/// The system may refuse; a smaller pipe still works.
pub fn enlarge_pipe(pipe: BorrowedFd) {
    let _ = fcntl_setpipe_size(pipe, LARGE_PIPE);
}

/// Moves at most `most` bytes, without waiting.
pub fn move_available(pipe: BorrowedFd, file: &File, most: u64) -> io::Result<usize> {
    let most = most.min(LARGE_PIPE as u64) as usize;
    Ok(splice(pipe, None, file, None, most, SpliceFlags::NONBLOCK)?)
}
