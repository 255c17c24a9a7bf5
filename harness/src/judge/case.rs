//! Judges one case: open its files, run the solution, check the output.

use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Context, Result};

use super::classify;
use super::rerun::Doubt;
use crate::check::{self, Ruling};
use crate::exec::{Blob, Runner};
use crate::load::clean::clean;
use crate::model::{Case, CaseResult, Problem, Program, Verdict};

/// The bytes kept from the start and from the end of a file.
const STDERR_ENDS: (u64, u64) = (1024, 3072);
const DATA_ENDS: (u64, u64) = (2048, 0);

/// A result, with what only the judge needs to know of it.
pub struct Judged {
    pub result: CaseResult,
    /// Why a second run might end differently.
    pub doubt: Option<Doubt>,
    /// A note on a file that had to be cleaned.
    pub cleaning: Option<String>,
}

impl From<CaseResult> for Judged {
    fn from(result: CaseResult) -> Self {
        Self { result, doubt: None, cleaning: None }
    }
}

/// What one thread keeps from case to case.
#[derive(Default)]
pub struct Worker {
    runner: Runner,
}

impl Worker {
    /// Whatever goes wrong on the judge's side is JE.
    pub fn judge(&mut self, problem: &Problem, program: &Program, case: &Case) -> Judged {
        self.try_judge(problem, program, case).unwrap_or_else(|error| {
            CaseResult::new(Verdict::JudgeError, Some(format!("{error:#}"))).into()
        })
    }

    fn try_judge(&mut self, problem: &Problem, program: &Program, case: &Case) -> Result<Judged> {
        let mut cleaning = None;
        let input = open_clean(&case.input, &mut cleaning)?;
        let answer =
            case.answer.as_ref().map(|path| open_clean(path, &mut cleaning)).transpose()?;
        let limits = problem.settings.limits(answer.as_ref().map_or(0, Blob::size));

        let folder = self.runner.fresh_folder()?.to_owned();
        let run = self.runner.capture(program, &folder, input.as_fd(), limits)?;
        if run.was_cancelled() {
            return Ok(CaseResult::skipped().into());
        }
        let execution = &run.execution;
        let ruling = match (classify::failure(execution, &limits), &answer) {
            (Some(failure), _) => failure,
            (None, Some(answer)) => {
                check::compare(answer, &run.stdout, problem.settings.comparison())
                    .context("cannot compare the output with the answer")?
            }
            (None, None) => {
                Ruling::new(Verdict::Unchecked, format!("{} has no answer", case.input.display()))
            }
        };

        let has_passed = ruling.verdict == Verdict::Accepted;
        let excerpt = |file: &Blob| file.excerpt(DATA_ENDS.0, DATA_ENDS.1).ok();
        let result = CaseResult {
            usage: execution.usage,
            status: execution.stop.is_none().then_some(execution.status),
            stderr: run.stderr.excerpt(STDERR_ENDS.0, STDERR_ENDS.1)?,
            input: if has_passed { None } else { excerpt(&input) },
            output: if has_passed || ruling.mismatch.is_some() {
                None
            } else {
                excerpt(&run.stdout)
            },
            mismatch: ruling.mismatch,
            ..CaseResult::new(ruling.verdict, ruling.message)
        };
        let doubt = (result.verdict == Verdict::TimeLimit).then(|| Doubt::of(execution, &limits));
        Ok(Judged { result, doubt, cleaning })
    }
}

fn open_clean(path: &Path, note: &mut Option<String>) -> Result<Blob> {
    let name = path.display();
    let (file, flaw) =
        Blob::open(path).and_then(clean).with_context(|| format!("cannot read {name}"))?;
    if let Some(flaw) = flaw {
        note.get_or_insert(format!("{name} has {flaw}; such files are read as plain text with LF"));
    }
    Ok(file)
}
