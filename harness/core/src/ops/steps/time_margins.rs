//! Warns if a package's time limit is too close to the times of its solutions.
//!
//! The format calls that an error, but it may hold only on this machine.

use std::sync::Arc;

use anyhow::Result;

use super::prepare::WithoutResults;
use crate::judge;
use crate::model::{Entry, Outcome, Rule, Sink, Time, TimeBound, Verdict};

pub fn check(outcome: &Outcome, options: &judge::Options, sink: &mut dyn Sink) -> Result<()> {
    let entry = &outcome.entry;
    let (Some((below, above)), Some(expected)) =
        (entry.problem.package.time_margins, entry.expected())
    else {
        return Ok(());
    };
    let (id, name, limit) =
        (&entry.problem.id, entry.solution_name(), entry.settings.resources.time);
    let rules = |bound| expected.rules.iter().filter(move |rule| rule.time_bound == Some(bound));
    let slowest = |outcome: &Outcome, rule: &Rule| {
        let covers = rule.coverage();
        outcome.cases().filter(|(case, _)| covers(case)).map(|(_, result)| result.usage.cpu).max()
    };
    // A derived limit has this margin, but for the noise between two runs.
    if let Some(time) = rules(TimeBound::Lower).filter_map(|rule| slowest(outcome, rule)).max()
        && entry.problem.package.timing.is_none()
        && time.mul_f64(below) > limit
    {
        let (time, limit) = (Time(time), Time(limit));
        sink.warn(&format!(
            "{id}: {name} takes {time}; the limit of {limit} should be {below} times that"
        ));
    }
    for rule in rules(TimeBound::Upper) {
        let options = judge::Options { fail_fast: true, jobs: 1, ..options.clone() };
        let retry = [with_more_time(outcome, rule, above)];
        let again =
            judge::run(&retry, &options, &mut WithoutResults::new("measuring a margin", sink))?;
        let has_ended =
            |again: &&Outcome| again.count(Verdict::TimeLimit) + again.count(Verdict::Skipped) == 0;
        if let Some(time) = again.iter().find(has_ended).and_then(|again| slowest(again, rule)) {
            let (time, limit) = (Time(time), Time(limit));
            sink.warn(&format!(
                "{id}: {name} takes only {time}; it should take {above} times the limit of {limit}"
            ));
        }
    }
    Ok(())
}

/// The entry on the rule's cases that timed out.
fn with_more_time(outcome: &Outcome, rule: &Rule, factor: f64) -> Entry {
    let mut entry = outcome.entry.clone();
    let (problem, covers) = (Arc::make_mut(&mut entry.problem), rule.coverage());
    let mut results = outcome.results.iter();
    problem.tests.cases.retain(|case| {
        results.next().is_some_and(|it| it.verdict == Verdict::TimeLimit) && covers(&case.name)
    });
    entry.settings = entry.settings.with_time_limit(entry.settings.resources.time.mul_f64(factor));
    entry
}
