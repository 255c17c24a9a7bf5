//! Sees the solution fail on an input that the user brought, before any of it is cut away.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};

use super::Setup;
use super::duel::{Evidence, Failure, Patience, Round};
use super::reach::{Bulk, Reach};
use super::shrink::{QUICK, REPLAYS};
use crate::judge::Runners;
use crate::load::spec::parse_input;

/// A failure on the input, or on one of its cases. `None` if the solution passes, or on Ctrl-C.
pub fn failure_on(setup: &Setup, file: &Path, input: &[u8]) -> Result<Option<Failure>> {
    let (duel, mut runners) = (&setup.duel, Runners::new(&setup.duel.cancel));
    // A crash or a time-out needs no answer, which a brute force may never give for a large input.
    if let Round::Failed(failure) = duel.play(&mut runners, input, Patience::None)? {
        return Ok(Some(*failure));
    }
    let mut patience = duel.equal_patience();
    // A solution that fails only now and then gets a few chances to show it.
    for _ in 0..REPLAYS {
        match (duel.play(&mut runners, input, patience)?, duel.reference) {
            (Round::Failed(failure), _) => return Ok(Some(*failure)),
            (Round::Cancelled, _) => break,
            (Round::Passed { evidence: Evidence::Void(reason), .. }, _) => bail!(reason),
            (Round::Passed { is_checked: true, usage, answered_in, .. }, _) => {
                if usage.wall.max(answered_in.unwrap_or_default()) > QUICK {
                    break;
                }
            }
            (Round::Passed { .. }, None) => bail!(
                "the solution runs well on {}; to check its output, give --reference FILE",
                file.display()
            ),
            (Round::Passed { .. }, Some(reference)) if patience == reference.longest_patience() => {
                bail!(
                    "the reference {} runs out of time or memory on {}; give a faster one with \
                     --reference FILE, or let `cpjudge stress` look for a small input",
                    reference.name,
                    file.display()
                )
            }
            (Round::Passed { .. }, Some(reference)) => {
                if let Some(failure) = failure_on_one_case(setup, input, &mut runners)? {
                    return Ok(Some(failure));
                }
                patience = reference.longest_patience();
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
        Err(_) if setup.duel.cancel.is_cancelled() => return Ok(None),
        parsed => parsed?,
    };
    let Ok(document) = parsed else { return Ok(None) };
    let Some(count @ 2..) = spec.case_count(&document) else { return Ok(None) };
    let mut cases: Vec<Vec<u8>> =
        (0..count).filter_map(|case| spec.with_cases(&document, case..case + 1)).collect();
    cases.sort_by_key(Vec::len);
    let (started, limit) = (Instant::now(), setup.duel.settings.limits(0).cpu);
    let mut reach = Reach::default();
    for case in cases.iter().take_while(|_| started.elapsed() < setup.shrink_time) {
        let bulk = Bulk::of(case);
        let Some(allowed) = reach.allowance(bulk, true, limit) else { continue };
        match setup.duel.play(runners, case, Patience::Brief(allowed))? {
            Round::Failed(failure) => return Ok(Some(*failure)),
            Round::Cancelled => break,
            Round::Passed { is_checked: false, .. } => reach.note_silence(bulk, allowed),
            Round::Passed { .. } => {}
        }
    }
    Ok(None)
}
