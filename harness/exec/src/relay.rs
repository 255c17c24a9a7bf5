//! Carries what one program writes to the stdin of another.
//!
//! Standing in between lets the judge record the conversation, and decide when the listener sees
//! the end of its input. Neither side can ever get SIGPIPE.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::{PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

/// As on contest judges, a program may be this far ahead of its reader.
const PIPE_SIZE: usize = 1 << 20;

pub struct Relay {
    from_speaker: Option<PipeReader>,
    to_listener: Option<PipeWriter>,
    listeners_end: PipeReader,
    buffer: Vec<u8>,
    unsent: std::ops::Range<usize>,
    may_end: bool,
    carried: u64,
}

impl Relay {
    /// Also returns the speaker's stdout.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (from_speaker, speakers_end) = io::pipe()?;
        let (listeners_end, to_listener) = io::pipe()?;
        ioctl_fionbio(&from_speaker, true)?;
        ioctl_fionbio(&to_listener, true)?;
        // The system may refuse; a smaller pipe still works.
        let _ = rustix::pipe::fcntl_setpipe_size(&to_listener, PIPE_SIZE);
        let relay = Self {
            from_speaker: Some(from_speaker),
            to_listener: Some(to_listener),
            listeners_end,
            buffer: vec![0; 64 << 10],
            unsent: 0..0,
            may_end: false,
            carried: 0,
        };
        Ok((relay, speakers_end))
    }

    pub fn listeners_stdin(&self) -> BorrowedFd<'_> {
        self.listeners_end.as_fd()
    }

    /// The number of bytes that the speaker has written.
    pub fn carried(&self) -> u64 {
        self.carried
    }

    /// What must become ready before [`Self::pump`] can do more.
    pub fn interest(&self) -> Option<PollFd<'_>> {
        if self.unsent.is_empty() {
            self.from_speaker.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN))
        } else {
            self.to_listener.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::OUT))
        }
    }

    /// Moves what it can without waiting, and returns the bytes that are new.
    pub fn pump(&mut self) -> io::Result<&[u8]> {
        let mut new = 0;
        if let Some(pipe) = self.from_speaker.as_mut().filter(|_| self.unsent.is_empty()) {
            match pipe.read(&mut self.buffer) {
                Ok(0) => self.from_speaker = None,
                Ok(length) => (new, self.unsent) = (length, 0..length),
                Err(error) => must_retry(error)?,
            }
        }
        self.carried += new as u64;
        match &mut self.to_listener {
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

    /// Whether the listener has been handed all that the speaker will ever say.
    pub fn is_drained(&self) -> bool {
        self.from_speaker.is_none() && self.unsent.is_empty()
    }

    pub fn has_unread_bytes(&self) -> bool {
        !self.is_drained() || self.backlog() > 0
    }

    /// The bytes that wait in the listener's stdin.
    pub fn backlog(&self) -> u64 {
        ioctl_fionread(&self.listeners_end).unwrap_or(0)
    }

    /// Lets the listener see the end of its input, after all that was said.
    pub fn allow_end(&mut self) {
        self.may_end = true;
        self.end_if_due();
    }

    /// The listener has gone: what the speaker still says is dropped.
    pub fn lose_listener(&mut self) {
        (self.to_listener, self.unsent) = (None, 0..0);
    }

    fn end_if_due(&mut self) {
        if self.may_end && self.is_drained() {
            self.to_listener = None;
        }
    }
}

fn must_retry(error: io::Error) -> io::Result<()> {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(()),
        _ => Err(error),
    }
}
