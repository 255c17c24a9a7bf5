//! `test`: judges solutions on their tests.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use cpjudge_exec::{Cancel, RealPath, Stamp};
use cpjudge_spec::Spec;

use super::steps::judging::{self, Work};
use super::steps::{best_scores, inference, search_tools, subject};
use super::watch::Watch;
use super::{Environment, Targets};
use crate::build::{self, Builder};
use crate::judge::{self, Bless};
use crate::load::mentions::{self, Quotes};
use crate::load::{self, check_file, spec};
use crate::model::{
    Allowances, Case, Entry, Event, FailingCase, NO_DEBUG_BUILD, Outcome, Plan, Problem, SelfCheck,
    Shard, Sink, Verdict,
};
use crate::search::{self, Evaluator, References};
use crate::store;
use crate::text::count;

pub struct Options {
    pub targets: Targets,
    pub environment: Environment,
    pub fail_fast: bool,
    pub allow_unchecked: bool,
    pub show_output: bool,
    pub bless: Bless,
    pub shard: Option<Shard>,
    /// The flags of a rerun line, for a shard to pass on.
    pub rerun_options: Vec<OsString>,
}

/// `builder` is kept from one watched run to the next, as finding a compiler can take longer than
/// all the rest.
pub fn run(
    options: &Options,
    builder: &mut Option<Builder>,
    mut watch: Option<&mut Watch>,
    cancel: &Cancel,
    sink: &mut dyn Sink,
) -> Result<()> {
    let Options { targets, environment, rerun_options, .. } = options;
    let builder = match builder {
        Some(builder) => builder,
        none => none.insert(environment.builder(sink)?),
    };
    environment.begin(builder, cancel, sink);
    let mut plans = targets.plans(environment, builder, sink)?;
    for plan in &mut plans {
        plan.settings.streams.is_output_shown = options.show_output;
    }
    if let Some(watch) = &mut watch {
        watch.add_plans(&plans)?;
        let built = builder.build(build::source_sets(&plans), sink);
        watch.add_sources(builder).and(built)?;
    }
    ensure_blessable(&plans, options.bless)?;
    // A watched run starts over instead.
    let stamps = if watch.is_some() { BTreeMap::new() } else { source_stamps(&plans) };
    for same in plans.chunk_by(|a, b| a.problem.id == b.problem.id) {
        note_what_is_unchecked(&same[0], sink);
    }
    let judge_options = judge::Options {
        cancel: cancel.clone(),
        jobs: environment.jobs,
        fail_fast: options.fail_fast,
        allowances: Allowances { unchecked: options.allow_unchecked, ..Allowances::default() },
        bless: options.bless,
        bests: best_scores::read(&plans)?,
        failed_before: watch.as_ref().map(|watch| watch.failed.clone()).unwrap_or_default(),
    };
    let work = Work {
        plans,
        flags: &environment.flags,
        options: judge_options,
        shard: options.shard,
        rerun_options,
    };
    judging::run(work, builder, sink, |outcomes, builder, sink| {
        if let Some(watch) = watch {
            watch.remember(outcomes);
        }
        for outcome in &*outcomes {
            warn_of_missing_debug_build(&outcome.entry, sink);
            warn_of_survived_fault(outcome, sink);
        }
        for (file, _) in stamps.iter().filter(|(file, stamp)| Stamp::of(file) != Some(**stamp)) {
            let file = file.display();
            sink.warn(&format!(
                "{file} changed during the run, so the verdicts may not hold for it"
            ));
        }
        best_scores::keep(outcomes, sink);
        bisect_failures(outcomes, builder, sink);
    })
}

/// An interpreter reads these again for each case, so an edit could let each case meet another version.
fn source_stamps(plans: &[Plan]) -> BTreeMap<PathBuf, Stamp> {
    let files = plans.iter().filter_map(|plan| plan.solution.file());
    let parts = files.flat_map(|file| mentions::places(&[file.into()], &[], Quotes::Included));
    parts.filter_map(|file| Stamp::of(&file).map(|stamp| (file, stamp))).collect()
}

fn note_what_is_unchecked(plan: &Plan, sink: &mut dyn Sink) {
    search_tools::note_unused_judges(plan, sink);
    let problem = &plan.problem;
    if let Some(location) = &problem.tests.save_location
        && let cases @ 1.. = store::unconfirmed_count(location)
    {
        sink.note(&format!(
            "passing over {} in {}; move those that are legal up one folder, and delete the others",
            count(cases, "unconfirmed case"),
            problem.shown(&store::unconfirmed_folder(location))
        ));
    }
    let is_answerless = |case: &&Case| case.answer.file().is_none() && check_file::exists(case);
    if let cases @ 1.. = problem.tests.cases.iter().filter(is_answerless).count() {
        let cases = count(cases, "saved case");
        sink.note(&format!("{cases} with no answer can only show the fault that was found before"));
    }
}

/// Such a case passes, since another solution of the problem may have saved it.
fn warn_of_missing_debug_build(entry: &Entry, sink: &mut dyn Sink) {
    let lacks_build = !entry.settings.resources.debug
        && entry.programs.as_ref().is_ok_and(|programs| programs.debug_build.is_none());
    let needs_build =
        |case: &&Case| lacks_build && check_file::check_of(case) == Some(SelfCheck::Debug);
    if let cases @ 1.. = entry.problem.tests.cases.iter().filter(needs_build).count() {
        sink.warn(&format!(
            "{} was not checked for {} on {}: {NO_DEBUG_BUILD}",
            entry.solution_name(),
            SelfCheck::Debug.looks_for(),
            count(cases, "saved case")
        ));
    }
}

