//! Starts a program with `fork`. `Command` would hand a file with no `#!` line to the shell.

#![allow(unsafe_code)]

use std::ffi;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;

use rustix::process::{Pid, Resource, getrlimit};

use super::isolation::Isolation;
use crate::os::types::Job;
use crate::os::unix::background::close_inherited_files;
use crate::os::unix::child::{Child, detach_launcher};
use crate::os::unix::reap::reap;

/// The real-time signals after it have no use here.
const LAST_SIGNAL: ffi::c_int = 31;

pub struct Spawner {
    /// The user's own limit. POSIX does not tell how much of it is in use.
    most_tasks: u64,
}

impl Spawner {
    /// Makes this process fit to start programs. It must have one thread and own no descriptor.
    pub fn take_over_process() -> io::Result<Self> {
        detach_launcher(LAST_SIGNAL)?;
        close_inherited_files();
        Ok(Self { most_tasks: getrlimit(Resource::Nproc).current.unwrap_or(u64::MAX) })
    }

    /// Starts the program as the leader of a new process group.
    pub fn spawn(
        &mut self,
        job: &Job,
        streams: &[OwnedFd; 3],
        isolation: &Isolation,
    ) -> io::Result<Pid> {
        let child = Child::new(job, streams, &isolation.environment, self.most_tasks)?;
        // A successful `execve` closes it with nothing written.
        let (mut failure, mut childs_end) = io::pipe()?;
        // SAFETY: the child makes only system calls, takes no lock, and never returns.
        let pid = unsafe { libc::fork() };
        if pid == 0 {
            let error = child.set_up().err().unwrap_or_else(|| child.execute());
            let _ = childs_end.write(&error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes());
            // SAFETY: it runs none of the parent's handlers.
            unsafe { libc::_exit(127) };
        }
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        drop(childs_end);
        let mut errno = [0; 4];
        if failure.read_exact(&mut errno).is_err() {
            return Ok(pid);
        }
        reap(Some(pid), true)?;
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
    }
}
