//! Finds the first case that fails in an input of several, by bisecting on its beginnings.

use std::ops::Range;

use anyhow::Result;

use super::duel::{Duel, Patience, Round};
use crate::check;
use crate::exec::Blob;
use crate::grammar::Spec;
use crate::judge::{Runners, Trial};
use crate::load::{clean::clean, spec};
use crate::model::{Case, CaseResult, Culprit, Excerpt, Verdict};

const SHOWN: usize = 2048;

/// `None` if there is one case only, or if it cannot be told.
pub fn first_failing_case(
    duel: &Duel,
    spec: &Spec,
    case: &Case,
    result: &CaseResult,
) -> Result<Option<Culprit>> {
    let Ok(document) = spec.read(&spec::read_input(&case.input)?) else { return Ok(None) };
    let Some(count @ 2..) = spec.case_count(&document) else { return Ok(None) };
    let is_crash = result.verdict == Verdict::RuntimeError;
    let answer = case.answer.file().map(|file| Blob::open(file).and_then(clean)).transpose()?;
    let stand_in =
        answer.map(|(answer, _)| answer).filter(|_| !is_crash && duel.reference.is_none());
    if stand_in.is_some() && duel.programs.checker.is_some() {
        return Ok(None);
    }
    let mut runners = Runners::default();
    let mut fails = |cases: Range<usize>| -> Result<Option<bool>> {
        let Some(input) = spec.with_cases(&document, cases.clone()) else { return Ok(None) };
        if let Some(answer) = &stand_in {
            return if cases.start == 0 {
                strays_from(answer, duel, &input, &mut runners)
            } else {
                Ok(None)
            };
        }
        let patience = if is_crash { Patience::None } else { Patience::Full };
        Ok(match duel.play(&mut runners, &input, patience)? {
            Round::Failed(failure) if failure.result.verdict == Verdict::JudgeError => None,
            Round::Failed(failure) => Some(failure.result.verdict == result.verdict),
            Round::Passed { .. } => Some(false),
            Round::Cancelled => None,
        })
    };
    let (mut passing, mut failing) = (0, count);
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        let Some(has_failed) = fails(0..middle)? else { return Ok(None) };
        *(if has_failed { &mut failing } else { &mut passing }) = middle;
    }
    if failing == count && fails(0..count)? != Some(true) {
        return Ok(None);
    }
    let fails_alone = fails(passing..failing)?.unwrap_or(true);
    let alone = spec.with_cases(&document, passing..failing).map(|mut head| {
        let hidden = head.len().saturating_sub(SHOWN) as u64;
        head.truncate(SHOWN);
        (Excerpt { head, hidden, tail: Vec::new() }, fails_alone)
    });
    Ok(Some(Culprit { number: failing, of: count, alone }))
}

/// With no reference, the output for the first cases must still be how the whole answer begins.
fn strays_from(
    answer: &Blob,
    duel: &Duel,
    input: &[u8],
    runners: &mut Runners,
) -> Result<Option<bool>> {
    let input = Blob::from_bytes(input)?;
    let trial =
        Trial { settings: &duel.settings, programs: duel.programs, input: &input, answer: None };
    let (result, output) = trial.run_for_result(runners)?;
    if result.verdict != Verdict::Unchecked || output.size() == 0 {
        return Ok(None);
    }
    Ok(Some(!check::is_beginning_of(answer, &output, duel.settings.comparison())?))
}
