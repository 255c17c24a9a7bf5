//! Sets a process apart from the command that starts it.

#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{ffi, fs};

const LOWEST_PRIORITY: i32 = 19;

pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// For the start of a process, while it has one thread and owns no descriptor.
pub fn close_inherited_files() {
    let open = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<ffi::c_int> =
        open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for fd in open.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: nothing in this process owns it. It comes from the user's shell, or from a
        // thread of the judge that had not yet marked it to be closed.
        unsafe { libc::close(fd) };
    }
}

/// Of this thread and all that it starts. On macOS, of the other threads too.
pub fn lower_priority() {
    _ = rustix::process::setpriority_process(None, LOWEST_PRIORITY);
}
