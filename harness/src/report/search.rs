//! What `stress` and `shrink` found.

use std::fmt::Write;
use std::time::Duration;

use super::style::{DOUBTFUL, GOOD, STRONG, paint};
use super::{Rerun, details};
use cpjudge_core::model::{
    Conclusion, Counterexample, Excerpt, Origin, Outcome, Search, Shrinking, Size, Time,
};
use cpjudge_core::text::{count, escape};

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
    let Some(found) = &search.counterexample else {
        if let Some(reason) = &search.unchecked_reason {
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
    rows.extend(found.origin.map(|origin| format!("found with {}, after {runs}", recipe(origin))));
    let size =
        outcome.results.first().and_then(|result| result.input.as_ref()).map_or(0, Excerpt::size);
    rows.extend(shrinking(found, Size(size)));
    rows.push(match &found.saved {
        Ok(file) => {
            let answer = if found.has_answer { " with its answer" } else { "; it has no answer" };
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

fn shrinking(found: &Counterexample, size: Size) -> Option<String> {
    let gain = if size < found.first_size {
        format!("shrunk from {} to {size}", found.first_size)
    } else {
        "found no shorter failing input".into()
    };
    Some(match found.shrinking {
        Shrinking::Finished => gain,
        Shrinking::OutOfTime => format!("{gain}, the best so far when --shrink-time ran out"),
        Shrinking::Interrupted => format!("{gain}, the best so far when shrinking was interrupted"),
        Shrinking::NoSpec if found.origin.is_some() => {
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
