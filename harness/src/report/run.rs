//! The events of one operation, gathered for the reports that are written at its end.

use std::time::Duration;

use cpjudge_core::model::{
    Conclusion, Ending, Enforcement, Event, Outcome, Record, Scaling, Search, SetupError, Sink,
    Validation, Verdict,
};

#[derive(Default)]
pub struct Run {
    pub outcomes: Vec<Outcome>,
    /// The problems of a contest that have no solution yet.
    pub unstarted: Vec<String>,
    pub validations: Vec<Validation>,
    pub warnings: Vec<String>,
    pub sandbox: Option<Enforcement>,
    pub kind: Kind,
    pub ending: Ending,
}

/// What some commands found besides their outcomes, or in their place.
#[derive(Default)]
pub enum Kind {
    #[default]
    Whole,
    /// A part, such as the problems that have changed. Having nothing to judge is a pass.
    Part,
    Shard(Record),
    Merged(Duration),
    Search(Search),
    Scaled(Scaling),
    Ran(Verdict),
    Debugged,
    Unbuilt(SetupError),
    SelfTested {
        has_fault: bool,
    },
}

impl Sink for Run {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::Confined(sandbox) => self.sandbox = Some(sandbox.clone()),
            Event::Warning(message) => self.warnings.push(message.into()),
            Event::Narrowed => self.kind = Kind::Part,
            Event::Unstarted(names) => self.unstarted = names.into(),
            Event::BuildFailed(error) => self.kind = Kind::Unbuilt(error.clone()),
            Event::Validated(validation) => self.validations.push(validation.clone()),
            Event::EntryJudged(outcome) => self.outcomes.push(outcome.clone()),
            Event::Bisected { entry, case, failing_case } => {
                self.outcomes[entry].results[case].failing_case =
                    Some(Box::new(failing_case.clone()));
            }
            Event::Searched(search, outcome) => {
                self.outcomes.push(outcome.clone());
                self.kind = Kind::Search(search.clone());
            }
            Event::Scaled(scaling) => self.kind = Kind::Scaled(scaling.clone()),
            Event::Ran(result) => self.kind = Kind::Ran(result.verdict),
            Event::Debugged => self.kind = Kind::Debugged,
            Event::SelfTested(tests) => {
                self.kind =
                    Kind::SelfTested { has_fault: tests.iter().any(|test| test.fault.is_some()) };
            }
            Event::Recorded(record) => self.kind = Kind::Shard(record.clone()),
            Event::Merged(slowest) => self.kind = Kind::Merged(slowest),
            Event::Finished(ending) => {
                let shards =
                    if let Kind::Merged(slowest) = self.kind { slowest } else { Duration::ZERO };
                self.ending = Ending { elapsed: ending.elapsed + shards, ..ending.clone() };
            }
            _ => {}
        }
    }
}

impl Run {
    pub fn search(&self) -> Option<&Search> {
        if let Kind::Search(search) = &self.kind { Some(search) } else { None }
    }

    pub fn shard(&self) -> Option<&Record> {
        if let Kind::Shard(record) = &self.kind { Some(record) } else { None }
    }

    pub fn conclusion(&self) -> Conclusion {
        let fails_if =
            |has_failed| if has_failed { Conclusion::Failed } else { Conclusion::Passed };
        let of_kind = match &self.kind {
            Kind::Whole => None,
            Kind::Part | Kind::Shard(_) | Kind::Merged(_) | Kind::Debugged => {
                Some(Conclusion::Passed)
            }
            Kind::Search(search) => {
                let is_lost =
                    search.counterexample.as_ref().is_some_and(|found| found.saved.is_err());
                is_lost.then_some(Conclusion::Undecided)
            }
            Kind::Scaled(scaling) => Some(fails_if(scaling.failing_series().is_some())),
            Kind::Ran(verdict) => Some(fails_if(verdict.is_failure())),
            Kind::SelfTested { has_fault } => Some(fails_if(*has_fault)),
            Kind::Unbuilt(error) => {
                (error.verdict() == Verdict::CompileError).then_some(Conclusion::Failed)
            }
        };
        let outcomes = self.outcomes.iter().map(|outcome| outcome.conclusion);
        let validations = self.validations.iter().map(|validation| validation.conclusion);
        let worst = outcomes.chain(validations).chain(of_kind).max();
        worst.filter(|_| self.is_complete()).unwrap_or(Conclusion::Undecided)
    }

    pub fn is_complete(&self) -> bool {
        self.ending.error.is_none() && self.ending.interrupted.is_none()
    }

    pub fn exit_code(&self) -> u8 {
        match (self.ending.interrupted, self.conclusion()) {
            (Some(interrupt), _) => interrupt.exit_code(),
            (None, Conclusion::Passed | Conclusion::Excused) => 0,
            (None, Conclusion::Failed) => 1,
            (None, Conclusion::Incomplete | Conclusion::Undecided) => 2,
        }
    }
}
