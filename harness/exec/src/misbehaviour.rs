//! This binary in a hidden mode, as the programs that `doctor` judges. So it needs no compiler.
//!
//! Each is bounded, and ends by itself even if the judge fails to end it.

use std::ffi::OsString;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{self, Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, ptr, thread};

use crate::Size;

const MODE: &str = "--misbehave";
const LOCK_HOLDER: &str = "lock holder";

/// Those that end well print their input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misbehaviour {
    None,
    WrongAnswer,
    TooSlow,
    TooLarge,
    Crash,
    DeepRecursion,
    Flood,
    /// Leaves a child behind, which holds a shared lock on a file for as long as it lives.
    Orphan,
}

impl Misbehaviour {
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::WrongAnswer,
        Self::TooSlow,
        Self::TooLarge,
        Self::Crash,
        Self::DeepRecursion,
        Self::Flood,
        Self::Orphan,
    ];
    /// How long one waits for the judge to end it.
    pub const LIFETIME: Duration = Duration::from_secs(15);
    pub const MEMORY: Size = Size::mib(128);
    /// More than any system gives a program that does not ask.
    pub const STACK: Size = Size::mib(32);
    pub const OUTPUT: Size = Size::mib(16);

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "a right answer",
            Self::WrongAnswer => "a wrong answer",
            Self::TooSlow => "too slow",
            Self::TooLarge => "too large",
            Self::Crash => "a crash",
            Self::DeepRecursion => "deep recursion",
            Self::Flood => "a flood",
            Self::Orphan => "an orphan",
        }
    }

    /// The arguments that make this binary do it.
    pub fn arguments(self, lock_file: &Path) -> [OsString; 3] {
        [MODE.into(), self.name().into(), lock_file.into()]
    }

    fn perform(self, lock_file: &Path) -> io::Result<()> {
        let mut stdout = io::stdout();
        match self {
            Self::None => {}
            Self::WrongAnswer => stdout.write_all(b"not ")?,
            Self::TooSlow => {
                let started = Instant::now();
                while started.elapsed() < Self::LIFETIME {}
            }
            Self::TooLarge => {
                let _kept = black_box(vec![1_u8; Self::MEMORY.0 as usize]);
                thread::sleep(Self::LIFETIME);
            }
            Self::Crash => process::abort(),
            Self::DeepRecursion => recurse(ptr::from_ref(&stdout).addr()),
            Self::Flood => {
                io::copy(&mut io::repeat(b'x').take(Self::OUTPUT.0), &mut stdout)?;
                thread::sleep(Self::LIFETIME);
            }
            Self::Orphan => leave_child(lock_file)?,
        }
        io::copy(&mut io::stdin(), &mut stdout)?;
        stdout.flush()
    }
}

/// Misbehaves, if this process was started for that.
pub fn misbehave_if_asked() -> Option<ExitCode> {
    let mut args = env::args_os().skip(1);
    args.next().filter(|mode| mode == MODE)?;
    let (name, lock_file) = (args.next()?, args.next()?);
    let ended = if name == LOCK_HOLDER {
        hold_lock(lock_file.as_ref())
    } else {
        let asked = Misbehaviour::ALL.into_iter().find(|known| name == known.name())?;
        asked.perform(lock_file.as_ref())
    };
    let ended = ended.inspect_err(|error| eprintln!("{error}"));
    Some(if ended.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The depth goes by addresses, because the size of a frame differs from build to build.
fn recurse(start: usize) {
    let mut frame = [0_u8; 256];
    if black_box(&mut frame).as_ptr().addr().abs_diff(start) < Misbehaviour::STACK.0 as usize {
        recurse(start);
    }
    // Keeps the call from becoming a loop.
    black_box(&frame);
}

/// Returns once the child has its lock. The child keeps stderr open, so the judge must not wait
/// for the end of that stream.
fn leave_child(lock_file: &Path) -> io::Result<()> {
    let (mut ready, childs_end) = io::pipe()?;
    Command::new(env::current_exe()?)
        .args([MODE, LOCK_HOLDER])
        .arg(lock_file)
        .stdout(childs_end)
        .spawn()?;
    ready.read_exact(&mut [0])
}

fn hold_lock(lock_file: &Path) -> io::Result<()> {
    let file = File::open(lock_file)?;
    file.try_lock_shared()?;
    io::stdout().write_all(b"\n")?;
    thread::sleep(Misbehaviour::LIFETIME);
    Ok(())
}
