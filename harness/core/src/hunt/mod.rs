//! The loops that look for a failing input and make it small, over `cpjudge_spec` and `judge`.

mod blame;
mod confirm;
mod duel;
mod reach;
mod save;
mod scale;
mod schedule;
mod shrink;
mod source;
mod stress;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use cpjudge_spec::Spec;

use crate::model::{
    Allowances, CaseResult, Entry, Event, Find, Hunt, Origin, Outcome, Shrinking, Sink, Size,
    Verdict,
};
pub use blame::first_failing_case;
use duel::Failure;
pub use duel::{Duel, Reference};
pub use save::Destination;
pub use scale::scale;
pub use schedule::Budget;
pub use source::Source;

/// All that a hunt needs, whichever command began it.
pub struct Setup<'a> {
    pub entry: &'a Entry,
    pub duel: Duel<'a>,
    pub spec: Option<&'a Arc<Spec>>,
    pub destination: Destination,
    pub shrink_time: Duration,
}

/// Tries input after input until one fails or the budget is spent.
pub fn stress(
    setup: &Setup,
    source: &Source,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (hunt, caught) = stress::search(&setup.duel, source, budget, jobs, sink)?;
    match caught {
        Some((origin, failure)) => conclude(setup, hunt, Some(origin), failure, sink)?,
        None => report_pass(setup, hunt, sink),
    }
    Ok(())
}

/// Shrinks the input in `file`, if the solution fails on it.
pub fn shrink(setup: &Setup, file: &Path, input: &[u8], sink: &mut dyn Sink) -> Result<()> {
    let hunt = Hunt { runs: 1, largest_input: Size(input.len() as u64), ..Hunt::default() };
    match confirm::failure_on(setup, file, input)? {
        Some(failure) => conclude(setup, hunt, None, failure, sink)?,
        None => report_pass(setup, hunt, sink),
    }
    Ok(())
}

fn report_pass(setup: &Setup, mut hunt: Hunt, sink: &mut dyn Sink) {
    let checking = &setup.duel.settings.checking;
    let jury =
        [("interactor", checking.interactor.as_ref()), ("checker", checking.checkers.first())];
    let jury = jury.into_iter().filter_map(|(role, file)| {
        Some(format!("the {role} {}", setup.entry.problem.shown(file?)))
    });
    let reference = setup.duel.reference.map(|it| format!("the reference {}", it.name));
    hunt.judges = reference.into_iter().chain(jury).collect();
    let verdict = match &hunt.void {
        _ if setup.duel.cancel.is_cancelled() => Verdict::Skipped,
        Some(_) => Verdict::Unchecked,
        None => Verdict::Accepted,
    };
    let entry = setup.destination.entry_with(setup.entry, "generated", Path::new(""));
    let outcome = Outcome::new(
        entry,
        vec![CaseResult::new(verdict, hunt.void.clone())],
        Allowances::default(),
    );
    sink.emit(Event::Searched(&hunt, &outcome));
}

fn conclude(
    setup: &Setup,
    mut hunt: Hunt,
    origin: Option<Origin>,
    failure: Failure,
    sink: &mut dyn Sink,
) -> Result<()> {
    let first_size =
        if origin.is_some() { Size(failure.input.len() as u64) } else { hunt.largest_input };
    let (failure, shrinking) = if failure.result.verdict == Verdict::JudgeError {
        (failure, Shrinking::NotTried)
    } else {
        shrink::minimise(&setup.duel, setup.spec, failure, setup.shrink_time, sink)?
    };
    let saved = setup.destination.save(&failure).map_err(|error| format!("{error:#}"));
    let file = saved.as_deref().unwrap_or(Path::new(""));
    let name = file.file_stem().map(|it| it.to_string_lossy().into());
    let name = name.unwrap_or_else(|| setup.destination.name_for(&failure.input));
    let entry = setup.destination.entry_with(setup.entry, &name, file);
    hunt.find =
        Some(Find { origin, first_size, shrinking, saved, has_answer: failure.answer.is_some() });
    let outcome = Outcome::new(entry, vec![failure.into_result()], Allowances::default());
    sink.emit(Event::Searched(&hunt, &outcome));
    Ok(())
}
