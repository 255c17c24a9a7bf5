//! The worker's end of the socket to a launcher.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{Shutdown, shutdown};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

use super::protocol::{self, Inbox, Request};
use crate::os::backend::{orphans, process_tree, socket};
use crate::os::host;
use crate::os::types::{Activity, Job, Reply};
use crate::os::unix::latch::Latch;
use crate::os::unix::resources;

const CHECK_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };

pub struct Launcher {
    socket: OwnedFd,
    inbox: Inbox,
    process: Child,
}

impl Launcher {
    /// Starts a launcher, which removes `private_folder` when the socket closes. Its programs may
    /// write in `scratch`, which lies inside.
    pub fn start(private_folder: &Path, scratch: &Path) -> io::Result<Self> {
        resources::ensure_descriptors()?;
        let (socket, other_end) = socket::pair()?;
        let mut command = Command::new(host::own_executable()?);
        command
            .arg0("cpjudge")
            .arg(protocol::LAUNCHER_MODE)
            .args([private_folder, scratch])
            .stdin(other_end)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let process = orphans::start_launcher(&mut command)?;
        Ok(Self { socket, inbox: Inbox::new(), process })
    }

    /// Starts a program on this stdin, stdout and stderr. [`Self::wait`] must follow.
    pub fn run(&self, job: &Job, streams: [&dyn AsFd; 3]) -> io::Result<()> {
        protocol::send(self.as_fd(), &Request::Run(job), &streams.map(AsFd::as_fd))
    }

    /// Ends the running program, if it has not ended already.
    pub fn cancel(&self) -> io::Result<()> {
        protocol::send(self.as_fd(), &Request::<&Job>::Cancel, &[])
    }

    pub fn activity(&self) -> Activity {
        process_tree::activity(self.pid())
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// A stopped launcher enforces no limit, and would never reply.
    pub fn end_if_stopped(&self) {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if matches!(waitid(WaitId::Pid(self.pid()), options), Ok(Some(_))) {
            let _ = kill_process(self.pid(), Signal::KILL);
        }
    }

    /// Waits for the running program to end. Any of the latches cancels it.
    pub fn wait<'a>(&mut self, latches: impl Iterator<Item = &'a Latch>) -> io::Result<Reply> {
        let mut fds = vec![PollFd::new(&self.socket, PollFlags::IN)];
        fds.extend(latches.map(|latch| PollFd::new(latch, PollFlags::IN)));
        loop {
            retry_on_intr(|| poll(&mut fds, Some(&CHECK_INTERVAL)))?;
            if !fds[0].revents().is_empty() {
                break;
            }
            if fds.iter().any(|latch| !latch.revents().is_empty()) {
                self.cancel()?;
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

/// Becomes readable when the running program has ended.
impl AsFd for Launcher {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = shutdown(&self.socket, Shutdown::Both);
        orphans::reap_launcher(&mut self.process);
    }
}
