//! Runs a solution on inputs that the judge makes: to find a failure, to shrink it, to locate it in
//! an input of several cases, or to measure how the time grows.

mod bisect;
mod clues;
mod evaluator;
mod inputs;
mod likeness;
mod parents;
mod promises;
mod reference_speed;
mod references;
mod reproduce;
mod save;
mod scale;
mod schedule;
mod self_checks;
mod shrink;
mod smaller;
mod strategy;
mod stress;
mod traits;
mod vetting;
mod warm;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use cpjudge_spec::Spec;

use crate::judge;
use crate::load;
use crate::model::{
    Allowances, CaseResult, Counterexample, Entry, Event, FailedCheck, Origin, Outcome, Search,
    SelfCheck, Shrinking, Sink, Size, Verdict,
};
pub use bisect::{are_cases, first_failing_case, line_count};
pub use clues::Clues;
use cpjudge_exec::RealPath;
pub use evaluator::Evaluator;
use evaluator::Failure;
pub use inputs::InputSource;
use likeness::{Bar, Likeness, Oddities};
pub use promises::Promises;
pub use references::{Reference, References};
pub use save::Destination;
pub use scale::scale;
pub use schedule::Budget;
pub use self_checks::SelfChecks;
pub use vetting::{FailedTest, KnownCases};

/// If fewer inputs than one in so many are kept, a search has shown too little to pass.
const RAREST_KEPT: u64 = 20;
const STARTING_OVER: &str = "a failure turned out to break a promise, so the search starts over, and \
    drops the failures that the reference is too slow for; a validator.* could check those";

/// All that a search needs, whichever command began it.
pub struct Setup<'a> {
    pub entry: &'a Entry,
    pub evaluator: Evaluator<'a>,
    pub spec: Option<&'a Arc<Spec>>,
    /// Where the spec may allow more than the statement does.
    pub doubts: Option<Likeness>,
    /// One of the problem's own, which the solution has failed before the search.
    pub failed_test: Option<FailedTest>,
    pub clues: Clues,
    pub destination: Destination,
    pub shrink_time: Duration,
}

impl Setup<'_> {
    fn oddities(&self, failure: &Failure) -> Oddities {
        let has_reference = self.evaluator.has_reference();
        self.doubts.as_ref().map(|it| it.of_failure(failure, has_reference)).unwrap_or_default()
    }
}

/// Tries input after input until one fails or the budget is spent.
pub fn stress(
    setup: &Setup,
    source: &InputSource,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (mut search, caught) = stress::run(setup, source, budget, jobs, sink)?;
    // A tie does not end the search, as the references may agree on an input that shows a bug.
    match (caught, setup.evaluator.references.and_then(References::take_tie)) {
        (Some((origin, failure)), _) => {
            if let Some(shrunk) = Shrunk::of(setup, failure, sink)? {
                conclude(setup, search, Some(origin), shrunk, sink);
            } else {
                sink.warn(STARTING_OVER);
                setup.evaluator.promises.inspect(|promises| promises.insist_on_answer());
                return stress(setup, source, budget, jobs, sink);
            }
        }
        (None, Some(tie)) => conclude(setup, search, None, Shrunk::not_tried(tie), sink),
        (None, None) => {
            if let Some(failed) = &setup.failed_test {
                report_failed_test(setup, search, failed, sink);
                return Ok(());
            }
            if let InputSource::Spec(_, spec) = source {
                search.spec_doubts = spec.guesses().map(ToString::to_string).collect();
            }
            report_pass(setup, search, sink);
        }
    }
    Ok(())
}

/// Shrinks the input in `file`, if the solution fails on it.
pub fn shrink(setup: &Setup, file: &Path, input: &[u8], sink: &mut dyn Sink) -> Result<()> {
    let search = Search { runs: 1, largest_input: Size(input.len() as u64), ..Search::default() };
    match reproduce::failure_on(setup, file, input)? {
        Some(failure) => {
            let Some(shrunk) = Shrunk::of(setup, failure, sink)? else {
                bail!(
                    "{} shrinks to an input that the reference refuses, so it may break a promise \
                     too; a validator.* could tell",
                    file.display()
                )
            };
            conclude(setup, search, None, shrunk, sink);
        }
        None => report_pass(setup, search, sink),
    }
    Ok(())
}

fn report_failed_test(setup: &Setup, mut search: Search, failed: &FailedTest, sink: &mut dyn Sink) {
    let mut entry = setup.entry.clone();
    Arc::make_mut(&mut entry.problem).tests.cases = vec![failed.case.clone()];
    search.failed_test = Some(entry.problem.shown(&failed.case.input));
    let outcome = Outcome::new(entry, vec![failed.result.clone()], Allowances::default());
    sink.emit(Event::Searched(&search, &outcome));
}

