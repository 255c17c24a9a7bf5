//! Tries the programs and the self-checks on the problem's own tests, before a search relies on them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use cpjudge_exec::{Blob, Runner};
use cpjudge_spec::Spec;

use super::references::Reference;
use super::self_checks::SelfChecks;
use crate::judge::self_check::Run;
use crate::judge::{Runners, Trial, validator};
use crate::load::clean::clean;
use crate::model::{
    Case, CaseResult, Problem, Program, Programs, Saver, SelfCheck, Settings, Validator, Verdict,
};

/// A problem may have many large tests, and the search must start soon.
const MOST_CASES: usize = 10;
const LARGEST_INPUT: u64 = 64 << 10;
const REFERENCE_TIME: Duration = Duration::from_secs(1);

/// Some of the smallest tests that have answers, those in reach first.
pub struct KnownCases(Vec<KnownCase>);

struct KnownCase {
    /// Its input's file.
    name: String,
    input: Blob,
    answer: Blob,
    case: Case,
    /// Whether the search may make such an input. A brute force need not manage any other.
    is_in_reach: bool,
}

pub struct FailedTest {
    pub account: String,
    pub is_in_reach: bool,
    pub case: Case,
    pub result: CaseResult,
}

impl KnownCases {
    /// Those whose answers no reference has written. `spec` is given if it makes the inputs. Of a
    /// generator's, no more is known than that they reach the smallest test.
    pub fn of(problem: &Problem, spec: Option<&Spec>) -> Self {
        Self::choose(problem, spec, |name| !Saver::has_found(name))
    }

    /// Those that earlier searches have saved.
    pub fn saved(problem: &Problem) -> Self {
        Self::choose(problem, None, Saver::has_found)
    }

    /// A test that cannot be read is for `test` to complain of.
    fn choose(problem: &Problem, spec: Option<&Spec>, is_wanted: fn(&str) -> bool) -> Self {
        let sized = problem.tests.cases.iter().filter_map(|case| {
            let size = case.input.metadata().ok()?.len();
            (size <= LARGEST_INPUT && is_wanted(&case.name)).then_some((size, case))
        });
        let mut sized: Vec<_> = sized.collect();
        sized.sort_by_key(|(size, _)| *size);
        let open = |(rank, (_, case)): (usize, (_, &Case))| {
            let open = |file| Some(Blob::open(file).and_then(clean).ok()?.0);
            let input = open(&case.input)?;
            let text = input.read(0..u64::MAX).ok()?;
            Some(KnownCase {
                name: problem.shown(&case.input),
                answer: open(case.answer.file()?)?,
                input,
                is_in_reach: spec.map_or(rank == 0, |spec| spec.validate(&text).is_ok()),
                case: case.clone(),
            })
        };
        let mut cases: Vec<_> =
            sized.into_iter().enumerate().filter_map(open).take(MOST_CASES).collect();
        cases.sort_by_key(|case| !case.is_in_reach);
        Self(cases)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How a reference fails a test, as the checkers of `programs` see it. It may be too slow.
    pub fn fault_of_reference(
        &self,
        reference: &Reference,
        programs: &Programs,
        runners: &mut Runners,
    ) -> Result<Option<FailedTest>> {
        let programs =
            &Programs { solution: reference.programs.solution.clone(), ..programs.clone() };
        let settings = &reference.settings.with_time_limit(REFERENCE_TIME);
        let is_fault = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        self.first_failure(is_fault, settings, programs, runners)
    }

    pub fn fault_of_solution(
        &self,
        settings: &Settings,
        programs: &Programs,
        runners: &mut Runners,
    ) -> Result<Option<FailedTest>> {
        let is_fault = |verdict: Verdict| verdict.is_failure() && verdict != Verdict::JudgeError;
        self.first_failure(is_fault, settings, programs, runners)
    }

    /// No test is tried after one that is too much for the program.
    fn first_failure(
        &self,
        is_fault: impl Fn(Verdict) -> bool,
        settings: &Settings,
        programs: &Programs,
        runners: &mut Runners,
    ) -> Result<Option<FailedTest>> {
        for case in &self.0 {
            let settings = &case.settings(settings);
            let (result, _) = case.trial(settings, programs).run(runners)?;
            match result.verdict {
                verdict if is_fault(verdict) => {
                    let message = result.message.as_deref().unwrap_or_default();
                    let account = format!("gets {verdict} on {}: {message}", case.name);
                    let (is_in_reach, case) = (case.is_in_reach, case.case.clone());
                    return Ok(Some(FailedTest { account, is_in_reach, case, result }));
                }
                Verdict::TimeLimit | Verdict::MemoryLimit => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// How the checkers of `programs` fail to accept a test's own answer.
    pub fn fault_of_checker(
        &self,
        settings: &Settings,
        programs: &Programs,
        runners: &mut Runners,
    ) -> Option<String> {
        let case = self.0.first()?;
        let fault =
            match case.trial(&case.settings(settings), programs).check(runners, &case.answer) {
                Ok(checked) if checked.verdict == Verdict::Accepted => return None,
                Ok(checked) => checked.message.unwrap_or_default(),
                Err(error) => format!("{error:#}"),
            };
        Some(format!("it does not accept the answer to {} as right: {fault}", case.name))
    }

    /// How a validator objects to the first test, if it approves none.
    pub fn fault_of_validator(
        &self,
        (validator, program): (&Validator, &Program),
        settings: &Settings,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let mut first = None;
        for case in &self.0 {
            // A pasted sample may have space that a strict validator refuses.
            let text = case.input.read(0..u64::MAX)?;
            let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
            let tidy: Vec<_> = lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).collect();
            let input = &Blob::from_bytes(&tidy.concat())?;
            let fault = match validator::ask(validator, program, settings, input, runner) {
                Ok(None) => return Ok(None),
                Ok(Some(objection)) => objection.message,
                Err(error) => format!("{error:#}"),
            };
            first.get_or_insert(format!("it approves no test; on {}, {fault}", case.name));
        }
        Ok(first)
    }

    /// If a right output is not that of its cases joined, the cases share data, or the output has a
    /// heading or a total. The check for state would then blame a right solution.
    pub fn vet_state_check(
        &self,
        self_checks: &mut SelfChecks,
        settings: &Settings,
        programs: &Programs,
        runners: &mut Runners,
    ) -> Result<()> {
        let cases = if self_checks.makes(SelfCheck::State) { &self.0[..] } else { &[] };
        for case in cases {
            let settings = &case.settings(settings);
            let trial = case.trial(settings, programs);
            let (result, output) = &trial.run(runners)?;
            if result.verdict != Verdict::Accepted {
                break;
            }
            let (run, text) = (Run { trial, result, output }, case.input.read(0..u64::MAX)?);
            if self_checks.make_one(SelfCheck::State, &run, &text, runners)?.is_some() {
                let name = &case.name;
                let obstacle = format!("the answer to {name} is not that of its cases run apart");
                self_checks.give_up(SelfCheck::State, obstacle);
                break;
            }
        }
        Ok(())
    }
}

impl KnownCase {
    fn settings(&self, settings: &Settings) -> Settings {
        Settings { case_settings: Arc::clone(&self.case.case_settings), ..settings.clone() }
    }

    fn trial<'a>(&'a self, settings: &'a Settings, programs: &'a Programs) -> Trial<'a> {
        let (input, answer) = (&self.input, Some(&self.answer));
        Trial { settings, programs, input, answer, may_check_alone: false }
    }
}
