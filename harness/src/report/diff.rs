//! Draws the lines round a mismatch.

use std::time::{Duration, Instant};

use anstyle::Style;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};
use unicode_width::UnicodeWidthStr;

use super::style::{BAD, GOOD, QUIET, paint};
use crate::model::{CompareMode, Line, Mismatch, Window};
use crate::text::{count, escape, starts_character};

const DEADLINE: Duration = Duration::from_millis(50);

/// The rows of the diff. With `show_spaces`, every space on a changed line is drawn as a dot;
/// without, only those at its ends.
pub fn rows(mismatch: &Mismatch, show_spaces: bool) -> Vec<String> {
    let Mismatch { mode, expected, actual } = mismatch;
    let last_number =
        expected.line.max(actual.line) + actual.lines.len().max(expected.lines.len()) as u64;
    let mut drawing = Drawing {
        rows: Vec::new(),
        digits: last_number.to_string().len(),
        mode: *mode,
        show_spaces,
    };

    let first_shown = actual.line - actual.before.len() as u64;
    if first_shown > 1 {
        drawing.remark(&format!("… {} above", count(first_shown - 1, "matching line")));
    }
    for (number, line) in (first_shown..).zip(&actual.before) {
        drawing.same(number, line);
    }

    let (old, new) = (keys(expected, *mode, '-'), keys(actual, *mode, '+'));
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
        if tag == DiffTag::Equal {
            for index in added {
                drawing.same(actual.line + index as u64, &actual.lines[index]);
            }
            continue;
        }
        for index in removed {
            drawing.changed('-', GOOD, expected, index);
        }
        for index in added {
            let indent = drawing.changed('+', BAD, actual, index);
            if index == 0 {
                drawing.remark(&format!("{}{}", " ".repeat(indent), paint(BAD.bold(), "^")));
            }
        }
    }
    if hidden != [0, 0] {
        let [expected, actual] = hidden;
        drawing
            .remark(&format!("… {} expected, {actual} more printed", count(expected, "more line")));
    }
    drawing.rows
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

struct Drawing {
    rows: Vec<String>,
    digits: usize,
    mode: CompareMode,
    show_spaces: bool,
}

impl Drawing {
    fn remark(&mut self, text: &str) {
        self.rows.push(paint(QUIET, format!("  {:1$} │ {text}", "", self.digits)));
    }

    fn same(&mut self, number: u64, line: &Line) {
        let gutter = paint(QUIET, format!("  {number:0$} │", self.digits));
        self.rows.push(format!("{gutter} {}{}", escape(&line.bytes), clipped_end(line)));
    }

    /// Returns the width of what stands before the mismatch, if this is its line.
    fn changed(&mut self, sign: char, style: Style, window: &Window, index: usize) -> usize {
        let line = &window.lines[index];
        let mut bytes = &line.bytes[..];
        if self.mode != CompareMode::Exact && !self.show_spaces && line.hidden_after == 0 {
            bytes = bytes.trim_ascii_end();
        }
        let is_at_an_end = |at: usize| {
            (line.hidden_before == 0 && bytes[..at].trim_ascii().is_empty())
                || (line.hidden_after == 0 && bytes[at..].trim_ascii().is_empty())
        };
        let show = |range: std::ops::Range<usize>| {
            let dotted = range.flat_map(|at| match bytes[at] {
                b' ' if self.show_spaces || is_at_an_end(at) => "·".as_bytes(),
                _ => &bytes[at..=at],
            });
            escape(dotted.copied().collect::<Vec<u8>>())
        };
        let mut focus = if index == 0 { window.focus.min(bytes.len()) } else { 0 };
        while focus > 0 && bytes.get(focus).is_some_and(|&byte| !starts_character(byte)) {
            focus -= 1;
        }
        let start = match line.hidden_before {
            0 => String::new(),
            hidden => format!("[{} hidden]…", count(hidden, "byte")),
        };
        let (before, after) = (show(0..focus), show(focus..bytes.len()));
        let ending = if self.mode == CompareMode::Exact && !line.has_newline {
            paint(QUIET, " [no newline]")
        } else if bytes.is_empty() {
            paint(QUIET, "[empty line]")
        } else {
            String::new()
        };
        let number = window.line + index as u64;
        self.rows.push(format!(
            "{} {}{}{}{}{ending}",
            paint(style, format!("{sign} {number:0$} │", self.digits)),
            paint(QUIET, &start),
            paint(style, &before),
            paint(if index == 0 { style.bold() } else { style }, after),
            clipped_end(line),
        ));
        start.width() + before.width()
    }
}

fn clipped_end(line: &Line) -> String {
    match line.hidden_after {
        0 => String::new(),
        hidden => paint(QUIET, format!("…[{} hidden]", count(hidden, "byte"))),
    }
}
