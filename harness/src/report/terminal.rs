//! The report for people: progress, a line per problem, then each failure in full.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

use super::details::{self, case_table, padded, title, usage_columns};
use super::github::{
    self,
    command::{self, Command},
};
use super::run::Kind;
use super::style::{self, BAD, DOUBTFUL, QUIET, STRONG, paint};
use super::{Rerun, doctor, failure, matrix, places, scale, search, summary};
use crate::report::Run;
use cpjudge_core::load::natural;
use cpjudge_core::model::{
    CaseResult, Entry, Event, Outcome, SetupError, Sink, Time, Usage, Verdict,
};
use cpjudge_core::ops;
use cpjudge_core::text::{escape, plain};

const WARNING_LINES: usize = 15;
const MOST_RETRIES_SHOWN: usize = 5;

#[derive(Default)]
pub struct Terminal {
    /// Set when stdout carries a report for programs.
    pub use_stderr: bool,
    pub verbose: bool,
    progress: Option<ProgressBar>,
    failed_cases: usize,
    retried_cases: usize,
    /// The problems whose lines are still to come between those that are judged.
    unstarted: Vec<String>,
    name_width: usize,
    count_width: usize,
    /// Set if some problem has more than one solution.
    solution_width: Option<usize>,
    write_error: OnceCell<io::Error>,
}

impl Sink for Terminal {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(message) => self.remark(&paint(DOUBTFUL.bold(), "warning:"), message),
            Event::Note(message) => self.remark(&paint(STRONG, "note:"), message),
            Event::AwaitingPaste(what) => self.prompt(&super::practice::prompt(what)),
            Event::Building(what) => {
                self.show_progress("{spinner} {wide_msg}", 0, format!("building {}", escape(what)));
            }
            Event::CompilerWarned(file, log) => {
                self.note(&format!("{file} compiled, with these messages"));
                self.write(true, &(failure::log(log, WARNING_LINES, 0).join("\n") + "\n"));
            }
            Event::Status(status) => match &self.progress {
                Some(progress) if progress.length() == Some(0) => {
                    progress.set_message(status.to_owned());
                }
                _ => self.show_progress("{spinner} {wide_msg}", 0, status.into()),
            },
            Event::Judging(entries) => self.start_judging(entries),
            Event::CaseJudged { entry, case, result, failed_before } => {
                self.count_case(result.verdict.is_failure());
                if failed_before {
                    self.retried(entry, case, result.verdict);
                }
            }
            Event::Attaching | Event::Finished(_) => self.clear_progress(),
            Event::BuildFailed(error) => self.setup_error(error),
            Event::Ran(result) => self.attached_run(result),
            Event::SetupFound(setup) => self.print(&doctor::setup(setup)),
            Event::LanguagesFound(found) => self.print(&doctor::languages(found)),
            Event::SelfTested(tests) => self.print(&doctor::self_tests(tests)),
            Event::Unstarted(names) => self.unstarted = names.into(),
            Event::EntryJudged(outcome) => {
                self.print_unstarted(Some(&outcome.entry.problem.id));
                self.print(&self.entry_rows(outcome));
            }
            _ => {}
        }
    }
}

/// Shows each event, and keeps it for the reports.
struct Following<'a> {
    terminal: &'a mut Terminal,
    run: Run,
    /// Problems that share a folder share its warnings.
    warned: HashSet<String>,
}

impl Sink for Following<'_> {
    fn emit(&mut self, event: Event<'_>) {
        if !matches!(event, Event::Warning(message) if !self.warned.insert(message.into())) {
            self.terminal.emit(event);
            self.run.emit(event);
        }
    }
}

impl Terminal {
    /// Shows an operation's progress, and returns all that it has found.
    pub fn follow(&mut self, operation: impl FnOnce(&mut dyn Sink) -> Result<()>) -> Run {
        let mut following =
            Following { terminal: self, run: Run::default(), warned: HashSet::new() };
        ops::perform(&mut following, operation);
        following.run
    }

    pub fn error(&mut self, message: &str) {
        self.clear_progress();
        self.remark(&paint(BAD.bold(), "error:"), message);
    }

