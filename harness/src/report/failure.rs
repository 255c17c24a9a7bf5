//! The account of one failure, for the terminal and for reports that quote it.

use anstyle::Reset;

use super::diff;
use super::style::{BAD, GOOD, QUIET, STRONG, paint};
use crate::model::{
    CaseResult, Conversation, Culprit, Excerpt, Location, Obstacle, Size, Speaker, Verdict,
};
use crate::text::{self, count, escape};

const DATA_LINES: usize = 12;
const STDERR_LINES: usize = 15;
const COMPILER_LINES: usize = 50;
/// In characters. Messages get more room than data.
const DATA_WIDTH: usize = 100;
const LOG_WIDTH: usize = 240;

/// Everything that is known of a case that did not pass.
pub fn of_case(result: &CaseResult) -> Vec<String> {
    let mut rows: Vec<String> = result.message.iter().flat_map(|it| message_rows(it)).collect();
    rows.extend(result.score.map(|score| format!("{} {}", paint(STRONG, "score"), score.value())));
    if let Some(Location { file, line, text }) = result.location.as_deref() {
        let file = escape(file.as_os_str().as_encoded_bytes());
        rows.push(paint(STRONG, format!("at {file}:{line}")));
        rows.push(quoted(&clip(&text::plain(text), LOG_WIDTH)));
    }
    match (result.culprit.as_deref(), &result.input) {
        (Some(Culprit { number, of, alone }), whole) => {
            rows.push(paint(STRONG, format!("the first to fail is case {number} of {of}")));
            if alone.as_ref().is_some_and(|(_, fails_alone)| !fails_alone) {
                rows.push(
                    "it passes alone, so look for state left over from an earlier case".into(),
                );
            }
            let shown = alone.as_ref().map(|(input, _)| ("that case alone", input));
            rows.extend(
                shown
                    .or(whole.as_ref().map(|it| ("input", it)))
                    .into_iter()
                    .flat_map(|(title, it)| data(title, it)),
            );
        }
        (None, input) => rows.extend(input.iter().flat_map(|input| data("input", input))),
    }
    rows.extend(result.answer.iter().flat_map(|answer| data("expected", answer)));
    let is_wanted = |output: &&Excerpt| {
        !output.is_empty() || result.answer.is_some() || result.verdict == Verdict::Unchecked
    };
    rows.extend(result.output.iter().filter(is_wanted).flat_map(|output| data("output", output)));
    rows.extend(result.conversation.iter().flat_map(|it| conversation(it)));
    if let Some(mismatch) = &result.mismatch {
        rows.push(format!(
            "{} at line {}, column {} ({}, {})",
            paint(STRONG, "first difference"),
            mismatch.actual.line,
            mismatch.actual.column,
            paint(GOOD, "- expected"),
            paint(BAD, "+ output"),
        ));
        rows.extend(diff::rows(mismatch, result.verdict == Verdict::PresentationError));
    }
    if !result.stderr.is_empty() {
        rows.push(paint(STRONG, "stderr"));
        rows.extend(log(&result.stderr, 0, STDERR_LINES));
    }
    rows
}

/// A compiler's first error is the one that matters, so the start of its log is shown.
pub fn of_obstacle(obstacle: &Obstacle) -> Vec<String> {
    let mut rows = message_rows(&obstacle.message);
    rows.extend(log(&obstacle.log, COMPILER_LINES, 0));
    rows
}

/// The first and the last lines of a program's messages, with their colours.
pub fn log(excerpt: &Excerpt, first: usize, last: usize) -> Vec<String> {
    let text = text::with_colour(excerpt.joined());
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let row = |line: &&str| {
        let plain = text::plain(line);
        let shown =
            if plain.chars().count() > LOG_WIDTH { &clip(&plain, LOG_WIDTH) } else { *line };
        quoted(&format!("{shown}{Reset}"))
    };
    let hidden = lines.len().saturating_sub(first + last);
    if hidden <= 1 {
        return lines.iter().map(row).collect();
    }
    let gap = match excerpt.hidden {
        0 => format!("… {} hidden", count(hidden, "line")),
        _ => format!("… more is hidden, of {} in all", Size(excerpt.size())),
    };
    let (head, tail) = (lines[..first].iter().map(row), lines[first + hidden..].iter().map(row));
    head.chain([quoted(&paint(QUIET, gap))]).chain(tail).collect()
}

pub fn message_rows(message: &str) -> Vec<String> {
    message.lines().map(escape).collect()
}

fn conversation(conversation: &Conversation) -> Vec<String> {
    if conversation.lines.is_empty() {
        return vec![format!("{} (neither side sent anything)", paint(STRONG, "conversation"))];
    }
    let mut rows = vec![paint(STRONG, "conversation")];
    if conversation.hidden_lines > 0 {
        let earlier = count(conversation.hidden_lines, "earlier line");
        rows.push(format!("  {:10} {}", "", paint(QUIET, format!("│ … {earlier}"))));
    }
    for (speaker, line) in &conversation.lines {
        let name = match speaker {
            Speaker::Solution => paint(STRONG, "solution  "),
            Speaker::Interactor => paint(QUIET, "interactor"),
        };
        let remark = match (line.hidden_after, line.has_newline) {
            (0, true) => "",
            (0, false) => " [no newline]",
            _ => "…[clipped]",
        };
        rows.push(format!(
            "  {name} {} {}{}",
            paint(QUIET, "│"),
            escape(&line.bytes),
            paint(QUIET, remark)
        ));
    }
    rows
}

/// The start of an input or an output.
fn data(title: &str, excerpt: &Excerpt) -> Vec<String> {
    if excerpt.is_empty() {
        return vec![format!("{} (empty)", paint(STRONG, title))];
    }
    let mut rows = vec![paint(STRONG, title)];
    let mut shown = 0;
    let lines = excerpt.head.split_inclusive(|&byte| byte == b'\n');
    let fits = excerpt.hidden == 0 && lines.clone().count() <= 2 * DATA_LINES;
    for line in lines.take(if fits { usize::MAX } else { DATA_LINES }) {
        shown += line.len() as u64;
        rows.push(quoted(&clip(&escape(line.strip_suffix(b"\n").unwrap_or(line)), DATA_WIDTH)));
    }
    if shown < excerpt.size() {
        rows.push(quoted(&paint(QUIET, format!("… {} more", Size(excerpt.size() - shown)))));
    }
    rows
}

/// One line of at most `width` characters, and a mark if it was longer.
pub fn clip(line: &str, width: usize) -> String {
    match line.char_indices().nth(width) {
        Some((end, _)) => format!("{}{}", &line[..end], paint(QUIET, "…[clipped]")),
        None => line.into(),
    }
}

fn quoted(line: &str) -> String {
    format!("  {} {line}", paint(QUIET, "│"))
}
