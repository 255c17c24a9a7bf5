//! Moves what a program writes from a pipe into a file in memory, up to its limit.
//!
//! The program must not get the file itself: opening `/dev/stdout` would truncate it, and wipe out
//! what had been printed so far.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use crate::Size;
use crate::os::backend::streams::{enlarge_pipe, move_available, output_pipe};

/// Pipes count against a quota, so only one that brings this much at once is enlarged.
const BUSY: usize = 16 << 10;

pub struct Collector {
    /// `None` once there is nothing more to take from it.
    pipe: Option<OwnedFd>,
    file: File,
    /// One byte more than the limit, so that going past the limit shows.
    room: u64,
    is_large: bool,
}

/// How much a program had written since the last look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Idle,
    Light,
    Heavy,
}

impl Collector {
    pub fn new(pipe: OwnedFd, file: File, limit: Size) -> Self {
        Self { pipe: Some(pipe), file, room: limit.0 + 1, is_large: false }
    }

    /// Puts a pipe in the place of `stream`, and keeps the file.
    pub fn insert(stream: &mut OwnedFd, limit: Size) -> io::Result<Self> {
        let (pipe, programs_end) = output_pipe()?;
        Ok(Self::new(pipe, std::mem::replace(stream, programs_end).into(), limit))
    }

    pub fn pipe(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    pub fn is_overfull(&self) -> bool {
        self.room == 0
    }

    /// Takes all that is in the pipe, without waiting.
    pub fn drain(&mut self) -> io::Result<Flow> {
        let mut moved = 0;
        while let Some(pipe) = self.pipe.as_ref().filter(|_| self.room > 0) {
            match move_available(pipe.as_fd(), &self.file, self.room) {
                Ok(0) => self.pipe = None,
                Ok(length) => {
                    moved += length;
                    self.room -= length as u64;
                    if length >= BUSY && !std::mem::replace(&mut self.is_large, true) {
                        enlarge_pipe(pipe.as_fd());
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        Ok(match moved {
            0 => Flow::Idle,
            1..BUSY => Flow::Light,
            _ => Flow::Heavy,
        })
    }
}
