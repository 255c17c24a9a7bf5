//! Runs a solution on inputs that the judge makes: to find a failure, to shrink it, to locate it in
//! an input of several cases, or to measure how the time grows.

mod bisect;
mod evaluator;
mod inputs;
mod reference_speed;
mod reproduce;
mod save;
mod scale;
mod schedule;
mod shrink;
mod stress;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use cpjudge_spec::Spec;

use crate::model::{
    Allowances, CaseResult, Counterexample, Entry, Event, Origin, Outcome, Search, Shrinking, Sink,
    Size, Verdict,
};
pub use bisect::first_failing_case;
use evaluator::Failure;
pub use evaluator::{Evaluator, Reference};
pub use inputs::InputSource;
pub use save::Destination;
pub use scale::scale;
pub use schedule::Budget;

/// All that a search needs, whichever command began it.
pub struct Setup<'a> {
    pub entry: &'a Entry,
    pub evaluator: Evaluator<'a>,
    pub spec: Option<&'a Arc<Spec>>,
    pub destination: Destination,
    pub shrink_time: Duration,
}

/// Tries input after input until one fails or the budget is spent.
pub fn stress(
    setup: &Setup,
    source: &InputSource,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (search, caught) = stress::run(&setup.evaluator, source, budget, jobs, sink)?;
    match caught {
        Some((origin, failure)) => conclude(setup, search, Some(origin), failure, sink)?,
        None => report_pass(setup, search, sink),
    }
    Ok(())
}

/// Shrinks the input in `file`, if the solution fails on it.
pub fn shrink(setup: &Setup, file: &Path, input: &[u8], sink: &mut dyn Sink) -> Result<()> {
    let search = Search { runs: 1, largest_input: Size(input.len() as u64), ..Search::default() };
    match reproduce::failure_on(setup, file, input)? {
        Some(failure) => conclude(setup, search, None, failure, sink)?,
        None => report_pass(setup, search, sink),
    }
    Ok(())
}

fn report_pass(setup: &Setup, mut search: Search, sink: &mut dyn Sink) {
    let checking = &setup.evaluator.settings.checking;
    let external =
        [("interactor", checking.interactor.as_ref()), ("checker", checking.checkers.first())];
    let external = external.into_iter().filter_map(|(role, file)| {
        Some(format!("the {role} {}", setup.entry.problem.shown(file?)))
    });
    let reference =
        setup.evaluator.reference.map(|reference| format!("the reference {}", reference.name));
    search.judges = reference.into_iter().chain(external).collect();
    let verdict = match &search.unchecked_reason {
        _ if setup.evaluator.cancel.is_cancelled() => Verdict::Skipped,
        Some(_) => Verdict::Unchecked,
        None => Verdict::Accepted,
    };
    let entry = setup.destination.entry_with(setup.entry, "generated", Path::new(""));
    let outcome = Outcome::new(
        entry,
        vec![CaseResult::new(verdict, search.unchecked_reason.clone())],
        Allowances::default(),
    );
    sink.emit(Event::Searched(&search, &outcome));
}

fn conclude(
    setup: &Setup,
    mut search: Search,
    origin: Option<Origin>,
    failure: Failure,
    sink: &mut dyn Sink,
) -> Result<()> {
    let first_size =
        if origin.is_some() { Size(failure.input.len() as u64) } else { search.largest_input };
    let (failure, shrinking) = if failure.result.verdict == Verdict::JudgeError {
        (failure, Shrinking::NotTried)
    } else {
        shrink::minimise(&setup.evaluator, setup.spec, failure, setup.shrink_time, sink)?
    };
    let saved = setup.destination.save(&failure).map_err(|error| format!("{error:#}"));
    let file = saved.as_deref().unwrap_or(Path::new(""));
    let name = file.file_stem().map(|name| name.to_string_lossy().into());
    let name = name.unwrap_or_else(|| setup.destination.name_for(&failure.input));
    let entry = setup.destination.entry_with(setup.entry, &name, file);
    search.counterexample = Some(Counterexample {
        origin,
        first_size,
        shrinking,
        saved,
        has_answer: failure.answer.is_some(),
    });
    let outcome = Outcome::new(entry, vec![failure.into_result()], Allowances::default());
    sink.emit(Event::Searched(&search, &outcome));
    Ok(())
}
