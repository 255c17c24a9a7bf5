//! The signals that the judge itself gets. SIGINT and SIGTERM cancel all work.

use std::fs::File;
use std::io;
use std::process::Child;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, getpid, kill_process};
use rustix::stdio::{dup2_stderr, dup2_stdout, stderr, stdout};
use signal_hook::SigId;
use signal_hook::consts::{SIGINT, SIGTERM, SIGTSTP, SIGXFSZ};

use super::latch::Latch;
use crate::os::types::Interrupt;

const STALL_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// After an interrupt, a stream that takes nothing for this long is given up.
const LONGEST_STALL: Timespec = Timespec { tv_sec: 0, tv_nsec: 300_000_000 };

static INTERRUPTS: OnceLock<Latch> = OnceLock::new();
static ON_INTERRUPT_KEY: OnceLock<[SigId; 2]> = OnceLock::new();

/// From now on these signals cancel running programs instead of ending the judge.
pub fn catch_interrupts() -> io::Result<()> {
    let latch = Latch::new()?;
    let _ = ON_INTERRUPT_KEY.set(latch.set_on_signal(SIGINT)?);
    latch.set_on_signal(SIGTERM)?;
    // A report that is too large for `ulimit -f` is then an error, and its draft is removed.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let latch = INTERRUPTS.get_or_init(|| latch);
    thread::Builder::new().spawn(|| release_stalled_streams(latch)).map(drop)
}

/// A reader that has stopped reading, such as a pager, must not keep an interrupted judge alive.
fn release_stalled_streams(latch: &Latch) -> io::Result<()> {
    loop {
        retry_on_intr(|| poll(&mut [PollFd::new(latch, PollFlags::IN)], None))?;
        if let Some(signal) = Signal::from_named_raw(latch.cause()) {
            for (stream, is_stdout) in [(stdout(), true), (stderr(), false)] {
                let mut fds = [PollFd::from_borrowed_fd(stream, PollFlags::OUT)];
                if retry_on_intr(|| poll(&mut fds, Some(&LONGEST_STALL)))? == 0 {
                    let nowhere = File::options().write(true).open("/dev/null")?;
                    if is_stdout { dup2_stdout(nowhere) } else { dup2_stderr(nowhere) }?;
                    // This makes the main thread start its write again, now to nowhere.
                    kill_process(getpid(), signal)?;
                }
            }
        }
        thread::sleep(STALL_CHECK_INTERVAL);
    }
}

/// Makes Ctrl-Z do nothing. It would stop only the judge, and leave a program that reads the
/// terminal to take the shell's keystrokes.
pub fn ignore_suspension() -> io::Result<()> {
    signal_hook::flag::register(SIGTSTP, Arc::default()).map(drop)
}

/// Makes Ctrl-C do nothing. The handler stays, since a child would inherit an ignored signal.
pub fn ignore_interrupt_key() {
    for &action in ON_INTERRUPT_KEY.get().into_iter().flatten() {
        signal_hook::low_level::unregister(action);
    }
}

pub fn ask_to_end(child: &mut Child) -> io::Result<()> {
    Ok(kill_process(Pid::from_child(child), Signal::TERM)?)
}

/// What has asked the judge to stop, if anything has.
pub fn interruption() -> Option<Interrupt> {
    let signal = INTERRUPTS.get()?.cause();
    (signal != 0).then_some(Interrupt { exit_code: 128 + signal as u8 })
}

/// An interrupt sets it.
pub fn interrupt_latch() -> Option<&'static Latch> {
    INTERRUPTS.get()
}
