//! Sees the solution fail on an input that the user brought, before any of it is cut away.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};

use super::Setup;
use super::evaluator::{Evaluation, Evidence, Failure, ReferenceTime};
use super::reference_speed::{InputSize, ReferenceSpeed};
use super::references::References;
use super::shrink::{QUICK, REPLAYS};
use crate::judge::Runners;
use crate::load::spec::parse_input;

/// A failure on the input, or on one of its cases. `None` if the solution passes, or on Ctrl-C.
pub fn failure_on(setup: &Setup, file: &Path, input: &[u8]) -> Result<Option<Failure>> {
    let (evaluator, mut runners) = (&setup.evaluator, Runners::new(&setup.evaluator.cancel));
    // A crash or a time-out needs no answer, which a brute force may never give for a large input.
    if let Evaluation::Failed(failure) =
        evaluator.with_only(None).evaluate(&mut runners, input, ReferenceTime::None)?
    {
        return Ok(Some(*failure));
    }
    let mut reference_time = evaluator.equal_time();
    // A solution that fails only now and then gets a few chances to show it.
    for _ in 0..REPLAYS {
        let evaluation = evaluator.evaluate(&mut runners, input, reference_time)?;
        if let Some(tie) = evaluator.references.and_then(References::take_tie) {
            return Ok(Some(tie));
        }
        match (evaluation, evaluator.references) {
            (Evaluation::Failed(failure), _) => return Ok(Some(*failure)),
            (Evaluation::Cancelled, _) => break,
            (Evaluation::Refused, _) => {
                let refusal = evaluator.promises.and_then(|promises| promises.first_refusal.get());
                bail!("{} is refused by {}", file.display(), refusal.map_or("", String::as_str))
            }
            (Evaluation::Passed { evidence: Evidence::Inconclusive(reason), .. }, _) => {
                bail!(reason)
            }
            (Evaluation::Passed { is_checked: true, usage, answered_in, .. }, _) => {
                if usage.wall.max(answered_in.unwrap_or_default()) > QUICK {
                    break;
                }
            }
            (Evaluation::Passed { .. }, None) => bail!(
                "the solution does not crash or exceed a limit on {}; to check its output, give --reference FILE",
                file.display()
            ),
            (Evaluation::Passed { .. }, Some(reference))
                if reference_time == reference.longest_time() =>
            {
                bail!(
                    "{} runs out of time or memory on {}; give a faster one with \
                     --reference FILE, or let `cpjudge stress` look for a small input",
                    reference.title(),
                    file.display()
                )
            }
            (Evaluation::Passed { .. }, Some(reference)) => {
                if let Some(failure) = failure_on_one_case(setup, input, &mut runners)? {
                    return Ok(Some(failure));
                }
                reference_time = reference.longest_time();
            }
        }
    }
    Ok(None)
}

/// The reference may be able to answer some cases, although not all at once.
fn failure_on_one_case(
    setup: &Setup,
    input: &[u8],
    runners: &mut Runners,
) -> Result<Option<Failure>> {
    let Some(spec) = setup.spec else { return Ok(None) };
    let parsed = match parse_input(spec, input) {
        Err(_) if setup.evaluator.cancel.is_cancelled() => return Ok(None),
        parsed => parsed?,
    };
    let Ok(document) = parsed else { return Ok(None) };
    let Some(count @ 2..) = spec.case_count(&document) else { return Ok(None) };
    let mut cases: Vec<Vec<u8>> =
        (0..count).filter_map(|case| spec.with_cases(&document, case..case + 1)).collect();
    cases.sort_by_key(Vec::len);
    let (started, limit) = (Instant::now(), setup.evaluator.settings.limits(0).cpu);
    let mut speed = ReferenceSpeed::default();
    for case in cases.iter().take_while(|_| started.elapsed() < setup.shrink_time) {
        let size = InputSize::of(case);
        let Some(allowed) = speed.allowance(size, true, limit) else { continue };
        match setup.evaluator.evaluate(runners, case, ReferenceTime::AtMost(allowed))? {
            Evaluation::Failed(failure) => return Ok(Some(*failure)),
            Evaluation::Cancelled => break,
            Evaluation::Passed { is_checked: false, .. } => speed.note_time_out(size, allowed),
            Evaluation::Passed { .. } | Evaluation::Refused => {}
        }
    }
    Ok(None)
}
