//! One input, put to the validators, to the references and then to the solution.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::likeness::{Bar, Likeness, Oddities};
use super::promises::Promises;
use super::references::{References, Reply};
use super::self_checks::{Fault, SelfChecks};
use crate::check;
use crate::judge::self_check::Run;
use crate::judge::{Runners, Trial, stray_file_hint};
use crate::model::{
    CaseResult, FailedCheck, Laxity, Programs, SelfCheck, Settings, Usage, Verdict,
};
use cpjudge_exec::{Blob, Cancel};

pub(super) const SHOWN: u64 = 2048;
/// The least time that a reference gets to refuse a failing input.
const REFUSAL_TIME: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct Evaluator<'a> {
    pub cancel: Cancel,
    pub settings: Settings,
    pub programs: &'a Programs,
    pub references: Option<&'a References>,
    pub promises: Option<&'a Promises>,
    /// For the inputs that have no answer.
    pub self_checks: Option<&'a SelfChecks>,
    /// The only one of those to make, and then on every input.
    pub sole_check: Option<SelfCheck>,
    /// An input is refused if it is too unlike the tests for this bar.
    pub bar: Option<(&'a Likeness, Bar)>,
}

/// What to do about a reference that is slow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReferenceTime {
    /// It must answer within its own limits.
    Full,
    /// It gets this long; past that, or past its memory, the output goes unchecked.
    AtMost(Duration),
    /// It is not run, and the output goes unchecked.
    None,
}

pub enum Evaluation {
    Passed {
        usage: Usage,
        is_checked: bool,
        /// The CPU time in which the reference answered, if it did.
        answered_in: Option<Duration>,
        /// What a sanitizer or a dying thread has reported all the same.
        reported_fault: Option<String>,
        evidence: Evidence,
        output: Blob,
    },
    /// JE if the fault is the reference's or the checker's.
    Failed(Box<Failure>),
    /// The input breaks a promise, or may, so it says nothing of the solution and must not be built on.
    Refused,
    Cancelled,
}

/// What a run that passed says of the solution's output.
pub enum Evidence {
    /// It agrees with an answer, of which this is a digest.
    Agrees(blake3::Hash),
    /// A checker or an interactor accepted it.
    Accepted,
    /// Nothing, although there was an answer; and why.
    Inconclusive(String),
    Absent,
}

pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Option<Blob>,
    pub output: Blob,
    pub result: CaseResult,
    /// The self-check that failed, if the run itself went well.
    pub failed_check: Option<FailedCheck>,
    /// The CPU time in which a reference has taken the input without refusing it, if one has.
    pub answered_in: Option<Duration>,
    /// Whether only a reference can tell that the input keeps the promises.
    needs_reference: bool,
}

impl<'a> Evaluator<'a> {
    /// One that only runs the solution.
    pub fn new(cancel: &Cancel, settings: Settings, programs: &'a Programs) -> Self {
        let (references, promises, self_checks, sole_check, bar) = Default::default();
        let cancel = cancel.clone();
        Self { cancel, settings, programs, references, promises, self_checks, sole_check, bar }
    }

    pub fn has_reference(&self) -> bool {
        self.references.is_some()
    }

    /// The same evaluator, with no self-check but this one.
    pub fn with_only(&self, check: Option<SelfCheck>) -> Self {
        Self { self_checks: check.and(self.self_checks), sole_check: check, ..self.clone() }
    }

    /// The same evaluator, with the solution stopped sooner.
    pub fn quicker(&self, limit: Duration) -> Self {
        let mut quicker = self.clone();
        if !self.settings.resources.debug && limit < self.settings.limits(0).cpu {
            quicker.settings.resources.time = limit;
        }
        quicker
    }

    /// The reference gets as long as the solution.
    pub fn equal_time(&self) -> ReferenceTime {
        ReferenceTime::AtMost(self.settings.limits(0).cpu)
    }

    pub fn evaluate(
        &self,
        runners: &mut Runners,
        text: &[u8],
        reference_time: ReferenceTime,
    ) -> Result<Evaluation> {
        let evaluation = self.try_evaluate(runners, text, reference_time);
        // What was cut short says nothing.
        if runners.solution.is_cancelled() { Ok(Evaluation::Cancelled) } else { evaluation }
    }

