//! The verdict on an output, and how far a checker's word counts.

use anyhow::{Context, Result, anyhow};

use crate::check::{self, CheckResult, ExternalJudge};
use crate::model::{Laxity, Outcome, Program, Programs, Protocol, Settings, Sink, Verdict};
use cpjudge_exec::{Blob, Conversation, Runner};

const ACCEPTS_NONSENSE: &str = "the checker also accepts an output that is plainly wrong";
const ACCEPTS_ANY_NUMBER: &str = "the checker also accepts arbitrary numbers in place of an \
    output's; does it check their values?";
const ACCEPTS_WRONG_END: &str = "the checker also accepts an output whose first or last value is \
    plainly wrong; does it take the answer's file for the output's?";
const MISSES_END: &str = "the output has fewer values than the answer, and the checker also \
    accepts it with its end cut off; does it notice that values are missing?";
const IGNORES_REST: &str = "the output goes on after the answer, and the checker also accepts \
    nonsense there; does it notice extra values?";
const ACCEPTS_SILENCE: &str = "the solution said nothing, and the interactor accepted that; does \
    it reject when its input ends?";

/// For the passes that stand because the protocol says so.
pub fn warn_of_doubtful_passes(outcome: &Outcome, sink: &mut dyn Sink) {
    let Outcome { entry, .. } = outcome;
    let Ok(programs) = &entry.programs else { return };
    let mut passes = outcome.cases().filter(|(_, result)| result.verdict == Verdict::Accepted);
    if passes.clone().next().is_some() {
        warn_of_lax_checker(programs, sink);
    }
    let contradicted = passes.find_map(|(case, result)| {
        Some((case, check::protocol::rejection_in(result.message.as_ref()?)?))
    });
    if let Some((case, words)) = contradicted {
        let protocol = entry.settings.checking.protocol;
        let (who, sign) = match (protocol, programs.interactor.is_some()) {
            (Protocol::Cms, true) => ("manager", "first line on stdout"),
            (Protocol::Cms, false) => ("checker", "first line on stdout"),
            (_, true) if programs.checkers.is_empty() => ("interactor", "exit code"),
            _ => ("checker", "exit code"),
        };
        sink.warn(&format!(
            "{}: {} is AC on case {case}, as the {who}'s {sign} decides; but it also said: {words}",
            entry.problem.id,
            entry.solution_name()
        ));
    }
}

