//! The one thing that is most worth trying after a case has failed.

use std::hash::{BuildHasher, RandomState};
use std::num::Wrapping;

use cpjudge_exec::{self as exec, Blob};
use cpjudge_spec::statement::Suggestion;

use super::trial::Trial;
use crate::check;
use crate::load::statement;
use crate::model::{
    CaseResult, Comparison, Margin, Problem, Program, Settings, Silent, Status, Verdict,
};

pub const SEVERAL_ANSWERS: &str = "if several answers are right, give --checker FILE";
/// Larger outputs are not looked at again.
const LARGEST: u64 = 8 << 20;
/// The errors that statements usually allow, as decimals; the smallest first.
const USUAL_DECIMALS: [u32; 4] = [9, 6, 4, 3];
/// An output that starts with one of these, where the answer does not, is wrong under any checker.
const RULINGS: &[&str] = &["yes", "no", "-1", "possible", "impossible"];

/// As far as the program's ending tells.
pub fn after_run(program: &Program, settings: &Settings, result: &CaseResult) -> Option<String> {
    let is_plain_build = !settings.resources.debug && program.source.is_some();
    match result.verdict {
        Verdict::RuntimeError if is_plain_build && result.location.is_none() => {
            let sought = if exec::IS_WINDOWS { "cause" } else { "line" };
            matches!(result.status, Some(Status::Crashed(_)))
                .then(|| format!("--debug may find the {sought}"))
        }
        Verdict::TimeLimit if is_plain_build => {
            let runtime = program.path.file_name()?.to_string_lossy().to_lowercase();
            let is_cpython = runtime.starts_with("python") && !runtime.starts_with("python2");
            // PyPy is no cure for waiting.
            (is_cpython && result.usage.cpu > settings.resources.time)
                .then(|| "PyPy is often several times as fast; try --language pypy".into())
        }
        _ => None,
    }
}

/// As far as the ending and the output tell.
pub fn after(trial: &Trial, result: &CaseResult, output: &Blob) -> Option<String> {
    let Some(answer) = compared_answer(trial, result, output) else {
        return after_run(&trial.programs.solution, trial.settings, result);
    };
    let comparison = trial.settings.comparison();
    if passes(answer, output, Comparison { ignore_case: true, ..comparison }) {
        let remedy = remedy_for(Suggestion::AnyLetterCase);
        return Some(format!("if the letter case does not matter, {remedy}"));
    }
    let is_enough = |decimals: &u32| passes_within(answer, output, comparison, *decimals);
    if let Some(decimals) = USUAL_DECIMALS.into_iter().find(is_enough) {
        let margin = Some(Margin { absolute: 0.0, relative: 0.0, covers_integers: false });
        let what = if passes(answer, output, Comparison { margin, ..comparison }) {
            "the numbers are equal, but written differently"
        } else {
            "only the last digits differ"
        };
        let remedy = remedy_for(Suggestion::Tolerance { decimals });
        return Some(format!("{what}; if the statement allows that, {remedy}"));
    }
    is_reordering(answer, output)?.then(|| {
        let remedy = remedy_for(Suggestion::SeveralAnswers);
        format!("the output is the answer in another order; if several answers are right, {remedy}")
    })
}

/// The result's step, as the problem's statement confirms or corrects it.
pub fn after_reading(
    problem: &Problem,
    trial: &Trial,
    result: &CaseResult,
    output: &Blob,
) -> Option<String> {
    let Some(answer) = compared_answer(trial, result, output) else {
        return for_unused_score(trial, result).or_else(|| result.next_step.clone());
    };
    let read = || Some(statement::read(problem.statement.as_ref()?, &mut Silent).ok()?.suggestions);
    let allowed = trial.programs.probe.allowed.get_or_init(|| read().unwrap_or_default());
    let comparison = trial.settings.comparison();
    let is_cure = |suggestion: &&Suggestion| match **suggestion {
        Suggestion::Tolerance { decimals } => passes_within(answer, output, comparison, decimals),
        Suggestion::AnyLetterCase => {
            passes(answer, output, Comparison { ignore_case: true, ..comparison })
        }
        Suggestion::SeveralAnswers => false,
    };
    let several = allowed.iter().find(|suggestion| **suggestion == Suggestion::SeveralAnswers);
    let several = several.filter(|_| may_be_another_answer(answer, output) == Some(true));
    // A wider tolerance than the statement's would only hide the fault.
    let states_error = allowed.iter().any(|it| matches!(it, Suggestion::Tolerance { .. }));
    let guess = result.next_step.clone().filter(|_| !states_error);
    allowed.iter().find(is_cure).or(several).map(allowance).or(guess)
}

