//! Carries what one program writes to another.
//!
//! Standing in between lets the judge record the conversation, and decide when the reader sees
//! the end of its input. Neither side can ever get SIGPIPE.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, retry_on_intr};

use super::launcher::Launcher;
use super::pipe::Pipe;
use crate::os::backend::streams::enlarge_pipe;

pub struct Relay {
    /// A FIFO's writing end is held until the first byte: a FIFO that is not open yet would look
    /// like one that has been closed.
    source: Pipe,
    target: Pipe,
    buffer: Vec<u8>,
    unsent: std::ops::Range<usize>,
    /// A FIFO may be opened again.
    is_source_closed: bool,
    is_reader_gone: bool,
    may_end: bool,
    carried: u64,
}

impl Relay {
    /// Makes the FIFOs that are named, for the writer and for the reader. If the writer has none,
    /// this also returns its stdout.
    pub fn new(from: Option<&Path>, to: Option<&Path>) -> io::Result<(Self, Option<PipeWriter>)> {
        let (mut source, target) = (Pipe::new(from)?, Pipe::new(to)?);
        let writers_stdout = source.writer.take_if(|_| from.is_none());
        ioctl_fionbio(&source.reader, true)?;
        if let Some(to_reader) = target.writer.as_ref().filter(|_| to.is_none()) {
            ioctl_fionbio(to_reader, true)?;
            if from.is_none() {
                // As on contest judges, a program may be far ahead of its reader.
                enlarge_pipe(to_reader.as_fd());
            }
        }
        let relay = Self {
            source,
            target,
            buffer: vec![0; 64 << 10],
            unsent: 0..0,
            is_source_closed: false,
            is_reader_gone: false,
            may_end: false,
            carried: 0,
        };
        Ok((relay, writers_stdout))
    }

    pub fn readers_stdin(&self) -> &PipeReader {
        &self.target.reader
    }

    /// The number of bytes that the writer has written.
    pub fn carried(&self) -> u64 {
        self.carried
    }

    /// Two programs may agree to use both of their FIFOs the other way round. The first byte tells.
    pub fn orient(&mut self, opposite: &mut Self) {
        let pair = [&*self, &*opposite];
        if pair.iter().all(|relay| relay.may_turn()) && pair.iter().any(|relay| relay.backlog() > 0)
        {
            mem::swap(&mut self.source, &mut opposite.target);
            mem::swap(&mut self.target, &mut opposite.source);
        }
    }

    fn may_turn(&self) -> bool {
        self.carried == 0 && self.source.path.is_some() && self.target.path.is_some()
    }

    /// What must become ready before [`Self::pump`] or [`Self::orient`] can do more.
    fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        let next = if self.unsent.is_empty() {
            (!self.is_source_closed).then(|| PollFd::new(&self.source.reader, PollFlags::IN))
        } else {
            self.target.writer.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::OUT))
        };
        let may_turn = self.may_turn() && self.target.writer.is_some();
        next.into_iter().chain(may_turn.then(|| PollFd::new(&self.target.reader, PollFlags::IN)))
    }

    /// Moves what it can without waiting, and returns the bytes that are new.
    pub fn pump(&mut self) -> io::Result<&[u8]> {
        let mut new = 0;
        if self.unsent.is_empty() {
            let read = self.source.reader.read(&mut self.buffer);
            self.is_source_closed = matches!(read, Ok(0));
            new = read.or_else(nothing_yet)?;
            self.unsent = 0..new;
        }
        if new > 0 {
            self.carried += new as u64;
            self.source.writer = None;
            if self.target.writer.is_none() && !self.is_reader_gone {
                self.target.writer = self.target.new_writer();
            }
        }
        match &mut self.target.writer {
            None => self.unsent = 0..0,
            Some(_) if self.unsent.is_empty() => {}
            Some(pipe) => {
                let written = pipe.write(&self.buffer[self.unsent.clone()]);
                self.unsent.start += written.or_else(nothing_yet)?;
            }
        }
        self.end_if_due();
        Ok(&self.buffer[..new])
    }

    /// Whether the writer has closed its end, and the reader has been handed all that it wrote.
    pub fn is_drained(&self) -> bool {
        self.is_source_closed && self.unsent.is_empty()
    }

    pub fn has_unread_bytes(&self) -> bool {
        !self.is_drained() || self.backlog() > 0
    }

    /// The bytes that wait in the reader's pipe.
    pub fn backlog(&self) -> u64 {
        self.target.unread_bytes()
    }

    /// From now on, a FIFO that the writer does not have open counts as closed.
    pub fn stop_awaiting_writer(&mut self) {
        self.source.writer = None;
    }

    /// Whether the writer has closed its end, and the reader has not been told.
    pub fn withholds_end(&self) -> bool {
        self.is_drained() && self.target.writer.is_some()
    }

    /// Tells the reader so. The reader of a FIFO still gets what is written after that.
    pub fn show_end(&mut self) {
        self.target.writer = None;
    }

    /// Lets the reader see the end of its input, after all that was written.
    pub fn allow_end(&mut self) {
        self.may_end = true;
        self.end_if_due();
    }

    /// The reader has gone: what the writer still writes is dropped.
    pub fn drop_reader(&mut self) {
        (self.target.writer, self.unsent, self.is_reader_gone) = (None, 0..0, true);
    }

    /// For programs that come to open a FIFO when its other side has finished with it.
    pub fn release_late_readers(&self) {
        if self.may_end || self.backlog() > 0 {
            self.target.release_late_reader();
        }
        if self.is_reader_gone && self.may_turn() {
            self.source.release_late_reader();
        }
    }

    fn end_if_due(&mut self) {
        if self.may_end && self.is_drained() {
            self.show_end();
        }
    }
}

/// Waits until a relay can move bytes, or a launcher's program has ended. Says which have ended, or
/// `None` if the time ran out.
pub fn wait_for_any(
    relays: &[&Relay],
    launchers: &[Option<&Launcher>],
    timeout: Duration,
) -> io::Result<Option<Vec<bool>>> {
    let running = launchers.iter().flatten().map(|launcher| PollFd::new(launcher, PollFlags::IN));
    let mut fds: Vec<_> =
        running.chain(relays.iter().flat_map(|relay| relay.interests())).collect();
    let timeout = Timespec::try_from(timeout).ok();
    let ready = retry_on_intr(|| poll(&mut fds, timeout.as_ref()))?;
    let mut are_ready = fds.iter().map(|fd| !fd.revents().is_empty());
    let ended = launchers.iter().map(|running| running.is_some() && are_ready.next() == Some(true));
    Ok((ready > 0).then(|| ended.collect()))
}

fn nothing_yet(error: io::Error) -> io::Result<usize> {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(0),
        _ => Err(error),
    }
}
