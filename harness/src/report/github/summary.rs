//! The table in the step summary.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::breakdown;
use crate::report::Run;
use crate::report::{details, style, summary};
use cpjudge_core::model::{Conclusion, Outcome, Time, Validation, Verdict};
use cpjudge_core::text::{count, escape, plain};

/// Above this, GitHub drops the step's whole summary.
const MOST_BYTES: usize = 1 << 20;
/// For the line that says how many rows are left out.
const LAST_LINE_BYTES: usize = 100;
const CELL_CHARACTERS: usize = 200;
const COLUMNS: [&str; 9] =
    ["result", "problem", "solution", "verdict", "passed", "score", "time", "memory", "details"];
const SCORE_COLUMN: usize = 5;

type Cells = [String; COLUMNS.len()];

/// Earlier commands of the same step may have used up some of the room.
pub fn append(run: &Run, path: &Path) -> Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let room = MOST_BYTES.saturating_sub(file.metadata()?.len() as usize);
    let markdown = markdown(run, room);
    ensure!(markdown.len() <= room, "it is full");
    Ok(file.write_all(markdown.as_bytes())?)
}

fn markdown(run: &Run, room: usize) -> String {
    let headline = breakdown(run).map_or_else(|| plain(summary::line(run)), String::from);
    let mut markdown = String::from("\n### cpjudge\n\n");
    for line in headline.lines().take(5) {
        let _ = write!(markdown, "{}\n\n", literal(line.trim()));
    }
    let outcomes = run.outcomes.iter().map(|outcome| (outcome.conclusion, of_outcome(outcome)));
    let validations =
        run.validations.iter().map(|validation| (validation.conclusion, of_validation(validation)));
    let mut rows: Vec<(Conclusion, Cells)> = outcomes.chain(validations).collect();
    if rows.is_empty() {
        return markdown;
    }
    // Failures come first, so they are the last to be left out.
    rows.sort_by_key(|(conclusion, _)| !conclusion.is_trouble());
    let has_scores = rows.iter().any(|(_, cells)| !cells[SCORE_COLUMN].is_empty());
    let line = |cells: Cells| {
        let kept =
            cells.into_iter().enumerate().filter(|cell| has_scores || cell.0 != SCORE_COLUMN);
        format!("| {} |\n", kept.map(|(_, cell)| cell).collect::<Vec<_>>().join(" | "))
    };
    markdown += &line(COLUMNS.map(String::from));
    markdown += &line(COLUMNS.map(|_| "---".into()));
    let total = rows.len();
    for (index, (_, cells)) in rows.into_iter().enumerate() {
        let row = line(cells.map(|cell| literal(&cell)));
        if markdown.len() + row.len() + LAST_LINE_BYTES > room {
            let _ = writeln!(markdown, "\n… and {} in the log", count(total - index, "more row"));
            break;
        }
        markdown += &row;
    }
    markdown
}

fn of_outcome(outcome: &Outcome) -> Cells {
    let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
    let cause = match (&outcome.entry.programs, outcome.deciding_case()) {
        (Err(error), _) => Some(first_line(&error.message)),
        (Ok(_), Some((case, result))) => {
            let message = result.message.as_deref().unwrap_or(result.verdict.in_words());
            Some(format!("{case}: {}", first_line(message)))
        }
        (Ok(_), None) => None,
    };
    let expected = outcome.entry.expected().map(|expected| format!("expected {expected}"));
    let expected = outcome.breach.clone().or(expected);
    let usage = outcome.worst_usage();
    let if_run = |figure: String| if usage.wall.is_zero() { String::new() } else { figure };
    [
        label(outcome.conclusion),
        outcome.entry.problem.id.clone(),
        outcome.entry.solution_name(),
        outcome.verdict().to_string(),
        format!("{}/{}", outcome.count(Verdict::Accepted), outcome.results.len()),
        details::score(outcome).unwrap_or_default(),
        if_run(Time(usage.cpu).to_string()),
        if_run(usage.memory.to_string()),
        expected.into_iter().chain(cause).collect::<Vec<_>>().join("; "),
    ]
}

fn of_validation(validation: &Validation) -> Cells {
    let Validation { problem, validator, checked, invalid, fault, conclusion } = validation;
    let complaint = fault.as_ref().or(invalid.first().map(|(_, complaint)| complaint));
    [
        label(*conclusion),
        problem.clone(),
        validator.clone(),
        String::new(),
        format!("{}/{checked}", checked.saturating_sub(invalid.len())),
        String::new(),
        String::new(),
        String::new(),
        complaint.cloned().unwrap_or_default(),
    ]
}

fn label(conclusion: Conclusion) -> String {
    let sign = match conclusion {
        Conclusion::Passed => '✅',
        Conclusion::Excused | Conclusion::Incomplete => '➖',
        Conclusion::Failed | Conclusion::Undecided => '❌',
    };
    format!("{sign} {}", plain(style::label(conclusion)).trim_end())
}

/// Markdown reads a character reference as text, never as a border, a tag or a link.
fn literal(text: &str) -> String {
    let mut shown = String::new();
    for (index, character) in escape(text).chars().enumerate() {
        if index == CELL_CHARACTERS {
            return shown + "…";
        }
        // An underscore inside a word starts no emphasis.
        let is_markup = r"|\`*~[]<>&#$@!".contains(character)
            || (character == '_' && !shown.ends_with(char::is_alphanumeric));
        if is_markup {
            let _ = write!(shown, "&#{};", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}
