//! Looks for what is wrong with a solution, with no answer to compare its output with.

use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::Result;
use cpjudge_exec::{Blob, CrashKind};

use super::checking::OutputCheck;
use super::next_step::SEVERAL_ANSWERS;
use super::numbering::{self, PartOutput};
use super::trial::{DATA_HEAD, Runners, Trial};
use crate::check::{self, CheckResult};
use crate::model::{
    CaseResult, CompareMode, Comparison, FailedCheck, InputPart, Programs, SelfCheck, Status,
    Verdict,
};

/// How often a known failure gets to show itself again, and for how long.
pub const THOROUGH_REPEATS: usize = 16;
const REPEATING_TIME: Duration = Duration::from_millis(400);
/// `srand(time(0))` gives other numbers after this long.
const CLOCK_TICK: Duration = Duration::from_secs(1);
/// A debug build needs more stack and memory, so these are no faults of the solution.
const EXHAUSTION: &[&str] = &[
    "stack-overflow",
    "out of memory",
    "out-of-memory",
    "allocation-size",
    "bad_alloc",
    "CHECK failed",
];

pub enum Finding {
    Passed,
    Failed(Box<CaseResult>),
    /// Why the check could not be made.
    Unknown(String),
    /// The debug build ran out of time.
    TooSlow,
}

impl Finding {
    /// What kept the check from being made.
    pub fn obstacle(&self) -> Option<&str> {
        match self {
            Self::Passed | Self::Failed(_) => None,
            Self::Unknown(reason) => Some(reason),
            Self::TooSlow => Some("the debug build is too slow"),
        }
    }
}

/// A run that ended well, and whose output nothing has rejected.
pub struct Run<'a> {
    pub trial: Trial<'a>,
    pub result: &'a CaseResult,
    pub output: &'a Blob,
}

