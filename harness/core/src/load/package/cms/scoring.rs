//! CMS's score types: Sum, and the minimum, the product or a threshold over each subtask.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex_lite::Regex;
use serde_json::Value;

use super::Manifest;
use super::outline::{Outline, Subtask, case_name, ensure_fits};
use crate::load::package::Loading;
use crate::load::package::yaml::{self, Yaml};
use crate::model::{Aggregation, Group, Member, Score};

/// By the case's number: the highest outcome that passes.
pub type Thresholds = HashMap<usize, f64>;

/// The manifest's `score_type_parameters` take the place of the outline's subtasks.
pub fn apply(
    loading: &mut Loading,
    manifest: &Manifest,
    outline: &mut Outline,
) -> Result<Thresholds> {
    let parameters = manifest.yaml.get("score_type_parameters");
    let count = outline.inputs.len();
    let is_summed = outline.subtasks.len() <= usize::from(manifest.is_original);
    let kind = manifest.yaml.text("score_type");
    ensure!(kind.is_some() || parameters.is_none(), "`score_type_parameters` needs `score_type`");
    let kind = kind.unwrap_or(if is_summed { "Sum" } else { "GroupMin" }.into());
    let aggregation = match &*kind {
        "Sum" | "sum" => Aggregation::Sum,
        "GroupMin" | "min" | "GroupThreshold" => Aggregation::Min,
        "GroupMul" => Aggregation::Product,
        _ => bail!("not supported: the score type `{kind}`"),
    };
    let has_thresholds = kind == "GroupThreshold";
    let mut thresholds = Thresholds::new();
    let mut total = manifest.value(&["total_value"], "")?.map_or(100.0, |Score(total)| total);
    let mut is_flat = outline.subtasks.is_empty();
    match parameters {
        Some(Value::Array(rows)) => {
            ensure_fits(rows.len(), count)?;
            let mut next = 0;
            let mut subtasks = Vec::new();
            for (number, row) in rows.iter().enumerate() {
                let thresholds = has_thresholds.then_some(&mut thresholds);
                let subtask = subtask(row, count, &mut next, thresholds);
                subtasks
                    .push(subtask.with_context(|| format!("the parameters of subtask {number}"))?);
            }
            replace_subtasks(outline, subtasks);
            is_flat = false;
        }
        Some(each) if aggregation == Aggregation::Sum => {
            (total, is_flat) = (number(Some(each))? * count as f64, true);
        }
        Some(_) => bail!("`score_type_parameters` must be a list of subtasks"),
        None => ensure!(!has_thresholds, "GroupThreshold needs `score_type_parameters`"),
    }
    let settings = &loading.problem.declared;
    ensure!(
        !has_thresholds || settings.names_program(),
        "GroupThreshold needs a checker or a manager"
    );

    let is_scored = |case: &usize| outline.subtasks.iter().any(|it| it.cases.contains(case));
    if let Some(case) = (0..count).find(|case| !is_flat && !is_scored(case)) {
        loading.warn(&manifest.file, &format!("the case {} is in no subtask", case_name(case)));
    }

    let group = |name, points: f64, cases: &BTreeSet<usize>| {
        let share =
            if aggregation == Aggregation::Sum { points / cases.len() as f64 } else { points };
        let members = cases.iter().map(|&case| Member::Case(case_name(case), share)).collect();
        Group { name, members, aggregation, most: Some(points), ..Group::default() }
    };
    loading.problem.package.scoring = Some(if is_flat {
        group(String::new(), total, &(0..count).collect())
    } else {
        let groups = outline.subtasks.iter().enumerate().map(|(number, subtask)| {
            Member::Group(group(subtask.title(number), subtask.points, &subtask.cases))
        });
        let whole = Group { members: groups.collect(), ..Group::default() };
        Group { most: whole.best(), ..whole }
    });
    Ok(thresholds)
}

/// Where the outline has as many, they keep its names and its validators.
fn replace_subtasks(outline: &mut Outline, mut subtasks: Vec<Subtask>) {
    if subtasks.len() == outline.subtasks.len() {
        for (new, old) in subtasks.iter_mut().zip(&mut outline.subtasks) {
            (new.name, new.validator) = (old.name.take(), old.validator.take());
        }
    }
    outline.subtasks = subtasks;
}

/// A row is `[points, cases, threshold]`, or has those as keys. `next` is the first case that no
/// count has taken.
fn subtask(
    row: &Value,
    count: usize,
    next: &mut usize,
    thresholds: Option<&mut Thresholds>,
) -> Result<Subtask> {
    let table = Yaml::of(row);
    let part = |index: usize, key| row.get(index).or(table.get(key));
    let points = number(part(0, "max_score")).context("its points")?;
    let cases: BTreeSet<usize> = match part(1, "testcases") {
        Some(Value::Number(length)) => {
            let end = length.as_u64().and_then(|length| next.checked_add(length.try_into().ok()?));
            let end = end.filter(|end| *end <= count);
            let end = end.with_context(|| format!("the task does not have {length} more cases"))?;
            (std::mem::replace(next, end)..end).collect()
        }
        Some(Value::String(pattern)) => {
            let regex = Regex::new(&format!("^(?:{pattern})"))?;
            let cases: BTreeSet<_> =
                (0..count).filter(|&case| regex.is_match(&case_name(case))).collect();
            ensure!(!cases.is_empty(), "`{pattern}` matches no case");
            cases
        }
        Some(Value::Array(names)) => {
            let case = |name: String| {
                let case = name.parse().ok().filter(|case| *case < count);
                case.with_context(|| format!("there is no case `{name}`"))
            };
            names.iter().map(yaml::plain).map(case).collect::<Result<_>>()?
        }
        _ => bail!("expected its cases as a count, a pattern or a list of names"),
    };
    if let Some(thresholds) = thresholds {
        let threshold = number(part(2, "threshold")).context("its threshold")?;
        for &case in &cases {
            ensure!(
                thresholds
                    .insert(case, threshold)
                    .is_none_or(|old| old.total_cmp(&threshold).is_eq()),
                "not supported: two thresholds for the case {}",
                case_name(case)
            );
        }
    }
    Ok(Subtask::new(None, points, cases))
}

fn number(value: Option<&Value>) -> Result<f64> {
    let text = value.map(yaml::plain).unwrap_or_default();
    let Score(number) = text.parse().map_err(|_| anyhow!("expected a number, and got `{text}`"))?;
    Ok(number)
}
