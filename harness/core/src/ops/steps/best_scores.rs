//! Reads the best scores before a run, and adds to them after it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;

use crate::bests::{self, Bests};
use crate::model::{Outcome, Plan, Sink};

/// Those of each problem that has an objective, by their file.
pub fn read(plans: &[Plan]) -> Result<BTreeMap<PathBuf, Bests>> {
    let optimised =
        plans.iter().filter(|it| it.refusal.is_none() && it.settings.checking.objective.is_some());
    let files: BTreeSet<PathBuf> = optimised.map(|plan| bests::file_of(&plan.problem)).collect();
    files.into_iter().map(|file| Ok((file.clone(), Bests::read(&file)?))).collect()
}

/// A debug build has looser limits, so its scores are not kept.
pub fn keep(outcomes: &[Outcome], sink: &mut dyn Sink) {
    let mut by_file = BTreeMap::<PathBuf, Vec<&Outcome>>::new();
    for outcome @ Outcome { entry, total, .. } in outcomes {
        if total.is_some() && !entry.settings.resources.debug {
            by_file.entry(bests::file_of(&entry.problem)).or_default().push(outcome);
        }
    }
    for (file, outcomes) in by_file {
        if let Err(error) = Bests::update(&file, &outcomes) {
            sink.warn(&format!("cannot keep the best scores in {}: {error:#}", file.display()));
        }
    }
}
