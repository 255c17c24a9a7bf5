//! Puts a difference into one sentence.

use std::io;

use super::compare::{Difference, Kind};
use super::cursor::is_space;
use super::number;
use crate::model::Comparison;
use crate::text::{escape, starts_character};
use cpjudge_exec::Blob;

/// How much of a token is shown on each side of the difference.
const REACH: u64 = 32;

pub fn difference(
    answer: &Blob,
    output: &Blob,
    difference: &Difference,
    comparison: Comparison,
) -> io::Result<String> {
    if difference.kind == Kind::Layout {
        return Ok(format!(
            "the tokens are right and only the layout differs: expected {}, got {}",
            spacing(answer, difference.in_answer)?,
            spacing(output, difference.in_output)?
        ));
    }
    let expected = Token::at(answer, difference.in_answer)?;
    let actual = Token::at(output, difference.in_output)?;
    Ok(match (expected.bytes.is_empty(), actual.bytes.is_empty()) {
        (_, true) if output.size() == 0 => format!("expected {}, got no output", expected.shown()),
        (_, true) => format!("expected {}, got the end of the output", expected.shown()),
        (true, _) => format!("expected the end of the output, got {}", actual.shown()),
        _ => {
            let hint = hint(&expected, &actual, comparison);
            let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
            format!("expected {}, got {}{hint}", expected.shown(), actual.shown())
        }
    })
}

/// The token round an offset, clipped.
struct Token {
    bytes: Vec<u8>,
    focus: usize,
    is_clipped: [bool; 2],
}

impl Token {
    fn at(file: &Blob, offset: u64) -> io::Result<Self> {
        let before = file.read(offset.saturating_sub(REACH)..offset)?;
        let after = file.read(offset..offset + REACH)?;
        let start = before.iter().rposition(|&byte| is_space(byte)).map(|space| space + 1);
        let end = after.iter().position(|&byte| is_space(byte));
        let before = &before[start.unwrap_or(0)..];
        Ok(Self {
            bytes: [before, &after[..end.unwrap_or(after.len())]].concat(),
            focus: before.len(),
            is_clipped: [
                start.is_none() && offset > REACH,
                end.is_none() && offset + REACH < file.size(),
            ],
        })
    }

    fn shown(&self) -> String {
        let [before, after] = self.is_clipped.map(|is_clipped| if is_clipped { "…" } else { "" });
        format!("{before}{}{after}", escape(&self.bytes))
    }

    fn character(&self) -> Option<char> {
        let start = self.bytes.get(..=self.focus)?.iter().rposition(|&b| starts_character(b))?;
        self.bytes[start..].utf8_chunks().next()?.valid().chars().next()
    }
}

fn hint(expected: &Token, actual: &Token, comparison: Comparison) -> Option<String> {
    if let (Some(wanted), Some(got)) = (expected.character(), actual.character())
        && !(wanted.is_ascii() && got.is_ascii())
    {
        let (wanted, got) = (u32::from(wanted), u32::from(got));
        return Some(format!("U+{got:04X} in place of U+{wanted:04X}"));
    }
    if expected.is_clipped != [false; 2] || actual.is_clipped != [false; 2] {
        return None;
    }
    if expected.bytes.eq_ignore_ascii_case(&actual.bytes) {
        return Some("only the letter case differs".into());
    }
    let wanted = number::parse(&expected.bytes)?;
    let error = (number::parse(&actual.bytes)? - wanted).abs() / wanted.abs().max(1.0);
    let are_integers = number::is_integer(&expected.bytes) && number::is_integer(&actual.bytes);
    match comparison.margin {
        Some(margin) if are_integers && !margin.covers_integers => {
            Some("integers must match exactly".into())
        }
        Some(margin) => Some(format!(
            "an error of {error:.2e}, and {:e} is allowed",
            margin.absolute.max(margin.relative)
        )),
        None => None,
    }
}

/// What stands at a place where the whitespace differs.
fn spacing(file: &Blob, offset: u64) -> io::Result<String> {
    let starts_line = offset == 0 || file.read(offset - 1..offset)? == b"\n";
    let name = match file.read(offset..offset + 2)?[..] {
        [] if starts_line => "the end of the output",
        [] => "no final newline",
        [b'\r', b'\n'] => "a CRLF line ending",
        [b'\r', ..] => "a carriage return",
        [b'\n', ..] if starts_line => "an empty line",
        [b'\n', ..] => "the end of the line (LF)",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        [byte, ..] if is_space(byte) => return Ok(escape([byte])),
        _ => return Ok(Token::at(file, offset)?.shown()),
    };
    Ok(name.into())
}
