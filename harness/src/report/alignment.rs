//! Lines up the two sides of a mismatch, as text that is safe to show.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

use cpjudge_core::model::{CompareMode, Line, Mismatch, Window};
use cpjudge_core::text::{count, escape, starts_character};

const DEADLINE: Duration = Duration::from_millis(50);

pub struct Alignment {
    /// What is left out before the blocks, and after them.
    pub above: Option<String>,
    pub below: Option<String>,
    pub blocks: Vec<Block>,
}

/// Lines that match, or lines that stand in one another's place.
pub struct Block {
    pub differs: bool,
    pub expected: Vec<Shown>,
    pub actual: Vec<Shown>,
}

pub struct Shown {
    pub number: u64,
    /// Whether the mismatch is on this line, where `before` ends.
    pub has_focus: bool,
    pub before: String,
    pub after: String,
    /// Our own remarks at its two ends.
    pub start: String,
    pub end: String,
}

/// With `show_spaces`, every space on a changed line is drawn as a dot; without, only those at
/// its ends.
pub fn of(mismatch: &Mismatch, show_spaces: bool) -> Alignment {
    let Mismatch { mode, expected, actual, alike } = mismatch;
    let context = |window: &Window| {
        let first = window.line - window.before.len() as u64;
        (first..).zip(&window.before).map(|(number, line)| same(number, line)).collect()
    };
    let mut blocks =
        vec![Block { differs: false, expected: context(expected), actual: context(actual) }];

    let (old, mut new) = (keys(expected, *mode, '-'), keys(actual, *mode, '+'));
    for (key, twin) in new.iter_mut().zip(alike).skip(1) {
        key.0 = twin.and_then(|at| old.get(at)).map_or(key.0, |twin| twin.0);
    }
    let deadline = Some(Instant::now() + DEADLINE);
    let mut operations = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    // Lines that only one window reaches are no difference: the other file goes on too.
    let mut hidden = [expected.hidden_lines, actual.hidden_lines];
    match operations.last().filter(|_| operations.len() > 1).map(DiffOp::as_tag_tuple) {
        Some((DiffTag::Delete, lines, _)) if hidden[1] > 0 => hidden[0] += lines.len() as u64,
        Some((DiffTag::Insert, _, lines)) if hidden[0] > 0 => hidden[1] += lines.len() as u64,
        _ => {}
    }
    if hidden != [expected.hidden_lines, actual.hidden_lines] {
        operations.pop();
    }
    for (tag, removed, added) in operations.iter().map(DiffOp::as_tag_tuple) {
        let differs = tag != DiffTag::Equal;
        let side = |window: &Window, lines: Range<usize>| {
            let show = |index: usize| {
                if differs {
                    changed(window, index, *mode, show_spaces)
                } else {
                    same(window.line + index as u64, &window.lines[index])
                }
            };
            lines.map(show).collect()
        };
        let (expected, actual) = (side(expected, removed), side(actual, added));
        blocks.push(Block { differs, expected, actual });
    }
    let above = actual.line - actual.before.len() as u64 - 1;
    Alignment {
        above: (above > 0).then(|| format!("… {} above", count(above, "matching line"))),
        below: (hidden != [0, 0]).then(|| {
            format!("… {} expected, {} more printed", count(hidden[0], "more line"), hidden[1])
        }),
        blocks,
    }
}

/// What must be equal for two lines to be drawn as one. The lines of the mismatch itself differ,
/// even if their clipped parts do not.
fn keys(window: &Window, mode: CompareMode, side: char) -> Vec<(&[u8], u64, bool, Option<char>)> {
    let is_exact = mode == CompareMode::Exact;
    (window.lines.iter().enumerate())
        .map(|(index, line)| {
            let text = if is_exact { &line.bytes } else { line.bytes.trim_ascii_end() };
            let side = (index == 0 && window.column > 1).then_some(side);
            (text, line.hidden_after, is_exact && line.has_newline, side)
        })
        .collect()
}

fn same(number: u64, line: &Line) -> Shown {
    Shown {
        number,
        has_focus: false,
        before: String::new(),
        after: escape(&line.bytes),
        start: clipped_start(line),
        end: clipped_end(line),
    }
}

fn changed(window: &Window, index: usize, mode: CompareMode, show_spaces: bool) -> Shown {
    let line = &window.lines[index];
    let mut bytes = &line.bytes[..];
    if mode != CompareMode::Exact && !show_spaces && line.hidden_after == 0 {
        bytes = bytes.trim_ascii_end();
    }
    let is_at_an_end = |at: usize| {
        (line.hidden_before == 0 && bytes[..at].trim_ascii().is_empty())
            || (line.hidden_after == 0 && bytes[at..].trim_ascii().is_empty())
    };
    let show = |range: Range<usize>| {
        let dotted = range.flat_map(|at| match bytes[at] {
            b' ' if show_spaces || is_at_an_end(at) => "·".as_bytes(),
            _ => &bytes[at..=at],
        });
        escape(dotted.copied().collect::<Vec<u8>>())
    };
    let mut focus = if index == 0 { window.focus.min(bytes.len()) } else { 0 };
    while focus > 0 && bytes.get(focus).is_some_and(|&byte| !starts_character(byte)) {
        focus -= 1;
    }
    let ending = if mode == CompareMode::Exact && !line.has_newline {
        " [no newline]"
    } else if bytes.is_empty() {
        "[empty line]"
    } else {
        ""
    };
    Shown {
        number: window.line + index as u64,
        has_focus: index == 0,
        before: show(0..focus),
        after: show(focus..bytes.len()),
        start: clipped_start(line),
        end: clipped_end(line) + ending,
    }
}

fn clipped_start(line: &Line) -> String {
    match line.hidden_before {
        0 => String::new(),
        hidden => format!("[{} hidden]…", count(hidden, "byte")),
    }
}

fn clipped_end(line: &Line) -> String {
    match line.hidden_after {
        0 => String::new(),
        hidden => format!("…[{} hidden]", count(hidden, "byte")),
    }
}
