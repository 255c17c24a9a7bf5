//! Pipes and nameless files, and news of changed files.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{BorrowedFd, OwnedFd};

/// A kqueue on a folder would miss a file that is rewritten in place.
pub use notify::PollWatcher as FolderWatcher;

/// An empty file with no name. It lies in the temporary folder, but mostly stays in memory.
pub fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// The end for [`move_available`], and the program's.
pub fn output_pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((reader.into(), writer.into()))
}

/// POSIX leaves the size of a pipe to the system.
pub fn enlarge_pipe(_: BorrowedFd) {}

/// Moves at most `most` bytes, without waiting.
pub fn move_available(pipe: BorrowedFd, mut file: &File, most: u64) -> io::Result<usize> {
    let mut buffer = [0; 16 << 10];
    let most = most.min(buffer.len() as u64) as usize;
    let length = rustix::io::read(pipe, &mut buffer[..most])?;
    file.write_all(&buffer[..length])?;
    Ok(length)
}
