//! Starts a program without copying the launcher. These calls have no safe wrapper.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::atomic::{AtomicI32, Ordering};
use std::{fs, io, ptr};

use rustix::process::{Pid, Signal};
use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

use super::isolation::Isolation;
use super::scheduling;
use crate::os::types::Job;
use crate::os::unix::child::{Child, detach_launcher};
use crate::os::unix::reap::reap;

const CHILD_STACK_SIZE: usize = 64 << 10;
const SPARE_TASKS: u64 = 8192;

pub struct Spawner {
    /// What the child runs on until it becomes the program. `u128` aligns it as the ABI asks.
    child_stack: Vec<u128>,
    /// A backstop for sampling. The kernel counts all of a user's threads against it, but not root's.
    most_tasks: u64,
}

/// All that the child needs. It shares our memory, so it must not allocate.
struct ChildSetup<'a> {
    child: Child<'a>,
    ruleset: Option<c_int>,
    errno: AtomicI32,
}

impl Spawner {
    /// Makes this process fit to start programs. It must have one thread and own no descriptor.
    pub fn take_over_process() -> io::Result<Self> {
        detach_launcher(libc::SIGRTMAX())?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        // SAFETY: nothing in this process owns a descriptor above 2. Programs would inherit those
        // of the user's shell.
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
        // Without this right, root too must keep to its resource limits.
        let _ = remove_capability_from_bounding_set(CapabilitySet::SYS_RESOURCE);
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let tasks = load.split([' ', '/']).nth(4).and_then(|count| count.parse::<u64>().ok());
        Ok(Self {
            child_stack: vec![0; CHILD_STACK_SIZE / size_of::<u128>()],
            most_tasks: tasks
                .filter(|&count| count > 0)
                .map_or(u64::MAX, |count| count + SPARE_TASKS),
        })
    }

    /// Starts the program as the leader of a new process group.
    pub fn spawn(
        &mut self,
        job: &Job,
        streams: &[OwnedFd; 3],
        isolation: &Isolation,
    ) -> io::Result<Pid> {
        let setup = ChildSetup {
            child: Child::new(job, streams, &isolation.environment, self.most_tasks)?,
            ruleset: isolation.ruleset().map(|ruleset| ruleset.as_raw_fd()),
            errno: AtomicI32::new(0),
        };
        // SAFETY: CLONE_VFORK holds this, the only running thread, until the child has called execve or
        // exited, so `setup`, the strings that it points to and the stack outlive their use. No
        // signal handler is installed that could run on the child's stack.
        let pid = unsafe {
            libc::clone(
                child_main,
                self.child_stack.as_mut_ptr_range().end.cast(),
                libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD,
                ptr::from_ref(&setup).cast_mut().cast(),
            )
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        match setup.errno.load(Ordering::SeqCst) {
            0 => Ok(pid),
            errno => {
                reap(Some(pid), true)?;
                Err(io::Error::from_raw_os_error(errno))
            }
        }
    }
}

extern "C" fn child_main(setup: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a live `ChildSetup`, and waits while we use it.
    let setup = unsafe { &*setup.cast::<ChildSetup>() };
    let error = become_program(setup).err().and_then(|error| error.raw_os_error());
    setup.errno.store(error.unwrap_or(libc::EINVAL), Ordering::SeqCst);
    127
}

/// Returns only if it fails.
fn become_program(setup: &ChildSetup) -> io::Result<()> {
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    scheduling::wake_at_once();
    setup.child.set_up()?;
    if let Some(ruleset) = setup.ruleset {
        // SAFETY: the call takes no pointer.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Err(setup.child.execute())
}