    fn try_evaluate(
        &self,
        runners: &mut Runners,
        text: &[u8],
        reference_time: ReferenceTime,
    ) -> Result<Evaluation> {
        let mut oddities = self.bar.as_ref().map(|(it, _)| it.of_input(text)).unwrap_or_default();
        if self.is_barred(&oddities, text) {
            return Ok(Evaluation::Refused);
        }
        let input = &Blob::from_bytes(text).context("cannot hold the input")?;
        let Self { settings, programs, .. } = self;
        if let Some(promises) = self.promises
            && promises.are_broken_by(input, settings, &mut runners.external)?
        {
            return Ok(Evaluation::Refused);
        }
        let may_check_alone = !self.has_reference() && reference_time != ReferenceTime::None;
        let unanswered = Trial { settings, programs, input, answer: None, may_check_alone };
        let (answer, answered_in) = match self.ask(&unanswered, text, reference_time, runners)? {
            Reply::Answered(answer, cpu) => (answer, Some(cpu)),
            Reply::Silent => (None, None),
            Reply::Refused(_) => return Ok(Evaluation::Refused),
            Reply::Broken(..) if self.bar.is_some() => return Ok(Evaluation::Refused),
            Reply::Broken(result, output) => {
                return Ok(Evaluation::Failed(Box::new(Failure::new(text, *result, None, output))));
            }
        };
        if let (Some((likeness, _)), true) = (&self.bar, self.has_reference()) {
            likeness.add_reply(&mut oddities, text, answered_in.is_some(), answer.as_ref())?;
            if self.is_barred(&oddities, text) {
                return Ok(Evaluation::Refused);
            }
        }
        let trial = Trial { answer: answer.as_ref(), ..unanswered };
        let (result, output) = trial.run(runners)?;
        ensure_printed("the solution", &result, &output)?;
        let fault =
            self.check_itself(&Run { trial, result: &result, output: &output }, text, runners)?;
        let (failed_check, result) = match (fault, result.verdict) {
            (_, Verdict::Skipped) => return Ok(Evaluation::Cancelled),
            (Some((check, result)), _) => (Some(check), result),
            (None, Verdict::Accepted | Verdict::Unchecked) => {
                return Ok(Evaluation::Passed {
                    usage: result.usage,
                    is_checked: result.verdict == Verdict::Accepted,
                    answered_in,
                    reported_fault: result.crash_cause.clone(),
                    evidence: self.evidence(result, answer.as_ref())?,
                    output,
                });
            }
            (None, _) => (None, result),
        };
        let mut failure = Failure {
            failed_check,
            answered_in,
            needs_reference: self.promises.is_some_and(Promises::rest_on_reference),
            ..Failure::new(text, result, answer, output)
        };
        // A fast reference may be the wrong one, so the slow ones get all their time to say so.
        if let (Some(references), Some(answer)) = (self.references, &failure.answer)
            && failure.is_about_output()
            && references.may_reconsider(reference_time)
        {
            let longest = references.longest_time();
            let is_upheld = match self.ask(&unanswered, text, longest, runners)? {
                Reply::Answered(Some(again), _) => {
                    unanswered.difference(runners, answer, &again)?.is_none()
                }
                _ => false,
            };
            if !is_upheld {
                return self.try_evaluate(runners, text, longest);
            }
        }
        // A crash needs no answer, but is no fault on an input that the reference would refuse.
        let is_hurried = match reference_time {
            ReferenceTime::Full => false,
            ReferenceTime::AtMost(time) => time < self.refusal_time(),
            ReferenceTime::None => true,
        };
        if !failure.is_answered() && is_hurried && self.may_reference_refuse() {
            let time = ReferenceTime::AtMost(self.refusal_time());
            match self.ask(&unanswered, text, time, runners)? {
                Reply::Refused(_) => return Ok(Evaluation::Refused),
                Reply::Answered(answer, cpu) => {
                    (failure.answer, failure.answered_in) = (answer, Some(cpu));
                }
                Reply::Silent | Reply::Broken(..) => {}
            }
        }
        if !failure.is_answered() && self.promises.is_some_and(Promises::needs_answer) {
            return Ok(Evaluation::Refused);
        }
        Ok(Evaluation::Failed(Box::new(failure)))
    }

    fn is_barred(&self, oddities: &Oddities, text: &[u8]) -> bool {
        self.bar.as_ref().is_some_and(|(likeness, bar)| likeness.bars(bar, oddities, text))
    }

    fn refusal_time(&self) -> Duration {
        self.settings.limits(0).cpu.max(REFUSAL_TIME)
    }

    /// A failure that breaks a promise shrinks until the reference is just too slow to refuse it, so
    /// a little more time shows it up.
    pub(super) fn is_refused_at_last(&self, shrunk: &Failure) -> Result<bool> {
        if shrunk.is_answered() || !shrunk.needs_reference {
            return Ok(false);
        }
        let (settings, programs) = (&self.settings, self.programs);
        let input = &Blob::from_bytes(&shrunk.input)?;
        let trial = Trial { settings, programs, input, answer: None, may_check_alone: false };
        let time = ReferenceTime::AtMost(self.refusal_time() * 3);
        let reply = self.ask(&trial, &shrunk.input, time, &mut Runners::new(&self.cancel));
        Ok(!self.cancel.is_cancelled() && matches!(reply?, Reply::Refused(_)))
    }

