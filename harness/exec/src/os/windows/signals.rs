//! The console's events. Ctrl-C, Ctrl-Break and a closed window cancel all work.

#![allow(unsafe_code)]

use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering};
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
static IGNORES_KEYS: AtomicBool = AtomicBool::new(false);

/// From now on these events cancel running programs instead of ending the judge.
pub fn catch_interrupts() -> io::Result<()> {
    // SAFETY: the handler is a plain function, which may run on any thread.
    check(unsafe { SetConsoleCtrlHandler(Some(on_event), TRUE) })
}

/// Windows ends the judge if this returns false, and after a closed window in any case.
extern "system" fn on_event(event: u32) -> i32 {
    if event != CTRL_CLOSE_EVENT && IGNORES_KEYS.load(Ordering::SeqCst) {
        return TRUE;
    }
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

/// Makes Ctrl-C and Ctrl-Break do nothing, for this process alone.
pub fn ignore_interrupt_key() {
    IGNORES_KEYS.store(true, Ordering::SeqCst);
}

/// There is no gentler way here.
pub fn ask_to_end(child: &mut Child) -> io::Result<()> {
    child.kill()
}

/// What has asked the judge to stop, if anything has.
pub fn interruption() -> Option<Interrupt> {
    INTERRUPTS.is_set().then_some(Interrupt { exit_code: EXIT_CODE })
}

/// An interrupt sets it.
pub fn interrupt_latch() -> Option<&'static Latch> {
    Some(&INTERRUPTS)
}
