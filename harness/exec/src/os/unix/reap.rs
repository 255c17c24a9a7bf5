//! Collects a child with its resource usage. No safe wrapper gives both.

#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::process::Child;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::os::host;
use crate::{Size, Status};

/// What the kernel says of a child that has ended, and of the descendants that it waited for.
pub struct Reaped {
    pub status: Status,
    pub cpu: Duration,
    pub peak_memory: Size,
}

/// Collects one child, or any if `pid` is `None`. Without `block`, `None` means that it still runs.
pub fn reap(pid: Option<Pid>, block: bool) -> io::Result<Option<Reaped>> {
    let pid = pid.map_or(-1, |pid| pid.as_raw_nonzero().get());
    let flags = host::WAIT_FLAGS | if block { 0 } else { libc::WNOHANG };
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are valid for writing, and all zeros is a valid `rusage`.
    let (reaped, usage) = unsafe {
        (libc::wait4(pid, &raw mut status, flags, usage.as_mut_ptr()), usage.assume_init())
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((reaped > 0).then(|| Reaped {
        status: if libc::WIFSIGNALED(status) {
            Status::Crashed(libc::WTERMSIG(status).into())
        } else {
            Status::Exited(libc::WEXITSTATUS(status))
        },
        cpu: span(usage.ru_utime) + span(usage.ru_stime),
        peak_memory: Size(usage.ru_maxrss as u64 * host::PEAK_MEMORY_UNIT),
    }))
}

/// Waits for a launcher that has been told to end, and says whether it failed. It is left unreaped,
/// so that its id goes on naming its session.
pub fn await_launcher(launcher: &mut Child) -> bool {
    let pid = Pid::from_child(launcher);
    let wait =
        |options| retry_on_intr(|| waitid(WaitId::Pid(pid), options | WaitIdOptions::NOWAIT));
    let mut ending = wait(WaitIdOptions::EXITED | WaitIdOptions::STOPPED);
    if matches!(ending, Ok(Some(status)) if status.stopped()) {
        let _ = launcher.kill();
        ending = wait(WaitIdOptions::EXITED);
    }
    matches!(ending, Ok(Some(status)) if status.exit_status() != Some(0))
}
