//! Completes a package before it is judged: makes the tests that it lacks, and derives its time limit.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpjudge_exec::Runner;

use super::environment::Environment;
use crate::build::{self, Builder};
use crate::judge::{self, Bless, generator};
use crate::model::{
    Answer, Event, Expectation, Layer, Limits, Listing, Loaded, Outcome, Plan, Problem,
    ProblemError, Role, Settings, Sink, Size, Solution, Time, Timing, Verdict,
};

/// The time limit under which the judges' solutions are measured.
const MEASURING_LIMIT: Duration = Duration::from_mins(1);

/// Passes on all but the results of runs that the user did not ask for.
struct WithoutResults<'a>(&'a mut dyn Sink);

impl Sink for WithoutResults<'_> {
    fn emit(&mut self, event: Event<'_>) {
        if !matches!(event, Event::EntryJudged(_) | Event::CompilerWarned(..)) {
            self.0.emit(event);
        }
    }
}

/// The plan for a problem's solver, with the flags laid over the problem's settings.
pub fn plan(
    loaded: Loaded,
    environment: &Environment,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Plan {
    let Environment { flags, jobs, .. } = environment;
    let options =
        judge::Options { cancel: builder.cancel().clone(), jobs: *jobs, ..Default::default() };
    let sink = &mut WithoutResults(sink);
    let completed = loaded.and_then(Problem::with_cases).and_then(|mut problem| {
        let mut complete = || {
            make_inputs(&problem, builder, sink)?;
            make_answers(&mut problem, builder, &options, sink)?;
            let timing = problem.package.timing.filter(|_| flags.time_limit.is_none());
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

fn make_inputs(problem: &Problem, builder: &mut Builder, sink: &mut dyn Sink) -> Result<()> {
    let generated_inputs = &problem.package.generated_inputs;
    let limits = Limits::for_tool(MEASURING_LIMIT, Size::mib(2048), Size::mib(1024));
    let sources = |generator| problem.package.sources(generator, Role::Tool);
    builder.build(generated_inputs.iter().map(|generated| sources(&generated.generator)), sink)?;
    let mut runner = Runner::new(builder.cancel());
    for generated in generated_inputs {
        let generator = builder
            .program(&sources(&generated.generator), &limits)
            .map_err(|error| error.of_tool("generator"))?
            .with_args(&generated.args);
        let name = format!("{} {}", problem.shown(&generated.generator), generated.args.join(" "));
        generator::run(&generator, generated.made_file.as_deref(), limits, &mut runner)
            .with_context(|| format!("the generator {name} failed"))?
            .save_as(&generated.input)
            .with_context(|| format!("cannot keep what {name} made"))?;
    }
    Ok(())
}

fn make_answers(
    problem: &mut Problem,
    builder: &mut Builder,
    options: &judge::Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let mut lacking = problem.clone();
    lacking.tests.cases.retain(|case| case.answer.file().is_none());
    let Some(answerer) =
        problem.package.answerer.clone().filter(|_| !lacking.tests.cases.is_empty())
    else {
        return Ok(());
    };
    let listing = Listing {
        name: answerer.display().to_string(),
        solution: Solution::File(answerer),
        expected: Expectation::accepted(),
        sets_time_limit: false,
    };
    let mut plan = Plan::new(Ok(lacking), &Layer::default(), false).listed(listing);
    plan.settings = plan.settings.for_reference();
    plan.settings.checking.checkers.clear();
    let options = judge::Options { bless: Bless::Missing, ..options.clone() };
    for outcome in judge::run(&build::entries(builder, vec![plan], sink)?, &options, sink)? {
        let name = problem.shown(outcome.entry.solution_name().as_ref());
        outcome.entry.programs.clone().context("cannot make the answers")?;
        if let Some((case, result)) = outcome.cases().find(|(_, result)| !result.is_blessed) {
            bail!(
                "cannot make the answer of {case}: {name} got {}: {}",
                result.verdict,
                result.message.as_deref().unwrap_or_default()
            );
        }
    }
    for case in &mut problem.tests.cases {
        let (Answer::In(file) | Answer::Missing(file)) = &case.answer;
        case.answer = Answer::In(file.clone());
    }
    Ok(())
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
    let plans = listings.map(|listing| relaxed.listed(listing.clone())).collect();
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
