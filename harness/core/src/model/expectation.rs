//! What a problem's author says that a solution must get.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CaseResult, GroupScore, Solution, Tally, Verdict};

/// A solution that belongs to a problem.
#[derive(Clone, Debug)]
pub struct Listing {
    /// As the problem names it.
    pub name: String,
    pub solution: Solution,
    pub expected: Expectation,
    /// Whether a derived time limit must leave room for it.
    pub sets_time_limit: bool,
}

/// Met if the solution's verdict is one of `verdicts`, or else if there are rules and all hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Expectation {
    pub verdicts: Vec<Verdict>,
    pub rules: Vec<Rule>,
}

/// An empty list, or `None`, asks for nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rule {
    /// The group or pattern that the rule is about, with its cases; `None` for the whole problem.
    pub scope: Option<(String, Vec<String>)>,
    /// The solution's verdict is one of these.
    pub overall: Vec<Verdict>,
    /// The verdict that the graders of the groups come to is one of these.
    #[serde(default)]
    pub graded: Vec<Verdict>,
    /// Every case gets one of these.
    pub permitted: Vec<Verdict>,
    /// Some case gets one of these.
    pub required: Vec<Verdict>,
    /// If set, a wrong answer is among those only if it earns some points, or only if it earns none.
    #[serde(default)]
    pub earns_points: Option<bool>,
    #[serde(with = "super::lossless::range")]
    pub score: Option<(f64, f64)>,
    /// The score is not the ideal one. Without `graded`, it is also more than nothing.
    pub is_partial: bool,
    /// The output validator's message on some case holds this.
    pub message: Option<String>,
    /// What the slowest of its cases says of the time limit.
    #[serde(default)]
    pub time_bound: Option<TimeBound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeBound {
    Lower,
    Upper,
}

/// What an expectation is held against.
pub struct Evidence<'a> {
    pub verdict: Verdict,
    pub cases: Vec<(&'a str, &'a CaseResult)>,
    pub tally: &'a Tally,
}

impl Expectation {
    pub fn one_of(verdicts: impl Into<Vec<Verdict>>) -> Self {
        Self { verdicts: verdicts.into(), rules: Vec::new() }
    }

    pub fn accepted() -> Self {
        Self::one_of([Verdict::Accepted])
    }

    /// The verdicts that say in short what is expected.
    pub fn headline(&self) -> Vec<Verdict> {
        let whole = || self.rules.iter().filter(|rule| rule.scope.is_none());
        let lists = (whole().map(|rule| &rule.overall))
            .chain(whole().filter(|rule| !rule.is_partial).map(|rule| &rule.graded))
            .chain(whole().map(|rule| &rule.required))
            .chain(whole().map(|rule| &rule.permitted));
        let mut lists = std::iter::once(&self.verdicts).chain(lists);
        lists.find(|list| !list.is_empty()).cloned().unwrap_or_default()
    }

    /// Whether it is about single cases, so that none may be left out.
    pub fn needs_every_case(&self) -> bool {
        let is_of_cases = |rule: &Rule| !rule.permitted.is_empty() || !rule.required.is_empty();
        self.rules.iter().any(|it| is_of_cases(it) || it.message.is_some() || it.scope.is_some())
    }

    /// What must hold of any part of the cases, whatever the others get.
    pub fn of_any_part(&self) -> Self {
        let permitted = |rule: &Rule| Rule {
            scope: rule.scope.clone(),
            permitted: rule.permitted.clone(),
            earns_points: rule.earns_points,
            graded: rule.graded.clone(),
            ..Rule::default()
        };
        // An earlier case of another part may give the verdict that is asked for.
        let rules = if self.verdicts.iter().any(|verdict| verdict.is_failure()) {
            vec![Rule::default()]
        } else {
            self.rules.iter().map(permitted).collect()
        };
        Self { verdicts: self.verdicts.clone(), rules }
    }

    /// Why it is not met, if it is not.
    pub fn breach(&self, evidence: &Evidence) -> Option<String> {
        if self.verdicts.contains(&evidence.verdict) {
            return None;
        }
        if evidence.verdict == Verdict::CompileError && self.headline().is_empty() {
            return Some("expected it to compile".into());
        }
        if self.rules.is_empty() || evidence.verdict == Verdict::CompileError {
            return Some(format!("expected {self}"));
        }
        self.rules.iter().find_map(|rule| rule.breach(evidence))
    }
}

