//! What `stress` and `shrink` found, and what `verify` says of inputs.

use std::fmt::Write;
use std::time::Duration;

use super::style::{DOUBTFUL, GOOD, QUIET, STRONG, paint};
use super::{Rerun, details, failure};
use cpjudge_core::model::{
    Conclusion, Counterexample, Excerpt, Origin, Outcome, Search, Shrinking, Size, Time, Validation,
};
use cpjudge_core::text::{count, escape};

const INVALID_SHOWN: usize = 10;

pub fn rows(search: &Search, outcome: &Outcome, elapsed: Duration, rerun: &Rerun) -> Vec<String> {
    let mut rows = Vec::new();
    if search.counterexample.is_some() {
        rows = details::rows(outcome, &escape(&outcome.entry.problem.id), rerun);
        rows.push(String::new());
    }
    [rows, summary(search, outcome, elapsed)].concat()
}

/// How the search went, without the failure itself.
pub fn summary(search: &Search, outcome: &Outcome, elapsed: Duration) -> Vec<String> {
    let runs = format!("{} in {}", count(search.runs, "input"), Time(elapsed));
    let Some(find) = &search.counterexample else {
        if let Some(reason) = &search.void {
            return vec![format!(
                "{} {runs}: {}",
                paint(DOUBTFUL.bold(), "UNCHECKED"),
                escape(reason)
            )];
        }
        let word = if outcome.conclusion == Conclusion::Passed {
            paint(GOOD.bold(), "PASS")
        } else {
            paint(DOUBTFUL.bold(), "interrupted:")
        };
        let mut rows =
            vec![format!("{word} no failure on {runs}, of up to {}", search.largest_input)];
        if search.unchecked_runs < search.runs {
            rows.push(format!(
                "the outputs were checked by {}",
                escape(search.judges.join(" and "))
            ));
        }
        if search.unchecked_runs > 0 {
            let inputs = count(search.unchecked_runs, "input");
            rows.push(format!(
                "{inputs} had no answer from a reference, so only crashes and limits were checked"
            ));
        }
        return rows;
    };
    let mut rows = Vec::new();
    rows.extend(find.origin.map(|origin| format!("found with {}, after {runs}", recipe(origin))));
    let size =
        outcome.results.first().and_then(|result| result.input.as_ref()).map_or(0, Excerpt::size);
    rows.extend(shrinking(find, Size(size)));
    rows.push(match &find.saved {
        Ok(file) => {
            let answer = if find.has_answer { " with its answer" } else { "; it has no answer" };
            format!("saved {}{answer}", paint(STRONG, escape(file.as_os_str().as_encoded_bytes())))
        }
        Err(error) => paint(DOUBTFUL.bold(), escape(error)),
    });
    rows
}

/// The arguments with which `cpjudge gen`, or the user's generator, makes the input again.
fn recipe(Origin { seed, size, shape }: Origin) -> String {
    let Some(size) = size else { return format!("seed {seed}") };
    let mut words = format!("seed {seed} (gen --seed {seed} --size {size}");
    if let Some(shape) = shape {
        let _ = write!(words, " --shape {shape}");
    }
    words + ")"
}

fn shrinking(find: &Counterexample, size: Size) -> Option<String> {
    let gain = if size < find.first_size {
        format!("shrunk from {} to {size}", find.first_size)
    } else {
        "found no shorter failing input".into()
    };
    Some(match find.shrinking {
        Shrinking::Finished => gain,
        Shrinking::OutOfTime => format!("{gain}, the best so far when --shrink-time ran out"),
        Shrinking::Interrupted => format!("{gain}, the best so far when shrinking was interrupted"),
        Shrinking::NoSpec if find.origin.is_some() => {
            "this is the generator's shortest failure; with no spec, it cannot be shrunk safely"
                .into()
        }
        Shrinking::NoSpec => {
            "with no spec, the input cannot be shrunk safely; give --spec FILE".into()
        }
        Shrinking::OnlySlow => {
            "the solution is slow rather than stuck, so the input stays large; `cpjudge scale` \
             shows how its time grows"
                .into()
        }
        Shrinking::NotTried => return None,
        Shrinking::NotDeterministic { differing, runs } => paint(
            DOUBTFUL.bold(),
            format!(
                "the solution is not deterministic: {differing} of {runs} runs on one input differed \
                 from the first. Look for uninitialised memory, or try --debug"
            ),
        ),
    })
}

/// One line for each validator, and below it what it refused.
pub fn validation(validation: &Validation, name_width: usize) -> Vec<String> {
    let Validation { problem, validator, invalid, fault, conclusion, .. } = validation;
    let (label, name) = (super::style::label(*conclusion), details::padded(problem, name_width));
    let tally = valid_inputs(validation);
    let mut rows = vec![format!("{label} {name}  {}: {tally}", escape(validator))];
    let complaints =
        fault.iter().chain(invalid.iter().take(INVALID_SHOWN).map(|(_, complaint)| complaint));
    rows.extend(
        complaints
            .flat_map(|complaint| failure::message_rows(complaint))
            .map(|row| format!("      {row}")),
    );
    if invalid.len() > INVALID_SHOWN {
        rows.push(paint(QUIET, format!("      … and {} more", invalid.len() - INVALID_SHOWN)));
    }
    rows
}

pub fn valid_inputs(Validation { checked, invalid, fault, .. }: &Validation) -> String {
    match fault {
        Some(_) => "not run".into(),
        None => format!("{}/{checked} inputs are valid", checked.saturating_sub(invalid.len())),
    }
}
