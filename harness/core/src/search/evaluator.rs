//! One input, put to the reference and then to the solution.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::check;
use crate::judge::{Runners, Trial, stray_file_hint};
use crate::load::clean::clean;
use crate::model::{CaseResult, Programs, Settings, Usage, Verdict};
use cpjudge_exec::{Blob, Cancel};

const SHOWN: u64 = 2048;

#[derive(Clone)]
pub struct Evaluator<'a> {
    pub cancel: Cancel,
    pub settings: Settings,
    pub programs: &'a Programs,
    pub reference: Option<&'a Reference>,
}

pub struct Reference {
    pub name: String,
    pub programs: Programs,
    pub settings: Settings,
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
        evidence: Evidence,
    },
    /// JE if the fault is the reference's or the checker's.
    Failed(Box<Failure>),
    /// The input breaks a promise, so it says nothing of the solution and must not be built on.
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
}

impl Reference {
    /// All of its time, but running out of it is no fault.
    pub(super) fn longest_time(&self) -> ReferenceTime {
        ReferenceTime::AtMost(self.settings.limits(0).cpu)
    }
}

impl<'a> Evaluator<'a> {
    /// One that only runs the solution.
    pub fn new(cancel: &Cancel, settings: Settings, programs: &'a Programs) -> Self {
        Self { cancel: cancel.clone(), settings, programs, reference: None }
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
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
        let input = Blob::from_bytes(text).context("cannot hold the input")?;
        let failed = |result, answer, output| {
            Evaluation::Failed(Box::new(Failure { input: text.into(), answer, output, result }))
        };
        let (mut answer, mut answered_in) = (None, None);
        if let Some(reference) = self.reference.filter(|_| reference_time != ReferenceTime::None) {
            let settings = match reference_time {
                ReferenceTime::AtMost(time) => &reference.settings.with_time_limit(time),
                _ => &reference.settings,
            };
            let trial = Trial {
                settings,
                programs: &reference.programs,
                input: &input,
                answer: None,
                may_check_alone: false,
            };
            let (mut result, output) = trial.run(runners)?;
            ensure_printed(&format!("the reference {}", reference.name), &result, &output)?;
            match result.verdict {
                Verdict::Unchecked | Verdict::Accepted => match clean(output) {
                    Err(_) if runners.solution.is_cancelled() => return Ok(Evaluation::Cancelled),
                    cleaned => (answer, answered_in) = (Some(cleaned?.0), Some(result.usage.cpu)),
                },
                Verdict::Skipped => return Ok(Evaluation::Cancelled),
                Verdict::TimeLimit | Verdict::MemoryLimit
                    if reference_time != ReferenceTime::Full => {}
                verdict => {
                    let cause = result.message.unwrap_or_default();
                    result.message = Some(format!(
                        "the reference {} failed with {verdict}: {cause}",
                        reference.name
                    ));
                    result.verdict = Verdict::JudgeError;
                    return Ok(failed(result, None, output));
                }
            }
        }
        let trial = Trial {
            settings: &self.settings,
            programs: self.programs,
            input: &input,
            answer: answer.as_ref(),
            may_check_alone: self.reference.is_none() && reference_time != ReferenceTime::None,
        };
        let (result, output) = trial.run(runners)?;
        ensure_printed("the solution", &result, &output)?;
        Ok(match result.verdict {
            Verdict::Skipped => Evaluation::Cancelled,
            Verdict::Accepted | Verdict::Unchecked => Evaluation::Passed {
                usage: result.usage,
                is_checked: result.verdict == Verdict::Accepted,
                answered_in,
                evidence: self.evidence(result, answer.as_ref())?,
            },
            _ => failed(result, answer, output),
        })
    }

    fn evidence(&self, result: CaseResult, answer: Option<&Blob>) -> Result<Evidence> {
        let is_interactive = self.programs.interactor.is_some();
        let is_checker_blind =
            self.reference.is_none() && self.programs.probe.with_answer.get() == Some(&true);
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
fn ensure_printed(who: &str, result: &CaseResult, output: &Blob) -> Result<()> {
    match &result.stray_file {
        Some(file) if result.verdict == Verdict::Unchecked && check::is_blank(output)? => {
            bail!("{who} printed nothing; {}", stray_file_hint(file))
        }
        _ => Ok(()),
    }
}

impl Failure {
    /// One crash is not another: shrinking must not slide from one bug to the next.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.result, &other.result);
        ours.verdict == theirs.verdict
            && (ours.verdict != Verdict::RuntimeError || ours.status == theirs.status)
    }

    pub fn is_about_output(&self) -> bool {
        matches!(self.result.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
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
