//! The report for people: progress, a line per problem, then each failure in full.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

use super::style::{self, BAD, DOUBTFUL, GOOD, QUIET, STRONG, paint};
use super::{Rerun, failure};
use crate::model::{
    CaseResult, Conclusion, Entry, Event, Outcome, Run, Sink, Time, Usage, Verdict,
};
use crate::text::{count, escape};

/// How many further failing cases are named under a problem's first.
const OTHER_FAILURES: usize = 8;
const PASSING_STDERR_LINES: usize = 5;

#[derive(Default)]
pub struct Terminal {
    /// Set when stdout carries a report for programs.
    pub use_stderr: bool,
    pub verbose: bool,
    progress: Option<ProgressBar>,
    failed_cases: usize,
    name_width: usize,
    count_width: usize,
}

impl Sink for Terminal {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(message) => self.remark(&paint(DOUBTFUL.bold(), "warning:"), message),
            Event::Note(message) => self.remark(&paint(STRONG, "note:"), message),
            Event::Building(what) => {
                self.show_progress("{spinner} {wide_msg}", 0, format!("building {}", escape(what)));
            }
            Event::Judging(entries) => self.start_judging(entries),
            Event::CaseJudged { failed } => {
                self.failed_cases += usize::from(failed);
                if let Some(progress) = &self.progress {
                    progress.inc(1);
                    if failed {
                        progress.set_message(format!("{} failed", self.failed_cases));
                    }
                }
            }
            Event::EntryJudged(outcome) => self.print(&self.entry_rows(outcome)),
        }
    }
}

impl Terminal {
    pub fn error(&mut self, message: &str) {
        self.clear_progress();
        self.remark(&paint(BAD.bold(), "error:"), message);
    }

    /// The failures in full, and the summary.
    pub fn finish(&mut self, run: &Run, rerun: &Rerun) {
        self.clear_progress();
        if let Some(error) = &run.error {
            return self.error(error);
        }
        let mut rows = Vec::new();
        for outcome in &run.outcomes {
            if let Some((heading, body)) = details(outcome, rerun) {
                rows.extend([String::new(), heading]);
                rows.extend(body.iter().map(|row| format!("  {row}")));
            }
        }
        rows.extend([String::new(), summary(run)]);
        self.print(&rows);
    }

    /// A reader that has gone away changes neither the verdicts nor the other reports.
    pub fn print(&self, rows: &[String]) {
        self.write(self.use_stderr, &(rows.join("\n") + "\n"));
    }

    fn remark(&self, label: &str, message: &str) {
        let lines: Vec<String> = message.lines().map(escape).collect();
        self.write(true, &format!("{label} {}\n", lines.join("\n  ")));
    }

    fn write(&self, to_stderr: bool, text: &str) {
        let write = || {
            let _ = if to_stderr {
                anstream::stderr().write_all(text.as_bytes())
            } else {
                anstream::stdout().write_all(text.as_bytes())
            };
        };
        self.progress.as_ref().map_or_else(write, |progress| progress.suspend(write));
    }

    fn start_judging(&mut self, entries: &[Entry]) {
        let names = entries.iter().map(|entry| escape(&entry.problem.id).width());
        let counts = entries.iter().map(|entry| entry.problem.cases.len().to_string().len());
        (self.name_width, self.count_width) = (names.max().unwrap_or(0), counts.max().unwrap_or(0));
        let runnable = entries.iter().filter(|entry| entry.program.is_ok());
        let cases = runnable.map(|entry| entry.problem.cases.len() as u64).sum();
        self.failed_cases = 0;
        self.show_progress(
            "{spinner} [{bar:24}] {pos}/{len} cases  {wide_msg}",
            cases,
            String::new(),
        );
    }

    fn show_progress(&mut self, template: &str, length: u64, message: String) {
        self.clear_progress();
        if let (true, Ok(style)) =
            (io::stderr().is_terminal(), ProgressStyle::with_template(template))
        {
            let style = style.progress_chars("=> ");
            let progress = ProgressBar::new(length).with_style(style).with_message(message);
            progress.enable_steady_tick(Duration::from_millis(100));
            self.progress = Some(progress);
        }
    }

    fn clear_progress(&mut self) {
        if let Some(progress) = self.progress.take() {
            progress.finish_and_clear();
        }
    }

    fn entry_rows(&self, outcome: &Outcome) -> Vec<String> {
        let (style, word) = match outcome.conclusion {
            Conclusion::Passed => (GOOD.bold(), "PASS "),
            Conclusion::Incomplete => (QUIET, "SKIP "),
            Conclusion::Failed => (BAD.bold(), "FAIL "),
            Conclusion::Undecided => (DOUBTFUL.bold(), "ERROR"),
        };
        let verdict = outcome.verdict();
        let mut row = format!(
            "{} {}  {}  {:>width$}/{:<width$} passed",
            paint(style, word),
            padded(&outcome.entry.problem.id, self.name_width),
            paint(style::of_verdict(verdict), format!("{verdict:3}")),
            outcome.count(Verdict::Accepted),
            outcome.results.len(),
            width = self.count_width,
        );
        row += &usage_columns(outcome.worst_usage());
        let mut rows = vec![row];
        if self.verbose {
            rows.extend(case_table(outcome.cases()).iter().map(|row| format!("      {row}")));
        }
        rows
    }
}

