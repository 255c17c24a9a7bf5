//! Writes lines as they come, on a thread of its own: a slow reader must hold up neither the judging
//! nor an interrupt.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Destination;
use cpjudge_exec as exec;

/// How long a reader may still take after an interrupt.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct LineWriter {
    name: String,
    requests: Sender<Request>,
    /// Nothing is written after it.
    error: Arc<OnceLock<io::Error>>,
}

enum Request {
    Write(String),
    /// Dropped once all earlier lines are written.
    Confirm(Sender<()>),
}

impl LineWriter {
    pub fn open(place: &Destination) -> Result<Self> {
        let (name, own) = (place.name().display().to_string(), place.clone());
        // A named pipe does not open until it has a reader.
        let opened = exec::run_detached(|| false, move || own.open())?.context("interrupted")?;
        let mut target = opened.with_context(|| format!("cannot write {name}"))?;
        let (requests, received) = mpsc::channel();
        let error = Arc::new(OnceLock::new());
        let met = Arc::clone(&error);
        thread::Builder::new().spawn(move || {
            for request in received {
                match request {
                    Request::Write(line) if met.get().is_none() => {
                        let written = target.write_all((line + "\n").as_bytes());
                        if let Err(error) = written.and_then(|()| target.flush()) {
                            let _ = met.set(error);
                        }
                    }
                    Request::Write(_) => {}
                    Request::Confirm(waiter) => drop(waiter),
                }
            }
        })?;
        Ok(Self { name, requests, error })
    }

    pub fn write(&self, line: String) {
        let _ = self.requests.send(Request::Write(line));
    }

    /// Waits for the lines so far, and fails if one was lost. A reader that has gone away has lost
    /// nothing.
    pub fn flush(&self) -> Result<()> {
        let (waiter, confirmation) = mpsc::channel();
        let _ = self.requests.send(Request::Confirm(waiter));
        while confirmation.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout)
            && exec::interruption().is_none()
        {}
        match self.error.get() {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            _ => self.ensure_read(),
        }
    }

    /// Fails if a line was lost, or if the reader has gone away.
    pub fn ensure_read(&self) -> Result<()> {
        let Some(error) = self.error.get() else { return Ok(()) };
        bail!("cannot write {}: {error}", self.name)
    }
}
