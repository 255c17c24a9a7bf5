//! Chooses the checks for an input that has no answer, and counts those that were made.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use cpjudge_exec::Blob;
use cpjudge_spec::Spec;

use super::reference_speed::{InputSize, ReferenceSpeed};
use crate::judge::self_check::{Finding, Run, THOROUGH_REPEATS};
use crate::judge::{Runners, Trial};
use crate::model::{
    CaseResult, CheckTally, FailedCheck, InputPart, NO_DEBUG_BUILD, Programs, SelfCheck, Settings,
};

/// An input is run in this many parts at most, as each costs a process.
const MOST_PARTS: usize = 4;
/// Taking a larger input apart would cost more time than many small ones.
const LARGEST_SPLIT: usize = 256 << 10;
/// So many solved inputs are kept, of at most this size, to see whether a fault does harm.
const MOST_SOLVED: usize = 8;
const LARGEST_SOLVED: usize = 16 << 10;
/// The debug build gets the time limit, but at least this long.
const SHORTEST_DEBUG_TIME: Duration = Duration::from_secs(1);

pub struct SelfChecks {
    /// Those that are made, in order.
    checks: Vec<SelfCheck>,
    spec: Option<Arc<Spec>>,
    tallies: Mutex<BTreeMap<SelfCheck, CheckTally>>,
    debug: Mutex<DebugRecord>,
}

#[derive(Default)]
struct DebugRecord {
    speed: ReferenceSpeed,
    /// The latest inputs on which the output agreed with a reference's.
    solved: VecDeque<Vec<u8>>,
    /// Why the debug build is run no more.
    harmless_fault: Option<String>,
}

/// A check that has failed, and how.
pub type Fault = (FailedCheck, CaseResult);

impl SelfChecks {
    /// With a reference, the inputs that it does answer show state and changing output as wrong
    /// answers. Overflow is what needs the large ones.
    pub fn new(
        settings: &Settings,
        programs: &Programs,
        spec: Option<&Arc<Spec>>,
        has_reference: bool,
    ) -> Self {
        let has_plain_output = programs.interactor.is_none() && settings.checking.passes.is_none();
        let has_cases = spec.is_some_and(|spec| spec.most_cases() > Some(1));
        // A solution that optimises is free to give another output each time.
        let compares = has_plain_output && !has_reference && settings.checking.objective.is_none();
        let wanted = [
            (SelfCheck::Debug, programs.debug_build.is_some()),
            (SelfCheck::Repeat, compares),
            (SelfCheck::State, compares && has_cases),
        ];
        let checks: Vec<_> =
            wanted.into_iter().filter_map(|(check, is_made)| is_made.then_some(check)).collect();
        let tally = |&check| (check, CheckTally { check, inputs: 0, obstacle: None });
        let mut tallies: BTreeMap<_, _> = checks.iter().map(tally).collect();
        if programs.debug_build.is_none() && !has_reference && !settings.resources.debug {
            let (check, obstacle) = (SelfCheck::Debug, Some(NO_DEBUG_BUILD.into()));
            tallies.insert(check, CheckTally { check, inputs: 0, obstacle });
        }
        Self { checks, spec: spec.cloned(), tallies: tallies.into(), debug: Mutex::default() }
    }

    pub fn makes(&self, check: SelfCheck) -> bool {
        self.checks.contains(&check)
    }

    pub(super) fn give_up(&mut self, check: SelfCheck, obstacle: String) {
        self.checks.retain(|made| *made != check);
        self.note(check, &Finding::Unknown(obstacle));
    }

    pub(super) fn tallies(&self) -> Vec<CheckTally> {
        locked(&self.tallies).values().cloned().collect()
    }

    pub(super) fn note_solved(&self, input: &[u8]) {
        if self.makes(SelfCheck::Debug) && input.len() <= LARGEST_SOLVED {
            let solved = &mut locked(&self.debug).solved;
            solved.push_front(input.into());
            solved.truncate(MOST_SOLVED);
        }
    }

    /// `text` is the run's input.
    pub(super) fn make_all(
        &self,
        run: &Run,
        text: &[u8],
        runners: &mut Runners,
    ) -> Result<Option<Fault>> {
        for &check in &self.checks {
            let Some((failed, mut finding)) = self.make(check, 1, run, text, runners)? else {
                continue;
            };
            if let (SelfCheck::Debug, Finding::Failed(result)) = (check, &finding)
                && let Some(account) = self.as_harmless(result, run, runners)?
            {
                finding = Finding::Unknown(account);
            }
            if !runners.solution.is_cancelled() {
                self.note(check, &finding);
            }
            if let Finding::Failed(result) = finding {
                return Ok(Some((failed, *result)));
            }
        }
        Ok(None)
    }

