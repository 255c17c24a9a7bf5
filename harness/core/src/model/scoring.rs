//! Groups of cases, and the points that they earn.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Verdict;

/// What a checker gave one case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Award {
    /// In place of the case's own points.
    Points(f64),
    /// A share of them.
    Fraction(f64),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent choices")]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// Full marks, if they are known.
    pub most: Option<f64>,
    /// What a case that fails earns.
    pub failure_points: f64,
    /// Whether what follows a failure counts for nothing.
    pub stops_at_failure: bool,
    pub passing: Passing,
    /// Earlier groups that must pass for this one to earn anything.
    pub requires: Vec<String>,
    /// Whether a checker's points are per cent of a case's own.
    pub awards_per_cent: bool,
    /// Whether the group above leaves it out, as is done with samples.
    pub is_ignored: bool,
    /// Set if the group has a verdict of its own. Its cases then stop where they stop counting.
    #[serde(default)]
    pub grader: Option<GroupGrader>,
    /// Any other score is the package's fault.
    #[serde(default, with = "super::lossless::range")]
    pub range: Option<(f64, f64)>,
    #[serde(default)]
    pub is_lower_better: bool,
    /// Whether only its verdict matters, as in a pass-fail problem.
    #[serde(default)]
    pub is_unscored: bool,
}

/// What makes a group's verdict of its members'.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GroupGrader {
    WorstError,
    FirstError,
    /// The package's own program, with these arguments. It gives the score too.
    Custom(Vec<String>),
}

/// What a custom grader is told of each member, and says of the group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: f64,
}

/// What a custom grader said of each group, or how it failed.
pub type Grades = BTreeMap<String, Result<Grade, String>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Member {
    /// A case's name and its points.
    Case(String, f64),
    Group(Group),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aggregation {
    #[default]
    Sum,
    Min,
    Max,
    Average,
    /// Full marks if the group passes.
    AllOrNothing,
    /// Full marks times the share of them that each member earns.
    Product,
}

/// Which of its members must pass for a group to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passing {
    #[default]
    All,
    Any,
    None,
}

#[derive(Clone, Debug)]
pub struct GroupScore {
    pub name: String,
    /// `None` unless all of its cases were judged.
    pub score: Option<f64>,
    pub most: Option<f64>,
    pub has_passed: bool,
    /// The group or case whose failure cost this one its points.
    pub blocked_by: Option<String>,
}

impl Award {
    pub fn value(self) -> f64 {
        let (Self::Points(value) | Self::Fraction(value)) = self;
        value
    }
}

impl Group {
    /// This group, and then all groups inside it.
    pub fn with_descendants(&self) -> Vec<&Self> {
        let inner = self.members.iter().flat_map(|member| match member {
            Member::Case(..) => Vec::new(),
            Member::Group(group) => group.with_descendants(),
        });
        std::iter::once(self).chain(inner).collect()
    }

    /// What it earns if each member gets full marks.
    pub fn best(&self) -> Option<f64> {
        let points = self.members.iter().filter_map(|member| match member {
            Member::Case(_, points) => Some(Some(*points)),
            Member::Group(group) => (!group.is_ignored).then_some(group.most),
        });
        Some(self.aggregate(&points.collect::<Option<Vec<f64>>>()?, true))
    }

    /// The score that cannot be bettered, if it is known.
    pub fn ideal(&self) -> Option<f64> {
        let least = self.range.map(|range| range.0).filter(|least| least.is_finite());
        if self.is_lower_better { least } else { self.most }
    }

    pub fn needs_custom_grader(&self) -> bool {
        let is_custom = |group: &Self| matches!(group.grader, Some(GroupGrader::Custom(_)));
        self.with_descendants().into_iter().any(is_custom)
    }

    pub(super) fn aggregate(&self, points: &[f64], has_passed: bool) -> f64 {
        let sum = points.iter().fold(0.0, |sum, points| sum + points);
        let score = match self.aggregation {
            Aggregation::Sum => sum,
            Aggregation::Min => points.iter().copied().reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => points.iter().copied().reduce(f64::max).unwrap_or(0.0),
            Aggregation::Average => sum / points.len().max(1) as f64,
            Aggregation::Product => (self.most.filter(|most| *most > 0.0)).map_or(0.0, |most| {
                points.iter().fold(most, |score, points| score * points / most)
            }),
            Aggregation::AllOrNothing => self.most.filter(|_| has_passed).unwrap_or(0.0),
        };
        // Three thirds of 100 are 100.
        (score * 1e9).round() / 1e9
    }
}
