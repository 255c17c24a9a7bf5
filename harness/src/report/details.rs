//! What the terminal report says of one entry beyond its line.

use std::fmt::Write;
use std::io;

use unicode_width::UnicodeWidthStr;

use super::style::{self, QUIET, STRONG, paint};
use super::{Rerun, failure, scores};
use cpjudge_core::model::{CaseResult, Conclusion, GroupScore, Outcome, Time, Usage, Verdict};
use cpjudge_core::text::{self, count, escape};

/// How many further failing cases are named under an entry's first.
const OTHER_FAILURES: usize = 8;
const MOST_OUTPUTS: usize = 20;
const NAMED_CATCHERS: usize = 3;
const PASSING_STDERR_LINES: usize = 5;
pub const REJECTED_BY_GRADER: &str = "no case fails, but the package's grader rejects it";
/// The width of a row in a pipe, and what its indent and its clip mark take.
const DEFAULT_WIDTH: usize = 140;
const MARGINS: usize = 17;

/// The problem's name, and the solution's if the problem has several.
pub fn title(outcome: &Outcome, all: &[Outcome]) -> String {
    let entry = &outcome.entry;
    if all.iter().filter(|other| other.entry.has_same_problem(entry)).count() > 1 {
        return escape(format!("{}, {}", entry.problem.id, entry.solution_name()));
    }
    escape(&entry.problem.id)
}

/// Nothing, if there is no more to say than the entry's line does.
pub fn rows(outcome: &Outcome, title: &str, rerun: &Rerun) -> Vec<String> {
    let heading = |place: &str, verdict: Verdict| {
        let label =
            paint(style::of_verdict(verdict), format!("{verdict} ({})", verdict.in_words()));
        format!("{} {label}", paint(STRONG, format!("── {place}:")))
    };
    let expected = outcome.entry.expected();
    if let (Some(breach), Conclusion::Failed, Verdict::Accepted) =
        (&outcome.breach, outcome.conclusion, outcome.verdict())
    {
        let complaint = format!("{}, but no case catches it", escape(breach));
        return section(heading(title, Verdict::Accepted), &[complaint]);
    }
    if expected.is_some() && outcome.conclusion == Conclusion::Passed {
        return Vec::new();
    }
    if let Err(error) = &outcome.entry.programs {
        return section(heading(title, error.verdict()), &failure::of_setup_error(error));
    }
    if let Some(verdict) = outcome.rejection() {
        return section(heading(title, verdict), &[REJECTED_BY_GRADER.into()]);
    }
    if let Some(doubt) = outcome.doubt() {
        return section(heading(title, Verdict::Unchecked), &[escape(doubt)]);
    }
    let is_undecided = outcome.conclusion == Conclusion::Undecided;
    let mut troubled: Vec<_> =
        outcome.cases().filter(|(_, result)| is_trouble(outcome, result)).collect();
    // The case that decides the verdict comes first, and then what kept the judge from deciding.
    let first_failure = troubled.iter().position(|(_, result)| result.verdict.is_failure());
    if troubled.is_empty() {
        let noise = passing_stderr(outcome, title);
        return noise.map(|(heading, body)| section(heading, &body)).unwrap_or_default();
    }
    let (name, result) = troubled.remove(first_failure.unwrap_or(0));
    troubled.sort_by_key(|(_, result)| match result.verdict {
        Verdict::JudgeError => 0,
        Verdict::Unchecked if is_undecided => 1,
        _ => 2,
    });

    let mut body = failure::of_case(result);
    for (purpose, command) in rerun.commands(&outcome.entry, name, result.verdict) {
        body.push(format!("{} {command}", paint(STRONG, format!("{purpose}:"))));
    }
    if !troubled.is_empty() {
        body.push(paint(STRONG, format!("{} did not pass", count(troubled.len(), "more case"))));
        let listed = case_table(troubled.iter().copied().take(OTHER_FAILURES));
        body.extend(listed.iter().map(|row| format!("  {row}")));
    }
    if troubled.len() > OTHER_FAILURES {
        let hidden = troubled.len() - OTHER_FAILURES;
        body.push(paint(QUIET, format!("  … and {hidden} more; --verbose lists every case")));
    }
    section(heading(&format!("{title}, case {}", escape(name)), result.verdict), &body)
}

/// What an entry's line says of its score, of its expectation, and of the cases that it fails.
pub fn expectation(outcome: &Outcome) -> String {
    let mut words = score(outcome).map(|score| format!("  score {score}")).unwrap_or_default();
    if let Some(verdict) = outcome.graded_verdict.filter(|verdict| *verdict != outcome.verdict()) {
        let _ = write!(words, "  graded {verdict}");
    }
    if outcome.entry.expected().is_none() {
        return words;
    }
    if let (Some(breach), Conclusion::Failed) = (&outcome.breach, outcome.conclusion) {
        words += &paint(style::BAD, format!("  {}", escape(breach)));
    }
    let mut catchers = outcome.cases().filter(|(_, result)| result.verdict.is_failure());
    let named: Vec<String> =
        catchers.by_ref().take(NAMED_CATCHERS).map(|(name, _)| escape(name)).collect();
    if !named.is_empty() {
        let _ = write!(words, "  caught by {}", named.join(", "));
    }
    match catchers.count() {
        0 => words,
        more => format!("{words} and {more} more"),
    }
}

