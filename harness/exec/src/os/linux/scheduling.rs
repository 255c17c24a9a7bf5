//! Whether a launcher that wakes up pushes aside the thread that is running.
//!
//! Round a short run, the thread that wakes it is about to sleep or exit, and pushing that aside only
//! adds two context switches. These calls have no safe wrapper.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::LazyLock;

/// Under the batch policy, the calling thread keeps its share of the processor, but waits for its turn.
pub fn wake_in_turn() {
    set_policy(libc::SCHED_BATCH);
}

/// Back to the usual policy. It does not allocate, so a new child may call it.
pub fn wake_at_once() {
    set_policy(libc::SCHED_OTHER);
}

fn set_policy(policy: c_int) {
    /// Any other is the user's choice, and stays.
    static HAD_USUAL_POLICY: LazyLock<bool> = LazyLock::new(|| {
        // SAFETY: the call takes no pointer.
        unsafe { libc::syscall(libc::SYS_sched_getscheduler, 0) as c_int == libc::SCHED_OTHER }
    });
    let (true, Ok(nice)) = (*HAD_USUAL_POLICY, rustix::process::getpriority_process(None)) else {
        return;
    };
    let attributes = libc::sched_attr {
        size: size_of::<libc::sched_attr>() as u32,
        sched_policy: policy as u32,
        sched_nice: nice,
        // SAFETY: it holds only integers.
        ..unsafe { std::mem::zeroed() }
    };
    // SAFETY: the kernel reads `size` bytes. The sandbox ignores the simpler `sched_setscheduler`.
    unsafe { libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0) };
}
