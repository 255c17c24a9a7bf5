//! The console's mode in which a key needs no Enter.

#![allow(unsafe_code)]

use std::io::{self, stdin};
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, GetConsoleMode, SetConsoleMode,
};

use super::win32::check;

/// The console is as before once this is dropped. Ctrl-C keeps working.
pub struct SingleKeys {
    before: CONSOLE_MODE,
}

impl SingleKeys {
    /// `None` if stdin is no console.
    pub fn start() -> Option<Self> {
        let mut before = 0;
        // SAFETY: the call checks the handle, and writes only to `before`.
        check(unsafe { GetConsoleMode(stdin().as_raw_handle(), &raw mut before) }).ok()?;
        set_mode(before & !(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT)).ok().map(|()| Self { before })
    }
}

impl Drop for SingleKeys {
    fn drop(&mut self) {
        let _ = set_mode(self.before);
    }
}

fn set_mode(mode: CONSOLE_MODE) -> io::Result<()> {
    // SAFETY: the call checks the handle, and takes no pointer.
    check(unsafe { SetConsoleMode(stdin().as_raw_handle(), mode) })
}
