//! Works out the scores and the verdicts of groups from the results of their cases.

use std::collections::HashMap;

use super::{
    Aggregation, Award, CaseResult, Grade, Group, GroupGrader, GroupScore, Member, Passing, Verdict,
};

/// Scores that are closer than this are the same.
const SLACK: f64 = 1e-6;
const WORST_FIRST: [Verdict; 6] = [
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
    Verdict::PresentationError,
];

/// Asks a custom grader about a group, given its members' grades. `None` if it was not heard.
pub type CustomGrader<'a> = dyn FnMut(&Group, &[Grade]) -> Option<Result<Grade, String>> + 'a;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The whole problem's and then each group's; none if the problem is not scored.
    pub scores: Vec<GroupScore>,
    /// The root grader's, if there is one and all that counts was judged.
    pub verdict: Option<Verdict>,
    /// Whether the root fails, whatever the missing cases get.
    pub is_rejected: bool,
    /// Whether the score cannot be bettered, if that is known.
    pub is_ideal: Option<bool>,
    /// The cases that count for nothing, each with the earlier case or group that failed.
    pub left_out: HashMap<String, String>,
    /// A mistake of the package that these results bring to light.
    pub fault: Option<String>,
}

/// What a case or a group hands to the group above.
#[derive(Clone, Copy)]
struct Mark {
    score: Option<f64>,
    /// `Skipped` while it is open.
    verdict: Verdict,
}

struct Count<'a, 'g> {
    results: &'a HashMap<&'a str, &'a CaseResult>,
    may_leave_out: bool,
    grader: &'a mut CustomGrader<'g>,
    tally: Tally,
}

impl Tally {
    /// Results may be missing: a case is left out only if it would be, whatever they are.
    pub fn of(
        root: &Group,
        results: &HashMap<&str, &CaseResult>,
        may_leave_out: bool,
        grader: &mut CustomGrader,
    ) -> Self {
        let mut count = Count { results, may_leave_out, grader, tally: Self::default() };
        let Mark { score, verdict } = count.group(root);
        let is_ideal = |(score, ideal): (f64, f64)| {
            if root.is_lower_better { score <= ideal + SLACK } else { score >= ideal - SLACK }
        };
        Self {
            scores: if root.is_unscored { Vec::new() } else { count.tally.scores },
            verdict: Some(verdict).filter(|_| root.grader.is_some() && score.is_some()),
            is_rejected: verdict.is_failure(),
            is_ideal: score.zip(root.ideal()).filter(|_| !root.is_unscored).map(is_ideal),
            ..count.tally
        }
    }
}

impl Mark {
    const OPEN: Self = Self { score: None, verdict: Verdict::Skipped };
}

impl Count<'_, '_> {
    fn group(&mut self, group: &Group) -> Mark {
        let required = self.tally.scores.iter().filter(|it| group.requires.contains(&it.name));
        let is_decidable = required.clone().all(|earlier| earlier.score.is_some());
        let blocked_by = required
            .filter(|earlier| earlier.score.is_some() && !earlier.has_passed)
            .map(|earlier| earlier.name.clone())
            .next();
        let (own, is_blocked) = (self.tally.scores.len(), blocked_by.is_some());
        self.add_unearned(group, blocked_by);
        let marks = self.members(group);
        let mark = match &group.grader {
            _ if is_blocked => Mark { score: Some(0.0), verdict: Verdict::WrongAnswer },
            Some(GroupGrader::Custom(_)) if !marks.is_empty() => self.ask_grader(group, &marks),
            _ => {
                let verdict = verdict_of(group, &marks);
                let points: Option<Vec<f64>> = marks.iter().map(|mark| mark.score).collect();
                let sum_up =
                    |points: Vec<_>| group.aggregate(&points, verdict == Verdict::Accepted);
                Mark { score: points.filter(|_| is_decidable).map(sum_up), verdict }
            }
        };
        if let Some((score, (low, high))) = mark.score.zip(group.range)
            && !(low - SLACK..=high + SLACK).contains(&score)
        {
            self.blame(group, &format!("the score {score} is outside its range, {low} to {high}"));
        }
        let shown = &mut self.tally.scores[own];
        (shown.score, shown.has_passed) = (mark.score, mark.verdict == Verdict::Accepted);
        mark
    }

