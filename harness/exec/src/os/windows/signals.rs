//! The console's events. Ctrl-C, Ctrl-Break and a closed window cancel all work.

#![allow(unsafe_code)]

use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

use super::latch::Latch;
use super::win32::check;
use crate::os::types::Interrupt;

/// As after SIGINT, so that a script sees the same on every system.
const EXIT_CODE: u8 = 130;
/// Windows allows five seconds after a window is closed.
const TIME_TO_CLEAN_UP: Duration = Duration::from_secs(4);

static INTERRUPTS: Latch = Latch::unset();

/// From now on these events cancel running programs instead of ending the judge.
pub fn catch_interrupts() -> io::Result<()> {
    // SAFETY: the handler is a plain function, which may run on any thread.
    check(unsafe { SetConsoleCtrlHandler(Some(on_event), TRUE) })
}

/// Windows ends the judge if this returns false, and after a closed window in any case.
extern "system" fn on_event(event: u32) -> i32 {
    // A second one ends a judge that is stuck, such as in a write to a pager.
    if INTERRUPTS.is_set() {
        return FALSE;
    }
    INTERRUPTS.set();
    if event == CTRL_CLOSE_EVENT {
        thread::sleep(TIME_TO_CLEAN_UP);
    }
    TRUE
}

/// No key suspends a program here.
pub fn ignore_suspension() -> io::Result<()> {
    Ok(())
}

/// What has asked the judge to stop, if anything has.
pub fn interruption() -> Option<Interrupt> {
    INTERRUPTS.is_set().then_some(Interrupt { exit_code: EXIT_CODE })
}

/// An interrupt sets it.
pub fn interrupt_latch() -> Option<&'static Latch> {
    Some(&INTERRUPTS)
}
