//! What came of judging.

use serde::{Deserialize, Serialize};

use super::expectation::Evidence;
use super::{
    Award, Conversation, CustomGrader, Entry, Excerpt, FailingCase, Grade, Grades, Group,
    GroupScore, Location, Mismatch, SetupError, Status, Tally, Total, Usage, Verdict,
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
    /// Under an objective, the best score on this input before this run.
    #[serde(default)]
    pub best: Option<f64>,
    /// Under an objective, the digest of the clean input.
    #[serde(skip)]
    pub input_digest: Option<String>,
    /// What is most worth trying after this failure.
    #[serde(default)]
    pub next_step: Option<String>,
    /// The line of the source at which the solution crashed.
    pub location: Option<Box<Location>>,
    /// Kept for interactive cases that did not pass.
    pub conversation: Option<Box<Conversation>>,
    /// Whether the output was saved as the answer.
    pub is_blessed: bool,
    /// A file into which the solution seems to have written its output.
    #[serde(skip)]
    pub stray_file: Option<String>,
    /// What the runtime or a sanitizer gave as the reason for a crash. The message holds it too,
    /// unless the program went on and was accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crash_cause: Option<String>,
    /// Those of the expected messages that the output validator gave. Older shards do not say.
    #[serde(default)]
    pub found_messages: Option<Vec<String>>,
    /// Whether it was skipped because an earlier failure had ended its group.
    #[serde(skip)]
    pub is_left_out: bool,
}

/// An entry, with one result for each of its problem's cases.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub entry: Entry,
    pub results: Vec<CaseResult>,
    /// The whole problem's and then each group's; none if the problem is not scored.
    pub scores: Vec<GroupScore>,
    /// The verdict that the graders of the groups come to, if the problem has them.
    pub graded_verdict: Option<Verdict>,
    pub grades: Grades,
    /// Set if the problem has an objective. It then has no `scores`.
    pub total: Option<Total>,
    /// How the expectation was not met.
    pub breach: Option<String>,
    /// What is odd about the way in which the expectation was met.
    pub caveat: Option<String>,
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
    /// Whether the output can serve as the case's answer. With a score, UNCHECKED means that the
    /// score may be less than full.
    pub(crate) fn may_be_answer(&self) -> bool {
        self.verdict == Verdict::Accepted
            || (self.verdict == Verdict::Unchecked && self.score.is_none())
    }

    /// The message in one line. A crash's cause tells more than how the program ended.
    pub fn headline(&self) -> Option<&str> {
        let first = self.message.as_ref()?.lines().next()?;
        let is_ending = self.status.is_some_and(|it| cpjudge_exec::describe_status(it) == first);
        Some(self.crash_cause.as_deref().filter(|it| is_ending && !it.is_empty()).unwrap_or(first))
    }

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
            best: None,
            input_digest: None,
            next_step: None,
            location: None,
            conversation: None,
            is_blessed: false,
            stray_file: None,
            crash_cause: None,
            found_messages: Some(Vec::new()),
            is_left_out: false,
        }
    }

    pub fn skipped() -> Self {
        Self::new(Verdict::Skipped, None)
    }

    pub fn points(&self) -> Option<f64> {
        self.score.map(Award::value)
    }

    /// Whether it failed, or ran and could not be checked.
    pub fn is_trouble(&self) -> bool {
        self.verdict.is_failure() || (self.verdict == Verdict::Unchecked && !self.is_blessed)
    }
}

impl Outcome {
    pub fn new(entry: Entry, results: Vec<CaseResult>, allowances: Allowances) -> Self {
        Self::graded(entry, results, allowances, &mut |_, _| None)
    }

    pub fn graded(
        entry: Entry,
        results: Vec<CaseResult>,
        allowances: Allowances,
        grader: &mut CustomGrader,
    ) -> Self {
        let mut outcome = Self {
            entry,
            results,
            scores: Vec::new(),
            graded_verdict: None,
            grades: Grades::new(),
            total: None,
            breach: None,
            caveat: None,
            conclusion: Conclusion::Undecided,
        };
        if let Some(objective) = outcome.entry.settings.checking.objective {
            outcome.total = Some(Total::new(objective, &outcome.results, allowances.partial));
        }
        let tally = outcome.count_groups(grader);
        outcome.breach = outcome.entry.expected().and_then(|expected| {
            let judged = outcome.cases().filter(|(_, result)| result.verdict != Verdict::Skipped);
            let (verdict, cases) = (outcome.verdict(), judged.collect());
            let is_part = allowances.partial || outcome.is_cut_short();
            let of_part = is_part.then(|| expected.of_any_part());
            of_part.as_ref().unwrap_or(expected).breach(&Evidence { verdict, cases, tally: &tally })
        });
        outcome.conclusion = outcome.conclude(allowances);
        outcome.caveat = outcome.caveat(&tally);
        outcome.scores = tally.scores;
        outcome
    }

