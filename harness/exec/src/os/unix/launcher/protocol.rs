//! The messages between a worker and its launcher: one JSON packet each, with descriptors attached.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::os::backend::socket;
use crate::os::types::Job;

/// The first argument that makes this binary a launcher. Its private folder and its scratch folder
/// follow.
pub const LAUNCHER_MODE: &str = "__launcher";

/// Below the kernel's default limit for one packet.
const LARGEST_PACKET: usize = 192 << 10;

/// The sender only borrows its job.
#[derive(Serialize, Deserialize)]
pub enum Request<J = Box<Job>> {
    /// Comes with stdin, stdout and stderr, and gets one `Reply`.
    Run(J),
    /// Ends the running program. Ignored if that has ended already.
    Cancel,
}

pub fn send(socket: BorrowedFd, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
    let packet = serde_json::to_vec(message)?;
    if packet.len() > LARGEST_PACKET {
        return Err(io::Error::other("the command line is too long"));
    }
    socket::send(socket, &packet, fds)
}

/// Room for one packet.
pub struct Inbox(Vec<u8>);

impl Inbox {
    pub fn new() -> Self {
        Self(vec![0; LARGEST_PACKET])
    }

    /// Waits for a message. `None` means that the other side has gone.
    pub fn receive<T: DeserializeOwned>(
        &mut self,
        socket: BorrowedFd,
    ) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
        let (length, fds) = socket::receive(socket, &mut self.0)?;
        if length == 0 {
            return Ok(None);
        }
        Ok(Some((serde_json::from_slice(&self.0[..length])?, fds)))
    }
}
