//! Makes the cases that a package only describes, or finds them in the cache.

mod maker;

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use cpjudge_exec::Cancel;

use crate::build::Builder;
use crate::judge::Runners;
use crate::model::{Case, Event, Problem, Sink};
use crate::text::count;
use maker::Maker;

/// Gives files to each wanted case, and to the invalid inputs if those are wanted too.
pub fn make(
    problem: &mut Problem,
    is_wanted: impl Fn(&Case) -> bool,
    wants_invalid_inputs: bool,
    jobs: usize,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<()> {
    let is_made = |case: &Case| case.generation.is_none();
    if problem.tests.cases.iter().chain(&problem.package.invalid_inputs).all(is_made) {
        return Ok(());
    }
    let described = problem.clone();
    let invalid = problem.package.invalid_inputs.iter_mut().filter(|_| wants_invalid_inputs);
    let cases = problem.tests.cases.iter_mut().filter(|case| is_wanted(case)).chain(invalid);
    let mut cases: Vec<&mut Case> = cases.filter(|case| !is_made(case)).collect();
    for case in &mut cases {
        maker::take_held_files(case);
    }
    let wanted: Vec<&Case> = cases.iter().map(|case| &**case).collect();
    let maker = Maker::new(&described, &wanted, builder, sink)?;
    let made = side_by_side(&maker, &wanted, jobs, builder.cancel(), |done| {
        let all = count(wanted.len(), "test");
        sink.emit(Event::Status(&format!("{}: making {all}, {done} done", described.id)));
    });
    maker.cache.shrink();
    builder.cancel().ensure_uncancelled()?;
    for (case, made) in cases.into_iter().zip(made?) {
        *case = made;
    }
    Ok(())
}

/// No case is begun after one has failed. The error is that of the first case that fails.
fn side_by_side(
    maker: &Maker,
    cases: &[&Case],
    jobs: usize,
    cancel: &Cancel,
    mut show_progress: impl FnMut(usize),
) -> Result<Vec<Case>> {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    let mut results = Vec::new();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.clamp(1, cases.len().max(1))) {
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut runners = Runners::new(cancel);
                loop {
                    let index = next.fetch_add(1, SeqCst);
                    let Some(case) = cases.get(index) else { return };
                    let made = maker.make(case, &mut runners);
                    if made.is_err() || cancel.is_cancelled() {
                        next.store(cases.len(), SeqCst);
                    }
                    _ = sender.send((index, made));
                }
            })?;
        }
        show_progress(0);
        for result in receiver {
            results.push(result);
            show_progress(results.len());
        }
        anyhow::Ok(())
    })?;
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, made)| made).collect()
}
