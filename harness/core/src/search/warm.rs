//! Tries an input in interpreters that are kept started, and leaves all that matters to an ordinary
//! run.

use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;

use super::evaluator::{Evaluation, Evaluator, Evidence, ReferenceTime};
use super::shrink::{QUICK, REPLAYS};
use crate::judge::Runners;

/// So many inputs come first, in ordinary runs. Most faults show by then.
const ORDINARY_INPUTS: u64 = 3;
/// So many refused or inconclusive inputs are confirmed, as only the first are ever shown.
const CONFIRMED_DROPS: u64 = 3;
/// After so many runs near a limit, running each twice costs more than warm starts save.
const MOST_NEAR_LIMIT: u64 = 8;
/// A larger input is there to test the limits, and starting up is little of its time.
const LARGEST_INPUT: usize = 64 << 10;

/// Shared by the workers of one search.
#[derive(Default)]
pub struct WarmStarts {
    inputs: AtomicU64,
    drops: AtomicU64,
    near_limit: AtomicU64,
    has_disagreed: AtomicBool,
}

impl WarmStarts {
    pub fn are_allowed(&self) -> bool {
        self.inputs.load(Relaxed) >= ORDINARY_INPUTS
            && self.near_limit.load(Relaxed) < MOST_NEAR_LIMIT
            && !self.has_disagreed()
    }

    pub fn has_disagreed(&self) -> bool {
        self.has_disagreed.load(Relaxed)
    }

    /// As [`Evaluator::evaluate`]. A failure or an error comes from ordinary runs of all programs.
    pub fn evaluate(
        &self,
        evaluator: &Evaluator,
        runners: &mut Runners,
        text: &[u8],
        reference_time: ReferenceTime,
    ) -> Result<Evaluation> {
        runners.allow_warm_starts(self.are_allowed() && text.len() <= LARGEST_INPUT);
        self.inputs.fetch_add(1, Relaxed);
        let warm = evaluator.evaluate(runners, text, reference_time);
        let was_warm = runners.has_run_warm();
        runners.allow_warm_starts(false);
        if !was_warm || !self.needs_confirming(evaluator, &warm) {
            return warm;
        }
        // A reference that has answered must not now be too slow to.
        let reference_time = match (&warm, evaluator.references, reference_time) {
            (Ok(Evaluation::Failed(failure)), Some(references), ReferenceTime::AtMost(_))
                if failure.is_about_output() =>
            {
                references.longest_time()
            }
            _ => reference_time,
        };
        let mut ordinary = evaluator.evaluate(runners, text, reference_time);
        // A failure that depends on chance, such as the order of a set, gets a few more tries.
        let started = Instant::now();
        for _ in (1..REPLAYS).take_while(|_| started.elapsed() < QUICK * REPLAYS as u32) {
            let (Ok(Evaluation::Failed(_)), Ok(Evaluation::Passed { .. })) = (&warm, &ordinary)
            else {
                break;
            };
            ordinary = evaluator.evaluate(runners, text, reference_time);
        }
        self.has_disagreed.fetch_or(!agree(&warm, &ordinary), Relaxed);
        ordinary
    }

    fn needs_confirming(&self, evaluator: &Evaluator, warm: &Result<Evaluation>) -> bool {
        let limits = evaluator.settings.limits(0);
        match warm {
            Err(_) | Ok(Evaluation::Failed(_)) => true,
            Ok(Evaluation::Passed { usage, .. })
                if usage.cpu > limits.cpu / 2 || usage.memory.0 > limits.memory.0 / 4 * 3 =>
            {
                self.near_limit.fetch_add(1, Relaxed);
                true
            }
            Ok(
                Evaluation::Refused
                | Evaluation::Passed { evidence: Evidence::Inconclusive(_), .. },
            ) => self.drops.fetch_add(1, Relaxed) < CONFIRMED_DROPS,
            Ok(Evaluation::Passed { .. } | Evaluation::Cancelled) => false,
        }
    }
}

fn agree(warm: &Result<Evaluation>, ordinary: &Result<Evaluation>) -> bool {
    match (warm, ordinary) {
        (_, Ok(Evaluation::Cancelled)) | (Err(_), Err(_)) => true,
        (
            Ok(Evaluation::Passed { evidence: Evidence::Inconclusive(_), .. }),
            Ok(Evaluation::Passed { evidence: Evidence::Agrees(_) | Evidence::Accepted, .. }),
        ) => false,
        (Ok(warm), Ok(ordinary)) => discriminant(warm) == discriminant(ordinary),
        _ => false,
    }
}