/// A checker's `Score = N` counts only under an objective.
fn for_unused_score(trial: &Trial, result: &CaseResult) -> Option<String> {
    let is_open = result.verdict == Verdict::Unchecked
        || (result.verdict == Verdict::Accepted && trial.answer.is_none());
    let is_unused = trial.settings.checking.objective.is_none()
        && trial.programs.interactor.is_none()
        && result.message.as_deref().is_some_and(check::score_line::is_in);
    (is_open && is_unused).then(|| {
        format!("the checker prints a score; {}", remedy("--objective min or max", "objective"))
    })
}

/// The flag, and the key that keeps it for later runs.
fn remedy(flag: &str, key: &str) -> String {
    format!("give {flag}, or set `{key}` in problem.toml")
}

fn remedy_for(suggestion: Suggestion) -> String {
    match suggestion {
        Suggestion::Tolerance { decimals } => {
            remedy(&format!("--tolerance 1e-{decimals}"), &format!("tolerance = 1e-{decimals}"))
        }
        Suggestion::AnyLetterCase => remedy("--ignore-case", "ignore_case = true"),
        Suggestion::SeveralAnswers => remedy("--checker FILE", "checker"),
    }
}

/// What the statement allows, and the setting that allows the same.
pub fn allowance(suggestion: &Suggestion) -> String {
    let what = match suggestion {
        Suggestion::Tolerance { .. } => "an error in the answer",
        Suggestion::AnyLetterCase => "any letter case",
        Suggestion::SeveralAnswers => "several answers",
    };
    format!("the statement allows {what}; {}", remedy_for(*suggestion))
}

/// The answer, if the case is wrong by comparison with it, and no other remedy has been named.
fn compared_answer<'a>(trial: &Trial<'a>, result: &CaseResult, output: &Blob) -> Option<&'a Blob> {
    let is_compared = result.verdict == Verdict::WrongAnswer
        && result.mismatch.is_some()
        && result.stray_file.is_none();
    trial.answer.filter(|answer| is_compared && answer.size().max(output.size()) <= LARGEST)
}

fn passes(answer: &Blob, output: &Blob, comparison: Comparison) -> bool {
    check::is_match(answer, output, comparison).unwrap_or(false)
}

/// A tolerance that is in force already is not to be widened.
fn passes_within(answer: &Blob, output: &Blob, comparison: Comparison, decimals: u32) -> bool {
    let error = 10f64.powf(-f64::from(decimals));
    let margin = Some(Margin { absolute: error, relative: error, covers_integers: false });
    comparison.margin.is_none() && passes(answer, output, Comparison { margin, ..comparison })
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// A sum of hashes ignores the order, and needs no sorting.
fn is_reordering(answer: &Blob, output: &Blob) -> Option<bool> {
    let hasher = RandomState::new();
    let digest = |file: &Blob| {
        let text = file.read(0..LARGEST).ok()?;
        let is_rulings = tokens(&text).all(is_ruling);
        let sum: Wrapping<u64> = tokens(&text).map(|token| Wrapping(hasher.hash_one(token))).sum();
        (!is_rulings).then_some(sum)
    };
    Some(digest(answer)? == digest(output)?)
}

fn may_be_another_answer(answer: &Blob, output: &Blob) -> Option<bool> {
    let [answer, output] = [answer, output].map(|file| file.read(0..4096).unwrap_or_default());
    let (wanted, got) = (tokens(&answer).next()?, tokens(&output).next()?);
    Some(wanted.eq_ignore_ascii_case(got) || !(is_ruling(wanted) || is_ruling(got)))
}

fn is_ruling(token: &[u8]) -> bool {
    RULINGS.iter().any(|ruling| token.eq_ignore_ascii_case(ruling.as_bytes()))
}
