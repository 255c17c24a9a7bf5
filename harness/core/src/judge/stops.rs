//! Tells the workers which cases need not run, because an earlier failure has ended their group.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::model::{Case, CaseResult, Entry, Group, Member, Tally, Verdict};

/// For one entry. It may miss a case that turns out not to count, but never names one that counts.
pub struct Stops<'a> {
    root: &'a Group,
    /// Each case's group, and its position there.
    places: HashMap<&'a str, (&'a str, usize)>,
    known: Mutex<Known<'a>>,
}

#[derive(Default)]
struct Known<'a> {
    /// By group: the position and the name of the earliest case that has failed.
    failures: HashMap<&'a str, (usize, &'a str)>,
    left_out: HashMap<String, String>,
}

impl<'a> Stops<'a> {
    /// `None` if every case runs.
    pub fn of(entry: &'a Entry) -> Option<Self> {
        let root =
            entry.problem.package.scoring.as_ref().filter(|_| entry.may_leave_out_cases())?;
        let mut places = HashMap::new();
        for group in root.with_descendants() {
            for (position, member) in group.members.iter().enumerate() {
                if let Member::Case(name, _) = member {
                    places.insert(name.as_str(), (group.name.as_str(), position));
                }
            }
        }
        Some(Self { root, places, known: Mutex::default() })
    }

    pub fn leave_out(&self, case: &Case) -> bool {
        self.known().left_out.contains_key(&case.name)
    }

    pub fn record(&self, case: &Case, verdict: Verdict) {
        let is_solutions_fault = verdict.is_failure() && verdict != Verdict::JudgeError;
        let place = self.places.get_key_value(case.name.as_str()).filter(|_| is_solutions_fault);
        let Some((&name, &(group, position))) = place else { return };
        let mut known = self.known();
        // To count again after every failure would take quadratic time.
        if known.failures.get(group).is_some_and(|earliest| earliest.0 < position) {
            return;
        }
        known.failures.insert(group, (position, name));
        let failed = CaseResult::new(verdict, None);
        let results = known.failures.values().map(|&(_, name)| (name, &failed)).collect();
        known.left_out = Tally::of(self.root, &results, true, &mut |_, _| None).left_out;
    }

    fn known(&self) -> MutexGuard<'_, Known<'a>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
