//! Starts and collects launchers, and ends what one leaves behind when it is killed.

use std::io;
use std::process::{Child, Command};

use rustix::process::Pid;

use super::process_tree::end_descendants;
use crate::os::unix::reap::await_launcher;

pub fn start_launcher(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Waits for a launcher that has been told to end.
pub fn reap_launcher(launcher: &mut Child) {
    if await_launcher(launcher) {
        end_descendants(Pid::from_child(launcher));
    }
    let _ = launcher.wait();
}
