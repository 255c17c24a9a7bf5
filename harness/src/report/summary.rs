//! The last lines of the terminal report.

use std::fmt::Write;

use super::style::{BAD, DOUBTFUL, GOOD, QUIET, paint};
use crate::report::Run;
use cpjudge_core::model::{CaseResult, Conclusion, Outcome, Time, Verdict};
use cpjudge_core::text::count;

pub fn line(run: &Run) -> String {
    if run.outcomes.is_empty() && run.validations.is_empty() && run.ending.interrupted.is_none() {
        return match run.unstarted.len() {
            0 => "nothing to judge".into(),
            number => format!("nothing to judge: {} not started", count(number, "problem")),
        };
    }
    let mut parts = Vec::new();
    for (conclusion, style, word) in [
        (Conclusion::Passed, GOOD, "passed"),
        (Conclusion::Failed, BAD, "failed"),
        (Conclusion::Undecided, DOUBTFUL, "could not be judged"),
        (Conclusion::Incomplete, QUIET, "skipped"),
        (Conclusion::Excused, QUIET, "skipped because a compiler is missing"),
    ] {
        let number = run.outcomes.iter().filter(|outcome| outcome.conclusion == conclusion).count();
        if number > 0 {
            parts.push(paint(style.bold(), format!("{number} {word}")));
        }
    }
    if !run.unstarted.is_empty() {
        parts.push(paint(QUIET.bold(), format!("{} not started", run.unstarted.len())));
    }
    let cases_with =
        |verdict| run.outcomes.iter().map(|outcome| outcome.count(verdict)).sum::<usize>();
    let all_cases: usize = run.outcomes.iter().map(|outcome| outcome.results.len()).sum();
    let has_several =
        run.outcomes.windows(2).any(|pair| pair[0].entry.has_same_problem(&pair[1].entry));
    let mut line = format!(
        "{}: {} ({} in {})",
        count(
            run.outcomes.len() + run.unstarted.len(),
            if has_several { "solution" } else { "problem" }
        ),
        parts.join(", "),
        count(all_cases - cases_with(Verdict::Skipped), "case"),
        Time(run.ending.elapsed),
    );
    if run.outcomes.is_empty() && !run.validations.is_empty() {
        line = format!("only inputs were checked, in {}", Time(run.ending.elapsed));
    }
    let results = || run.outcomes.iter().flat_map(|outcome| &outcome.results);
    let blessed = results().filter(|result| result.is_blessed).count();
    if blessed > 0 {
        let _ = write!(line, "\nwrote {}", count(blessed, "answer"));
        if results().any(|result| result.verdict.is_failure()) {
            line += &paint(DOUBTFUL.bold(), ", from a solution that fails other cases");
        }
    }
    let unchecked = cases_with(Verdict::Unchecked) - blessed;
    if unchecked > 0 {
        let _ = write!(line, "\n{} could not be checked", count(unchecked, "case"));
        if run.conclusion() == Conclusion::Undecided {
            let can_bless = |result: &CaseResult| {
                result.verdict == Verdict::Unchecked
                    && result.conversation.is_none()
                    && result.score.is_none()
                    && result.next_step.is_none()
            };
            let lacks_answer = |outcome: &Outcome| {
                let mut cases = outcome.entry.problem.tests.cases.iter().zip(&outcome.results);
                cases.any(|(case, result)| case.answer.file().is_none() && can_bless(result))
            };
            let bless = if run.outcomes.iter().any(lacks_answer) {
                "--bless saves missing answers, and "
            } else {
                ""
            };
            let _ = write!(line, "; {bless}--allow-unchecked lets such cases pass");
        }
    }
    let lacking = || run.outcomes.iter().filter(|it| it.entry.problem.tests.doubt.is_some());
    if lacking().any(|outcome| outcome.doubt().is_some() && outcome.conclusion.is_trouble()) {
        line += "\n--allow-unchecked lets a problem pass although some of its cases are missing";
    } else if lacking().any(|outcome| outcome.conclusion == Conclusion::Passed) {
        let _ = write!(
            line,
            "\n{}",
            paint(DOUBTFUL.bold(), "some cases are missing; see the warnings")
        );
    }
    let is_unexcused = |outcome: &Outcome| {
        outcome.verdict() == Verdict::Skipped && outcome.conclusion == Conclusion::Undecided
    };
    if run.outcomes.iter().any(is_unexcused) {
        line += "\n--allow-skipped lets a run pass without the programs that cannot be run here";
    }
    let invalid: usize = run.validations.iter().map(|validation| validation.invalid.len()).sum();
    if invalid > 0 {
        let _ = write!(
            line,
            "\n{}",
            paint(DOUBTFUL.bold(), format!("{} broke a constraint", count(invalid, "input")))
        );
    }
    if run.ending.interrupted.is_some() {
        let _ = write!(line, "\n{}", paint(DOUBTFUL.bold(), "interrupted: this run is incomplete"));
    }
    line
}
