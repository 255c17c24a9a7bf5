//! Scores to optimise: a solution's total, its change against the best so far, and its rank.

use std::cmp::Ordering;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::setting_values::choose;
use super::{CaseResult, Outcome, Verdict};

/// Which way a score is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Min,
    Max,
}

/// What one solution has scored on the cases that it was given.
#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub objective: Objective,
    /// `None` unless every case counts.
    pub score: Option<f64>,
    /// `None` with no `score`, or if no case has an earlier best.
    pub change: Option<Change>,
    /// Whether other shards have further cases.
    pub is_partial: bool,
}

/// The sums over those cases that have an earlier best.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub cases: usize,
    pub score: f64,
    pub best: f64,
}

/// A solution among those that ran on the same cases.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// By total, counted from 1. Equal totals share it.
    pub rank: Option<usize>,
    /// The mean share of each case's best score, this run's included. A case with no score has none.
    pub relative: f64,
}

impl Objective {
    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    /// `Greater` if `score` is the better.
    pub fn compare(self, score: f64, other: f64) -> Ordering {
        let order = score.partial_cmp(&other).unwrap_or(Ordering::Equal);
        if self == Self::Min { order.reverse() } else { order }
    }

    /// The best of all that is known of one case, by its position.
    pub fn best_on(self, outcomes: &[Outcome], case: usize) -> Option<f64> {
        let results = outcomes.iter().map(|outcome| &outcome.results[case]);
        let scores = results.flat_map(|result| [result.points(), result.best]).flatten();
        scores.max_by(|a, b| self.compare(*a, *b))
    }

    /// No score is negative, so 0 is the worst under `max`. Under `min` there is no worst.
    fn counted(self, result: &CaseResult) -> Option<f64> {
        let has_failed = result.verdict.is_failure() && result.verdict != Verdict::JudgeError;
        result.points().or((self == Self::Max && has_failed).then_some(0.0))
    }

    fn share(self, score: f64, best: f64) -> f64 {
        if self.compare(score, best).is_ge() { 1.0 } else { score.min(best) / score.max(best) }
    }
}

impl FromStr for Objective {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &[Self::Min, Self::Max], Self::name)
    }
}

impl Total {
    pub fn new(objective: Objective, results: &[CaseResult], is_partial: bool) -> Self {
        let scores: Option<Vec<f64>> = results.iter().map(|it| objective.counted(it)).collect();
        let scores = scores.filter(|scores| !scores.is_empty());
        let change = scores.as_ref().and_then(|scores| {
            let pairs = scores.iter().zip(results);
            let (own, best): (Vec<f64>, Vec<f64>) =
                pairs.filter_map(|(score, result)| Some((*score, result.best?))).unzip();
            (!own.is_empty()).then(|| Change { cases: own.len(), score: sum(own), best: sum(best) })
        });
        Self { objective, score: scores.map(sum), change, is_partial }
    }
}

/// In order of size, so that the same scores on other cases give the very same total.
fn sum(mut scores: Vec<f64>) -> f64 {
    scores.sort_by(f64::total_cmp);
    scores.iter().sum()
}

impl Standing {
    /// One for each of the outcomes, which are of one problem.
    pub fn all_of(objective: Objective, outcomes: &[Outcome]) -> Vec<Self> {
        let total = |outcome: &Outcome| outcome.total?.score;
        let cases = outcomes.first().map_or(0, |outcome| outcome.results.len());
        let bests: Vec<_> = (0..cases).map(|case| objective.best_on(outcomes, case)).collect();
        let standing = |outcome: &Outcome| {
            let rank = total(outcome).map(|own| {
                let others = outcomes.iter().filter_map(total);
                1 + others.filter(|other| objective.compare(*other, own).is_gt()).count()
            });
            let shares = outcome.results.iter().zip(&bests);
            let shares =
                shares.filter_map(|(it, best)| Some(objective.share(it.points()?, (*best)?)));
            Self {
                rank,
                relative: shares.fold(0.0, |sum, share| sum + share) / cases.max(1) as f64,
            }
        };
        outcomes.iter().map(standing).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Award;

    fn case(verdict: Verdict, score: Option<f64>, best: Option<f64>) -> CaseResult {
        CaseResult { score: score.map(Award::Points), best, ..CaseResult::new(verdict, None) }
    }

    #[test]
    fn a_case_with_no_score_never_improves_a_total() {
        let total = |objective, verdict| {
            let results = [case(Verdict::Accepted, Some(5.0), None), case(verdict, None, None)];
            Total::new(objective, &results, false).score
        };
        assert_eq!(total(Objective::Max, Verdict::TimeLimit), Some(5.0));
        assert_eq!(total(Objective::Min, Verdict::TimeLimit), None);
        for verdict in [Verdict::Skipped, Verdict::JudgeError, Verdict::Unchecked] {
            assert_eq!(total(Objective::Max, verdict), None);
        }
    }

    #[test]
    fn the_change_is_over_the_cases_that_have_a_best() {
        let results = [
            case(Verdict::Accepted, Some(5.0), Some(7.0)),
            case(Verdict::Accepted, Some(100.0), None),
            case(Verdict::WrongAnswer, None, Some(3.0)),
        ];
        let change = Total::new(Objective::Max, &results, false).change.unwrap();
        assert_eq!((change.cases, change.score, change.best), (2, 5.0, 10.0));
        assert!(Total::new(Objective::Min, &results, false).change.is_none());
    }
}
