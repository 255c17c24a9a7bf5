//! Cuts a few lines round a place out of a file of any size.

use std::io;
use std::ops::ControlFlow;

use crate::model::{Line, Window};
use crate::text::starts_character;
use cpjudge_exec::Blob;

const LINES_BEFORE: usize = 2;
const LINES_FROM: usize = 6;
/// The bytes shown of one line, and how many of them may stand before the place.
const WIDTH: u64 = 100;
const LEAD: u64 = 60;

pub fn around(file: &Blob, offset: u64) -> io::Result<Window> {
    let start = line_start(file, offset)?;

    let mut before = Vec::new();
    let mut previous = start;
    while previous > 0 && before.len() < LINES_BEFORE {
        previous = line_start(file, previous - 1)?;
        before.insert(0, read_line(file, previous, previous)?.0);
    }

    let mut lines = Vec::new();
    let mut next = start;
    let mut shown_from = if offset - start > LEAD { offset - LEAD / 2 } else { start };
    while next < file.size() && lines.len() < LINES_FROM {
        let line;
        (line, next) = read_line(file, next, shown_from)?;
        lines.push(line);
        shown_from = next;
    }

    let newlines = |piece: &[u8]| memchr::memchr_iter(b'\n', piece).count();
    let characters = |piece: &[u8]| piece.iter().filter(|&&byte| starts_character(byte)).count();
    let is_inside_character = file.read(offset..offset + 1)?.iter().any(|&b| !starts_character(b));
    let column = count(file, start..offset, characters)? + u64::from(!is_inside_character);
    Ok(Window {
        line: count(file, 0..start, newlines)? + 1,
        column: column.max(1),
        before,
        focus: lines.first().map_or(0, |line| (offset - start - line.hidden_before) as usize),
        lines,
        // The last byte is part of the last line, whether it is a newline or not.
        hidden_lines: if next < file.size() {
            count(file, next..file.size() - 1, newlines)? + 1
        } else {
            0
        },
    })
}

/// The line that starts at `start`, shown from about `from`, and the offset of the next line.
fn read_line(file: &Blob, start: u64, from: u64) -> io::Result<(Line, u64)> {
    let newline = file.find(b'\n', from)?;
    let end = newline.unwrap_or(file.size());
    let from = if from > start { character_start(file, from)? } else { from };
    let to = if end > from + WIDTH { character_start(file, from + WIDTH)? } else { end };
    let line = Line {
        hidden_before: from - start,
        bytes: file.read(from..to)?,
        hidden_after: end - to,
        has_newline: newline.is_some(),
    };
    Ok((line, end + 1))
}

/// The nearest offset, at or just before this one, at which no character is cut in two.
fn character_start(file: &Blob, offset: u64) -> io::Result<u64> {
    let bytes = file.read(offset - 3..offset + 1)?;
    Ok(offset - bytes.iter().rev().position(|&byte| starts_character(byte)).unwrap_or(0) as u64)
}

fn line_start(file: &Blob, offset: u64) -> io::Result<u64> {
    let mut end = offset;
    while end > 0 {
        let start = end.saturating_sub(Blob::CHUNK as u64);
        if let Some(newline) = memchr::memrchr(b'\n', &file.read(start..end)?) {
            return Ok(start + newline as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

fn count(file: &Blob, range: std::ops::Range<u64>, of: impl Fn(&[u8]) -> usize) -> io::Result<u64> {
    let mut total = 0;
    file.scan(range, |_, piece| {
        total += of(piece) as u64;
        ControlFlow::<()>::Continue(())
    })?;
    Ok(total)
}
