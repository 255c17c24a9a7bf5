//! Chooses how a package is scored, and what its output validator may say of each case's score.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::Format;
use super::groups::Folder;
use crate::load::package::{Loading, entries};
use crate::model::{Aggregation, Group, Member, ScoreFile};

/// `whole` is `data/`.
pub fn load(loading: &mut Loading, format: &Format, whole: &Folder) -> Result<()> {
    let usual = match (format.is_scored, format.is_legacy, format.has_awards) {
        (false, ..) => ScoreFile::Barred("the problem is pass-fail"),
        (true, true, false) => ScoreFile::Barred("`validation` does not have `score`"),
        (true, true, true) => ScoreFile::Signed,
        (true, false, _) => ScoreFile::Bounded,
    };
    for case in &mut loading.problem.tests.cases {
        Arc::make_mut(&mut case.case_settings).score_file = usual;
    }
    // Packages that say they are new often keep the old keys.
    let has_graders = whole.uses_legacy_keys() && (format.is_legacy || format.is_scored);
    let root = if has_graders || (format.is_legacy && format.is_scored) {
        whole.legacy_group(format)?
    } else if format.is_scored {
        let root = whole.new_root(format)?;
        bound_scores(loading, format, &root)?;
        root
    } else {
        return Ok(());
    };
    if root.needs_custom_grader() {
        loading.problem.package.group_grader = Some(custom_grader(loading, format)?);
    }
    loading.problem.package.scoring = Some(root);
    Ok(())
}

fn custom_grader(loading: &mut Loading, format: &Format) -> Result<PathBuf> {
    ensure!(format.is_scored, "only a scoring problem may have a custom grader");
    match &entries(&loading.root.join("graders"))[..] {
        [only] => Ok(loading.program(only.clone(), format.tool_sources())),
        [] => bail!("`grading: custom` needs a custom grader in graders/"),
        _ => bail!("graders/ may hold only one custom grader"),
    }
}

/// In the new format, a validator may not give a case more than its share of `max_score`.
fn bound_scores(loading: &mut Loading, format: &Format, root: &Group) -> Result<()> {
    let mut bounds = BTreeMap::new();
    for group in root.with_descendants().into_iter().skip(1) {
        if !format.is_draft {
            check(group, format).with_context(|| group.name.clone())?;
        } else if group.most.is_none()
            && (group.aggregation == Aggregation::AllOrNothing || !format.has_awards)
        {
            let folder = loading.root.join("data").join(&group.name);
            loading.warn(&folder, "it has no `max_score`, so it may earn nothing");
        }
        let score_file = match (group.aggregation, group.most) {
            _ if group.is_ignored => ScoreFile::Ignored,
            _ if format.is_draft => ScoreFile::Bounded,
            (Aggregation::AllOrNothing, _) => ScoreFile::Barred("the case's group is pass-fail"),
            (_, Some(_)) => ScoreFile::Bounded,
            (_, None) => ScoreFile::Unbounded,
        };
        for member in &group.members {
            if let Member::Case(name, points) = member {
                let share = group.most.filter(|_| !group.is_ignored).map(|_| *points);
                bounds.insert(name, (score_file, share));
            }
        }
    }
    for case in &mut loading.problem.tests.cases {
        if let Some(&bound) = bounds.get(&case.name) {
            let settings = Arc::make_mut(&mut case.case_settings);
            (settings.score_file, settings.full_score) = bound;
        }
    }
    Ok(())
}

/// What 2025-09 asks of a group, where a slip would change a score.
fn check(group: &Group, format: &Format) -> Result<()> {
    let is_pass_fail = |group: &Group| group.aggregation == Aggregation::AllOrNothing;
    let inner = &group.with_descendants()[1..];
    if group.most.is_none() {
        ensure!(!is_pass_fail(group), "a pass-fail group needs a `max_score`");
        ensure!(
            format.has_awards || !inner.is_empty(),
            "with no `max_score`, it needs an output validator that gives scores"
        );
    } else if let Some(unbounded) = inner.iter().find(|inner| inner.most.is_none()) {
        bail!("it has a `max_score`, so {} needs one too", unbounded.name);
    }
    ensure!(
        !is_pass_fail(group) || inner.iter().copied().all(is_pass_fail),
        "it is pass-fail, so all its groups must be"
    );
    Ok(())
}
