//! What came of judging.

use serde::{Deserialize, Serialize};

use super::expectation::Evidence;
use super::{
    Award, Conversation, Entry, Excerpt, FailingCase, GroupScore, Location, Mismatch, Status,
    Usage, Verdict,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub usage: Usage,
    /// How the solution ended, if it ended by itself.
    pub status: Option<Status>,
    pub stderr: Excerpt,
    /// Kept for cases that did not pass.
    pub input: Option<Excerpt>,
    /// Kept for cases that did not pass and have no mismatch to show.
    pub output: Option<Excerpt>,
    /// Kept for inputs that a search has made small.
    pub answer: Option<Excerpt>,
    pub mismatch: Option<Box<Mismatch>>,
    #[serde(rename = "culprit")]
    pub failing_case: Option<Box<FailingCase>>,
    /// What a checker awarded, on its own scale.
    pub score: Option<Award>,
    /// The line of the source at which the solution crashed.
    pub location: Option<Box<Location>>,
    /// Kept for interactive cases that did not pass.
    pub conversation: Option<Box<Conversation>>,
    /// Whether the output was saved as the answer.
    pub is_blessed: bool,
    /// A file into which the solution seems to have written its output.
    #[serde(skip)]
    pub stray_file: Option<String>,
    /// What the runtime or a sanitizer gave as the reason for a crash. The message holds it too.
    #[serde(skip)]
    pub crash_cause: Option<String>,
}

/// An entry, with one result for each of its problem's cases.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub entry: Entry,
    pub results: Vec<CaseResult>,
    /// The whole problem's and then each group's; none if the problem is not scored.
    pub scores: Vec<GroupScore>,
    /// How the expectation was not met.
    pub breach: Option<String>,
    pub conclusion: Conclusion,
}

/// What a verdict means for the exit code. A later variant wins over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Conclusion {
    Passed,
    /// Not run for want of a compiler, which the user allowed.
    Excused,
    /// Cut short before anything failed.
    Incomplete,
    Failed,
    Undecided,
}

impl Conclusion {
    pub fn is_trouble(self) -> bool {
        self >= Self::Failed
    }
}

/// What the user lets pass, although it was not judged.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Allowances {
    pub unchecked: bool,
    pub skipped: bool,
    /// Other shards have the rest of the cases, which may yet meet an expectation.
    pub partial: bool,
}

impl CaseResult {
    pub fn new(verdict: Verdict, message: Option<String>) -> Self {
        Self {
            verdict,
            message,
            usage: Usage::default(),
            status: None,
            stderr: Excerpt::default(),
            input: None,
            output: None,
            answer: None,
            mismatch: None,
            failing_case: None,
            score: None,
            location: None,
            conversation: None,
            is_blessed: false,
            stray_file: None,
            crash_cause: None,
        }
    }

    pub fn skipped() -> Self {
        Self::new(Verdict::Skipped, None)
    }

    /// Whether it failed, or ran and could not be checked.
    pub fn is_trouble(&self) -> bool {
        self.verdict.is_failure() || (self.verdict == Verdict::Unchecked && !self.is_blessed)
    }
}

impl Outcome {
    pub fn new(entry: Entry, results: Vec<CaseResult>, allowances: Allowances) -> Self {
        let mut outcome = Self {
            entry,
            results,
            scores: Vec::new(),
            breach: None,
            conclusion: Conclusion::Undecided,
        };
        if let Some(scoring) = &outcome.entry.problem.package.scoring {
            // What does not compile has earned nothing, which is a score too.
            let nothing = CaseResult::new(Verdict::CompileError, None);
            let is_broken = outcome.verdict() == Verdict::CompileError;
            let results = outcome
                .cases()
                .map(|(name, result)| (name, if is_broken { &nothing } else { result }));
            outcome.scores = scoring.scores(&results.collect());
        }
        outcome.breach = outcome.entry.expected().and_then(|expected| {
            let (verdict, cases) = (outcome.verdict(), outcome.cases().collect());
            let of_part = allowances.partial.then(|| expected.of_any_part());
            of_part.as_ref().unwrap_or(expected).breach(&Evidence {
                verdict,
                cases,
                scores: &outcome.scores,
            })
        });
        outcome.conclusion = outcome.conclude(allowances);
        outcome
    }

    fn conclude(&self, allowances: Allowances) -> Conclusion {
        let of_verdict = |verdict| match verdict {
            Verdict::Accepted => Conclusion::Passed,
            Verdict::Unchecked if allowances.unchecked => Conclusion::Passed,
            Verdict::Skipped => Conclusion::Incomplete,
            Verdict::Unchecked | Verdict::JudgeError => Conclusion::Undecided,
            _ => Conclusion::Failed,
        };
        let plain = match &self.entry.programs {
            Err(error) if error.verdict() != Verdict::Skipped => of_verdict(error.verdict()),
            Err(_) if allowances.skipped => Conclusion::Excused,
            Err(_) => Conclusion::Undecided,
            Ok(_) => (self.results.iter())
                .map(|result| {
                    if result.is_blessed { Conclusion::Passed } else { of_verdict(result.verdict) }
                })
                .max()
                .unwrap_or(Conclusion::Undecided),
        };
        match (plain, self.entry.expected()) {
            // The cases that did not run could have broken the expectation.
            (Conclusion::Failed, Some(_))
                if self.entry.programs.is_ok() && self.count(Verdict::Skipped) > 0 =>
            {
                if self.breach.is_none() { Conclusion::Incomplete } else { Conclusion::Failed }
            }
            (Conclusion::Passed | Conclusion::Failed, Some(_)) => {
                if self.breach.is_none() {
                    Conclusion::Passed
                } else {
                    Conclusion::Failed
                }
            }
            _ => plain,
        }
    }

    /// Each case's name with its result.
    pub fn cases(&self) -> impl Iterator<Item = (&str, &CaseResult)> + Clone {
        self.entry.problem.tests.cases.iter().map(|case| case.name.as_str()).zip(&self.results)
    }

    /// The first failing case, or else the first that is not accepted.
    pub fn deciding_case(&self) -> Option<(&str, &CaseResult)> {
        (self.cases().find(|(_, result)| result.verdict.is_failure()))
            .or_else(|| self.cases().find(|(_, result)| result.verdict != Verdict::Accepted))
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.entry.programs, self.deciding_case()) {
            (Err(error), _) => error.verdict(),
            (Ok(_), Some((_, result))) => result.verdict,
            (Ok(_), None) if self.results.is_empty() => Verdict::JudgeError,
            (Ok(_), None) => Verdict::Accepted,
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.verdict == verdict).count()
    }

    pub fn passed_cases(&self) -> usize {
        self.count(Verdict::Accepted)
            + self.results.iter().filter(|result| result.is_blessed).count()
    }

    /// The highest figure of each kind over all cases.
    pub fn worst_usage(&self) -> Usage {
        self.results.iter().fold(Usage::default(), |worst, result| worst.max(result.usage))
    }
}
