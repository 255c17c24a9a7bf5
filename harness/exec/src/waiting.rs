//! Waits for input in a way that Ctrl-C ends at once.

use std::fs::File;
use std::io;
use std::net::{TcpListener, TcpStream};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::retry_on_intr;

use super::interrupt;

#[derive(Clone, Copy)]
pub enum Readable<'a> {
    File(&'a File),
    Stream(&'a TcpStream),
    Listener(&'a TcpListener),
}

/// Which of the sources can be read, as soon as one can or the deadline has passed. An interrupt
/// is an error.
pub fn wait_for_input<'a>(
    sources: impl IntoIterator<Item = Readable<'a>>,
    deadline: Option<Instant>,
) -> io::Result<Vec<bool>> {
    let sources = sources.into_iter().map(|source| match source {
        Readable::File(file) => file.as_fd(),
        Readable::Stream(stream) => stream.as_fd(),
        Readable::Listener(listener) => listener.as_fd(),
    });
    let mut fds: Vec<PollFd> =
        sources.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
    let count = fds.len();
    fds.extend(interrupt::alarm().map(|alarm| PollFd::new(alarm, PollFlags::IN)));
    let left = deadline.map(|it| it.saturating_duration_since(Instant::now()));
    let timeout = left.and_then(|it| Timespec::try_from(it).ok());
    retry_on_intr(|| poll(&mut fds, timeout.as_ref()))?;
    interrupt::ensure_uninterrupted()?;
    Ok(fds[..count].iter().map(|it| !it.revents().is_empty()).collect())
}

/// Opens a file or a pipe, to be read after [`wait_for_input`]. A plain `open` of a named pipe
/// would wait for its writer, deaf to Ctrl-C.
pub fn open_stream(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
    Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
}
