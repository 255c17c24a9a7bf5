//! The worker's end of the line to a launcher.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType, shutdown, socketpair};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

use super::interrupt::Alarm;
use super::orphans;
use super::wire::{self, Inbox, Reply, Request};

const CHECK_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };

pub struct Link {
    socket: OwnedFd,
    inbox: Inbox,
    launcher: Child,
}

impl Link {
    /// Starts a launcher, which removes `private_folder` when the link closes.
    pub fn open(private_folder: &Path) -> io::Result<Self> {
        super::system::ensure_descriptors()?;
        let (socket, other_end) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        // This path still works after a rebuild has replaced the binary.
        let mut launcher = Command::new("/proc/self/exe");
        launcher
            .arg0("cpjudge")
            .arg(wire::LAUNCHER_MODE)
            .arg(private_folder)
            .stdin(other_end)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let launcher = orphans::start_launcher(&mut launcher)?;
        Ok(Self { socket, inbox: Inbox::new(), launcher })
    }

    pub fn launcher(&self) -> Pid {
        Pid::from_child(&self.launcher)
    }

    /// Becomes readable when the running program has ended.
    pub fn socket(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    pub fn send(&self, request: &Request, fds: &[BorrowedFd]) -> io::Result<()> {
        wire::send(self.socket.as_fd(), request, fds)
    }

    /// A stopped launcher enforces no limit, and would never reply.
    pub fn end_if_stopped(&self) {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if matches!(waitid(WaitId::Pid(self.launcher()), options), Ok(Some(_))) {
            let _ = kill_process(self.launcher(), Signal::KILL);
        }
    }

    /// Waits for the running program to end. Any of the alarms cancels it.
    pub fn receive<'a>(&mut self, alarms: impl Iterator<Item = &'a Alarm>) -> io::Result<Reply> {
        let mut fds = vec![PollFd::new(&self.socket, PollFlags::IN)];
        fds.extend(alarms.map(|alarm| PollFd::new(alarm, PollFlags::IN)));
        loop {
            retry_on_intr(|| poll(&mut fds, Some(&CHECK_INTERVAL)))?;
            if !fds[0].revents().is_empty() {
                break;
            }
            if fds.iter().any(|alarm| !alarm.revents().is_empty()) {
                self.send(&Request::Cancel, &[])?;
                fds.truncate(1);
            }
            self.end_if_stopped();
        }
        match self.inbox.receive(self.socket.as_fd())? {
            Some((reply, _)) => Ok(reply),
            None => Err(io::Error::other("it was killed or stopped")),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = shutdown(&self.socket, Shutdown::Both);
        orphans::bury_launcher(&mut self.launcher);
    }
}
