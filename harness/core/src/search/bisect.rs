//! Finds the first case that fails in an input of several, by bisecting on its beginnings.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use cpjudge_spec::Spec;

use super::evaluator::{Evaluation, Evaluator, ReferenceTime};
use crate::check;
use crate::judge::{Runners, Trial};
use crate::load::{clean::clean, spec};
use crate::model::{Case, CaseResult, Excerpt, FailingCase, Verdict};
use cpjudge_exec::Blob;

const SHOWN: usize = 2048;
const LARGEST_COMPARED: u64 = 8 << 20;

/// `None` if there is one case only, or if it cannot be told.
pub fn first_failing_case(
    evaluator: &Evaluator,
    spec: &Arc<Spec>,
    case: &Case,
    result: &CaseResult,
) -> Result<Option<FailingCase>> {
    let Ok(document) = spec::parse_input(spec, &spec::read_input(&case.input)?)? else {
        return Ok(None);
    };
    let Some(count @ 2..) = spec.case_count(&document) else { return Ok(None) };
    let is_crash = result.verdict == Verdict::RuntimeError;
    let reference_time = if is_crash { ReferenceTime::None } else { evaluator.equal_time() };
    let mut runners = Runners::new(&evaluator.cancel);
    let by_evaluator = |cases: Range<usize>, runners: &mut Runners| -> Result<Option<bool>> {
        let can_tell =
            is_crash || evaluator.has_reference() || evaluator.programs.interactor.is_some();
        let input = can_tell.then(|| spec.with_cases(&document, cases)).flatten();
        let Some(input) = input else { return Ok(None) };
        Ok(match evaluator.evaluate(runners, &input, reference_time)? {
            Evaluation::Failed(failure) if failure.result.verdict == Verdict::JudgeError => None,
            Evaluation::Failed(failure) => Some(failure.result.verdict == result.verdict),
            Evaluation::Passed { is_checked, .. } => (is_checked || is_crash).then_some(false),
            Evaluation::Cancelled | Evaluation::Refused => None,
        })
    };
    let mut failing = bisect(count, |first| by_evaluator(0..first, &mut runners))?;
    // The reference may be missing, or too slow for a large fixture.
    let has_outside_judge =
        !evaluator.programs.checkers.is_empty() || evaluator.programs.interactor.is_some();
    if let (None, Some(file), false) = (failing, case.answer.file(), is_crash || has_outside_judge)
    {
        let (answer, _) = clean(Blob::open(file)?)?;
        failing = bisect(count, |first| match spec.with_cases(&document, 0..first) {
            Some(input) => differs_from(&answer, evaluator, &input, &mut runners),
            None => Ok(None),
        })?;
    }
    let Some(failing) = failing else { return Ok(None) };
    let passing = failing - 1;
    let fails_alone = failing == 1 || by_evaluator(passing..failing, &mut runners)?.unwrap_or(true);
    let alone = spec.with_cases(&document, passing..failing).map(|mut head| {
        let hidden = head.len().saturating_sub(SHOWN) as u64;
        head.truncate(SHOWN);
        (Excerpt { head, hidden, tail: Vec::new() }, fails_alone)
    });
    Ok(Some(FailingCase { number: failing, of: count, alone }))
}

/// Whether the rows that an inferred spec calls cases act like cases: each has an answer and an
/// output, and the output for the first of them does not depend on the others.
///
/// Single lines are often mere elements. Unless a statement calls them cases, the first must also
/// be answered rightly, and the output for the rest must not depend on it.
pub fn are_cases(
    evaluator: &Evaluator,
    spec: &Arc<Spec>,
    (input, answer): (&[u8], &[u8]),
    is_stated: bool,
) -> Result<bool> {
    let Ok(document) = spec::parse_input(spec, input)? else { return Ok(false) };
    let count = spec.case_count(&document).filter(|it| (2..=line_count(answer)).contains(it));
    let Some(count) = count else { return Ok(false) };
    let runners = &mut Runners::new(&evaluator.cancel);
    let mut output_for = |cases: Range<usize>| -> Result<Option<Vec<u8>>> {
        let Some(input) = spec.with_cases(&document, cases) else { return Ok(None) };
        let (result, output) = run_alone(evaluator, &input, runners)?;
        ensure!(output.size() <= LARGEST_COMPARED, "the output is too long to compare");
        let has_ended = result.verdict == Verdict::Unchecked;
        Ok(has_ended.then(|| output.read(0..LARGEST_COMPARED)).transpose()?)
    };
    let is_suspect = !is_stated && line_count(input) <= count + 1;
    let Some(first) = output_for(0..1)? else { return Ok(!is_suspect) };
    if is_suspect && !tokens(answer).starts_with(&tokens(&first)) {
        return Ok(false);
    }
    // A crash may lose the output, so there is nothing more to compare.
    let Some(whole) = output_for(0..count)? else { return Ok(true) };
    let other = output_for(if is_suspect { 1..count } else { 0..count - 1 })?;
    let Some(other) = other.filter(|_| line_count(&whole) >= line_count(answer)) else {
        return Ok(false);
    };
    let [whole, first, other] = [&whole, &first, &other].map(|output| tokens(output));
    Ok(if is_suspect {
        whole == [first, other].concat()
    } else {
        whole.starts_with(&first) && whole.starts_with(&other)
    })
}

/// Without the blank ones.
pub fn line_count(text: &[u8]) -> usize {
    text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).count()
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect()
}

/// The fewest of `count` cases, from the first on, that fail. `None` as soon as `fails` cannot tell.
fn bisect(
    count: usize,
    mut fails: impl FnMut(usize) -> Result<Option<bool>>,
) -> Result<Option<usize>> {
    let (mut passing, mut failing) = (0, count);
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        let Some(has_failed) = fails(middle)? else { return Ok(None) };
        *(if has_failed { &mut failing } else { &mut passing }) = middle;
    }
    Ok((failing < count || fails(count)? == Some(true)).then_some(failing))
}

/// With no reference, the output for the first cases must still be how the whole answer begins.
fn differs_from(
    answer: &Blob,
    evaluator: &Evaluator,
    input: &[u8],
    runners: &mut Runners,
) -> Result<Option<bool>> {
    let (result, output) = run_alone(evaluator, input, runners)?;
    if result.verdict != Verdict::Unchecked || output.size() == 0 {
        return Ok(None);
    }
    Ok(Some(!check::is_beginning_of(answer, &output, evaluator.settings.comparison())?))
}

fn run_alone(
    evaluator: &Evaluator,
    input: &[u8],
    runners: &mut Runners,
) -> Result<(CaseResult, Blob)> {
    let (settings, programs, input) =
        (&evaluator.settings, evaluator.programs, &Blob::from_bytes(input)?);
    Trial { settings, programs, input, answer: None, may_check_alone: false }.run(runners)
}
