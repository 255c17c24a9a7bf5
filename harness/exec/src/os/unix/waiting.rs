//! Waits for input in a way that Ctrl-C ends at once.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::signals::interrupt_latch;
use crate::os::types::Readable;

/// Which of the sources can be read, as soon as one can, the time is up or an interrupt has come.
pub fn wait_until_readable<'a>(
    sources: impl IntoIterator<Item = Readable<'a>>,
    timeout: Option<Duration>,
) -> io::Result<Vec<bool>> {
    let sources = sources.into_iter().map(|source| match source {
        Readable::File(file) => file.as_fd(),
        Readable::Stream(stream) => stream.as_fd(),
        Readable::Listener(listener) => listener.as_fd(),
    });
    let mut fds: Vec<PollFd> =
        sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    let count = fds.len();
    fds.extend(interrupt_latch().map(|latch| PollFd::new(latch, PollFlags::IN)));
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    retry_on_intr(|| poll(&mut fds, timeout.as_ref()))?;
    Ok(fds[..count].iter().map(|fd| !fd.revents().is_empty()).collect())
}
