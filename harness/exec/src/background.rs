//! Starts this program again, for work that may outlive the command.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io, thread};

use crate::os;

/// It knows its work by this variable. It shares no stream with us, and Ctrl-C does not reach it.
pub fn start_in_background(variable: &str, value: &str, folder: &Path) -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.env(variable, value).current_dir(folder);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    os::detach(&mut command);
    let mut child = command.spawn()?;
    // A command that goes on, such as `listen`, would collect dead children.
    thread::Builder::new().spawn(move || child.wait()).map(drop)
}