impl Run<'_> {
    /// Makes the check again that a saved input has failed.
    pub fn recheck(&self, runners: &mut Runners, failed: &FailedCheck) -> Result<Finding> {
        let Trial { settings, programs, .. } = self.trial;
        match failed.check {
            SelfCheck::Checker if programs.checkers.is_empty() => {
                Ok(Finding::Unknown("a checker rejected its output; give --checker FILE".into()))
            }
            SelfCheck::Limits | SelfCheck::Checker => Ok(Finding::Passed),
            SelfCheck::Debug => {
                self.check_debug_build(runners, settings.for_debug_build().limits(0).cpu)
            }
            SelfCheck::State => self.check_state(runners, &failed.parts),
            SelfCheck::Repeat => match self.check_repeats(runners, THOROUGH_REPEATS)? {
                Finding::Passed => {
                    thread::sleep(CLOCK_TICK);
                    self.check_repeats(runners, 1)
                }
                finding => Ok(finding),
            },
        }
    }

    /// Only a fault that the debug build stops at counts. Its time, memory and output do not.
    pub fn check_debug_build(&self, runners: &mut Runners, time: Duration) -> Result<Finding> {
        let Some(build) = &self.trial.programs.debug_build else { return Ok(Finding::Passed) };
        let solution = match build.program() {
            Ok(program) => program.clone(),
            Err(error) => {
                return Ok(Finding::Unknown(format!(
                    "the debug build failed, as it does if the toolchain has no sanitizers; \
                     --debug shows why: {}",
                    error.message
                )));
            }
        };
        let programs = &Programs { solution, ..self.trial.programs.clone() };
        let settings = &self.trial.settings.for_debug_build().with_cpu_limit(time);
        let trial = Trial { settings, programs, ..self.unchecked() };
        let (mut result, _) = trial.run(runners)?;
        let message = result.message.take().unwrap_or_default();
        Ok(match (result.verdict, result.crash_cause.clone().or_else(|| unnamed_fault(&result))) {
            (Verdict::RuntimeError, Some(cause))
                if !EXHAUSTION.iter().any(|sign| cause.contains(sign)) =>
            {
                result.message = Some(format!(
                    "the debug build stops here; the normal build goes on, and may print anything\n\
                     {cause}"
                ));
                Finding::Failed(Box::new(result))
            }
            (Verdict::Accepted | Verdict::Unchecked, _) => Finding::Passed,
            (Verdict::TimeLimit, _) => Finding::TooSlow,
            (verdict, _) => Finding::Unknown(format!("the debug build got {verdict}: {message}")),
        })
    }

    /// Runs the solution up to so many `times` more; fewer if it is slow.
    pub fn check_repeats(&self, runners: &mut Runners, times: usize) -> Result<Finding> {
        let started = Instant::now();
        for _ in (0..times).take_while(|&run| run == 0 || started.elapsed() < REPEATING_TIME) {
            let (mut again, output) = self.run_again(runners)?;
            match again.verdict {
                Verdict::Unchecked => {}
                Verdict::RuntimeError => {
                    let cause = again.message.unwrap_or_default();
                    again.message = Some(format!("it crashes in some runs only: {cause}"));
                    return Ok(Finding::Failed(Box::new(again)));
                }
                verdict => return Ok(Finding::Unknown(format!("another run got {verdict}"))),
            }
            if let Some(difference) = self.trial.difference(runners, &output, self.output)? {
                let account = "the output changes from run to run; look for uninitialised memory\n\
                               \"expected\" is the output of another run";
                return Ok(self.wrong(account, difference));
            }
        }
        Ok(Finding::Passed)
    }

    /// Compares the output with those for the `parts` of the input, each from a run of its own.
    pub fn check_state(&self, runners: &mut Runners, parts: &[InputPart]) -> Result<Finding> {
        let mut outputs = Vec::new();
        for InputPart { cases, input } in parts {
            let input = &Blob::from_bytes(input.as_bytes())?;
            let (result, output) = Trial { input, ..self.unchecked() }.run(runners)?;
            if result.verdict != Verdict::Unchecked {
                return Ok(Finding::Unknown(format!("a part of the input got {}", result.verdict)));
            }
            outputs.push(PartOutput { cases: *cases, text: output.read(0..u64::MAX)? });
        }
        let mut first = None;
        for joined in numbering::joinings(&self.output.read(0..u64::MAX)?, &outputs) {
            match self.trial.difference(runners, &Blob::from_bytes(&joined)?, self.output)? {
                Some(difference) => _ = first.get_or_insert(difference),
                None => return Ok(Finding::Passed),
            }
        }
        let account = "a case's output depends on the cases before it; look for state that is not \
                       reset, or input that is left unread\n\
                       \"expected\" is the output when the cases are run apart";
        Ok(first.map_or(Finding::Passed, |difference| self.wrong(account, difference)))
    }

    /// The runs in one warm interpreter share its hash seed, so the other runner's takes this one.
    fn run_again(&self, runners: &mut Runners) -> Result<(CaseResult, Blob)> {
        if !runners.has_run_warm() {
            return self.unchecked().run(runners);
        }
        mem::swap(&mut runners.solution, &mut runners.external);
        let again = self.unchecked().run(runners);
        mem::swap(&mut runners.solution, &mut runners.external);
        again
    }

    fn unchecked(&self) -> Trial<'_> {
        Trial { answer: None, may_check_alone: false, ..self.trial }
    }

    fn wrong(&self, account: &str, difference: CheckResult) -> Finding {
        let lines = [Some(account), difference.message.as_deref()];
        Finding::Failed(Box::new(CaseResult {
            verdict: Verdict::WrongAnswer,
            message: Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n")),
            input: self.trial.input.excerpt(DATA_HEAD, 0).ok(),
            output: self.output.excerpt(DATA_HEAD, 0).ok(),
            mismatch: difference.mismatch,
            next_step: self.trial.programs.checkers.is_empty().then(|| SEVERAL_ANSWERS.into()),
            ..self.result.clone()
        }))
    }
}

/// A check that stops the program with no word on stderr.
fn unnamed_fault(result: &CaseResult) -> Option<String> {
    let status = result.status?;
    let is_of_sanitizer = status == Status::Exited(1) || status.is_crash(CrashKind::Abort);
    if status.is_crash(CrashKind::IllegalInstruction) {
        Some("a trap, as at a signed overflow or other undefined behaviour".into())
    } else if is_of_sanitizer && result.stderr.head.is_empty() {
        Some("stderr is empty; if the source redirects it, remove that to see the fault".into())
    } else {
        None
    }
}

impl Trial<'_> {
    /// Why two outputs for this input cannot both be right, whatever their layout.
    pub fn difference(
        &self,
        runners: &mut Runners,
        expected: &Blob,
        output: &Blob,
    ) -> Result<Option<CheckResult>> {
        let is_wrong = |checked: &CheckResult| checked.verdict == Verdict::WrongAnswer;
        let comparison = Comparison { mode: CompareMode::Tokens, ..self.settings.comparison() };
        let compared = Some(check::compare(expected, output, comparison)?).filter(is_wrong);
        if compared.is_none() || self.programs.checkers.is_empty() {
            return Ok(compared);
        }
        // A checker may accept, or fail on, an output that is better than its answer.
        Ok([(expected, output), (output, expected)].into_iter().find_map(|(answer, output)| {
            let check = OutputCheck { answer: Some(answer), ..self.output_check(runners) };
            check.run(&mut runners.external, output, false).ok().filter(is_wrong)
        }))
    }

    /// The verdict on an `output` that was not the solution's.
    pub fn check(&self, runners: &mut Runners, output: &Blob) -> Result<CheckResult> {
        self.output_check(runners).run(&mut runners.external, output, self.may_check_alone)
    }
}
