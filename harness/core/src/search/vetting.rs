//! Tries the references, the checker and the self-checks on the problem's own tests, before a search
//! relies on them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use cpjudge_exec::Blob;

use super::references::Reference;
use super::self_checks::SelfChecks;
use crate::judge::self_check::Run;
use crate::judge::{Runners, Trial};
use crate::load::clean::clean;
use crate::model::{Case, CaseSettings, Problem, Programs, Saver, SelfCheck, Settings, Verdict};

/// A problem may have many large tests, and the search must start soon.
const MOST_CASES: usize = 10;
const LARGEST_INPUT: u64 = 64 << 10;
const REFERENCE_TIME: Duration = Duration::from_secs(1);

/// The smallest tests whose answers no reference has written, the smallest first.
pub struct KnownCases(Vec<KnownCase>);

struct KnownCase {
    /// Its input's file.
    name: String,
    input: Blob,
    answer: Blob,
    case_settings: Arc<CaseSettings>,
}

impl KnownCases {
    /// A test that cannot be read is for `test` to complain of.
    pub fn of(problem: &Problem) -> Self {
        let sized = problem.tests.cases.iter().filter_map(|case| {
            let size = case.input.metadata().ok()?.len();
            (size <= LARGEST_INPUT && !Saver::has_found(&case.name)).then_some((size, case))
        });
        let mut sized: Vec<_> = sized.collect();
        sized.sort_by_key(|(size, _)| *size);
        let open = |(_, case): (_, &Case)| {
            let open = |file| Some(Blob::open(file).and_then(clean).ok()?.0);
            Some(KnownCase {
                name: problem.shown(&case.input),
                answer: open(case.answer.file()?)?,
                input: open(&case.input)?,
                case_settings: Arc::clone(&case.case_settings),
            })
        };
        Self(sized.into_iter().filter_map(open).take(MOST_CASES).collect())
    }

    /// How a reference fails a test, as the checkers of `programs` see it. It may be too slow.
    pub fn fault_of_reference(
        &self,
        reference: &Reference,
        programs: &Programs,
        runners: &mut Runners,
    ) -> Result<Option<String>> {
        let programs =
            &Programs { solution: reference.programs.solution.clone(), ..programs.clone() };
        for case in &self.0 {
            let settings = &case.settings(&reference.settings.with_time_limit(REFERENCE_TIME));
            let (result, _) = case.trial(settings, programs).run(runners)?;
            match result.verdict {
                verdict @ (Verdict::WrongAnswer | Verdict::RuntimeError) => {
                    let message = result.message.unwrap_or_default();
                    return Ok(Some(format!("it gets {verdict} on {}: {message}", case.name)));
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
        Settings { case_settings: Arc::clone(&self.case_settings), ..settings.clone() }
    }

    fn trial<'a>(&'a self, settings: &'a Settings, programs: &'a Programs) -> Trial<'a> {
        let (input, answer) = (&self.input, Some(&self.answer));
        Trial { settings, programs, input, answer, may_check_alone: false }
    }
}
