//! `debug`: opens a debugger on one case of a solution.

use anyhow::{Result, bail, ensure};
use cpjudge_exec::Cancel;

use super::steps::prepare::WithoutResults;
use super::{Environment, Targets};
use crate::build::{self, Builder};
use crate::debugger::{self, Debugger, NativeDebugger};
use crate::judge;
use crate::model::{Case, Event, Plan, Programs, Role, Sandbox, SetupError, Sink, Verdict};
use crate::text::count;

pub struct Options {
    pub targets: Targets,
    pub environment: Environment,
    pub debugger: Option<NativeDebugger>,
}

pub fn run(options: &Options, cancel: &Cancel, sink: &mut dyn Sink) -> Result<()> {
    match debug(options, cancel, sink).map_err(anyhow::Error::downcast::<SetupError>) {
        Ok(()) => sink.emit(Event::Debugged),
        Err(Ok(unbuilt)) => sink.emit(Event::BuildFailed(&unbuilt)),
        Err(Err(other)) => return Err(other),
    }
    Ok(())
}

fn debug(options: &Options, cancel: &Cancel, sink: &mut dyn Sink) -> Result<()> {
    let Options { targets, environment, .. } = options;
    let mut builder = environment.start(cancel, sink)?;
    ensure!(
        builder.sandbox().mode != Sandbox::Strict,
        "a debugger runs the solution outside the sandbox; if you trust it, give --sandbox standard"
    );
    let plans = targets.plans(environment, &mut builder, sink)?;
    let ([plan], Some(file)) = (&plans[..], plans.first().and_then(|plan| plan.solution.file()))
    else {
        bail!("name one solution's file and one problem, as in `cpjudge debug a.cpp`");
    };
    ensure!(
        plan.settings.checking.interactor.is_none() && !plan.problem.declared.is_interactive,
        "{} is interactive, so a case is no input that a debugger could give; `cpjudge test` shows \
         the conversation, and with `cpjudge run` you can play the judge",
        plan.problem.id
    );
    if let Some(refusal) = &plan.refusal {
        bail!("{refusal}");
    }

    let building =
        build::Options { debug: true, for_debugger: true, ..environment.building.clone() };
    let mut own_builder = Builder::new(building, builder.sandbox().clone(), 1);
    own_builder.start_over(cancel);
    let sources = plan.problem.package.sources(file, Role::Solution);
    own_builder.build([sources.clone()], sink)?;
    let settings = plan.settings.for_debug_build();
    let program = own_builder.program(&sources, &settings.limits(0))?;
    let debugger = Debugger::choose(program, file, options.debugger)?;

    let case = match &plan.problem.tests.cases[..] {
        [named] if !targets.cases.is_empty() => named,
        _ => first_failing(plan, environment, &mut builder, sink)?,
    };
    sink.emit(Event::Attaching);
    let input = settings.streams.input_file.as_ref().map_or("stdin", |name| &name.0);
    sink.note(&format!(
        "{} runs {} with case {} as {input}, with no limits and no sandbox\n\
         `continue` goes on, `run` starts again, and `quit` ends",
        debugger.name(),
        file.display(),
        case.name
    ));
    let programs =
        Programs { data_files: own_builder.data_files(&sources)?, ..Programs::default() };
    debugger::open(&debugger, &programs, case, &settings)
}

/// Judges as `test` does with the same flags, so that it is the failure which the user has seen.
fn first_failing<'a>(
    plan: &'a Plan,
    environment: &Environment,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<&'a Case> {
    let (cancel, jobs) = (builder.cancel().clone(), environment.jobs);
    let options = judge::Options { cancel, jobs, fail_fast: true, ..Default::default() };
    let quiet = &mut WithoutResults::new("looking for a case that fails", sink);
    let entries = build::entries(builder, vec![plan.clone()], quiet)?;
    let outcome = judge::run(&entries, &options, quiet)?.remove(0);
    options.cancel.ensure_uncancelled()?;
    outcome.entry.programs.clone()?;
    let mut cases = plan.problem.tests.cases.iter().zip(&outcome.results);
    let Some((case, result)) = cases.find(|(_, result)| result.verdict.is_failure()) else {
        let mut advice = "choose one with --case NAME".to_owned();
        if outcome.entry.programs.as_ref().is_ok_and(|it| it.debug_build.is_some()) {
            advice += ", or add --debug to judge with more checks";
        }
        let (all, name) = (count(outcome.results.len(), "case"), outcome.entry.solution_name());
        match outcome.count(Verdict::Unchecked) {
            0 => bail!("no case fails: {name} passes its {all}; {advice}"),
            some => bail!("no case fails, but {some} of the {all} cannot be checked; {advice}"),
        }
    };
    let reason = result.crash_cause.as_deref().or(result.message.as_deref()).unwrap_or_default();
    let (name, verdict) = (&case.name, result.verdict);
    ensure!(verdict != Verdict::JudgeError, "case {name} cannot be judged: {reason}");
    let reason = reason.lines().next().unwrap_or(verdict.in_words());
    sink.note(&format!("case {name} is the first to fail, with {verdict}: {reason}"));
    Ok(case)
}
