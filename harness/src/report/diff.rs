//! Draws the lines round a mismatch, one side below the other.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::alignment::{self, Shown};
use super::style::{BAD, GOOD, QUIET, paint};
use cpjudge_core::model::Mismatch;

pub fn rows(mismatch: &Mismatch, show_spaces: bool) -> Vec<String> {
    let Mismatch { expected, actual, .. } = mismatch;
    let last_number =
        expected.line.max(actual.line) + actual.lines.len().max(expected.lines.len()) as u64;
    let digits = last_number.to_string().len();
    let remark = |text: &str| paint(QUIET, format!("  {:digits$} │ {text}", ""));
    let row = |sign: char, gutter: Style, style: Style, line: &Shown| {
        let painted =
            |style, text: &str| if text.is_empty() { String::new() } else { paint(style, text) };
        format!(
            "{} {}{}{}{}",
            paint(gutter, format!("{sign} {:digits$} │", line.number)),
            painted(QUIET, &line.start),
            painted(style, &line.before),
            painted(if line.has_focus { style.bold() } else { style }, &line.after),
            painted(QUIET, &line.end),
        )
    };

    let alignment = alignment::of(mismatch, show_spaces);
    let mut rows: Vec<String> = alignment.above.as_deref().map(remark).into_iter().collect();
    for block in &alignment.blocks {
        if !block.differs {
            rows.extend(block.actual.iter().map(|line| row(' ', QUIET, Style::new(), line)));
            continue;
        }
        rows.extend(block.expected.iter().map(|line| row('-', GOOD, GOOD, line)));
        for line in &block.actual {
            rows.push(row('+', BAD, BAD, line));
            if line.has_focus {
                let indent = " ".repeat(line.start.width() + line.before.width());
                rows.push(remark(&format!("{indent}{}", paint(BAD.bold(), "^"))));
            }
        }
    }
    rows.extend(alignment.below.as_deref().map(remark));
    rows
}
