//! The verdict on an output, and how far a checker's word counts.

use anyhow::{Context, Result, anyhow};

use super::trial::{Runners, Trial};
use crate::check::{self, Jury, Ruling};
use crate::model::{Protocol, Verdict};
use cpjudge_exec::Blob;

pub const ACCEPTS_NONSENSE: &str = "the checker also accepts an output that is plainly wrong";

impl Trial<'_> {
    /// From the checker if there is one.
    pub(super) fn check(&self, runners: &mut Runners, output: &Blob) -> Result<Ruling> {
        match (self.answer, &self.programs.checker) {
            (Some(answer), None) => check::compare(answer, output, self.settings.comparison())
                .context("cannot compare the output with the answer"),
            (Some(_), Some(_)) => self.ask_and_probe(output, |it| self.ask_checkers(runners, it)),
            (None, Some(_)) if self.may_check_alone => self.check_alone(runners, output),
            (None, _) => Ok(Ruling::new(Verdict::Unchecked, "there is no answer")),
        }
    }

    /// A checker that needs no answer decides. Any other can only reject, since all that it can be
    /// given for an answer is the output itself.
    fn check_alone(&self, runners: &mut Runners, output: &Blob) -> Result<Ruling> {
        let unaided = self.ask_and_probe(output, |it| self.ask_checkers(runners, it));
        if let Some(ruling) = unaided.ok().filter(|it| it.verdict == Verdict::Accepted) {
            return Ok(ruling);
        }
        let ruling = self.check_as_answer(runners, output).map_err(|fault| {
            anyhow!("{fault:#}\nthere is no answer, so the checker got the output in its place")
        })?;
        Ok(match ruling.verdict {
            Verdict::Accepted => Ruling::new(Verdict::Unchecked, "the checker needs an answer"),
            _ => ruling,
        })
    }

    /// An output that the checker rejects even as its own answer is wrong.
    pub(super) fn check_as_answer(&self, runners: &mut Runners, output: &Blob) -> Result<Ruling> {
        Trial { answer: Some(output), ..*self }.ask_checkers(runners, output)
    }

    /// The first time that a user's checker accepts, it is shown a plainly wrong output too: one of
    /// another protocol would pass everything.
    pub(super) fn ask_and_probe(
        &self,
        output: &Blob,
        mut ask: impl FnMut(&Blob) -> Result<Ruling>,
    ) -> Result<Ruling> {
        let ruling = ask(output)?;
        let is_trusted = self.settings.has_official_jury || self.settings.passes.is_some();
        if is_trusted || ruling.verdict != Verdict::Accepted {
            return Ok(ruling);
        }
        let probe = &self.programs.probe;
        let probe = if self.answer.is_some() { &probe.with_answer } else { &probe.without_answer };
        let accepts_nonsense = *probe.get_or_init(|| {
            let ruling = check::plainly_wrong(output).map_err(Into::into).and_then(|it| ask(&it));
            ruling.is_ok_and(|it| it.verdict == Verdict::Accepted)
        });
        // CPH's own file has told the protocol, and there only the exit code counts.
        if !accepts_nonsense || self.settings.protocol == Some(Protocol::Cph) {
            return Ok(ruling);
        }
        let protocol = self.settings.protocol.unwrap_or_default().name();
        let reason = format!("{ACCEPTS_NONSENSE}; does it follow the {protocol} protocol?");
        Ok(Ruling { score: ruling.score, ..Ruling::new(Verdict::Unchecked, reason) })
    }

    /// All must accept.
    fn ask_checkers(&self, runners: &mut Runners, output: &Blob) -> Result<Ruling> {
        let mut ruling = Ruling::accepted();
        for checker in self.programs.checker.iter().chain(&self.programs.further_checkers) {
            if ruling.verdict == Verdict::Accepted {
                let next = self.seat(runners)?.check(&mut runners.jury, checker, output)?;
                ruling = Ruling {
                    score: next.score.or(ruling.score.filter(|_| !next.verdict.is_failure())),
                    ..next
                };
            }
        }
        Ok(ruling)
    }

    pub(super) fn seat(&self, runners: &mut Runners) -> Result<Jury<'_>> {
        Jury::seat(&mut runners.jury, self.input, self.answer, self.settings, runners.is_later_pass)
    }
}
