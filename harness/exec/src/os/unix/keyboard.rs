//! The terminal's mode in which a key needs no Enter.

use std::io::stdin;

use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};

/// The terminal is as before once this is dropped. Ctrl-C keeps working.
pub struct SingleKeys {
    before: Termios,
}

impl SingleKeys {
    /// `None` if stdin is no terminal, or belongs to another job.
    pub fn start() -> Option<Self> {
        let before = tcgetattr(stdin()).ok().filter(|_| !is_in_background())?;
        let mut mode = before.clone();
        mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        mode.special_codes[SpecialCodeIndex::VMIN] = 1;
        mode.special_codes[SpecialCodeIndex::VTIME] = 0;
        tcsetattr(stdin(), OptionalActions::Now, &mode).ok().map(|()| Self { before })
    }
}

impl Drop for SingleKeys {
    fn drop(&mut self) {
        if !is_in_background() {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &self.before);
        }
    }
}

/// Such a job is stopped when it touches the terminal.
#[allow(unsafe_code, reason = "rustix cannot return a group outside the PID namespace")]
fn is_in_background() -> bool {
    // SAFETY: both calls only read the state of the process.
    let (foreground, own) = unsafe { (libc::tcgetpgrp(libc::STDIN_FILENO), libc::getpgrp()) };
    foreground != -1 && foreground != own
}