pub fn warn_of_lax_checker(programs: &Programs, sink: &mut dyn Sink) {
    match (programs.probe.with_answer.worst(), programs.probe.without_answer.worst()) {
        (Some(Laxity::Nonsense), _) => sink.warn(ACCEPTS_NONSENSE),
        (Some(Laxity::AnyNumber), _) | (None, Some(Laxity::AnyNumber)) => {
            sink.warn(ACCEPTS_ANY_NUMBER);
        }
        (Some(Laxity::WrongEnd), _) => sink.warn(ACCEPTS_WRONG_END),
        (Some(Laxity::HugeNumber), _) if programs.probe.is_answer_read.get() == Some(&true) => {
            sink.warn(ACCEPTS_WRONG_END);
        }
        _ => {}
    }
}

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
        let is_optimised = self.settings.checking.objective.is_some();
        match (self.answer, self.programs.checkers.is_empty()) {
            (_, false) if is_optimised && (may_check_alone || self.answer.is_some()) => {
                self.ask_and_probe(output, |output| self.ask_checkers(runner, output))
            }
            _ if is_optimised => Ok(CheckResult::new(Verdict::Unchecked, "no checker was asked")),
            (Some(answer), true) => check::compare(answer, output, self.settings.comparison())
                .context("cannot compare the output with the answer"),
            (Some(answer), false) => {
                let checked =
                    self.ask_and_probe(output, |output| self.ask_checkers(runner, output))?;
                let probe = &self.programs.probe;
                if checked.verdict == Verdict::Accepted
                    && probe.with_answer.worst() == Some(Laxity::HugeNumber)
                {
                    probe.is_answer_read.get_or_init(|| self.reads_answer(runner, output));
                }
                if checked.verdict == Verdict::Accepted
                    && self.misses_end(runner, answer, output)?
                {
                    return Ok(CheckResult::new(Verdict::Unchecked, MISSES_END));
                }
                if checked.verdict == Verdict::Accepted
                    && self.ignores_rest(runner, answer, output)?
                {
                    return Ok(CheckResult::new(Verdict::Unchecked, IGNORES_REST));
                }
                Ok(checked)
            }
            (None, false) if may_check_alone => self.check_alone(runner, output),
            (None, _) => Ok(CheckResult::new(Verdict::Unchecked, "there is no answer")),
        }
    }

    /// A checker that walks both files side by side stops at the end of the shorter.
    fn misses_end(&self, runner: &mut Runner, answer: &Blob, output: &Blob) -> Result<bool> {
        if self.is_trusted() || !check::probe::has_fewer_tokens(output, answer)? {
            return Ok(false);
        }
        let mut shorter = vec![Blob::from_bytes(b"")?];
        // It may read a first line by itself. But a list of the solution's own may be right at any
        // length.
        if check::is_beginning_of(answer, output, self.settings.comparison())? {
            shorter.extend(check::probe::first_line_of_several(output)?);
        }
        Ok(shorter.iter().any(|cut| self.accepts(runner, cut)))
    }

    /// An answer may also hold only the value that the rest of an output must prove.
    fn ignores_rest(&self, runner: &mut Runner, answer: &Blob, output: &Blob) -> Result<bool> {
        let goes_on = !self.is_trusted()
            && output.size() > answer.size()
            && !check::is_blank(answer)?
            && check::probe::has_fewer_tokens(answer, output)?
            && check::is_beginning_of(output, answer, self.settings.comparison())?;
        Ok(goes_on && self.accepts(runner, &check::probe::with_nonsense_after(answer)?))
    }

    fn accepts(&self, runner: &mut Runner, output: &Blob) -> bool {
        self.ask_checkers(runner, output).is_ok_and(|checked| checked.verdict == Verdict::Accepted)
    }

    fn is_trusted(&self) -> bool {
        let checking = &self.settings.checking;
        checking.is_official || checking.passes.is_some()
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

    /// The first time that a user's checker accepts an output of some shape, it is shown a plainly wrong
    /// one too: a checker of another protocol would pass everything.
    pub fn ask_and_probe(
        &self,
        output: &Blob,
        mut ask: impl FnMut(&Blob) -> Result<CheckResult>,
    ) -> Result<CheckResult> {
        let checked = ask(output)?;
        let checking = &self.settings.checking;
        if self.is_trusted() || checked.verdict != Verdict::Accepted {
            return Ok(checked);
        }
        let probe = &self.programs.probe;
        let is_scored = checking.objective.is_some();
        let probe = if self.answer.is_some() || is_scored {
            &probe.with_answer
        } else {
            &probe.without_answer
        };
        // A scorer may accept a poor output, but not with the same score.
        let is_alike = |other: &CheckResult| !is_scored || other.score == checked.score;
        let rejected = || CheckResult::new(Verdict::WrongAnswer, "");
        let ask_alike =
            |wrong: &Blob| ask(wrong).map(|it| if is_alike(&it) { it } else { rejected() });
        let laxity = check::probe::laxity(probe, (output, is_scored), ask_alike);
        // CPH's own file has told the protocol, and there only the exit code counts. A scorer may
        // have a lowest score, and this output may have got it.
        if laxity != Laxity::Nonsense || checking.protocol == Protocol::Cph || is_scored {
            return Ok(checked);
        }
        let protocol = checking.protocol.name();
        let reason = match checked.message.filter(|said| check::score_line::is_in(said)) {
            Some(said) => format!("{ACCEPTS_NONSENSE}; of this one, it says:\n{said}"),
            None => format!("{ACCEPTS_NONSENSE}; does it follow the {protocol} protocol?"),
        };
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
            (None, _) if written.size() == 0 || self.settings.checking.objective.is_some() => {
                return Ok(own_result);
            }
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

    /// The first time that a user's interactor accepts and passes nothing on, it is played wrong
    /// moves too: one that rejects only in words would pass everything.
    pub fn probe_interactor(
        &self,
        runner: &mut Runner,
        interactor: &Program,
        conversation: &Conversation,
        checked: CheckResult,
    ) -> CheckResult {
        let is_scored = checked.score.is_some() || self.settings.checking.objective.is_some();
        if self.is_trusted() || checked.verdict != Verdict::Accepted || is_scored {
            return checked;
        }
        let Some(moves) = check::probe::wrong_moves(conversation) else {
            return CheckResult::new(Verdict::Unchecked, ACCEPTS_SILENCE);
        };
        let mut accepts = || -> Result<bool> {
            let external = self.prepare(runner)?;
            let replayed = external.replay(runner, interactor, &Blob::from_bytes(&moves)?)?;
            Ok(replayed.verdict == Verdict::Accepted && external.interactors_result()?.size() == 0)
        };
        if !*self.programs.probe.accepts_wrong_moves.get_or_init(|| accepts().unwrap_or(false)) {
            return checked;
        }
        let protocol = self.settings.checking.protocol.name();
        let reason = format!(
            "the interactor also accepts moves that are plainly wrong; under the {protocol} \
             protocol, only its exit code can reject"
        );
        CheckResult::new(Verdict::Unchecked, reason)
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
