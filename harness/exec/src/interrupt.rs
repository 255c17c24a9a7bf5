//! SIGINT and SIGTERM, which cancel all work.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Signal, getpid, kill_process};
use rustix::stdio::{dup2_stderr, dup2_stdout, stderr, stdout};
use signal_hook::consts::{SIGINT, SIGTERM, SIGTSTP, SIGXFSZ};

const GLANCE: Duration = Duration::from_millis(50);
/// After an interrupt, a stream that takes nothing for this long is given up.
const LONGEST_STALL: Timespec = Timespec { tv_sec: 0, tv_nsec: 300_000_000 };

/// Something that a waiting worker can poll. Once rung, it stays so.
pub struct Alarm {
    /// Not 0 once rung; for the interrupts' alarm, the signal.
    cause: Arc<AtomicUsize>,
    /// Never read, so that it stays readable for every worker.
    ear: PipeReader,
    bell: PipeWriter,
}

/// A request from outside to stop, such as Ctrl-C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupt(i32);

impl Interrupt {
    /// What a shell expects of a command that was ended so.
    pub fn exit_code(self) -> u8 {
        128 + self.0 as u8
    }
}

static INTERRUPTS: OnceLock<Alarm> = OnceLock::new();

impl Alarm {
    pub fn new() -> io::Result<Self> {
        let (ear, bell) = io::pipe()?;
        Ok(Self { cause: Arc::default(), ear, bell })
    }

    pub fn ring(&self) {
        if self.cause.swap(1, Ordering::SeqCst) == 0 {
            let _ = (&self.bell).write(b"!");
        }
    }

    pub fn has_rung(&self) -> bool {
        self.cause.load(Ordering::SeqCst) != 0
    }
}

impl AsFd for Alarm {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.ear.as_fd()
    }
}

/// From now on these signals cancel running programs instead of ending the judge.
pub fn catch_interrupts() -> io::Result<()> {
    let alarm = Alarm::new()?;
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, Arc::clone(&alarm.cause), number as usize)?;
        signal_hook::low_level::pipe::register(number, alarm.bell.try_clone()?)?;
    }
    // A report that is too large for `ulimit -f` is then an error, and its draft is removed.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let alarm = INTERRUPTS.get_or_init(|| alarm);
    thread::Builder::new().spawn(|| release_stalled_streams(alarm)).map(drop)
}

/// A reader that has stopped reading, such as a pager, must not keep an interrupted judge alive.
fn release_stalled_streams(alarm: &Alarm) -> io::Result<()> {
    loop {
        retry_on_intr(|| poll(&mut [PollFd::new(alarm, PollFlags::IN)], None))?;
        if let Some(signal) = interruption().and_then(|cause| Signal::from_named_raw(cause.0)) {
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
        thread::sleep(GLANCE);
    }
}

/// For a long loop to call in each round.
pub fn ensure_uninterrupted() -> io::Result<()> {
    // Not `ErrorKind::Interrupted`, on which the standard library tries again.
    interruption().map_or(Ok(()), |_| Err(io::Error::other("interrupted")))
}

/// Gives work that cannot be cancelled a thread, which an interrupt or `gives_up` leaves behind. So
/// the work must hold nothing that needs cleaning up.
pub fn run_detached<T: Send + 'static>(
    gives_up: impl Fn() -> bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Option<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    while interruption().is_none() && !gives_up() {
        match receiver.recv_timeout(GLANCE) {
            Ok(result) => return Ok(Some(result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("a thread failed")),
        }
    }
    Ok(None)
}

/// Makes Ctrl-Z do nothing. It would stop only the judge, and leave a program that reads the
/// terminal to take the shell's keystrokes.
pub fn ignore_suspension() -> io::Result<()> {
    signal_hook::flag::register(SIGTSTP, Arc::default()).map(drop)
}

/// The signal that asked the judge to stop, if one has.
pub fn interruption() -> Option<Interrupt> {
    let signal = INTERRUPTS.get()?.cause.load(Ordering::SeqCst);
    (signal != 0).then_some(Interrupt(signal as i32))
}

pub(super) fn alarm() -> Option<&'static Alarm> {
    INTERRUPTS.get()
}
