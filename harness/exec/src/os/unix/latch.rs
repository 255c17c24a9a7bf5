//! A flag that a thread can poll along with its descriptors.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::SigId;

/// Once set, it stays so.
pub struct Latch {
    /// Not 0 once set. If a signal has set it, the signal's number.
    cause: Arc<AtomicUsize>,
    /// Never read, so that it stays readable for every thread.
    reader: PipeReader,
    writer: PipeWriter,
}

impl Latch {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        Ok(Self { cause: Arc::default(), reader, writer })
    }

    pub fn set(&self) {
        if self.cause.swap(1, Ordering::SeqCst) == 0 {
            let _ = (&self.writer).write(b"!");
        }
    }

    pub fn is_set(&self) -> bool {
        self.cause() != 0
    }

    pub(super) fn set_on_signal(&self, signal: i32) -> io::Result<[SigId; 2]> {
        Ok([
            signal_hook::flag::register_usize(signal, Arc::clone(&self.cause), signal as usize)?,
            signal_hook::low_level::pipe::register(signal, self.writer.try_clone()?)?,
        ])
    }

    pub(super) fn cause(&self) -> i32 {
        self.cause.load(Ordering::SeqCst) as i32
    }
}

impl AsFd for Latch {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}
