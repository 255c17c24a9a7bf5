//! Judges one case: open its files, run the solution, check the output.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::bless::{self, Bless};
use super::rerun::Doubt;
use super::trial::{Runners, Trial};
use crate::exec::{Alarm, Blob, Runner};
use crate::load::clean::clean;
use crate::model::{Case, CaseResult, Problem, Programs, Settings, Verdict};

/// A result, with what only the judge needs to know of it.
pub struct Judged {
    pub result: CaseResult,
    /// Why a second run might end differently.
    pub doubt: Option<Doubt>,
    /// The first of its files that had to be cleaned, with what was wrong.
    pub cleaned: Option<(String, &'static str)>,
}

impl From<CaseResult> for Judged {
    fn from(result: CaseResult) -> Self {
        Self { result, doubt: None, cleaned: None }
    }
}

/// What one thread keeps from case to case.
pub struct Worker {
    runners: Runners,
    bless: Bless,
}

impl Worker {
    pub fn new(alarm: Option<Arc<Alarm>>, bless: Bless) -> Self {
        let (solution, jury) = (Runner::with_alarm(alarm.clone()), Runner::with_alarm(alarm));
        Self { runners: Runners { solution, jury, is_later_pass: false }, bless }
    }

    /// Whatever goes wrong on the judge's side is JE.
    pub fn judge(&mut self, problem: &Problem, programs: &Programs, case: &Case) -> Judged {
        if self.runners.solution.is_cancelled() {
            return CaseResult::skipped().into();
        }
        self.try_judge(problem, programs, case).unwrap_or_else(|error| {
            if self.runners.solution.is_cancelled() {
                return CaseResult::skipped().into();
            }
            CaseResult::new(Verdict::JudgeError, Some(format!("{error:#}"))).into()
        })
    }

    fn try_judge(&mut self, problem: &Problem, programs: &Programs, case: &Case) -> Result<Judged> {
        let mut cleaned = None;
        let mut open = |path: &Path, is_raw: bool| -> Result<Blob> {
            let opened = Blob::open(path)
                .and_then(|file| if is_raw { Ok((file, None)) } else { clean(file) });
            let (blob, flaw) =
                opened.with_context(|| format!("cannot read {}", problem.shown(path)))?;
            cleaned = cleaned.take().or_else(|| flaw.map(|flaw| (problem.shown(path), flaw)));
            Ok(blob)
        };
        let blesses = self.bless.covers(&case.answer);
        let input = open(&case.input, problem.settings.raw_input == Some(true))?;
        let answer =
            case.answer.file().filter(|_| !blesses).map(|path| open(path, false)).transpose()?;
        let settings = &Settings { extras: case.extras.clone(), ..problem.settings.clone() };
        let trial = Trial { settings, programs, input: &input, answer: answer.as_ref() };
        let (mut judged, output) = trial.run(&mut self.runners)?;
        judged.cleaned = cleaned;

        let CaseResult { verdict, score, .. } = &judged.result;
        // With a score, UNCHECKED means that the score may be less than full.
        let ran_well =
            *verdict == Verdict::Accepted || (*verdict == Verdict::Unchecked && score.is_none());
        if blesses && programs.interactor.is_some() && ran_well {
            judged.result.message = Some(bless::save(&output, &case.answer)?);
            judged.result.is_blessed = true;
        }
        // With no answer and no interactor, UNCHECKED means that the solution ran well.
        if judged.result.verdict == Verdict::Unchecked
            && answer.is_none()
            && programs.interactor.is_none()
        {
            judged.result.message = Some(format!("{} has no answer", problem.shown(&case.input)));
            if blesses {
                // An output that the checker rejects even as its own answer is no answer.
                let own =
                    Trial { answer: Some(&output), ..trial }.check(&mut self.runners, &output)?;
                if own.verdict == Verdict::Accepted {
                    judged.result.message = Some(bless::save(&output, &case.answer)?);
                    judged.result.is_blessed = true;
                } else {
                    (judged.result.verdict, judged.result.message) = (own.verdict, own.message);
                }
            }
        }
        Ok(judged)
    }
}