/// Debug text would hide it.
fn warn_of_survived_fault(outcome: &Outcome, sink: &mut dyn Sink) {
    let mut passed = outcome.cases().filter(|(_, result)| result.verdict == Verdict::Accepted);
    if let Some((case, cause)) =
        passed.find_map(|(case, it)| Some((case, it.crash_cause.as_ref()?)))
    {
        let solution = outcome.entry.solution_name();
        sink.warn(&format!("{solution} passed case {case}, but reported a fault: {cause}"));
    }
}

/// Looks inside each entry's first failing input.
fn bisect_failures(outcomes: &mut [Outcome], builder: &mut Builder, sink: &mut dyn Sink) {
    for (entry, outcome) in outcomes.iter_mut().enumerate() {
        let failing = outcome.results.iter().position(|result| result.verdict.is_failure());
        let Some(case) = failing else { continue };
        match bisect(outcome, case, builder, sink) {
            Ok(Some(failing_case)) => {
                sink.emit(Event::Bisected { entry, case, failing_case: &failing_case });
                outcome.results[case].failing_case = Some(Box::new(failing_case));
            }
            Err(error) if !builder.cancel().is_cancelled() => {
                sink.warn(&format!("cannot tell which of the input's cases fails: {error:#}"));
            }
            _ => {}
        }
    }
}

/// Time and memory add up over the cases, so no single one is blamed for those.
fn bisect(
    outcome: &Outcome,
    case: usize,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Option<FailingCase>> {
    let Entry { problem, settings, programs, .. } = &outcome.entry;
    let Ok(programs) = programs else { return Ok(None) };
    let written = problem.spec.as_deref().map(spec::read).transpose()?;
    let (result, case) = (&outcome.results[case], &problem.tests.cases[case]);
    let is_of_one_case = matches!(
        result.verdict,
        Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError
    );
    let cancel = builder.cancel().clone();
    if !is_of_one_case || cancel.is_cancelled() {
        return Ok(None);
    }
    let alone = Evaluator::new(&cancel, settings.clone(), programs);
    let spec = written.or_else(|| inferred_cases(problem, case, &alone));
    let Some(spec) = spec.filter(|spec| spec.most_cases() > Some(1)) else { return Ok(None) };
    let reference = if programs.interactor.is_none() { problem.reference()? } else { None };
    let reference = reference
        .map(|file| subject::reference((problem, file), settings, None, builder, sink))
        .transpose()?;
    let references = References::new(reference.into_iter().collect());
    let evaluator = Evaluator { references: references.as_ref(), ..alone };
    search::first_failing_case(&evaluator, &spec, case, result)
}

/// The user has not asked for this, so in any doubt there is no spec, and no error.
fn inferred_cases(problem: &Problem, case: &Case, evaluator: &Evaluator) -> Option<Arc<Spec>> {
    let answer = spec::read_input(case.answer.file()?).ok()?;
    if search::line_count(&answer) < 2 || evaluator.programs.interactor.is_some() {
        return None;
    }
    let input = spec::read_input(&case.input).ok()?;
    let spec = Arc::new(inference::cases_of(&input, problem)?);
    let is_stated = problem.statement.is_some();
    search::are_cases(evaluator, &spec, (&input, &answer), is_stated).ok()?.then_some(spec)
}

fn ensure_blessable(plans: &[Plan], bless: Bless) -> Result<()> {
    for Plan { problem, solution, settings, .. } in plans.iter().filter(|_| bless != Bless::Nothing)
    {
        let is_in_lender = |case: &Case| {
            let lender = problem.package.lender.as_ref();
            lender.is_some_and(|root| case.input.real_path().is_ok_and(|it| it.starts_with(root)))
        };
        let is_package = problem.package.root.is_some()
            || problem.tests.cases.iter().any(is_in_lender)
            || load::reaches_into_package(problem);
        ensure!(!is_package, "--bless never writes into a package");
        ensure!(*solution == plans[0].solution, "--bless needs one solution, not several");
        let (packed, loose): (Vec<&Case>, Vec<&Case>) =
            problem.tests.cases.iter().partition(|case| problem.is_unpacked(&case.input));
        ensure!(
            packed.iter().all(|case| !loose.is_empty() && !bless.covers(&case.answer)),
            "--bless cannot write into {}; unpack it",
            problem.id
        );
        for Case { input, answer, .. } in loose {
            // A link that is the answer itself is replaced, but not one that leads to its folder.
            let is_input = |file: &&Path| {
                !file.is_symlink() && file.real_path().ok() == input.real_path().ok()
            };
            if let Some(file) = answer.file().filter(is_input) {
                bail!("--bless cannot write {}: it is the case's input", file.display());
            }
        }
        ensure!(settings.checking.objective.is_none(), "a score to optimise needs no --bless");
        ensure!(settings.checking.interactor.is_none(), "--bless is not for interactive problems");
    }
    Ok(())
}
