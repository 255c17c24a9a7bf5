//! Reads a crashed program's stderr for the cause and the line.

use crate::model::{Location, SourceInfo};
use crate::{locate, text};
use cpjudge_exec::Blob;

const SEARCHED: u64 = 256 << 10;
const CAUSE_LENGTH: usize = 400;
const TRACEBACK: &str = "Traceback (most recent call last)";

/// Where, from the line that holds a sign, its cause stands.
#[derive(Clone, Copy)]
enum Cause {
    FromSign,
    /// The whole line, and those onto which it is wrapped.
    Paragraph,
    NextLine,
    PreviousLine,
    /// After the quoted name of a method.
    AfterMethod,
    /// After the frames of the last traceback.
    Exception,
}

/// The words with which runtimes and sanitizers announce a crash.
const SIGNS: &[(&str, Cause)] = &[
    (TRACEBACK, Cause::Exception),
    ("panicked at ", Cause::NextLine),
    ("runtime error: ", Cause::FromSign),
    ("AddressSanitizer: ", Cause::FromSign),
    ("Assertion ", Cause::FromSign),
    ("terminate called ", Cause::FromSign),
    ("Exception in thread \"", Cause::FromSign),
    ("panic: ", Cause::FromSign),
    ("fatal error: ", Cause::FromSign),
    ("Error: ", Cause::Paragraph),
    // C#, Haskell, OCaml, Ruby and Pascal.
    ("Unhandled Exception:", Cause::NextLine),
    ("CallStack (from HasCallStack):", Cause::PreviousLine),
    ("Fatal error: exception ", Cause::FromSign),
    (":in `", Cause::AfterMethod),
    (":in '", Cause::AfterMethod),
    ("Runtime error ", Cause::FromSign),
    ("An unhandled exception occurred at ", Cause::NextLine),
];

/// The words with which Python, the JVM and Ruby announce that one thread has died.
const THREAD_SIGNS: &[&str] = &[
    "Exception in thread ",
    "Exception ignored in thread started by",
    "thrown from the UncaughtExceptionHandler",
    "terminated with exception (report_on_exception",
];

#[derive(Default)]
pub struct Crash {
    pub cause: Option<String>,
    pub location: Option<Location>,
    pub is_out_of_memory: bool,
}

pub fn examine(stderr: &Blob, source: Option<&SourceInfo>) -> Crash {
    read_log(&tail_of(stderr), source)
}

/// The crash of a thread or a child process, in a program that went on.
pub fn examine_threads(stderr: &Blob, source: Option<&SourceInfo>) -> Option<Crash> {
    thread_crash_in(&tail_of(stderr), source)
}

fn thread_crash_in(log: &str, source: Option<&SourceInfo>) -> Option<Crash> {
    let mut at = 0;
    for line in log.split_inclusive('\n') {
        let rest = &log[at + line.len()..];
        // Rust's main thread lives on only if the panic was caught.
        let is_panic = line.starts_with("thread '")
            && line.contains(" panicked at ")
            && !line.starts_with("thread 'main'");
        let is_child = line.starts_with("Process ") && rest.starts_with(TRACEBACK);
        if is_panic || is_child || THREAD_SIGNS.iter().any(|sign| line.contains(sign)) {
            return Some(read_log(&log[at..], source));
        }
        at += line.len();
    }
    None
}

/// What a sanitizer or a dying thread has reported, in a program that went on.
pub fn survived_fault(stderr: &Blob) -> Option<String> {
    let tail = tail_of(stderr);
    let is_cut = stderr.size() > SEARCHED;
    let head = is_cut.then(|| text::plain(stderr.read(0..SEARCHED).unwrap_or_default()));
    let report = |log: &str| {
        let line = log.lines().find(|line| line.contains(": runtime error: "))?;
        Some(line.chars().take(CAUSE_LENGTH).collect())
    };
    let of_thread = || thread_crash_in(&tail, None)?.cause;
    head.as_deref().and_then(report).or_else(|| report(&tail)).or_else(of_thread)
}

fn tail_of(stderr: &Blob) -> String {
    text::plain(
        stderr.read(stderr.size().saturating_sub(SEARCHED)..stderr.size()).unwrap_or_default(),
    )
}

fn read_log(log: &str, source: Option<&SourceInfo>) -> Crash {
    let marker = source.and_then(|source| source.out_of_memory.as_deref());
    let is_out_of_memory = marker.is_some_and(|marker| log.contains(marker));
    let signs = SIGNS.iter().filter_map(|&(sign, cause)| Some((log.find(sign)?, cause)));
    let Some((at, cause)) = signs.min_by_key(|&(at, _)| at) else {
        return Crash { is_out_of_memory, ..Crash::default() };
    };
    // What the program itself printed earlier may name lines too.
    let report = &log[log[..at].rfind('\n').map_or(0, |newline| newline + 1)..];
    let line = match cause {
        Cause::FromSign => log[at..].lines().next().map(String::from),
        Cause::Paragraph => Some(paragraph(report)),
        Cause::NextLine => report.lines().nth(1).map(String::from),
        Cause::PreviousLine => log[..at].lines().next_back().map(String::from),
        Cause::AfterMethod => {
            log[at..].lines().next().and_then(|line| Some(line.split_once("': ")?.1.into()))
        }
        Cause::Exception => {
            let last = &report[report.rfind(TRACEBACK).unwrap_or(0)..];
            last.lines().skip(1).find(|line| !line.starts_with(' ')).map(String::from)
        }
    };
    let without_addresses = line.as_deref().and_then(|line| line.split(" on address 0x").next());
    Crash {
        cause: without_addresses.map(|line| line.trim().chars().take(CAUSE_LENGTH).collect()),
        location: source
            .and_then(|source| locate::crash(report, source, matches!(cause, Cause::Exception))),
        is_out_of_memory,
    }
}

/// The C++ library wraps its messages, and leaves a space at each break.
fn paragraph(report: &str) -> String {
    let mut joined = String::new();
    for line in report.lines() {
        joined += line;
        if !line.ends_with(' ') {
            break;
        }
    }
    joined
}