    /// The marks that count.
    fn members(&mut self, group: &Group) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut stopped_by = None;
        for member in &group.members {
            if let Some(failed) = stopped_by.filter(|_| self.may_leave_out) {
                self.leave_out(member, failed);
                continue;
            }
            let (name, mark, counts) = match member {
                Member::Case(name, points) => {
                    (name, of_case(group, self.results.get(name.as_str()).copied(), *points), true)
                }
                Member::Group(inner) => (&inner.name, self.group(inner), !inner.is_ignored),
            };
            if counts && stopped_by.is_none() {
                stopped_by =
                    (group.stops_at_failure && mark.verdict.is_failure()).then_some(&**name);
                marks.push(mark);
            }
        }
        marks
    }

    fn leave_out(&mut self, member: &Member, failed: &str) {
        match member {
            Member::Case(name, _) => {
                self.tally.left_out.insert(name.clone(), failed.into());
            }
            Member::Group(group) => {
                self.add_unearned(group, Some(failed.into()));
                group.members.iter().for_each(|member| self.leave_out(member, failed));
            }
        }
    }

    fn add_unearned(&mut self, group: &Group, blocked_by: Option<String>) {
        let (name, most) = (group.name.clone(), group.most);
        let score = GroupScore { name, score: Some(0.0), most, has_passed: false, blocked_by };
        self.tally.scores.push(score);
    }

    fn ask_grader(&mut self, group: &Group, marks: &[Mark]) -> Mark {
        let grade = |mark: &Mark| Some(Grade { verdict: mark.verdict, score: mark.score? });
        let members: Option<Vec<Grade>> = marks.iter().map(grade).collect();
        match members.and_then(|members| (self.grader)(group, &members)) {
            Some(Ok(Grade { verdict, score })) => return Mark { score: Some(score), verdict },
            Some(Err(fault)) => self.blame(group, &fault),
            None => {}
        }
        Mark::OPEN
    }

    fn blame(&mut self, group: &Group, fault: &str) {
        self.tally.fault.get_or_insert_with(|| format!("data/{}: {fault}", group.name));
    }
}

fn of_case(group: &Group, result: Option<&CaseResult>, points: f64) -> Mark {
    let is_judged = |result: &&CaseResult| {
        !matches!(result.verdict, Verdict::Skipped | Verdict::Unchecked | Verdict::JudgeError)
    };
    let Some(result) = result.filter(is_judged) else { return Mark::OPEN };
    let has_passed = result.verdict == Verdict::Accepted;
    let earned = match result.score {
        Some(Award::Points(awarded)) if group.awards_per_cent => awarded / 100.0 * points,
        Some(Award::Points(awarded)) => awarded,
        Some(Award::Fraction(share)) => share * points,
        None if has_passed => points,
        None => group.failure_points,
    };
    let falls_short = group.aggregation == Aggregation::AllOrNothing && earned < points - 1e-9;
    let verdict = if has_passed && falls_short { Verdict::WrongAnswer } else { result.verdict };
    Mark { score: Some(earned), verdict }
}

/// With open marks, it is sure whether the group fails, though not with which verdict.
fn verdict_of(group: &Group, marks: &[Mark]) -> Verdict {
    let verdicts = || marks.iter().map(|mark| mark.verdict);
    let has = |wanted: &Verdict| verdicts().any(|verdict| verdict == *wanted);
    let worst = WORST_FIRST.into_iter().find(has);
    let failure = worst
        .filter(|_| matches!(group.grader, Some(GroupGrader::WorstError)))
        .or(verdicts().find(|verdict| verdict.is_failure()));
    let open = Some(Verdict::Skipped).filter(has);
    match group.passing {
        Passing::All => failure.or(open),
        Passing::Any if !has(&Verdict::Accepted) => open.or(failure),
        Passing::Any | Passing::None => None,
    }
    .unwrap_or(Verdict::Accepted)
}