/// A row for each group of a scored problem.
pub fn groups(outcome: &Outcome) -> Vec<String> {
    let row = |group: &GroupScore| {
        let style = if group.has_passed { style::GOOD } else { style::BAD };
        let remark =
            group.blocked_by.as_ref().map(|required| format!("needs {}", escape(required)));
        let cells = [(anstyle::Style::new(), escape(&group.name)), (style, points(group))];
        cells.into_iter().chain(remark.map(|remark| (QUIET, remark))).collect()
    };
    super::table::rows(
        &outcome
            .scores
            .iter()
            .skip(1)
            .filter(|_| outcome.entry.programs.is_ok())
            .map(row)
            .collect::<Vec<_>>(),
    )
}

/// `None` if the problem has no score.
pub fn score(outcome: &Outcome) -> Option<String> {
    let total = outcome.total.map(|total| total.score.map_or("?".into(), scores::number));
    total.or_else(|| outcome.scores.first().map(points))
}

pub fn points(group: &GroupScore) -> String {
    let shown = |points: f64| ((points * 1e4).round() / 1e4).to_string();
    let most = group.most.map(|most| format!("/{}", shown(most))).unwrap_or_default();
    format!("{}{most}", group.score.map_or("?".into(), shown))
}

fn section(heading: String, body: &[String]) -> Vec<String> {
    [String::new(), heading].into_iter().chain(body.iter().map(|row| format!("  {row}"))).collect()
}

/// The table of scores says all there is to say of a score that is the solution's own.
fn is_trouble(outcome: &Outcome, result: &CaseResult) -> bool {
    result.is_trouble() && !(outcome.total.is_some() && scores::is_own_score(result))
}

/// Under `--show-output`, a section for each case that ran well.
pub fn outputs(outcome: &Outcome, title: &str) -> Vec<Vec<String>> {
    let is_shown = |result: &CaseResult| {
        outcome.entry.settings.streams.is_output_shown
            && matches!(result.verdict, Verdict::Accepted | Verdict::Unchecked)
    };
    let mut cases = outcome.cases().filter(|(_, result)| is_shown(result));
    let of_case = |(name, result): (&str, &CaseResult)| {
        let place = paint(STRONG, format!("── {title}, case {}:", escape(name)));
        let verdict = paint(style::of_verdict(result.verdict), result.verdict);
        let shown = CaseResult { message: None, input: None, ..result.clone() };
        section(format!("{place} {verdict}"), &failure::of_case(&shown))
    };
    let mut sections: Vec<_> = cases.by_ref().take(MOST_OUTPUTS).map(of_case).collect();
    if let (Some(last), more @ 1..) = (sections.last_mut(), cases.count()) {
        last.push(paint(QUIET, format!("… {}; --case chooses them", count(more, "more case"))));
    }
    sections
}

/// Debug text is never judged, but whoever printed it wants to see it.
fn passing_stderr(outcome: &Outcome, id: &str) -> Option<(String, Vec<String>)> {
    // A solution that optimises nearly always logs, and the table of scores is what matters.
    if outcome.total.is_some() || outcome.entry.settings.streams.is_output_shown {
        return None;
    }
    let mut noisy = outcome.cases().filter(|(_, result)| !result.stderr.is_empty());
    let (name, result) = noisy.next()?;
    let others = match noisy.count() {
        0 => String::new(),
        others => format!(", like {}", count(others, "other case")),
    };
    let heading = format!("── {id}, case {}: passed, and wrote to stderr{others}", escape(name));
    Some((paint(QUIET, heading), failure::log(&result.stderr, 0, PASSING_STDERR_LINES)))
}

pub fn padded(name: &str, width: usize) -> String {
    let name = escape(name);
    format!("{name}{}", " ".repeat(width.saturating_sub(name.width())))
}

/// Nothing, for what did not run.
pub fn usage_columns(usage: Usage) -> String {
    if usage.wall.is_zero() {
        return String::new();
    }
    format!("  {:>7}  {:>9}", Time(usage.cpu), usage.memory)
}

pub fn case_table<'a>(
    cases: impl Iterator<Item = (&'a str, &'a CaseResult)> + Clone,
) -> Vec<String> {
    let width = cases.clone().map(|(name, _)| escape(name).width()).max().unwrap_or(0);
    let screen = terminal_size::terminal_size_of(io::stdout());
    let columns = screen.map_or(DEFAULT_WIDTH, |(columns, _)| columns.0.into());
    cases
        .map(|(name, result)| {
            let verdict = paint(style::of_verdict(result.verdict), format!("{:3}", result.verdict));
            let mut row =
                format!("{verdict} {}{}", padded(name, width), usage_columns(result.usage));
            if let Some(score) = result.score {
                let _ = write!(row, "  score {}", score.value());
            }
            if let Some(line) = result.headline() {
                let room = columns.saturating_sub(text::plain(&row).width() + MARGINS).max(20);
                // The cause of a JE is shown nowhere else.
                let room = if result.verdict == Verdict::JudgeError { usize::MAX } else { room };
                let _ = write!(row, "  {}", failure::clip(&escape(line), room));
            }
            row
        })
        .collect()
}
