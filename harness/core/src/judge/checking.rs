//! The verdict on an output, and how far a checker's word counts.

use anyhow::{Context, Result, anyhow};

use crate::check::{self, CheckResult, ExternalJudge};
use crate::model::{Programs, Protocol, Settings, Verdict};
use cpjudge_exec::{Blob, Runner};

pub const ACCEPTS_NONSENSE: &str = "the checker also accepts an output that is plainly wrong";

/// All that an output is checked with.
#[derive(Clone, Copy)]
pub struct OutputCheck<'a> {
    pub settings: &'a Settings,
    pub programs: &'a Programs,
    pub input: &'a Blob,
    pub answer: Option<&'a Blob>,
    pub is_later_pass: bool,
}

impl OutputCheck<'_> {
    /// From the checker if there is one. With `may_check_alone`, it is asked even with no answer.
    pub fn run(
        &self,
        runner: &mut Runner,
        output: &Blob,
        may_check_alone: bool,
    ) -> Result<CheckResult> {
        match (self.answer, self.programs.checkers.is_empty()) {
            (Some(answer), true) => check::compare(answer, output, self.settings.comparison())
                .context("cannot compare the output with the answer"),
            (Some(_), false) => {
                self.ask_and_probe(output, |output| self.ask_checkers(runner, output))
            }
            (None, false) if may_check_alone => self.check_alone(runner, output),
            (None, _) => Ok(CheckResult::new(Verdict::Unchecked, "there is no answer")),
        }
    }

    /// A checker that needs no answer decides. Any other can only reject, since all that it can be
    /// given for an answer is the output itself.
    fn check_alone(&self, runner: &mut Runner, output: &Blob) -> Result<CheckResult> {
        let unaided = self.ask_and_probe(output, |output| self.ask_checkers(runner, output));
        if let Some(checked) = unaided.ok().filter(|checked| checked.verdict == Verdict::Accepted)
            && !self.programs.probe.is_answer_read.get_or_init(|| self.reads_answer(runner, output))
        {
            return Ok(checked);
        }
        let aided = OutputCheck { answer: Some(output), ..*self };
        let checked = aided
            .ask_and_probe(output, |output| aided.ask_checkers(runner, output))
            .map_err(|fault| {
                anyhow!("{fault:#}\nthere is no answer, so the checker got the output in its place")
            })?;
        Ok(match checked.verdict {
            Verdict::Accepted => {
                CheckResult::new(Verdict::Unchecked, "the checker needs an answer")
            }
            _ => checked,
        })
    }

    /// One that reads the best value from an empty answer gets 0, and accepts any valid output.
    fn reads_answer(&self, runner: &mut Runner, accepted: &Blob) -> bool {
        check::probe::odd_answers(accepted).iter().any(|answer| {
            let checked = Blob::from_bytes(answer).map_err(Into::into).and_then(|answer| {
                OutputCheck { answer: Some(&answer), ..*self }.ask_checkers(runner, accepted)
            });
            !checked.is_ok_and(|checked| checked.verdict == Verdict::Accepted)
        })
    }

    /// An output that the checker rejects even as its own answer is wrong.
    pub fn check_as_answer(&self, runner: &mut Runner, output: &Blob) -> Result<CheckResult> {
        OutputCheck { answer: Some(output), ..*self }.ask_checkers(runner, output)
    }

    /// The first time that a user's checker accepts, it is shown a plainly wrong output too: one of
    /// another protocol would pass everything.
    pub fn ask_and_probe(
        &self,
        output: &Blob,
        mut ask: impl FnMut(&Blob) -> Result<CheckResult>,
    ) -> Result<CheckResult> {
        let checked = ask(output)?;
        let checking = &self.settings.checking;
        let is_trusted = checking.is_official || checking.passes.is_some();
        if is_trusted || checked.verdict != Verdict::Accepted {
            return Ok(checked);
        }
        let probe = &self.programs.probe;
        let probe = if self.answer.is_some() { &probe.with_answer } else { &probe.without_answer };
        let accepts_nonsense = *probe.get_or_init(|| check::probe::accepts_nonsense(output, ask));
        // CPH's own file has told the protocol, and there only the exit code counts.
        if !accepts_nonsense || checking.protocol == Protocol::Cph {
            return Ok(checked);
        }
        let protocol = checking.protocol.name();
        let reason = format!("{ACCEPTS_NONSENSE}; does it follow the {protocol} protocol?");
        Ok(CheckResult { score: checked.score, ..CheckResult::new(Verdict::Unchecked, reason) })
    }

    /// A testlib interactor may only pass on what it heard, and leave the verdict to the checker.
    pub fn check_interaction(
        &self,
        external: &ExternalJudge,
        runner: &mut Runner,
        own_result: CheckResult,
    ) -> Result<CheckResult> {
        let written = external.interactors_result()?;
        let checked = match (
            self.programs.checkers.first(),
            self.answer.filter(|answer| answer.size() > 0),
        ) {
            (Some(checker), _) if written.size() == 0 => {
                external.check(runner, checker, &written)?
            }
            (Some(checker), _) => {
                self.ask_and_probe(&written, |output| external.check(runner, checker, output))?
            }
            (None, _) if written.size() == 0 => return Ok(own_result),
            (None, Some(answer)) => {
                let mut compared = check::compare(answer, &written, self.settings.comparison())?;
                compared.message = compared.message.map(|difference| {
                    format!(
                        "with no checker, the interactor's result is compared with the answer: \
                         {difference}"
                    )
                });
                compared
            }
            (None, None) => CheckResult::new(
                Verdict::Unchecked,
                "the interactor wrote a result, but there is no checker or answer to check it",
            ),
        };
        let adds_nothing = checked.verdict == Verdict::Accepted && checked.score.is_none();
        Ok(if adds_nothing { own_result } else { checked })
    }

    /// All must accept.
    fn ask_checkers(&self, runner: &mut Runner, output: &Blob) -> Result<CheckResult> {
        let mut checked = CheckResult::accepted();
        for checker in &self.programs.checkers {
            if checked.verdict == Verdict::Accepted {
                let next = self.prepare(runner)?.check(runner, checker, output)?;
                checked = CheckResult {
                    score: next.score.or(checked.score.filter(|_| !next.verdict.is_failure())),
                    ..next
                };
            }
        }
        Ok(checked)
    }

    pub fn prepare(&self, runner: &mut Runner) -> Result<ExternalJudge<'_>> {
        ExternalJudge::prepare(runner, self.input, self.answer, self.settings, self.is_later_pass)
    }
}
