//! The socket between a worker and its launcher. The kernel keeps its packets apart.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

use rustix::net::{
    AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType, socketpair, sockopt,
};

use crate::os::unix::descriptors;

/// The worker's end, and the launcher's.
pub fn pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}

pub fn is_from_worker(socket: BorrowedFd) -> bool {
    sockopt::socket_type(socket) == Ok(SocketType::SEQPACKET)
}

pub fn send(socket: BorrowedFd, packet: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
    descriptors::send(socket, packet, fds, SendFlags::NOSIGNAL).map(drop)
}

/// The length is 0 once the other side has gone.
pub fn receive(socket: BorrowedFd, buffer: &mut [u8]) -> io::Result<(usize, Vec<OwnedFd>)> {
    descriptors::receive(socket, buffer, RecvFlags::CMSG_CLOEXEC)
}