fn report_pass(setup: &Setup, mut search: Search, sink: &mut dyn Sink) {
    let checking = &setup.evaluator.settings.checking;
    let external =
        [("interactor", checking.interactor.as_ref()), ("checker", checking.checkers.first())];
    let external = external.into_iter().filter_map(|(role, file)| {
        Some(format!("the {role} {}", setup.entry.problem.shown(file?)))
    });
    let Evaluator { references, promises, self_checks, .. } = setup.evaluator;
    search.judges = references.map(References::title).into_iter().chain(external).collect();
    search.outvoted = references.map(References::outvoted).unwrap_or_default();
    search.self_checks = self_checks.map(SelfChecks::tallies).unwrap_or_default();
    let made = search.runs + search.dropped_inputs;
    if let Some(refusal) = promises.and_then(|promises| promises.first_refusal.get())
        && search.runs * RAREST_KEPT < made
    {
        search.unchecked_reason = Some(format!(
            "{} of {made} inputs were refused, so too few were tried; narrow the spec, or write a \
             generator\nthe first was refused by {refusal}",
            search.dropped_inputs
        ));
    }
    let verdict = match &search.unchecked_reason {
        _ if setup.evaluator.cancel.is_cancelled() => Verdict::Skipped,
        Some(_) => Verdict::Unchecked,
        None => Verdict::Accepted,
    };
    if verdict == Verdict::Accepted {
        judge::warn_of_lax_checker(setup.evaluator.programs, sink);
    }
    let entry = setup.destination.entry_with(setup.entry, "generated", Path::new(""));
    let outcome = Outcome::new(
        entry,
        vec![CaseResult::new(verdict, search.unchecked_reason.clone())],
        Allowances::default(),
    );
    sink.emit(Event::Searched(&search, &outcome));
}

struct Shrunk {
    failure: Failure,
    shrinking: Shrinking,
    first_size: Size,
}

impl Shrunk {
    fn not_tried(failure: Failure) -> Self {
        let first_size = Size(failure.input.len() as u64);
        Self { failure, shrinking: Shrinking::NotTried, first_size }
    }

    /// `None` if it turns out to break a promise.
    fn of(setup: &Setup, first: Failure, sink: &mut dyn Sink) -> Result<Option<Self>> {
        if first.result.verdict == Verdict::JudgeError {
            return Ok(Some(Self::not_tried(first)));
        }
        let first_size = Size(first.input.len() as u64);
        let bar = setup.doubts.as_ref().map(|it| (it, Bar::Within(setup.oddities(&first))));
        let evaluator = Evaluator { bar, ..setup.evaluator.with_only(first.check()) };
        let (failure, shrinking) =
            shrink::minimise(&evaluator, setup.spec, first, setup.shrink_time, sink)?;
        let is_refused = evaluator.is_refused_at_last(&failure)?;
        Ok((!is_refused).then_some(Self { failure, shrinking, first_size }))
    }
}

fn conclude(
    setup: &Setup,
    mut search: Search,
    origin: Option<Origin>,
    Shrunk { failure, shrinking, first_size }: Shrunk,
    sink: &mut dyn Sink,
) {
    let first_size = if origin.is_some() { first_size } else { search.largest_input };
    let check = check_to_save(&setup.evaluator, &failure, shrinking);
    let notes = setup.doubts.iter().flat_map(|it| it.doubts.about(&failure.input));
    search.spec_doubts = notes.map(ToString::to_string).collect();
    if let Some(trouble) = setup.oddities(&failure).trouble {
        let account = trouble.account();
        sink.warn(&format!("{account} on this input, so the statement may well forbid it"));
    }
    let destination = setup.destination.for_case(!search.spec_doubts.is_empty());
    let saved = destination.save(&failure, check.as_ref()).map_err(|error| format!("{error:#}"));
    let file = saved.as_deref().unwrap_or(Path::new(""));
    let name = file.file_stem().map(|name| name.to_string_lossy().into());
    let name = name.unwrap_or_else(|| destination.name_for(&failure.input));
    let entry = destination.entry_with(setup.entry, &name, file);
    if destination.is_chosen && saved.is_ok() && is_apart_from_tests(file, setup.entry) {
        let folder = destination.save_location.folder.display();
        sink.note(&format!("`cpjudge test` runs the cases in {folder} only if --tests names it"));
    }
    // An earlier search may have saved the same input with its answer.
    let has_answer = failure.answer.is_some() || file.with_extension("out").is_file();
    search.counterexample = Some(Counterexample {
        origin,
        first_size,
        shrinking,
        saved,
        has_answer,
        failed_check: failure.check(),
        has_check_file: check.is_some(),
        promise_doubt: (setup.evaluator.promises)
            .and_then(|promises| promises.doubt(failure.is_answered())),
    });
    search.outvoted = setup.evaluator.references.map(References::outvoted).unwrap_or_default();
    let outcome = Outcome::new(entry, vec![failure.into_result()], Allowances::default());
    sink.emit(Event::Searched(&search, &outcome));
}

/// What `test` must check to see the failure, and to pass once it is fixed. `None` if an answer or
/// an interactor will tell, or if the fault is not the solution's.
fn check_to_save(
    evaluator: &Evaluator,
    failure: &Failure,
    shrinking: Shrinking,
) -> Option<FailedCheck> {
    let is_judged = failure.answer.is_some() || evaluator.programs.interactor.is_some();
    Some(match &failure.failed_check {
        Some(failed) => failed.clone(),
        None if is_judged || failure.result.verdict == Verdict::JudgeError => return None,
        None if failure.is_about_output() => SelfCheck::Checker.into(),
        None if matches!(shrinking, Shrinking::NotDeterministic { .. }) => SelfCheck::Repeat.into(),
        None => SelfCheck::Limits.into(),
    })
}

/// Whether a solution that finds its own tests would not find this one.
fn is_apart_from_tests(input: &Path, Entry { problem, solution, .. }: &Entry) -> bool {
    let own = solution.file().filter(|_| problem.selector.is_empty()).map(load::test_files);
    own.zip(input.real_path().ok()).is_some_and(|(own, input)| !own.contains(&input))
}