fn padded(name: &str, width: usize) -> String {
    let name = escape(name);
    format!("{name}{}", " ".repeat(width.saturating_sub(name.width())))
}

/// Nothing, for what did not run.
fn usage_columns(usage: Usage) -> String {
    if usage.wall.is_zero() {
        return String::new();
    }
    format!("  {:>7}  {:>9}", Time(usage.cpu), usage.memory)
}

fn case_table<'a>(cases: impl Iterator<Item = (&'a str, &'a CaseResult)> + Clone) -> Vec<String> {
    let width = cases.clone().map(|(name, _)| escape(name).width()).max().unwrap_or(0);
    cases
        .map(|(name, result)| {
            let verdict = paint(style::of_verdict(result.verdict), format!("{:3}", result.verdict));
            let mut row =
                format!("{verdict} {}{}", padded(name, width), usage_columns(result.usage));
            if let Some(line) = result.message.as_ref().and_then(|message| message.lines().next()) {
                let _ = write!(row, "  {}", failure::clip(&escape(line), 70));
            }
            row
        })
        .collect()
}

/// A heading and its rows, if there is more to say than the problem's line does.
fn details(outcome: &Outcome, rerun: &Rerun) -> Option<(String, Vec<String>)> {
    let id = escape(&outcome.entry.problem.id);
    let heading = |place: &str, verdict: Verdict| {
        let label =
            paint(style::of_verdict(verdict), format!("{verdict} ({})", verdict.in_words()));
        format!("{} {label}", paint(STRONG, format!("── {place}:")))
    };
    if let Err(obstacle) = &outcome.entry.program {
        return Some((heading(&id, obstacle.verdict), failure::of_obstacle(obstacle)));
    }
    let deciding = outcome.deciding_case().filter(|(_, result)| result.verdict != Verdict::Skipped);
    let Some((name, result)) = deciding else { return passing_stderr(outcome, &id) };

    let mut rows = failure::of_case(result);
    rows.push(format!("{} {}", paint(STRONG, "rerun:"), rerun.command(&outcome.entry, name)));
    let others = outcome.cases().filter(|&(other, result)| {
        other != name && !matches!(result.verdict, Verdict::Accepted | Verdict::Skipped)
    });
    let other_count = others.clone().count();
    if other_count > 0 {
        rows.push(paint(STRONG, format!("{} did not pass", count(other_count, "more case"))));
        rows.extend(case_table(others.take(OTHER_FAILURES)).iter().map(|row| format!("  {row}")));
    }
    if other_count > OTHER_FAILURES {
        let hidden = other_count - OTHER_FAILURES;
        rows.push(paint(QUIET, format!("  … and {hidden} more; --verbose lists every case")));
    }
    Some((heading(&format!("{id}, case {}", escape(name)), result.verdict), rows))
}

/// Debug text is never judged, but whoever printed it wants to see it.
fn passing_stderr(outcome: &Outcome, id: &str) -> Option<(String, Vec<String>)> {
    let mut noisy = outcome.cases().filter(|(_, result)| !result.stderr.is_empty());
    let (name, result) = noisy.next()?;
    let others = match noisy.count() {
        0 => String::new(),
        others => format!(", like {}", count(others, "other case")),
    };
    let heading = format!("── {id}, case {}: passed, and wrote to stderr{others}", escape(name));
    Some((paint(QUIET, heading), failure::log(&result.stderr, 0, PASSING_STDERR_LINES)))
}

fn summary(run: &Run) -> String {
    let mut parts = Vec::new();
    for (conclusion, style, word) in [
        (Conclusion::Passed, GOOD, "passed"),
        (Conclusion::Failed, BAD, "failed"),
        (Conclusion::Undecided, DOUBTFUL, "could not be judged"),
        (Conclusion::Incomplete, QUIET, "skipped"),
    ] {
        let number = run.outcomes.iter().filter(|it| it.conclusion == conclusion).count();
        if number > 0 {
            parts.push(paint(style.bold(), format!("{number} {word}")));
        }
    }
    let cases_with = |verdict| run.outcomes.iter().map(|it| it.count(verdict)).sum::<usize>();
    let all_cases: usize = run.outcomes.iter().map(|outcome| outcome.results.len()).sum();
    let mut line = format!(
        "{}: {} ({} in {})",
        count(run.outcomes.len(), "problem"),
        parts.join(", "),
        count(all_cases - cases_with(Verdict::Skipped), "case"),
        Time(run.elapsed),
    );
    let unchecked = cases_with(Verdict::Unchecked);
    if unchecked > 0 {
        let _ = write!(line, "\n{} had no answer to compare with", count(unchecked, "case"));
        if run.conclusion() == Conclusion::Undecided {
            line += "; add the answers, or give --allow-unchecked";
        }
    }
    if run.interrupted.is_some() {
        let _ = write!(line, "\n{}", paint(DOUBTFUL.bold(), "interrupted: this run is incomplete"));
    }
    line
}
