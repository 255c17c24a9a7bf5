//! Completes a package before it is judged: makes the tests that it lacks, and derives its time limit.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Bless, Options};
use crate::build::{self, Builder};
use crate::model::{
    Answer, Event, Expectation, Limits, Listing, Outcome, Plan, Problem, Role, Settings, Sink,
    Size, Solution, Time, Timing, Verdict,
};
use crate::text;
use cpjudge_exec::{self as exec, Blob, Runner};

/// The time limit under which the judges' solutions are measured.
const MEASURING_LIMIT: Duration = Duration::from_mins(1);

/// Passes on all but the results of runs that the user did not ask for.
struct Backstage<'a>(&'a mut dyn Sink);

impl Sink for Backstage<'_> {
    fn emit(&mut self, event: Event<'_>) {
        if !matches!(event, Event::EntryJudged(_) | Event::CompilerWarned(..)) {
            self.0.emit(event);
        }
    }
}

/// Lays the flags over the problem's settings too. What goes wrong becomes the problem's fault.
pub fn problem(
    problem: &mut Problem,
    flags: &Settings,
    builder: &mut Builder,
    jobs: usize,
    sink: &mut dyn Sink,
) {
    let mut complete = || {
        make_inputs(problem, builder, &mut Backstage(sink))?;
        make_answers(problem, builder, jobs, &mut Backstage(sink))?;
        if let Some(timing) = problem.package.timing.filter(|_| flags.time_limit.is_none()) {
            derive_time_limit(problem, timing, builder, jobs, &mut Backstage(sink))?;
        }
        anyhow::Ok(())
    };
    if let Err(error) = complete() {
        problem.fault = Some(format!("{}: {error:#}", problem.id));
    }
    problem.settings = flags.over(&problem.settings);
}

fn make_inputs(problem: &Problem, builder: &mut Builder, sink: &mut dyn Sink) -> Result<()> {
    let makings = if problem.fault.is_some() { &[][..] } else { &problem.package.makings };
    let limits = Limits::for_tool(MEASURING_LIMIT, Size::mib(2048), Size::mib(1024));
    let sources = |generator| problem.package.sources(generator, Role::Tool);
    builder.build(makings.iter().map(|making| sources(&making.generator)), sink)?;
    let mut runner = Runner::new(builder.cancel());
    for making in makings {
        let generator = builder
            .program(&sources(&making.generator), &limits)
            .map_err(|error| error.of_tool("generator"))?
            .with_args(&making.args);
        let folder = runner.fresh_folder()?.to_owned();
        let run = runner.capture_alone(&generator, &folder, limits)?;
        let name = format!("{} {}", problem.shown(&making.generator), making.args.join(" "));
        let log = || text::plain(run.stderr.excerpt(0, 1024).unwrap_or_default().joined());
        ensure!(
            run.execution.succeeded(),
            "the generator {name} failed: {}\n{}{}",
            exec::describe_status(run.execution.status),
            log().trim_end(),
            exec::sandbox_hint(&generator, &run)
        );
        let made = making.made_file.as_ref().map_or(Ok(run.stdout), |file| {
            Blob::open_made(&folder.join(file))?.ok_or(ErrorKind::NotFound.into())
        });
        made.and_then(|input| input.save_as(&making.input))
            .with_context(|| format!("cannot keep what {name} made"))?;
    }
    Ok(())
}

fn make_answers(
    problem: &mut Problem,
    builder: &mut Builder,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<()> {
    let mut lacking = problem.clone();
    lacking.cases.retain(|case| case.answer.file().is_none());
    let Some(answerer) = problem
        .package
        .answerer
        .clone()
        .filter(|_| problem.fault.is_none() && !lacking.cases.is_empty())
    else {
        return Ok(());
    };
    lacking.settings = Settings { checker: None, ..problem.settings.for_reference() };
    let listing = Listing {
        name: answerer.display().to_string(),
        solution: Solution::File(answerer),
        expected: Expectation::accepted(),
        sets_time_limit: false,
    };
    let plan = Plan::listed(&Arc::new(lacking), listing);
    let options = Options {
        cancel: builder.cancel().clone(),
        jobs,
        bless: Bless::Missing,
        ..Options::default()
    };
    for outcome in super::run(&build::entries(builder, vec![plan], sink)?, &options, sink)? {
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
    for case in &mut problem.cases {
        let (Answer::In(file) | Answer::Missing(file)) = &case.answer;
        case.answer = Answer::In(file.clone());
    }
    Ok(())
}

fn derive_time_limit(
    problem: &mut Problem,
    timing: Timing,
    builder: &mut Builder,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<()> {
    if problem.fault.is_some() {
        return Ok(());
    }
    let mut relaxed = problem.clone();
    relaxed.settings.time_limit = Some(Time(MEASURING_LIMIT));
    // A solution that waits for ever must not take minutes to say so.
    relaxed.settings.longest_silence = Some(Duration::from_secs(10));
    let relaxed = Arc::new(relaxed);
    let listings = problem.listings.iter().filter(|listing| listing.sets_time_limit);
    let plans = listings.map(|listing| Plan::listed(&relaxed, listing.clone())).collect();
    let outcomes = super::run(
        &build::entries(builder, plans, sink)?,
        &Options { cancel: builder.cancel().clone(), jobs, ..Options::default() },
        sink,
    )?;
    let is_measured =
        |it: &&Outcome| it.entry.programs.is_ok() && it.count(Verdict::TimeLimit) == 0;
    let slowest =
        outcomes.iter().filter(is_measured).max_by_key(|outcome| outcome.worst_usage().cpu);
    let Some(slowest) = slowest else {
        let limit = Time(problem.settings.limits(0).cpu);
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
    problem.settings.time_limit = Some(limit);
    Ok(())
}
