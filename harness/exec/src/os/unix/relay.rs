//! Carries what one program writes to the stdin of another.
//!
//! Standing in between lets the judge record the conversation, and decide when the reader sees
//! the end of its input. Neither side can ever get SIGPIPE.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, ioctl_fionread, retry_on_intr};

use super::launcher::Launcher;
use crate::os::backend::streams::enlarge_pipe;

pub struct Relay {
    from_writer: Option<PipeReader>,
    to_reader: Option<PipeWriter>,
    readers_end: PipeReader,
    buffer: Vec<u8>,
    unsent: std::ops::Range<usize>,
    may_end: bool,
    carried: u64,
}

impl Relay {
    /// Also returns the writer's stdout.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (from_writer, writers_end) = io::pipe()?;
        let (readers_end, to_reader) = io::pipe()?;
        ioctl_fionbio(&from_writer, true)?;
        ioctl_fionbio(&to_reader, true)?;
        // As on contest judges, a program may be far ahead of its reader.
        enlarge_pipe(to_reader.as_fd());
        let relay = Self {
            from_writer: Some(from_writer),
            to_reader: Some(to_reader),
            readers_end,
            buffer: vec![0; 64 << 10],
            unsent: 0..0,
            may_end: false,
            carried: 0,
        };
        Ok((relay, writers_end))
    }

    pub fn readers_stdin(&self) -> &PipeReader {
        &self.readers_end
    }

    /// The number of bytes that the writer has written.
    pub fn carried(&self) -> u64 {
        self.carried
    }

    /// What must become ready before [`Self::pump`] can do more.
    fn interest(&self) -> Option<PollFd<'_>> {
        if self.unsent.is_empty() {
            self.from_writer.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN))
        } else {
            self.to_reader.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::OUT))
        }
    }

    /// Moves what it can without waiting, and returns the bytes that are new.
    pub fn pump(&mut self) -> io::Result<&[u8]> {
        let mut new = 0;
        if let Some(pipe) = self.from_writer.as_mut().filter(|_| self.unsent.is_empty()) {
            match pipe.read(&mut self.buffer) {
                Ok(0) => self.from_writer = None,
                Ok(length) => (new, self.unsent) = (length, 0..length),
                Err(error) => must_retry(error)?,
            }
        }
        self.carried += new as u64;
        match &mut self.to_reader {
            None => self.unsent = 0..0,
            Some(_) if self.unsent.is_empty() => {}
            Some(pipe) => match pipe.write(&self.buffer[self.unsent.clone()]) {
                Ok(length) => self.unsent.start += length,
                Err(error) => must_retry(error)?,
            },
        }
        self.end_if_due();
        Ok(&self.buffer[..new])
    }

    /// Whether the reader has been handed all that the writer will ever write.
    pub fn is_drained(&self) -> bool {
        self.from_writer.is_none() && self.unsent.is_empty()
    }

    pub fn has_unread_bytes(&self) -> bool {
        !self.is_drained() || self.backlog() > 0
    }

    /// The bytes that wait in the reader's stdin.
    pub fn backlog(&self) -> u64 {
        ioctl_fionread(&self.readers_end).unwrap_or(0)
    }

    /// Lets the reader see the end of its input, after all that was written.
    pub fn allow_end(&mut self) {
        self.may_end = true;
        self.end_if_due();
    }

    /// The reader has gone: what the writer still writes is dropped.
    pub fn drop_reader(&mut self) {
        (self.to_reader, self.unsent) = (None, 0..0);
    }

    fn end_if_due(&mut self) {
        if self.may_end && self.is_drained() {
            self.to_reader = None;
        }
    }
}

/// Waits until a relay can move bytes, or a launcher's program has ended. Says which have ended, or
/// `None` if the time ran out.
pub fn wait_for_either(
    sides: [(&Relay, Option<&Launcher>); 2],
    timeout: Duration,
) -> io::Result<Option<[bool; 2]>> {
    let mut fds: Vec<PollFd> = sides.iter().filter_map(|(relay, _)| relay.interest()).collect();
    let places = sides.map(|(_, launcher)| {
        fds.push(PollFd::new(launcher?, PollFlags::IN));
        Some(fds.len() - 1)
    });
    let timeout = Timespec::try_from(timeout).ok();
    let ready = retry_on_intr(|| poll(&mut fds, timeout.as_ref()))?;
    let is_ready = |place: Option<usize>| place.is_some_and(|at| !fds[at].revents().is_empty());
    Ok((ready > 0).then(|| places.map(is_ready)))
}

fn must_retry(error: io::Error) -> io::Result<()> {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(()),
        _ => Err(error),
    }
}
