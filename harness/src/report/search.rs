//! What `stress` and `shrink` found.

use std::time::Duration;

use super::failure::message_rows;
use super::style::{BAD, DOUBTFUL, GOOD, STRONG, paint};
use super::{Rerun, details};
use cpjudge_core::model::{
    CheckTally, Conclusion, Counterexample, Excerpt, Origin, Outcome, Outvoted, PromiseDoubt,
    Recipe, Search, SelfCheck, Shrinking, Size, Time,
};
use cpjudge_core::text::{count, escape};

pub fn rows(search: &Search, outcome: &Outcome, elapsed: Duration, rerun: &Rerun) -> Vec<String> {
    let mut rows = Vec::new();
    if search.counterexample.is_some() || search.failed_test.is_some() {
        rows = details::rows(outcome, &escape(&outcome.entry.problem.id), rerun);
        rows.push(String::new());
    }
    [rows, summary(search, outcome, elapsed)].concat()
}

/// How the search went, without the failure itself.
pub fn summary(search: &Search, outcome: &Outcome, elapsed: Duration) -> Vec<String> {
    let runs = format!("{} in {}", count(search.runs, "input"), Time(elapsed));
    if let Some(test) = &search.failed_test {
        let (word, test) = (paint(BAD.bold(), "FAIL"), escape(test));
        return vec![format!("{word} the solution fails {test}; found no other failure on {runs}")];
    }
    let mut rows = match (&search.counterexample, &search.unchecked_reason) {
        (Some(found), _) => failure(found, outcome, &runs),
        (None, Some(reason)) => {
            let (first, rest) = reason.split_once('\n').unwrap_or((reason, ""));
            let word = paint(DOUBTFUL.bold(), "UNCHECKED");
            return [vec![format!("{word} {runs}: {}", escape(first))], message_rows(rest)]
                .concat();
        }
        (None, None) => pass(search, outcome, &runs),
    };
    rows.extend(doubts(search));
    if search.dropped_inputs > 0 {
        rows.push(format!(
            "dropped {} that broke a promise",
            count(search.dropped_inputs, "input")
        ));
    }
    rows.extend(search.outvoted.iter().map(outvoted));
    rows
}

fn pass(search: &Search, outcome: &Outcome, runs: &str) -> Vec<String> {
    let word = if outcome.conclusion == Conclusion::Passed {
        paint(GOOD.bold(), "PASS")
    } else {
        paint(DOUBTFUL.bold(), "interrupted:")
    };
    let mut rows = vec![format!("{word} no failure on {runs}, of up to {}", search.largest_input)];
    if search.unchecked_runs < search.runs {
        rows.push(format!("the outputs were checked by {}", escape(search.judges.join(" and "))));
    }
    if outcome.entry.settings.checking.objective.is_some() {
        rows.push("any valid output passes: the scores are not compared".into());
    }
    if search.unchecked_runs > 0 {
        let inputs = count(search.unchecked_runs, "input");
        rows.push(format!("{inputs} had no answer from a reference, so the output may be wrong"));
        rows.push(format!("checked for {}", SelfCheck::Limits.looks_for()));
    }
    rows.extend(search.self_checks.iter().filter_map(tally));
    rows
}

fn tally(CheckTally { check, inputs, obstacle }: &CheckTally) -> Option<String> {
    let sought = check.looks_for();
    let obstacle = obstacle.as_ref().and_then(|obstacle| obstacle.lines().next()).map(escape);
    let checked = format!("checked for {sought} on {}", count(*inputs, "input"));
    match (inputs, obstacle) {
        (0, None) => None,
        (0, Some(obstacle)) => {
            Some(paint(DOUBTFUL, format!("not checked for {sought}: {obstacle}")))
        }
        (_, None) => Some(checked),
        (_, Some(obstacle)) => Some(format!("{checked}; on others, {obstacle}")),
    }
}

fn outvoted(Outvoted { reference, inputs, shortest_input }: &Outvoted) -> String {
    let shown = escape(shortest_input.head.trim_ascii_end());
    let more = if shortest_input.hidden > 0 { "…" } else { "" };
    let (name, inputs) = (escape(reference), count(*inputs, "input"));
    let row = format!("the reference {name} was outvoted on {inputs}, such as \"{shown}{more}\"");
    paint(DOUBTFUL.bold(), row)
}

fn failure(found: &Counterexample, outcome: &Outcome, runs: &str) -> Vec<String> {
    let mut rows = Vec::new();
    rows.extend(
        found.origin.as_ref().map(|origin| format!("found with {}, after {runs}", recipe(origin))),
    );
    let size =
        outcome.results.first().and_then(|result| result.input.as_ref()).map_or(0, Excerpt::size);
    rows.extend(shrinking(found, Size(size)));
    rows.push(match &found.saved {
        Ok(file) => {
            let answer = match (found.has_answer, found.has_check_file) {
                (true, _) => " with its answer",
                (false, true) => "; it has no answer, so `test` looks for the same fault again",
                (false, false) => "; it has no answer",
            };
            format!("saved {}{answer}", paint(STRONG, escape(file.as_os_str().as_encoded_bytes())))
        }
        Err(error) => paint(DOUBTFUL.bold(), escape(error)),
    });
    if let Some(PromiseDoubt { promises, is_answered }) = &found.promise_doubt {
        let doubt = if *is_answered {
            "the reference refused no input, so it may not check"
        } else {
            "no validator or reference has checked"
        };
        rows.extend(promises.iter().map(|promise| {
            let promise = escape(promise);
            let row =
                format!("{doubt} the promise \"{promise}\"; make sure that this input keeps it");
            paint(DOUBTFUL.bold(), row)
        }));
    }
    rows
}

pub fn doubts(search: &Search) -> Vec<String> {
    let advice = match search.counterexample {
        _ if search.spec_doubts.is_empty() => return Vec::new(),
        Some(_) => {
            "the spec is in doubt; check that the statement allows this input, and if so, move it \
             among your tests:"
        }
        None => "the spec is in doubt; these guesses may have kept a failing input out:",
    };
    let doubts = search.spec_doubts.iter().map(|doubt| format!("  {}", escape(doubt)));
    [paint(DOUBTFUL.bold(), advice)].into_iter().chain(doubts).collect()
}

/// Where they exist, the arguments that make the input again.
fn recipe(Origin { seed, recipe }: &Origin) -> String {
    match recipe {
        Recipe::Generator => format!("seed {seed}"),
        Recipe::Gen { size, shape, cases } => {
            let shape = shape.map(|shape| format!(" --shape {shape}")).unwrap_or_default();
            let cases = cases.map(|cases| format!(" --cases {cases}")).unwrap_or_default();
            format!("seed {seed} (gen --seed {seed} --size {size}{shape}{cases})")
        }
        Recipe::Test(name) => format!("the test {}", escape(name)),
        Recipe::Mutation => "a mutation of a test or of an earlier input".into(),
    }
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
