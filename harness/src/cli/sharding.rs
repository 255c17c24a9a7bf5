//! `--shard`: judges one part of the cases, and keeps a record for `merge`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::report::Rerun;
use cpjudge_core::build::{self, Builder};
use cpjudge_core::judge;
use cpjudge_core::load::fingerprint;
use cpjudge_core::model::{
    Allowances, Entry, EntryRecord, Outcome, Plan, Problem, Record, Run, Settings, Shard, Sink,
};
use cpjudge_core::text::count;

#[derive(clap::Args)]
pub struct Sharding {
    /// Judge only part K of N; `merge` joins the parts' JSON reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

/// What a command wants judged, and how.
pub struct Work<'a> {
    pub plans: Vec<Plan>,
    pub flags: &'a Settings,
    pub options: judge::Options,
    pub rerun: &'a Rerun,
}

impl Sharding {
    /// Whether this run does the work that is not split.
    pub fn is_first(&self) -> bool {
        self.shard.is_none_or(|shard| shard.index == 1)
    }

    /// `examine` may add to an outcome before it is recorded.
    pub fn judge(
        &self,
        Work { plans, flags, mut options, rerun }: Work,
        builder: &mut Builder,
        sink: &mut dyn Sink,
        examine: impl Fn(&mut Outcome, &mut Builder, &mut dyn Sink),
    ) -> Result<Run> {
        let judge = |entries: &[Entry], options, builder: &mut Builder, sink: &mut dyn Sink| {
            let mut outcomes = judge::run(entries, &options, sink)?;
            for outcome in &mut outcomes {
                examine(outcome, builder, sink);
            }
            anyhow::Ok(outcomes)
        };
        let sandbox = builder.sandbox().clone();
        let Some(shard) = self.shard else {
            let outcomes = judge(&build::entries(builder, plans, sink)?, options, builder, sink)?;
            return Ok(Run { outcomes, sandbox: Some(sandbox), ..Run::default() });
        };
        let (allowances, fail_fast) = (options.allowances, options.fail_fast);
        options.allowances = Allowances { partial: shard.count > 1, ..allowances };
        let bearing = (allowances, fail_fast, builder.options(), sandbox.mode);
        let fingerprint = fingerprint::of(&plans, flags, &bearing);
        // Every shard builds everything, so that none can miss a failure to build.
        let whole = build::entries(builder, plans, sink)?;
        let digests = build::code_digests(builder, &whole);
        let held = deal(&whole, shard);
        let parts: Vec<Entry> = whole.iter().zip(&held).filter_map(|it| part(it.0, it.1)).collect();
        let cases = || held.iter().flatten();
        let own = cases().filter(|is_held| **is_held).count();
        sink.note(&format!("shard {shard} has {own} of {}", count(cases().count(), "case")));

        let outcomes = judge(&parts, options, builder, sink)?;
        let mut results = outcomes.iter().flat_map(|outcome| &outcome.results).cloned();
        let record_of = |((entry, held), code): ((&Entry, &Vec<bool>), _)| {
            EntryRecord::new(
                entry,
                code,
                held.iter().map(|it| if *it { results.next() } else { None }),
            )
        };
        let record = Record {
            shard,
            fingerprint,
            allowances,
            fail_fast,
            sandbox: sandbox.clone(),
            rerun_options: rerun.options.clone(),
            elapsed: Duration::ZERO,
            entries: whole.iter().zip(&held).zip(digests).map(record_of).collect(),
            validations: Vec::new(),
        };
        Ok(Run {
            outcomes,
            sandbox: Some(sandbox),
            record: Some(record),
            may_be_empty: true,
            ..Run::default()
        })
    }
}

/// Whether the shard holds each case of each entry. A case's solutions stay together.
fn deal(entries: &[Entry], shard: Shard) -> Vec<Vec<bool>> {
    let mut dealt = 0;
    let mut held = Vec::new();
    for solutions in entries.chunk_by(Entry::has_same_problem) {
        let positions = |entry: &Entry| dealt..dealt + entry.problem.cases.len();
        held.extend(solutions.iter().map(|it| positions(it).map(|at| shard.holds(at)).collect()));
        dealt += solutions[0].problem.cases.len();
    }
    held
}

/// `None` if there is neither a case to run nor a fault to report.
fn part(entry: &Entry, held: &[bool]) -> Option<Entry> {
    let is_broken = entry.programs.is_err() || held.is_empty();
    (is_broken || held.contains(&true)).then(|| {
        let mut problem = Problem::clone(&entry.problem);
        let mut held = held.iter();
        problem.cases.retain(|_| held.next() == Some(&true));
        Entry { problem: Arc::new(problem), ..entry.clone() }
    })
}
