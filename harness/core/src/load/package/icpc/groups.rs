//! The groups that the folders of `data/` are scored in.

use anyhow::{Context, Result, bail, ensure};

use super::yaml::Yaml;
use crate::model::{Aggregation, Group, Member, Passing, Score};

const LEGACY_SCORING_KEYS: &[&str] = &["accept_score", "grader_flags", "range", "on_reject"];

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

    /// Full marks follow from `accept_score`, unless a validator gives the points.
    pub fn legacy_group(&self, has_awards: bool) -> Result<Group> {
        let config = &self.config;
        let flags = config.words("grader_flags");
        let has = |flag: &str| flags.iter().any(|word| word == flag);
        let aggregations = [
            ("min", Aggregation::Min),
            ("max", Aggregation::Max),
            ("avg", Aggregation::Average),
            ("sum", Aggregation::Sum),
        ];
        let aggregation =
            flags.iter().rev().find_map(|flag| aggregations.iter().find(|known| known.0 == flag));
        let points = config.number("accept_score")?.unwrap_or(1.0);
        let mut members = Vec::new();
        for child in &self.children {
            members.push(match child {
                Child::Case(name) => Member::Case(name.clone(), points),
                Child::Folder(folder) if folder.children.is_empty() => continue,
                Child::Folder(folder) => {
                    let is_ignored = folder.name == "sample" && has("ignore_sample");
                    Member::Group(Group { is_ignored, ..folder.legacy_group(has_awards)? })
                }
            });
        }
        let group = Group {
            name: self.name.clone(),
            members,
            aggregation: aggregation.map_or(Aggregation::Sum, |known| known.1),
            most: config
                .words("range")
                .get(1)
                .and_then(|text| text.parse().ok())
                .filter(|most: &f64| most.is_finite()),
            failure_points: config.number("reject_score")?.unwrap_or(0.0),
            stops_at_failure: config.text("on_reject").as_deref() != Some("continue"),
            passing: match (has("always_accept"), has("accept_if_any_accepted")) {
                (true, _) => Passing::None,
                (_, true) => Passing::Any,
                _ => Passing::All,
            },
            ..Group::default()
        };
        Ok(Group { most: if has_awards { group.most } else { group.best() }, ..group })
    }

    pub fn new_root(&self) -> Result<Group> {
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
                folder.new_group(true)?
            };
            whole.most = group.most;
            whole.members.push(Member::Group(group));
        }
        Ok(whole)
    }

    fn new_group(&self, is_secret: bool) -> Result<Group> {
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
                members.push(Member::Group(folder.new_group(false)?));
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
            ..Group::default()
        })
    }
}