impl Rule {
    /// Tells whether the rule is about a case.
    pub fn coverage(&self) -> impl Fn(&str) -> bool {
        let names: Option<HashSet<&str>> =
            self.scope.as_ref().map(|(_, names)| names.iter().map(String::as_str).collect());
        move |name| names.as_ref().is_none_or(|names| names.contains(name))
    }

    /// While cases are missing, only a rejection can be sure.
    fn grading_breach(&self, tally: &Tally) -> Option<String> {
        let got = match tally.verdict {
            _ if self.graded.is_empty() => return None,
            Some(verdict) if !self.graded.contains(&verdict) => format!("gives {verdict}"),
            None if tally.is_rejected && self.graded == [Verdict::Accepted] => "rejects it".into(),
            _ => return None,
        };
        Some(format!("expected {}, but the grader {got}", either(&self.graded)))
    }

    fn breach(&self, evidence: &Evidence) -> Option<String> {
        if !self.overall.is_empty() && !self.overall.contains(&evidence.verdict) {
            return Some(format!("expected {}", either(&self.overall)));
        }
        if let Some(breach) = self.grading_breach(evidence.tally) {
            return Some(breach);
        }
        let is_inside = self.coverage();
        let cases = || evidence.cases.iter().filter(|(name, _)| is_inside(name));
        let place =
            self.scope.as_ref().map(|(group, _)| format!(" in {group}")).unwrap_or_default();
        let is_among = |verdicts: &[Verdict], result: &CaseResult| {
            let earns = result.score.is_some_and(|award| award.value() > 0.0);
            verdicts.contains(&result.verdict)
                && (result.verdict != Verdict::WrongAnswer
                    || self.earns_points.is_none_or(|wanted| wanted == earns))
        };
        let place = match self.earns_points {
            Some(true) => format!(" with a partial score{place}"),
            Some(false) => format!(" with no points{place}"),
            None => place,
        };
        let is_barred = |result| !self.permitted.is_empty() && !is_among(&self.permitted, result);
        if let Some((name, result)) = cases().find(|(_, result)| is_barred(result)) {
            return Some(format!(
                "expected only {}{place}, but {name} is {}",
                either(&self.permitted),
                result.verdict
            ));
        }
        if !self.required.is_empty() && !cases().any(|(_, result)| is_among(&self.required, result))
        {
            return Some(format!("expected {}{place}", either(&self.required)));
        }
        let says = |text: &str| {
            cases().any(|(_, result)| match &result.found_messages {
                Some(found) => found.iter().any(|found| found == text),
                None => result.message.as_ref().is_some_and(|said| said.contains(text)),
            })
        };
        if let Some(text) = self.message.as_ref().filter(|text| !says(text)) {
            return Some(format!("expected the message `{text}`{place}"));
        }
        let is_scored =
            |group: &&GroupScore| self.scope.as_ref().is_none_or(|(name, _)| *name == group.name);
        let group = evidence.tally.scores.iter().find(is_scored);
        let (score, most) =
            (group.and_then(|group| group.score), group.and_then(|group| group.most));
        let is_partial = if self.graded.is_empty() {
            score.is_some_and(|score| score > 0.0 && most.is_none_or(|most| score < most))
        } else {
            evidence.tally.is_ideal != Some(true)
        };
        if self.is_partial && !is_partial {
            return Some("expected a partial score".into());
        }
        let (low, high) = self.score?;
        let is_met = score.is_some_and(|score| (low - 1e-6..=high + 1e-6).contains(&score));
        let range = if low < high { format!("{low} to {high}") } else { low.to_string() };
        (!is_met).then(|| format!("expected a score of {range}{place}"))
    }
}

fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
}

impl fmt::Display for Expectation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.headline()[..] {
            [] if self.rules.iter().any(|rule| rule.is_partial) => formatter.pad("a partial score"),
            [] => formatter.pad("its declared result"),
            verdicts => formatter.pad(&either(verdicts)),
        }
    }
}
