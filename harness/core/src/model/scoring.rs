//! Groups of cases, and the points that they earn.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{CaseResult, Verdict};

/// What a checker gave one case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Award {
    /// In place of the case's own points.
    Points(f64),
    /// A share of them.
    Fraction(f64),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
}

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
    /// The group whose failure cost this one its points.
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

    /// This group's score, and then those of all groups inside it.
    pub fn scores(&self, results: &HashMap<&str, &CaseResult>) -> Vec<GroupScore> {
        let mut scores = Vec::new();
        self.add_scores(results, &mut scores);
        scores
    }

    fn add_scores(
        &self,
        results: &HashMap<&str, &CaseResult>,
        scores: &mut Vec<GroupScore>,
    ) -> (Option<f64>, bool) {
        let required = scores.iter().filter(|earlier| self.requires.contains(&earlier.name));
        let is_decidable = required.clone().all(|earlier| earlier.score.is_some());
        let blocked_by = required
            .filter(|group| group.score.is_some() && !group.has_passed)
            .map(|group| group.name.clone())
            .next();
        let own = scores.len();
        scores.push(GroupScore {
            name: self.name.clone(),
            score: None,
            most: self.most,
            has_passed: false,
            blocked_by,
        });

        let mut marks: Vec<(Option<f64>, bool)> = Vec::new();
        let mut has_stopped = false;
        for member in &self.members {
            let mark = match member {
                Member::Case(name, points) => {
                    self.mark(results.get(name.as_str()).copied(), *points)
                }
                Member::Group(group) => group.add_scores(results, scores),
            };
            if !has_stopped && !matches!(member, Member::Group(group) if group.is_ignored) {
                has_stopped = self.stops_at_failure && mark.0.is_some() && !mark.1;
                marks.push(mark);
            }
        }
        let is_blocked = scores[own].blocked_by.is_some();
        let has_passed = !is_blocked
            && match self.passing {
                Passing::All => marks.iter().all(|mark| mark.1),
                Passing::Any => marks.is_empty() || marks.iter().any(|mark| mark.1),
                Passing::None => true,
            };
        let points =
            marks.iter().map(|mark| mark.0).collect::<Option<Vec<f64>>>().filter(|_| is_decidable);
        let score = if is_blocked {
            Some(0.0)
        } else {
            points.map(|points| self.aggregate(&points, has_passed))
        };
        (scores[own].score, scores[own].has_passed) = (score, has_passed);
        (score, has_passed)
    }

    fn mark(&self, result: Option<&CaseResult>, points: f64) -> (Option<f64>, bool) {
        let is_judged = |result: &&CaseResult| {
            !matches!(result.verdict, Verdict::Skipped | Verdict::Unchecked | Verdict::JudgeError)
        };
        let Some(result) = result.filter(is_judged) else { return (None, false) };
        let has_passed = result.verdict == Verdict::Accepted;
        let earned = match result.score {
            Some(Award::Points(awarded)) if self.awards_per_cent => awarded / 100.0 * points,
            Some(Award::Points(awarded)) => awarded,
            Some(Award::Fraction(share)) => share * points,
            None if has_passed => points,
            None => self.failure_points,
        };
        let falls_short = self.aggregation == Aggregation::AllOrNothing && earned < points - 1e-9;
        (Some(earned), has_passed && !falls_short)
    }

    fn aggregate(&self, points: &[f64], has_passed: bool) -> f64 {
        let sum = points.iter().fold(0.0, |sum, points| sum + points);
        let score = match self.aggregation {
            Aggregation::Sum => sum,
            Aggregation::Min => points.iter().copied().reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => points.iter().copied().reduce(f64::max).unwrap_or(0.0),
            Aggregation::Average => sum / points.len().max(1) as f64,
            Aggregation::AllOrNothing => self.most.filter(|_| has_passed).unwrap_or(0.0),
        };
        // Three thirds of 100 are 100.
        (score * 1e9).round() / 1e9
    }
}
