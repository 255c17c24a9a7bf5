//! The socket between a worker and its launcher. macOS has no local sockets that keep packets
//! apart, so each packet follows its length on a stream.

use std::io::{self, ErrorKind, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{RecvFlags, SendFlags, recv};

use crate::os::unix::descriptors;

/// Any shell's stdin may be a stream socket, so a worker's starts with this.
const GREETING: &[u8] = b"cpjudge worker";

/// The worker's end, and the launcher's.
pub fn pair() -> io::Result<(OwnedFd, OwnedFd)> {
    let (mut worker, launcher) = UnixStream::pair()?;
    worker.write_all(GREETING)?;
    Ok((worker.into(), launcher.into()))
}

pub fn is_from_worker(socket: BorrowedFd) -> bool {
    let mut start = [0; GREETING.len()];
    recv(socket, &mut start, RecvFlags::DONTWAIT).is_ok() && start == GREETING
}

/// The judge ignores SIGPIPE and a launcher blocks it, so a closed socket is only an error.
pub fn send(socket: BorrowedFd, packet: &[u8], mut fds: &[BorrowedFd]) -> io::Result<()> {
    // The descriptors go with the length: macOS refuses them on more bytes than fit at once.
    for mut unsent in [&(packet.len() as u32).to_ne_bytes(), packet] {
        while !unsent.is_empty() {
            unsent = &unsent[descriptors::send(socket, unsent, fds, SendFlags::empty())?..];
            fds = &[];
        }
    }
    Ok(())
}

/// The length is 0 once the other side has gone.
pub fn receive(socket: BorrowedFd, buffer: &mut [u8]) -> io::Result<(usize, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let Some(fds) = fill(socket, &mut length)? else { return Ok((0, Vec::new())) };
    let packet =
        buffer.get_mut(..u32::from_ne_bytes(length) as usize).ok_or(ErrorKind::InvalidData)?;
    fill(socket, packet)?.ok_or(ErrorKind::UnexpectedEof)?;
    Ok((packet.len(), fds))
}

/// `None` if the stream ends first.
fn fill(socket: BorrowedFd, mut buffer: &mut [u8]) -> io::Result<Option<Vec<OwnedFd>>> {
    let mut fds = Vec::new();
    while !buffer.is_empty() {
        let (length, attached) = descriptors::receive(socket, buffer, RecvFlags::empty())?;
        if length == 0 {
            return Ok(None);
        }
        attached.iter().try_for_each(|fd| fcntl_setfd(fd, FdFlags::CLOEXEC))?;
        fds.extend(attached);
        buffer = &mut buffer[length..];
    }
    Ok(Some(fds))
}
