//! Completes a package before it is judged: makes the tests that it lacks, and derives its time limit.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::environment::Environment;
use super::{case_filter, generation};
use crate::build::{self, Builder};
use crate::judge;
use crate::model::{
    Event, Layer, Listing, Loaded, Outcome, Plan, Problem, ProblemError, Rule, Settings, Sink,
    Time, TimeBound, Timing, Verdict,
};
use crate::text::count;

/// The time limit under which the judges' solutions are measured.
pub(super) const MEASURING_LIMIT: Duration = Duration::from_mins(1);

/// The tests that a run will use.
#[derive(Clone, Copy)]
pub enum Needs<'a> {
    /// Those that these patterns of `--case` match; with none, all the cases.
    Cases(&'a [String]),
    /// The invalid inputs too.
    Everything,
}

/// Passes on all but the results of runs that the user did not ask for.
pub struct WithoutResults<'a> {
    sink: &'a mut dyn Sink,
    /// What the runs are for.
    purpose: &'a str,
    judged: usize,
}

impl<'a> WithoutResults<'a> {
    pub fn new(purpose: &'a str, sink: &'a mut dyn Sink) -> Self {
        Self { sink, purpose, judged: 0 }
    }
}

impl Sink for WithoutResults<'_> {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::Judging(_) => self.sink.emit(Event::Status(self.purpose)),
            Event::CaseJudged { .. } => {
                self.judged += 1;
                let status = format!("{}: {} run", self.purpose, count(self.judged, "case"));
                self.sink.emit(Event::Status(&status));
            }
            Event::EntryJudged(_) | Event::CompilerWarned(..) => {}
            _ => self.sink.emit(event),
        }
    }
}

/// The plan for a problem's solver, with the flags laid over the problem's settings.
pub fn plan(
    loaded: Loaded,
    needs: Needs,
    environment: &Environment,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Plan {
    let Environment { flags, jobs, .. } = environment;
    let options =
        judge::Options { cancel: builder.cancel().clone(), jobs: *jobs, ..Default::default() };
    let sink = &mut WithoutResults::new("preparing the package", sink);
    let completed = loaded.and_then(Problem::with_cases).and_then(|mut problem| {
        let mut complete = || {
            let timing = problem.package.timing.filter(|_| flags.time_limit.is_none());
            let patterns = match needs {
                // A limit that is derived from some of the cases would be another limit.
                Needs::Cases(patterns) if timing.is_none() => patterns,
                _ => &[],
            };
            let is_wanted = case_filter::may_keep(patterns);
            let wants_all = matches!(needs, Needs::Everything);
            generation::make(&mut problem, is_wanted, wants_all, *jobs, builder, sink)?;
            timing.map_or(Ok(()), |timing| {
                derive_time_limit(&mut problem, timing, builder, &options, sink)
            })
        };
        match complete() {
            Ok(()) => Ok(problem),
            Err(error) => {
                let error = error.context(problem.id.clone());
                Err(ProblemError::new(problem, error))
            }
        }
    });
    Plan::new(completed, flags, environment.building.debug)
}

fn derive_time_limit(
    problem: &mut Problem,
    timing: Timing,
    builder: &mut Builder,
    options: &judge::Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let mut relaxed = Plan::new(Ok(problem.clone()), &Layer::default(), false);
    relaxed.settings.resources.time = MEASURING_LIMIT;
    // A solution that waits for ever must not take minutes to say so.
    relaxed.settings.resources.longest_silence = Some(Duration::from_secs(10));
    let listings = problem.solutions.listings.iter().filter(|listing| listing.sets_time_limit);
    let plans = listings.map(|listing| on_timed_cases(&relaxed, listing)).collect();
    let outcomes = judge::run(&build::entries(builder, plans, sink)?, options, sink)?;
    let is_measured = |outcome: &&Outcome| {
        outcome.entry.programs.is_ok() && outcome.count(Verdict::TimeLimit) == 0
    };
    let slowest =
        outcomes.iter().filter(is_measured).max_by_key(|outcome| outcome.worst_usage().cpu);
    let Some(slowest) = slowest else {
        let limit = Time(Settings::of(problem).resources.time);
        sink.warn(&format!(
            "{}: no time limit is given and no accepted solution can be run; using {limit}",
            problem.id
        ));
        return Ok(());
    };
    let time = slowest.worst_usage().cpu;
    let steps = (time.as_secs_f64() * timing.factor / timing.step).ceil().max(1.0);
    let limit = Time(Duration::from_secs_f64(steps * timing.step));
    sink.note(&format!(
        "{}: the time limit is {limit}, derived from the {} of {}",
        problem.id,
        Time(time),
        slowest.entry.solution_name()
    ));
    problem.declared.time_limit = Some(limit);
    Ok(())
}

/// A solution may have to be fast on only some of the cases.
fn on_timed_cases(plan: &Plan, listing: &Listing) -> Plan {
    let mut plan = plan.listed(listing.clone());
    let rules = listing.expected.rules.iter();
    let timed = rules.filter(|rule| rule.time_bound == Some(TimeBound::Lower));
    let scopes: Vec<_> = timed.map(Rule::coverage).collect();
    if !scopes.is_empty() {
        let cases = &mut Arc::make_mut(&mut plan.problem).tests.cases;
        cases.retain(|case| scopes.iter().any(|covers| covers(&case.name)));
    }
    plan
}
