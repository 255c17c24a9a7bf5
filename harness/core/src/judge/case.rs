//! Judges one case: open its files, run the solution, check the output.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::bless::{self, Bless};
use super::classify::stray_file_hint;
use super::self_check::{Finding, Run};
use super::trial::{Runners, Trial};
use super::{next_step, objective};
use crate::load::{check_file, clean::clean};
use crate::model::{Answer, Case, CaseResult, Entry, Programs, SelfCheck, Settings, Verdict};
use cpjudge_exec::{Blob, Cancel};

/// Eight times what the format lets a validator write by default.
const LONGEST_MESSAGE: u64 = 64 << 20;

/// A result, with what only the judge needs to know of it.
pub struct Judged {
    pub result: CaseResult,
    /// The first of its files that had to be cleaned, with what was wrong.
    pub cleaned: Option<(String, &'static str)>,
}

impl From<CaseResult> for Judged {
    fn from(result: CaseResult) -> Self {
        Self { result, cleaned: None }
    }
}

/// What one thread keeps from case to case.
pub struct Worker {
    runners: Runners,
    bless: Bless,
}

impl Worker {
    pub fn new(cancel: &Cancel, bless: Bless) -> Self {
        Self { runners: Runners::new(cancel), bless }
    }

    /// Whatever goes wrong on the judge's side is JE.
    pub fn judge(&mut self, entry: &Entry, programs: &Programs, case: &Case) -> Judged {
        if self.runners.solution.is_cancelled() {
            return CaseResult::skipped().into();
        }
        self.try_judge(entry, programs, case).unwrap_or_else(|error| {
            if self.runners.solution.is_cancelled() {
                return CaseResult::skipped().into();
            }
            CaseResult::new(Verdict::JudgeError, Some(format!("{error:#}"))).into()
        })
    }

    fn try_judge(&mut self, entry: &Entry, programs: &Programs, case: &Case) -> Result<Judged> {
        let (problem, mut cleaned) = (&entry.problem, None);
        let mut open = |path: &Path, is_raw: bool| -> Result<Blob> {
            let opened = Blob::open(path)
                .and_then(|file| if is_raw { Ok((file, None)) } else { clean(file) });
            let (blob, flaw) =
                opened.with_context(|| format!("cannot read {}", problem.shown(path)))?;
            cleaned = cleaned.take().or_else(|| flaw.map(|flaw| (problem.shown(path), flaw)));
            Ok(blob)
        };
        let blesses = self.bless.covers(&case.answer);
        let input = open(&case.input, entry.settings.streams.is_input_raw)?;
        let answer =
            case.answer.file().filter(|_| !blesses).map(|path| open(path, false)).transpose()?;
        let settings =
            &Settings { case_settings: Arc::clone(&case.case_settings), ..entry.settings.clone() };
        let trial = Trial {
            settings,
            programs,
            input: &input,
            answer: answer.as_ref(),
            may_check_alone: !blesses,
        };
        let (result, output) = self.run(&trial, entry)?;
        let mut judged = Judged { result, cleaned };

        let result = &mut judged.result;
        result.next_step = next_step::after_reading(problem, &trial, result, &output);
        let is_optimised = settings.checking.objective.is_some();
        if matches!(result.verdict, Verdict::Accepted | Verdict::Unchecked)
            && let Some(failed) = check_file::read(case, &input)?
        {
            let finding =
                Run { trial, result, output: &output }.recheck(&mut self.runners, &failed)?;
            if self.runners.solution.is_cancelled() {
                return Ok(CaseResult::skipped().into());
            }
            let is_decisive = answer.is_none() && !blesses && !is_optimised;
            if matches!(finding, Finding::Failed(_)) || is_decisive {
                let is_made = failed.check != SelfCheck::Debug
                    || programs.debug_build.is_some()
                    || settings.resources.debug;
                decide_by(finding, if is_made { failed.check } else { SelfCheck::Limits }, result);
                if !is_optimised {
                    return Ok(judged);
                }
            }
        }
        if is_optimised {
            objective::settle(result, &settings.checking, &input)?;
        } else if programs.interactor.is_some() {
            if blesses && result.may_be_answer() {
                result.message = Some(bless::save(&output, &case.answer)?);
                result.is_blessed = true;
            }
        } else if blesses && result.verdict == Verdict::Unchecked {
            self.bless_output(&trial, &output, case, result)?;
        } else if answer.is_none() && !blesses && is_open(result) {
            // Only a checker that has been seen to need no answer accepts without one.
            let can_decide = result.verdict == Verdict::Accepted && result.next_step.is_none();
            let hint = match (&result.stray_file, &case.answer) {
                (Some(name), _) => Some(format!("; {}", stray_file_hint(name))),
                (None, Answer::Missing(file)) if can_decide => {
                    Some(format!("; an empty {} lets the checker decide", problem.shown(file)))
                }
                _ => None,
            };
            let input = problem.shown(&case.input);
            result.message = Some(format!("{input} has no answer{}", hint.unwrap_or_default()));
            (result.verdict, result.score) = (Verdict::Unchecked, None);
        }
        Ok(judged)
    }

    /// Also looks for the expected messages, as a result keeps only the ends of a long one.
    fn run(&mut self, trial: &Trial, entry: &Entry) -> Result<(CaseResult, Blob)> {
        let rules = entry.expected().into_iter().flat_map(|expected| &expected.rules);
        let mut sought: Vec<String> = rules.filter_map(|rule| rule.message.clone()).collect();
        if sought.is_empty() {
            return trial.run(&mut self.runners);
        }
        // If the validator does not run, the last case's message must not be found.
        self.runners.external.fresh_folder()?;
        let (result, output) = trial.run(&mut self.runners)?;
        let file = self.runners.external.folder()?.join("feedback/judgemessage.txt");
        let said = Blob::open_made(&file)?.map(|file| file.read(0..LONGEST_MESSAGE)).transpose()?;
        let said = String::from_utf8_lossy(said.as_deref().unwrap_or_default());
        sought.retain(|message| said.contains(message));
        Ok((CaseResult { found_messages: Some(sought), ..result }, output))
    }

    /// For a solution that ran well.
    fn bless_output(
        &mut self,
        trial: &Trial,
        output: &Blob,
        case: &Case,
        result: &mut CaseResult,
    ) -> Result<()> {
        if let Some(reason) = bless::objection(output, result.stray_file.as_deref(), &case.answer)?
        {
            result.message = Some(format!("no answer is written: {reason}"));
            return Ok(());
        }
        let own = trial
            .output_check(&self.runners)
            .check_as_answer(&mut self.runners.external, output)?;
        if own.verdict == Verdict::Accepted {
            result.message = Some(bless::save(output, &case.answer)?);
            result.is_blessed = true;
        } else {
            (result.verdict, result.message) = (own.verdict, own.message);
        }
        Ok(())
    }
}

/// For a case that was saved because it failed `check`.
fn decide_by(finding: Finding, check: SelfCheck, result: &mut CaseResult) {
    let sought = check.looks_for();
    if let Some(obstacle) = finding.obstacle() {
        result.verdict = Verdict::Unchecked;
        result.message = Some(format!("it cannot be checked for {sought}: {obstacle}"));
    } else if let Finding::Failed(failure) = finding {
        *result = *failure;
    } else {
        (result.verdict, result.input, result.output) = (Verdict::Accepted, None, None);
        result.message = Some(format!("it has no answer, and was only checked for {sought}"));
    }
}

/// Without an answer, only a checker's rejection is sure.
fn is_open(result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::Accepted | Verdict::Unchecked | Verdict::JudgeError)
}
