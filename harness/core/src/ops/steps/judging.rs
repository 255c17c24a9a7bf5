//! Builds and judges plans. Under `--shard`, it judges a part, and keeps a record for `merge`.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::build::{self, Builder};
use crate::judge;
use crate::load::fingerprint;
use crate::model::{
    Allowances, Entry, EntryRecord, Event, Layer, Outcome, Plan, Problem, Record, Shard, Sink,
};
use crate::text::count;

/// What an operation wants judged, and how.
pub struct Work<'a> {
    pub plans: Vec<Plan>,
    pub flags: &'a Layer,
    pub options: judge::Options,
    pub shard: Option<Shard>,
    pub rerun_options: &'a [OsString],
}

/// `examine` may add to the outcomes before they are recorded.
pub fn run(
    Work { plans, flags, mut options, shard, rerun_options }: Work,
    builder: &mut Builder,
    sink: &mut dyn Sink,
    examine: impl FnOnce(&mut [Outcome], &mut Builder, &mut dyn Sink),
) -> Result<()> {
    let Some(shard) = shard else {
        let mut outcomes = judge::run(&build::entries(builder, plans, sink)?, &options, sink)?;
        examine(&mut outcomes, builder, sink);
        return Ok(());
    };
    let (allowances, fail_fast) = (options.allowances, options.fail_fast);
    options.allowances = Allowances { partial: shard.count > 1, ..allowances };
    let sandbox = builder.sandbox().clone();
    let fingerprint =
        fingerprint::of(&plans, flags, &(allowances, fail_fast, builder.options(), sandbox.mode));
    // Every shard builds everything, so that none can miss a failure to build.
    let whole = build::entries(builder, plans, sink)?;
    let digests = build::code_digests(builder, &whole);
    let held = deal(&whole, shard);
    let parts = whole.iter().zip(&held).filter(|(entry, held)| has_part(entry, held));
    let parts: Vec<Entry> = parts.map(|(entry, held)| part(entry, held)).collect();
    let cases = || held.iter().flatten();
    let own = cases().filter(|is_held| **is_held).count();
    sink.note(&format!("shard {shard} has {own} of {}", count(cases().count(), "case")));

    let mut outcomes = judge::run(&parts, &options, sink)?;
    examine(&mut outcomes, builder, sink);
    let mut outcomes = outcomes.into_iter().map(|outcome| (outcome.results, outcome.grades));
    let record_of = |((entry, held), code): ((&Entry, &Vec<bool>), _)| {
        let outcome = has_part(entry, held).then(|| outcomes.next()).flatten();
        let (results, grades) = outcome.unwrap_or_default();
        let mut results = results.into_iter();
        let own = held.iter().map(|is_held| if *is_held { results.next() } else { None });
        EntryRecord::new(entry, code, own, grades)
    };
    sink.emit(Event::Recorded(&Record {
        shard,
        fingerprint,
        allowances,
        fail_fast,
        sandbox,
        rerun_options: rerun_options.into(),
        elapsed: Duration::ZERO,
        entries: whole.iter().zip(&held).zip(digests).map(record_of).collect(),
        validations: Vec::new(),
        warnings: Vec::new(),
    }));
    Ok(())
}

/// Whether the shard holds each case of each entry. A case's solutions stay together, unless
/// there is a custom grader: that needs all of a solution's results, and `merge` runs no program.
fn deal(entries: &[Entry], shard: Shard) -> Vec<Vec<bool>> {
    let mut dealt = 0;
    let mut held = Vec::new();
    for solutions in entries.chunk_by(Entry::has_same_problem) {
        let problem = &solutions[0].problem;
        let by_solution = problem.package.group_grader.is_some();
        held.extend(solutions.iter().enumerate().map(|(solution, entry)| {
            let holds = |case| shard.holds(dealt + if by_solution { solution } else { case });
            (0..entry.problem.tests.cases.len()).map(holds).collect()
        }));
        dealt += if by_solution { solutions.len() } else { problem.tests.cases.len() };
    }
    held
}

/// Whether there is a case to run, or a fault to report.
fn has_part(entry: &Entry, held: &[bool]) -> bool {
    entry.programs.is_err() || held.is_empty() || held.contains(&true)
}

fn part(entry: &Entry, held: &[bool]) -> Entry {
    let mut problem = Problem::clone(&entry.problem);
    let mut held = held.iter();
    problem.tests.cases.retain(|_| held.next() == Some(&true));
    Entry { problem: Arc::new(problem), ..entry.clone() }
}
