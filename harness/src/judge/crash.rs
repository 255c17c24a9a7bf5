//! Reads a crashed program's stderr for the cause and the line.

use crate::exec::Blob;
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::model::{Location, Source};
use crate::text;

const SEARCHED: u64 = 256 << 10;
const CAUSE_LENGTH: usize = 200;

/// Where, from the line that holds a sign, its cause stands.
#[derive(Clone, Copy)]
enum Cause {
    FromSign,
    WholeLine,
    NextLine,
    LastLine,
}

/// The words with which runtimes and sanitizers announce a crash.
const SIGNS: &[(&str, Cause)] = &[
    ("Traceback (most recent call last)", Cause::LastLine),
    ("panicked at ", Cause::NextLine),
    ("runtime error: ", Cause::FromSign),
    ("AddressSanitizer: ", Cause::FromSign),
    ("Assertion ", Cause::FromSign),
    ("terminate called ", Cause::FromSign),
    ("Exception in thread ", Cause::FromSign),
    ("panic: ", Cause::FromSign),
    ("fatal error: ", Cause::FromSign),
    ("Error: ", Cause::WholeLine),
];

#[derive(Default)]
pub struct Crash {
    pub cause: Option<String>,
    pub location: Option<Location>,
    pub is_out_of_memory: bool,
}

pub fn examine(stderr: &Blob, source: Option<&Source>) -> Crash {
    let tail = stderr.read(stderr.size().saturating_sub(SEARCHED)..stderr.size());
    let log = text::plain(tail.unwrap_or_default());
    let marker = source.and_then(|source| source.out_of_memory.as_deref());
    let is_out_of_memory = marker.is_some_and(|marker| log.contains(marker));
    let signs = SIGNS.iter().filter_map(|&(sign, cause)| Some((log.find(sign)?, cause)));
    let Some((at, cause)) = signs.min_by_key(|&(at, _)| at) else {
        return Crash { is_out_of_memory, ..Crash::default() };
    };
    // What the program itself printed earlier may name lines too.
    let report = &log[log[..at].rfind('\n').map_or(0, |newline| newline + 1)..];
    let line = match cause {
        Cause::FromSign => log[at..].lines().next(),
        Cause::WholeLine => report.lines().next(),
        Cause::NextLine => report.lines().nth(1),
        Cause::LastLine => report.trim_end().lines().next_back(),
    };
    let without_addresses = line.and_then(|line| line.split(" on address 0x").next());
    Crash {
        cause: without_addresses.map(|line| line.trim().chars().take(CAUSE_LENGTH).collect()),
        location: source
            .and_then(|source| locate(report, source, matches!(cause, Cause::LastLine))),
        is_out_of_memory,
    }
}

/// The innermost frame that lies in the source. Python lists it last, and the others first.
fn locate(report: &str, source: &Source, is_last: bool) -> Option<Location> {
    let mut lines = report.match_indices(&source.built_as).filter_map(|(at, name)| {
        let is_whole_name = !report[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let rest = &report[at + name.len()..];
        let rest = rest.strip_prefix(':').or_else(|| rest.strip_prefix("\", line "))?;
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<usize>().ok().filter(|_| is_whole_name)
    });
    let line = if is_last { lines.last() } else { lines.next() }?;
    let code = read_text(&source.file, LARGEST_SOURCE).ok()?;
    let text = code.lines().nth(line.checked_sub(1)?)?.trim().into();
    Some(Location { file: source.file.clone(), line, text })
}
