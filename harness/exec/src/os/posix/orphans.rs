//! Starts and collects launchers. The orphans of one that is killed go to `init`, where their ids
//! could be given to strangers at any time. So they are left to their limit on CPU time.

use std::io;
use std::process::{Child, Command};

use crate::os::unix::reap::await_launcher;

pub fn start_launcher(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Waits for a launcher that has been told to end.
pub fn reap_launcher(launcher: &mut Child) {
    await_launcher(launcher);
    let _ = launcher.wait();
}