    fn may_reference_refuse(&self) -> bool {
        self.promises.is_some_and(Promises::may_reference_refuse)
    }

    fn ask(
        &self,
        trial: &Trial,
        text: &[u8],
        time: ReferenceTime,
        runners: &mut Runners,
    ) -> Result<Reply> {
        let Some(references) = self.references else { return Ok(Reply::Silent) };
        let reply = references.ask(trial, text, time, self.may_reference_refuse(), runners)?;
        if let (Reply::Refused(account), Some(promises)) = (&reply, self.promises) {
            promises.note_refusal(account.clone());
        }
        Ok(reply)
    }

    fn check_itself(&self, run: &Run, text: &[u8], runners: &mut Runners) -> Result<Option<Fault>> {
        let verdict = run.result.verdict;
        let is_unrejected = matches!(verdict, Verdict::Accepted | Verdict::Unchecked);
        match (self.self_checks, self.sole_check) {
            // Once the input is small enough for a reference, the same bug may be a wrong answer too.
            (Some(checks), Some(check)) if is_unrejected || verdict == Verdict::WrongAnswer => {
                checks.make_one(check, run, text, runners)
            }
            (Some(checks), None) if is_unrejected && run.trial.answer.is_none() => {
                checks.make_all(run, text, runners)
            }
            (Some(checks), None) if verdict == Verdict::Accepted => {
                checks.note_solved(text);
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn evidence(&self, result: CaseResult, answer: Option<&Blob>) -> Result<Evidence> {
        let is_interactive = self.programs.interactor.is_some();
        let is_checker_blind = !self.has_reference()
            && self.programs.probe.with_answer.worst() == Some(Laxity::Nonsense);
        Ok(match (result.verdict, answer) {
            (Verdict::Accepted, Some(answer)) if !is_interactive && check::is_blank(answer)? => {
                Evidence::Inconclusive(
                    "the reference printed nothing on any input, so nothing was compared; if the \
                     programs use files, see --input-file and --output-file"
                        .into(),
                )
            }
            (Verdict::Accepted, Some(answer)) if !is_interactive => {
                let head = answer.read(0..SHOWN)?;
                Evidence::Agrees(blake3::hash(&[&head[..], &answer.size().to_le_bytes()].concat()))
            }
            (Verdict::Accepted, _) => Evidence::Accepted,
            _ if answer.is_some() || is_checker_blind => {
                Evidence::Inconclusive(result.message.unwrap_or_default())
            }
            _ => Evidence::Absent,
        })
    }
}

/// A program that uses named files, unknown to the judge, never sees its input either.
pub(super) fn ensure_printed(who: &str, result: &CaseResult, output: &Blob) -> Result<()> {
    match &result.stray_file {
        Some(file) if result.verdict == Verdict::Unchecked && check::is_blank(output)? => {
            bail!("{who} printed nothing; {}", stray_file_hint(file))
        }
        _ => Ok(()),
    }
}

impl Failure {
    pub(super) fn new(
        input: &[u8],
        result: CaseResult,
        answer: Option<Blob>,
        output: Blob,
    ) -> Self {
        let (input, failed_check) = (input.into(), None);
        Self {
            input,
            answer,
            output,
            result,
            failed_check,
            answered_in: None,
            needs_reference: false,
        }
    }

    pub fn is_answered(&self) -> bool {
        self.answered_in.is_some()
    }

    pub fn check(&self) -> Option<SelfCheck> {
        self.failed_check.as_ref().map(|failed| failed.check)
    }

    /// One crash is not another: shrinking must not slide from one bug to the next. Nor may it go from
    /// an `other` that keeps the promises to an input of which that is not known.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.result, &other.result);
        ours.verdict == theirs.verdict
            && self.check() == other.check()
            && (self.is_answered() || !other.is_answered() || !self.needs_reference)
            && (ours.verdict != Verdict::RuntimeError || ours.status == theirs.status)
    }

    /// Whether it takes an answer or a checker to see it.
    pub fn is_about_output(&self) -> bool {
        matches!(self.result.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
            && self.failed_check.is_none()
    }

    /// With both outputs in full, as they are small by now.
    pub fn into_result(self) -> CaseResult {
        let excerpt = |file: &Blob| file.excerpt(SHOWN, 0).ok();
        CaseResult {
            answer: self.answer.as_ref().and_then(excerpt),
            output: excerpt(&self.output),
            ..self.result
        }
    }
}