    /// Also drops the results that count for nothing, so that every run reports the same.
    fn count_groups(&mut self, grader: &mut CustomGrader) -> Tally {
        let Some(root) =
            self.entry.problem.package.scoring.as_ref().filter(|_| self.total.is_none())
        else {
            return Tally::default();
        };
        // What does not compile has earned nothing, which is a score too.
        if self.verdict() == Verdict::CompileError {
            let nothing = CaseResult::new(Verdict::CompileError, None);
            let results = self.cases().map(|(name, _)| (name, &nothing)).collect();
            let grade = Grade { verdict: Verdict::CompileError, score: 0.0 };
            return Tally::of(root, &results, false, &mut |_, _| Some(Ok(grade)));
        }
        let mut grades = Grades::new();
        let mut noting = |group: &Group, members: &[Grade]| {
            let grade = grader(group, members)?;
            grades.insert(group.name.clone(), grade.clone());
            Some(grade)
        };
        let results = self.cases().collect();
        let tally = Tally::of(root, &results, self.entry.may_leave_out_cases(), &mut noting);
        for (case, result) in self.entry.problem.tests.cases.iter().zip(&mut self.results) {
            if let Some(failed) = tally.left_out.get(&case.name) {
                let message = Some(format!("not judged, as {failed} failed"));
                *result = CaseResult { message, is_left_out: true, ..CaseResult::skipped() };
            }
        }
        if let Some(fault) = &tally.fault {
            self.entry.programs = Err(SetupError::judge_error(fault));
        }
        (self.graded_verdict, self.grades) = (tally.verdict, grades);
        tally
    }

    /// A grader may accept what its authors would not call a full solution.
    fn caveat(&self, tally: &Tally) -> Option<String> {
        let rules = &self.entry.expected()?.rules;
        rules.iter().find(|rule| rule.graded == [Verdict::Accepted] && !rule.is_partial)?;
        let flaw = match self.deciding_case() {
            _ if self.conclusion != Conclusion::Passed || tally.verdict.is_none() => return None,
            Some((case, result)) => format!("it gets {} on {case}", result.verdict),
            None if tally.is_ideal == Some(false) => "its score is not the best possible".into(),
            None => return None,
        };
        let (id, name) = (&self.entry.problem.id, self.entry.solution_name());
        Some(format!("{id}: the grader accepts {name}, although {flaw}"))
    }

    /// The cases that ran, or should have.
    fn counted_cases(&self) -> impl Iterator<Item = (&str, &CaseResult)> {
        self.cases().filter(|(_, result)| !result.is_left_out)
    }

    fn is_cut_short(&self) -> bool {
        self.entry.programs.is_ok()
            && self.counted_cases().any(|(_, result)| result.verdict == Verdict::Skipped)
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
            Ok(_) => (self.results.iter().filter(|result| !result.is_left_out))
                .map(|result| {
                    if result.is_blessed { Conclusion::Passed } else { of_verdict(result.verdict) }
                })
                .chain(self.graded_verdict.map(of_verdict))
                .max()
                .unwrap_or(Conclusion::Undecided),
        };
        match (plain, self.entry.expected()) {
            (Conclusion::Passed, None) if self.doubt().is_some() => of_verdict(Verdict::Unchecked),
            // The cases that did not run could have broken the expectation.
            (Conclusion::Failed, Some(_)) if self.is_cut_short() => {
                if self.breach.is_none() {
                    Conclusion::Incomplete
                } else {
                    Conclusion::Failed
                }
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
        (self.cases().find(|(_, result)| result.verdict.is_failure())).or_else(|| {
            self.counted_cases().find(|(_, result)| result.verdict != Verdict::Accepted)
        })
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.entry.programs, self.deciding_case()) {
            (Err(error), _) => error.verdict(),
            (Ok(_), Some((_, result))) => result.verdict,
            (Ok(_), None) if self.results.is_empty() => Verdict::JudgeError,
            (Ok(_), None) if self.doubt().is_some() => Verdict::Unchecked,
            (Ok(_), None) => self.rejection().unwrap_or(Verdict::Accepted),
        }
    }

    /// The grader's verdict, if it rejects a solution that no case does.
    pub fn rejection(&self) -> Option<Verdict> {
        self.graded_verdict.filter(|verdict| verdict.is_failure() && self.deciding_case().is_none())
    }

    /// Why it is no pass that every case is accepted. `verify` asks only about the cases at hand.
    pub fn doubt(&self) -> Option<String> {
        let Entry { problem, programs, listing, .. } = &self.entry;
        let applies = programs.is_ok()
            && listing.is_none()
            && self.deciding_case().is_none()
            && self.rejection().is_none();
        let doubt = problem.tests.doubt.as_ref().filter(|_| applies)?;
        Some(format!("no case failed, but {doubt}"))
    }

    /// The score of the whole problem, if it is known.
    pub fn score(&self) -> Option<f64> {
        match self.total {
            Some(total) => total.score.filter(|_| !total.is_partial),
            None => self.scores.first()?.score,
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