    /// The failures in full, and the summary.
    pub fn finish(&mut self, run: &Run, rerun: &Rerun) {
        if let Some(error) = &run.ending.error {
            return self.error(error);
        }
        match (&run.kind, &run.outcomes[..]) {
            (Kind::Search(search), [outcome]) => {
                self.print(&search::rows(search, outcome, run.ending.elapsed, rerun));
                return self.print_places(run);
            }
            (Kind::Scaled(scaling), _) => {
                return self.print(&scale::rows(scaling, run.ending.interrupted.is_some()));
            }
            (Kind::Unbuilt(_), _) => return self.print_places(run),
            (Kind::Ran(_) | Kind::Debugged | Kind::SelfTested { .. }, _) => return,
            _ => {}
        }
        self.print_unstarted(None);
        let mut rows: Vec<String> = run
            .validations
            .iter()
            .flat_map(|validation| super::validation::rows(validation, self.name_width))
            .collect();
        let problems = run.outcomes.chunk_by(|a, b| a.entry.has_same_problem(&b.entry));
        for table in problems.filter_map(|solutions| matrix::rows(solutions, self.verbose)) {
            rows.push(String::new());
            rows.extend(table);
        }
        if !rows.is_empty() {
            self.print(&rows);
        }
        for outcome in &run.outcomes {
            let title = title(outcome, &run.outcomes);
            for rows in details::outputs(outcome, &title) {
                self.print_section(&rows);
            }
            self.print_section(&details::rows(outcome, &title, rerun));
        }
        self.print_places(run);
        self.print(&[String::new(), summary::line(run)]);
    }

    fn print_places(&self, run: &Run) {
        let rows = places::rows(run);
        if !rows.is_empty() {
            self.print(&[vec![String::new()], rows].concat());
        }
    }

    /// On GitHub, the body is folded under the heading.
    fn print_section(&self, rows: &[String]) {
        match rows {
            [] => {}
            [_gap, heading, body @ ..] if github::is_active() => {
                self.command(&Command::new("group", &[], plain(heading).trim_start_matches("── ")));
                self.print(body);
                self.command(&Command::new("endgroup", &[], ""));
            }
            _ => self.print(rows),
        }
    }

    pub(super) fn command(&self, command: &Command) {
        self.write_as_is(self.use_stderr, command.line());
    }

    /// Why a program that was to run on its own cannot.
    fn setup_error(&mut self, error: &SetupError) {
        self.clear_progress();
        let label = paint(style::of_verdict(error.verdict()), error.verdict());
        self.print(&[format!("{label} {}", failure::of_setup_error(error).join("\n"))]);
    }

    /// The figures of a program that ran on the user's own streams.
    fn attached_run(&self, result: &CaseResult) {
        let Usage { cpu, wall, memory } = result.usage;
        let figures = format!("CPU time {}, wall time {}, memory {memory}", Time(cpu), Time(wall));
        let mut rows = vec![paint(QUIET, figures)];
        if result.verdict.is_failure() {
            let label = paint(style::of_verdict(result.verdict), result.verdict);
            rows.push(format!("{label} {}", failure::of_case(result).join("\n")));
        }
        self.print(&rows);
    }

    pub fn print(&self, rows: &[String]) {
        self.write(self.use_stderr, &(rows.join("\n") + "\n"));
    }

    /// Asks for something to be typed, even if stdout goes elsewhere.
    pub fn prompt(&self, row: &str) {
        self.write(true, &format!("{row}\n"));
    }

    /// Fails if some of the report was lost. A reader that has gone away has lost nothing.
    pub fn check_written(&mut self) -> Result<()> {
        let error =
            self.write_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        error.map_or(Ok(()), Err).context("cannot write to stdout")
    }

    /// Fails if the report was lost, or if its reader has gone away.
    pub fn ensure_read(&mut self) -> Result<()> {
        self.write_error.take().map_or(Ok(()), Err).context("cannot write to stdout")
    }

    pub fn watching(&self, has_keys: bool, is_debug: bool) {
        let other = if is_debug { "normal" } else { "debug" };
        let keys = format!("r reruns, d switches to the {other} build, s starts stress, q quits");
        let keys = if has_keys { &keys } else { "Ctrl-C ends it" };
        self.print(&[paint(QUIET, format!("watching for changes; {keys}"))]);
    }

    /// Begins a new run, on a clean screen if there is one.
    pub fn start_over(&mut self, changed: Option<&Path>) {
        self.clear_progress();
        self.retried_cases = 0;
        self.unstarted.clear();
        let is_screen = !self.use_stderr && io::stdout().is_terminal();
        // Past `anstream`, which would take the codes for colour.
        let _ = io::stdout().write_all(if is_screen { b"\x1b[H\x1b[2J" } else { b"" });
        let Some(changed) = changed else { return };
        let name = escape(changed.as_os_str().as_encoded_bytes());
        let name = if name.is_empty() { "something" } else { &name };
        self.print(&[paint(QUIET, format!("{}{name} changed", if is_screen { "" } else { "\n" }))]);
    }

