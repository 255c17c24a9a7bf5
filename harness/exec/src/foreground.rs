//! Hands the terminal to a program that the user steers, such as a debugger.

use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, thread};

use crate::{Program, Size, os};

const CHECK_INTERVAL: Duration = Duration::from_millis(25);
/// For a program that was asked to end, to end its own children and restore the terminal.
const CHECKS_BEFORE_KILL: usize = 120;

/// Runs `program` with no sandbox and no limits, and returns whether it ended well. What it starts
/// may use this much `stack`. From now on, Ctrl-C is the program's and does not interrupt the judge.
pub fn run_in_foreground(program: &Program, folder: &Path, stack: Size) -> io::Result<bool> {
    os::ignore_interrupt_key();
    crate::ensure_uninterrupted()?;
    os::pass_on_stack(stack);
    let mut command = Command::new(&program.path);
    command.args(&program.args).envs(program.env.iter().cloned()).current_dir(folder);
    let mut child = command.spawn()?;
    while os::interruption().is_none() {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        thread::sleep(CHECK_INTERVAL);
    }
    end(&mut child).map(|()| false)
}

/// The child has not been waited for, so its id is still its own.
fn end(child: &mut Child) -> io::Result<()> {
    os::ask_to_end(child)?;
    for _ in 0..CHECKS_BEFORE_KILL {
        if child.try_wait()?.is_some() {
            return Ok(());
        }
        thread::sleep(CHECK_INTERVAL);
    }
    child.kill().and_then(|()| child.wait().map(drop))
}
