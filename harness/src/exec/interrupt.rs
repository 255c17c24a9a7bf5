//! Turns SIGINT and SIGTERM into something that waiting workers can poll.

use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

struct Interrupts {
    signal: Arc<AtomicUsize>,
    /// Never read, so that it stays readable for every worker.
    alarm: PipeReader,
}

static INTERRUPTS: OnceLock<Interrupts> = OnceLock::new();

/// From now on these signals cancel running programs instead of ending the judge.
pub fn catch_interrupts() -> io::Result<()> {
    let (alarm, bell) = io::pipe()?;
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        signal_hook::low_level::pipe::register(number, bell.try_clone()?)?;
    }
    INTERRUPTS.get_or_init(|| Interrupts { signal, alarm });
    Ok(())
}

/// The signal that asked the judge to stop, if one has.
pub fn interruption() -> Option<i32> {
    let signal = INTERRUPTS.get()?.signal.load(Ordering::SeqCst);
    (signal != 0).then_some(signal as i32)
}

/// Becomes readable when a signal arrives.
pub(super) fn alarm() -> Option<BorrowedFd<'static>> {
    INTERRUPTS.get().map(|interrupts| interrupts.alarm.as_fd())
}