    fn count_case(&mut self, has_failed: bool) {
        self.failed_cases += usize::from(has_failed);
        if let Some(progress) = &self.progress {
            progress.inc(1);
            if has_failed {
                progress.set_message(format!("{} failed", self.failed_cases));
            }
        }
    }

    fn retried(&mut self, entry: &Entry, case: &str, verdict: Verdict) {
        if verdict == Verdict::Skipped || self.retried_cases == MOST_RETRIES_SHOWN {
            return;
        }
        self.retried_cases += 1;
        let mut name = escape(&entry.problem.id);
        if self.solution_width.is_some() {
            name = format!("{name}, {}", escape(entry.solution_name()));
        }
        let change = if verdict.is_failure() { "still" } else { "now" };
        let verdict = paint(style::of_verdict(verdict), verdict);
        self.print(&[format!("{name}, case {}: {change} {verdict}", escape(case))]);
    }

    fn remark(&self, label: &str, message: &str) {
        let lines: Vec<String> = message.lines().map(escape).collect();
        self.write(true, &format!("{label} {}\n", lines.join("\n  ")));
    }

    fn write(&self, to_stderr: bool, text: &str) {
        let defused = github::is_active().then(|| command::defused(text));
        self.write_as_is(to_stderr, defused.as_deref().unwrap_or(text));
    }

    fn write_as_is(&self, to_stderr: bool, text: &str) {
        let write = || {
            if to_stderr {
                let _ = anstream::stderr().write_all(text.as_bytes());
            } else if let Err(error) = anstream::stdout().write_all(text.as_bytes()) {
                let _ = self.write_error.set(error);
            }
        };
        self.progress.as_ref().map_or_else(write, |progress| progress.suspend(write));
    }

    fn start_judging(&mut self, entries: &[Entry]) {
        let ids = entries.iter().map(|entry| &entry.problem.id).chain(&self.unstarted);
        let names = ids.map(|id| escape(id).width());
        let counts = entries.iter().map(|entry| entry.problem.tests.cases.len().to_string().len());
        (self.name_width, self.count_width) = (names.max().unwrap_or(0), counts.max().unwrap_or(0));
        let has_several = entries.windows(2).any(|pair| pair[0].has_same_problem(&pair[1]))
            || entries.iter().any(|entry| entry.listing.is_some());
        let solutions = entries.iter().map(|entry| escape(entry.solution_name()).width());
        self.solution_width = solutions.max().filter(|_| has_several);
        let runnable = entries.iter().filter(|entry| entry.programs.is_ok());
        let cases = runnable.map(|entry| entry.problem.tests.cases.len() as u64).sum();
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

    /// The lines of the problems that are not started, up to the `next` that is judged.
    fn print_unstarted(&mut self, next: Option<&str>) {
        let is_due = |id: &mut String| next.is_none_or(|next| natural(id, next).is_lt());
        for id in self.unstarted.extract_if(.., is_due).collect::<Vec<_>>() {
            let row = format!("TODO  {}  not started", padded(&id, self.name_width));
            self.print(&[paint(QUIET, row)]);
        }
    }

    fn entry_rows(&self, outcome: &Outcome) -> Vec<String> {
        let verdict = outcome.verdict();
        let mut name = padded(&outcome.entry.problem.id, self.name_width);
        if let Some(width) = self.solution_width {
            name = format!("{name}  {}", padded(&outcome.entry.solution_name(), width));
        }
        let mut row = format!(
            "{} {name}  {}  {:>width$}/{:<width$} passed",
            style::label(outcome.conclusion),
            paint(style::of_verdict(verdict), format!("{verdict:3}")),
            outcome.passed_cases(),
            outcome.results.len(),
            width = self.count_width,
        );
        row += &usage_columns(outcome.worst_usage());
        let mut rows = vec![row + &details::expectation(outcome)];
        rows.extend(details::groups(outcome).iter().map(|row| format!("      {row}")));
        // Several solutions under `test` get a table instead.
        if self.verbose && (self.solution_width.is_none() || outcome.entry.listing.is_some()) {
            rows.extend(case_table(outcome.cases()).iter().map(|row| format!("      {row}")));
        }
        rows
    }
}
