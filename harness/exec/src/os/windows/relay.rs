//! Carries what one program writes to the stdin of another.
//!
//! Standing in between lets the judge record the conversation, and decide when the reader sees
//! the end of its input. A pipe cannot be polled here, so each has a thread that waits in it, and
//! wakes the thread that made the relay.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::launcher::Launcher;

const PIECE: usize = 64 << 10;
/// As on contest judges, a program may be far ahead of its reader.
const LARGEST_BACKLOG: u64 = 1 << 20;

pub struct Relay {
    /// An empty piece is the end.
    from_writer: Option<Receiver<Vec<u8>>>,
    to_reader: Option<Sender<Vec<u8>>>,
    readers_end: PipeReader,
    counts: Arc<Counts>,
    newest: Vec<u8>,
    may_end: bool,
    carried: u64,
}

#[derive(Default)]
struct Counts {
    /// The pieces that have been read, and not yet pumped.
    arrived: AtomicUsize,
    /// The bytes that have been pumped, and are not yet in the reader's pipe.
    backlog: AtomicU64,
}

impl Relay {
    /// Also returns the writer's stdout. No FIFO may be named.
    pub fn new(from: Option<&Path>, to: Option<&Path>) -> io::Result<(Self, Option<PipeWriter>)> {
        if from.or(to).is_some() {
            return Err(io::Error::other(
                "a manager needs FIFOs, and Windows has none; judge this problem in WSL",
            ));
        }
        let (incoming, writers_end) = io::pipe()?;
        let (readers_end, outgoing) = io::pipe()?;
        let (arrivals, from_writer) = mpsc::sync_channel(1);
        let (to_reader, departures) = mpsc::channel();
        let counts = Arc::new(Counts::default());
        let (shared, owner) = (Arc::clone(&counts), thread::current());
        thread::Builder::new().spawn(move || receive(incoming, &arrivals, &shared, &owner))?;
        let (shared, owner) = (Arc::clone(&counts), thread::current());
        thread::Builder::new().spawn(move || deliver(outgoing, &departures, &shared, &owner))?;
        let relay = Self {
            from_writer: Some(from_writer),
            to_reader: Some(to_reader),
            readers_end,
            counts,
            newest: Vec::new(),
            may_end: false,
            carried: 0,
        };
        Ok((relay, Some(writers_end)))
    }

    pub fn readers_stdin(&self) -> &PipeReader {
        &self.readers_end
    }

    /// The number of bytes that the writer has written.
    pub fn carried(&self) -> u64 {
        self.carried
    }

    fn can_pump(&self) -> bool {
        self.counts.arrived.load(Ordering::SeqCst) > 0
            && (self.to_reader.is_none() || self.backlog() < LARGEST_BACKLOG)
    }

    /// Moves what it can without waiting, and returns the bytes that are new.
    pub fn pump(&mut self) -> io::Result<&[u8]> {
        let Some(pieces) = self.from_writer.as_ref().filter(|_| self.can_pump()) else {
            return Ok(&[]);
        };
        self.newest = pieces.recv().map_err(io::Error::other)?;
        self.counts.arrived.fetch_sub(1, Ordering::SeqCst);
        self.carried += self.newest.len() as u64;
        if self.newest.is_empty() {
            self.from_writer = None;
            self.end_if_due();
        } else if let Some(reader) = &self.to_reader {
            self.counts.backlog.fetch_add(self.newest.len() as u64, Ordering::SeqCst);
            reader.send(self.newest.clone()).map_err(io::Error::other)?;
        }
        Ok(&self.newest)
    }

    /// Whether the reader has been handed all that the writer will ever write.
    pub fn is_drained(&self) -> bool {
        self.from_writer.is_none()
    }

    pub fn has_unread_bytes(&self) -> bool {
        !self.is_drained() || self.backlog() > 0
    }

    /// The bytes that wait for the reader, without the few in its pipe: a look into that would
    /// hang for as long as the reader waits in it.
    pub fn backlog(&self) -> u64 {
        self.counts.backlog.load(Ordering::SeqCst)
    }

    /// Whether the writer has closed its end, and the reader has not been told.
    pub fn withholds_end(&self) -> bool {
        self.is_drained() && self.to_reader.is_some()
    }

    /// Tells the reader so.
    pub fn show_end(&mut self) {
        self.to_reader = None;
    }

    /// Lets the reader see the end of its input, after all that was written.
    pub fn allow_end(&mut self) {
        self.may_end = true;
        self.end_if_due();
    }

    /// The reader has gone: what the writer still writes is dropped.
    pub fn drop_reader(&mut self) {
        self.to_reader = None;
    }

    fn end_if_due(&mut self) {
        if self.may_end && self.is_drained() {
            self.to_reader = None;
        }
    }
}

#[allow(clippy::unused_self, reason = "these are for FIFOs")]
impl Relay {
    pub fn orient(&mut self, _: &mut Self) {}

    pub fn stop_awaiting_writer(&mut self) {}

    pub fn release_late_readers(&self) {}
}

/// Ends with the writer, or at its next write after the relay has gone.
fn receive(mut pipe: PipeReader, pieces: &SyncSender<Vec<u8>>, counts: &Counts, owner: &Thread) {
    let (mut buffer, mut has_return) = (vec![0; PIECE], false);
    loop {
        let length = pipe.read(&mut buffer).unwrap_or(0);
        let piece = with_lf(&buffer[..length], &mut has_return);
        if piece.is_empty() && length > 0 {
            continue;
        }
        let is_taken = pieces.send(piece).is_ok();
        counts.arrived.fetch_add(1, Ordering::SeqCst);
        owner.unpark();
        if length == 0 || !is_taken {
            return;
        }
    }
}

/// Undoes the CRLF of a stdout in text mode. A CR at the end waits for the next piece.
fn with_lf(piece: &[u8], has_return: &mut bool) -> Vec<u8> {
    let mut kept = Vec::with_capacity(piece.len() + 1);
    for &byte in piece {
        kept.extend((*has_return && byte != b'\n').then_some(b'\r'));
        *has_return = byte == b'\r';
        kept.extend((!*has_return).then_some(byte));
    }
    kept
}

/// A write that waits fails once the reader and the relay have both gone.
fn deliver(mut pipe: PipeWriter, pieces: &Receiver<Vec<u8>>, counts: &Counts, owner: &Thread) {
    for piece in pieces {
        if pipe.write_all(&piece).is_err() {
            return;
        }
        if counts.backlog.fetch_sub(piece.len() as u64, Ordering::SeqCst) >= LARGEST_BACKLOG {
            owner.unpark();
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
    let began = Instant::now();
    loop {
        let ended: Vec<_> =
            launchers.iter().map(|running| running.is_some_and(Launcher::has_ended)).collect();
        if ended.contains(&true) || relays.iter().any(|relay| relay.can_pump()) {
            return Ok(Some(ended));
        }
        let Some(left) = timeout.checked_sub(began.elapsed()) else { return Ok(None) };
        thread::park_timeout(left);
    }
}
