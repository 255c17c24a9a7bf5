//! Moves what a program writes from a pipe into a file in memory, up to its limit.
//!
//! The program must not get the file itself: opening `/dev/stdout` would truncate it, and wipe out
//! what had been printed so far.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::Errno;
use rustix::pipe::{PipeFlags, SpliceFlags, fcntl_setpipe_size, pipe_with, splice};

use crate::Size;

/// Pipes count against a quota, so only a busy one gets this much.
const LARGE_PIPE: usize = 1 << 20;
const BUSY: usize = 16 << 10;

pub struct Collector {
    /// `None` once there is nothing more to take from it.
    pipe: Option<OwnedFd>,
    file: OwnedFd,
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
    /// Puts a pipe in the place of `stream`, and keeps the file.
    pub fn insert(stream: &mut OwnedFd, limit: Size) -> io::Result<Self> {
        let (pipe, programs_end) = pipe_with(PipeFlags::CLOEXEC)?;
        let file = std::mem::replace(stream, programs_end);
        Ok(Self { pipe: Some(pipe), file, room: limit.0 + 1, is_large: false })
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
            let most = self.room.min(LARGE_PIPE as u64) as usize;
            match splice(pipe, None, &self.file, None, most, SpliceFlags::NONBLOCK) {
                Ok(0) => self.pipe = None,
                Ok(length) => {
                    moved += length;
                    self.room -= length as u64;
                    if length >= BUSY && !std::mem::replace(&mut self.is_large, true) {
                        let _ = fcntl_setpipe_size(pipe, LARGE_PIPE);
                    }
                }
                Err(Errno::AGAIN) => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(match moved {
            0 => Flow::Idle,
            1..BUSY => Flow::Light,
            _ => Flow::Heavy,
        })
    }
}
