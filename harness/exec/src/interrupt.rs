//! Lets Ctrl-C end long work and long waits.

use std::fs::{File, TryLockError};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::os::{self, Readable, interruption};

const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// For a long loop to call in each round.
pub fn ensure_uninterrupted() -> io::Result<()> {
    // Not `ErrorKind::Interrupted`, on which the standard library tries again.
    interruption().map_or(Ok(()), |_| Err(io::Error::other("interrupted")))
}

/// Gives work that cannot be cancelled a thread, which an interrupt or `gives_up` leaves behind. So
/// the work must hold nothing that needs cleaning up.
pub fn run_detached<T: Send + 'static>(
    gives_up: impl Fn() -> bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Option<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    while interruption().is_none() && !gives_up() {
        match receiver.recv_timeout(CHECK_INTERVAL) {
            Ok(result) => return Ok(Some(result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("a thread failed")),
        }
    }
    Ok(None)
}

/// Which of the sources can be read, as soon as one can or the deadline has passed. An interrupt
/// is an error.
pub fn wait_for_input<'a>(
    sources: impl IntoIterator<Item = Readable<'a>>,
    deadline: Option<Instant>,
) -> io::Result<Vec<bool>> {
    let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let ready = os::wait_until_readable(sources, timeout)?;
    ensure_uninterrupted().map(|()| ready)
}

/// Locks `file` as soon as nobody else has. A blocking lock would not notice Ctrl-C.
pub fn wait_for_lock(file: &File) -> io::Result<()> {
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        ensure_uninterrupted()?;
    }
}
