//! The account of one failure, for the terminal and for reports that quote it.

use std::iter;

use anstyle::Reset;

use super::diff;
use super::style::{BAD, GOOD, QUIET, STRONG, paint};
use cpjudge_core::model::{
    CaseResult, Conversation, Excerpt, FailingCase, Line, Location, Mismatch, SetupError, Size,
    Verdict,
};
use cpjudge_core::text::{self, count, escape};

const DATA_LINES: usize = 12;
/// The output of a case that passes is shown only if it is asked for.
const ASKED_LINES: usize = 50;
const STDERR_LINES: usize = 15;
const COMPILER_LINES: usize = 50;
/// In characters. Messages get more room than data.
const DATA_WIDTH: usize = 100;
const LOG_WIDTH: usize = 240;

/// One piece of what is known of a case. Each report draws the pieces in its own way.
pub enum Part<'a> {
    Message(&'a str),
    /// A row that is safe to show, and may have colours.
    Remark(String),
    Source(&'a Location),
    Data(&'static str, &'a Excerpt),
    Conversation(&'a Conversation),
    Mismatch {
        mismatch: &'a Mismatch,
        show_spaces: bool,
    },
    Stderr(&'a Excerpt),
}

/// Everything that is known of a case, in the order in which it is best read.
pub fn parts(result: &CaseResult) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = result.message.as_deref().map(Part::Message).into_iter().collect();
    let score = result.score.map(|score| format!("{} {}", paint(STRONG, "score"), score.value()));
    parts.extend(score.map(Part::Remark));
    parts.extend(result.location.as_deref().map(Part::Source));
    let mut input = result.input.as_ref().map(|input| Part::Data("input", input));
    if let Some(FailingCase { number, of, alone }) = result.failing_case.as_deref() {
        let place = format!("the first to fail is case {number} of {of}");
        parts.push(Part::Remark(paint(STRONG, place)));
        if let Some((alone, fails_alone)) = alone {
            if !fails_alone {
                let advice = "it passes alone, so look for state left over from an earlier case";
                parts.push(Part::Remark(advice.into()));
            }
            input = Some(Part::Data("that case alone", alone));
        }
    }
    parts.extend(input);
    parts.extend(result.answer.as_ref().map(|answer| Part::Data("expected", answer)));
    let is_wanted = |output: &&Excerpt| {
        !output.is_empty() || result.answer.is_some() || !result.verdict.is_failure()
    };
    parts.extend(result.output.iter().filter(is_wanted).map(|output| Part::Data("output", output)));
    parts.extend(result.conversation.as_deref().map(Part::Conversation));
    let show_spaces = result.verdict == Verdict::PresentationError;
    parts.extend(result.mismatch.iter().map(|mismatch| Part::Mismatch { mismatch, show_spaces }));
    if !result.stderr.is_empty() {
        parts.push(Part::Stderr(&result.stderr));
    }
    parts.extend(result.next_step.iter().flat_map(|step| next_step(step)).map(Part::Remark));
    parts
}

/// The parts of a case that did not pass, as rows.
pub fn of_case(result: &CaseResult) -> Vec<String> {
    let data_lines = if result.verdict == Verdict::Accepted { ASKED_LINES } else { DATA_LINES };
    let headed = |heading: String, body: Vec<String>| [vec![heading], body].concat();
    let rows = |part| match part {
        Part::Message(message) => message_rows(message),
        Part::Remark(row) => vec![row],
        Part::Source(location) => vec![
            paint(STRONG, place(location)),
            quoted(&clip(&text::plain(&location.text), LOG_WIDTH)),
        ],
        Part::Data(title, excerpt) => data(title, excerpt, data_lines),
        Part::Conversation(lines) => conversation(lines),
        Part::Mismatch { mismatch, show_spaces } => {
            let heading = format!(
                "{} at line {}, column {} ({}, {})",
                paint(STRONG, "first difference"),
                mismatch.actual.line,
                mismatch.actual.column,
                paint(GOOD, "- expected"),
                paint(BAD, "+ output"),
            );
            headed(heading, diff::rows(mismatch, show_spaces))
        }
        Part::Stderr(stderr) => headed(paint(STRONG, "stderr"), log(stderr, 0, STDERR_LINES)),
    };
    parts(result).into_iter().flat_map(rows).collect()
}

/// Any further lines of a step are for the user to copy.
pub fn next_step(step: &str) -> Vec<String> {
    let starts = iter::once(paint(STRONG, "next:")).chain(iter::repeat(" ".into()));
    starts.zip(step.lines()).map(|(start, line)| format!("{start} {}", escape(line))).collect()
}

pub fn place(Location { file, line, .. }: &Location) -> String {
    format!("at {}:{line}", escape(file.as_os_str().as_encoded_bytes()))
}

/// What follows a line of a conversation that is not a whole one.
pub fn ending(line: &Line) -> &'static str {
    match (line.hidden_after, line.has_newline) {
        (0, true) => "",
        (0, false) => " [no newline]",
        _ => "…[clipped]",
    }
}

/// A compiler's first error is the one that matters, so the start of its log is shown.
pub fn of_setup_error(error: &SetupError) -> Vec<String> {
    let mut rows = message_rows(&error.message);
    rows.extend(log(&error.log, COMPILER_LINES, 0));
    rows.extend(error.next_step.iter().flat_map(|step| next_step(step)));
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
        let style = if speaker.is_solution() { STRONG } else { QUIET };
        let name = paint(style, format!("{:10}", speaker.name()));
        rows.push(format!(
            "  {name} {} {}{}",
            paint(QUIET, "│"),
            escape(&line.bytes),
            paint(QUIET, ending(line))
        ));
    }
    rows
}

/// The start of an input or an output.
fn data(title: &str, excerpt: &Excerpt, most: usize) -> Vec<String> {
    if excerpt.is_empty() {
        return vec![format!("{} (empty)", paint(STRONG, title))];
    }
    let mut rows = vec![paint(STRONG, title)];
    let mut shown = 0;
    let lines = excerpt.head.split_inclusive(|&byte| byte == b'\n');
    let fits = excerpt.hidden == 0 && lines.clone().count() <= 2 * most;
    for line in lines.take(if fits { usize::MAX } else { most }) {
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