    /// For a check that is expected to fail, and so is given every chance to.
    pub(super) fn make_one(
        &self,
        check: SelfCheck,
        run: &Run,
        text: &[u8],
        runners: &mut Runners,
    ) -> Result<Option<Fault>> {
        Ok(match self.make(check, THOROUGH_REPEATS, run, text, runners)? {
            Some((failed, Finding::Failed(result))) => Some((failed, *result)),
            _ => None,
        })
    }

    /// `None` if the check does not apply to this input.
    fn make(
        &self,
        check: SelfCheck,
        repeats: usize,
        run: &Run,
        text: &[u8],
        runners: &mut Runners,
    ) -> Result<Option<(FailedCheck, Finding)>> {
        let mut failed = FailedCheck::from(check);
        let finding = match check {
            SelfCheck::Debug => self.check_debug_build(run, text, runners)?,
            SelfCheck::Repeat => run.check_repeats(runners, repeats)?,
            SelfCheck::State => {
                let Some(parts) = self.parts_of(text) else { return Ok(None) };
                failed.parts = parts;
                run.check_state(runners, &failed.parts)?
            }
            SelfCheck::Limits | SelfCheck::Checker => return Ok(None),
        };
        Ok(Some((failed, finding)))
    }

    /// Many accepted programs read `a[-1]` and do not use it. Such a `fault` must not end a search
    /// that has a reference, so it is looked for on inputs whose output was right.
    fn as_harmless(
        &self,
        fault: &CaseResult,
        run: &Run,
        runners: &mut Runners,
    ) -> Result<Option<String>> {
        let Some(place) = fault.location.as_deref() else { return Ok(None) };
        let solved = locked(&self.debug).solved.clone();
        for text in solved {
            let trial = Trial { input: &Blob::from_bytes(&text)?, ..run.trial };
            let finding = Run { trial, ..*run }.check_debug_build(runners, SHORTEST_DEBUG_TIME)?;
            if let Finding::Failed(other) = finding
                && other.location.is_some_and(|other| other.line == place.line)
            {
                let account = format!(
                    "the debug build stops at {}:{} even where the output is right; see --debug",
                    place.file.display(),
                    place.line
                );
                return Ok(Some(locked(&self.debug).harmless_fault.insert(account).clone()));
            }
        }
        Ok(None)
    }

    /// The checks of the C++ library can make a debug build quadratic, so it is not given inputs
    /// like one that was too much for it.
    fn check_debug_build(&self, run: &Run, text: &[u8], runners: &mut Runners) -> Result<Finding> {
        let size = InputSize::of(text);
        let limit = run.trial.settings.resources.time.max(SHORTEST_DEBUG_TIME);
        if let Some(account) = &locked(&self.debug).harmless_fault {
            return Ok(Finding::Unknown(account.clone()));
        }
        if locked(&self.debug).speed.allowance(size, true, limit).is_none() {
            return Ok(Finding::TooSlow);
        }
        let finding = run.check_debug_build(runners, limit)?;
        if matches!(finding, Finding::TooSlow) {
            locked(&self.debug).speed.note_time_out(size, limit);
        }
        Ok(finding)
    }

    /// `None` for one case, or if the spec allows no input with so few.
    fn parts_of(&self, text: &[u8]) -> Option<Vec<InputPart>> {
        let spec = self.spec.as_ref().filter(|_| text.len() <= LARGEST_SPLIT)?;
        let document = spec.validate(text).ok()?;
        let count = spec.case_count(&document).filter(|count| *count > 1)?;
        let parts = count.min(MOST_PARTS);
        let part = |index| {
            let cases = count * index / parts..count * (index + 1) / parts;
            let input = String::from_utf8(spec.with_cases(&document, cases.clone())?).ok()?;
            Some(InputPart { cases: cases.len(), input })
        };
        (0..parts).map(part).collect()
    }

    fn note(&self, check: SelfCheck, finding: &Finding) {
        if let Some(tally) = locked(&self.tallies).get_mut(&check) {
            match finding.obstacle() {
                Some(obstacle) => _ = tally.obstacle.get_or_insert_with(|| obstacle.into()),
                None => tally.inputs += 1,
            }
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
