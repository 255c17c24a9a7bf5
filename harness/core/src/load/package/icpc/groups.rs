//! The groups that the folders of `data/` are scored in.

use anyhow::{Context, Result, bail, ensure};

use super::Format;
use crate::load::package::yaml::Yaml;
use crate::model::{Aggregation, Group, GroupGrader, Member, Passing, Score};

const LEGACY_SCORING_KEYS: &[&str] =
    &["accept_score", "reject_score", "grading", "grader_flags", "range", "on_reject"];

/// A folder of cases, before its points are known.
pub struct Folder {
    pub name: String,
    pub config: Yaml,
    pub has_own_config: bool,
    pub children: Vec<Child>,
}

pub enum Child {
    Case(String),
    Folder(Folder),
}

impl Folder {
    fn folders(&self) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter_map(|child| if let Child::Folder(it) = child { Some(it) } else { None })
    }

    pub fn uses_legacy_keys(&self) -> bool {
        LEGACY_SCORING_KEYS.iter().any(|key| self.config.get(key).is_some())
            || self.folders().any(Self::uses_legacy_keys)
    }

    fn all_cases(&self) -> Vec<&String> {
        let cases = self.children.iter().flat_map(|child| match child {
            Child::Case(name) => vec![name],
            Child::Folder(folder) => folder.all_cases(),
        });
        cases.collect()
    }

    /// Full marks follow from `accept_score`, unless a program gives the points.
    pub fn legacy_group(&self, format: &Format) -> Result<Group> {
        let config = format.group_overrides.clone().over(&self.config);
        let place = || format!("{}/testdata.yaml", self.name).trim_start_matches('/').to_owned();
        let points = config.number("accept_score").with_context(place)?.unwrap_or(1.0);
        let mut group = legacy_settings(&config).with_context(place)?;
        let is_custom = group.needs_custom_grader();
        let ignores_sample =
            !is_custom && config.words("grader_flags").iter().any(|flag| flag == "ignore_sample");
        for child in &self.children {
            group.members.push(match child {
                Child::Case(name) => Member::Case(name.clone(), points),
                Child::Folder(folder) if folder.all_cases().is_empty() => continue,
                Child::Folder(folder) => {
                    let is_ignored = folder.name == "sample" && ignores_sample;
                    Member::Group(Group { is_ignored, ..folder.legacy_group(format)? })
                }
            });
        }
        let highest = group.range.map(|range| range.1).filter(|highest| highest.is_finite());
        let earnable = group.best().filter(|_| !format.has_awards && !is_custom);
        let most = [highest, earnable].into_iter().flatten().reduce(f64::min);
        Ok(Group {
            name: self.name.clone(),
            most: most.filter(|_| !format.is_lower_better),
            is_lower_better: format.is_lower_better,
            is_unscored: !format.is_scored,
            ..group
        })
    }

    pub fn new_root(&self, format: &Format) -> Result<Group> {
        let mut whole = Group::default();
        for folder in self.folders() {
            let group = if folder.name == "sample" {
                let members = folder
                    .all_cases()
                    .into_iter()
                    .map(|name| Member::Case(name.clone(), 0.0))
                    .collect();
                Group {
                    name: folder.name.clone(),
                    members,
                    aggregation: Aggregation::AllOrNothing,
                    most: Some(0.0),
                    is_ignored: true,
                    ..Group::default()
                }
            } else {
                folder.new_group(true, format)?
            };
            whole.most = group.most;
            whole.members.push(Member::Group(group));
        }
        Ok(whole)
    }

    fn new_group(&self, is_secret: bool, format: &Format) -> Result<Group> {
        // A draft of the format kept these keys, under shorter names, in a table.
        let draft = self.config.table("scoring");
        let most = match self.config.text("max_score").or(draft.text("score")).as_deref() {
            None if is_secret => Some(100.0),
            None | Some("unbounded") => None,
            Some(text) => Some(
                text.parse::<Score>()
                    .ok()
                    .with_context(|| format!("{}: `{text}` is not a score", self.name))?
                    .0,
            ),
        };
        let aggregation =
            match self.config.text("score_aggregation").or(draft.text("aggregation")).as_deref() {
                Some("sum") => Aggregation::Sum,
                None if is_secret => Aggregation::Sum,
                Some("min") => Aggregation::Min,
                None | Some("pass-fail") => Aggregation::AllOrNothing,
                Some(other) => bail!("{}: `{other}` is not a valid score_aggregation", self.name),
            };
        let mut members = Vec::new();
        if is_secret && self.folders().any(|folder| folder.has_own_config) {
            ensure!(
                self.folders().count() == self.children.len(),
                "secret/ has both groups and cases that are in no group"
            );
            for folder in self.folders() {
                members.push(Member::Group(folder.new_group(false, format)?));
            }
        } else {
            let cases = self.all_cases();
            let shares = if aggregation == Aggregation::Sum { cases.len() } else { 1 };
            let points = most.unwrap_or(0.0) / shares as f64;
            members.extend(cases.into_iter().map(|name| Member::Case(name.clone(), points)));
        }
        let required = [self.config.words("require_pass"), draft.words("require_pass")].concat();
        let full_name = |name: String| {
            if name == "sample" || name.starts_with("secret/") {
                name
            } else {
                format!("secret/{name}")
            }
        };
        let requires = required.into_iter().map(full_name).collect();
        Ok(Group {
            name: self.name.clone(),
            members,
            aggregation,
            most,
            requires,
            range: most.filter(|_| !format.is_draft).map(|most| (0.0, most)),
            ..Group::default()
        })
    }
}

/// Of flags that conflict, the last wins.
fn legacy_settings(config: &Yaml) -> Result<Group> {
    let flags = config.words("grader_flags");
    let (mut group, mut mode) = (Group::default(), "worst_error");
    for flag in &flags {
        match flag.as_str() {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Average,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "worst_error" | "no_errors" | "first_error" | "always_accept" => mode = flag,
            "accept_if_any_accepted" => group.passing = Passing::Any,
            _ => {}
        }
    }
    if mode == "always_accept" {
        group.passing = Passing::None;
    }
    group.grader = Some(match config.text("grading").as_deref() {
        None | Some("default") if mode == "first_error" => GroupGrader::FirstError,
        None | Some("default") => GroupGrader::WorstError,
        Some("custom") => GroupGrader::Custom(flags),
        Some(other) => bail!("`grading` must be `default` or `custom`, and is `{other}`"),
    });
    group.stops_at_failure = match config.text("on_reject").as_deref() {
        // The second of each pair is the older word.
        None | Some("break" | "first_error") => true,
        Some("continue" | "grade") => false,
        Some(other) => bail!("`on_reject` must be `break` or `continue`, and is `{other}`"),
    };
    group.failure_points = config.number("reject_score")?.unwrap_or(0.0);
    let ends: Vec<_> = config.words("range").iter().map(|end| end.parse::<f64>().ok()).collect();
    group.range = match ends[..] {
        [] => None,
        [Some(low), Some(high)] if low <= high => Some((low, high)),
        _ => bail!("`range` must be two numbers, the lower first"),
    };
    Ok(group)
}
