//! Gives a doubtful TLE a second run with the machine to itself.
//!
//! Cases that run side by side slow one another down, in CPU time too: they share caches, memory
//! bandwidth and sometimes a core.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

use crate::model::{CaseResult, Settings, Verdict};

/// Lets cases run together, or one alone.
#[derive(Default)]
pub struct Reruns {
    machine: RwLock<()>,
    running: AtomicUsize,
    starts: AtomicU64,
}

/// How many reruns of one solution have ended in TLE again. A rerun that passes costs nothing.
#[derive(Default)]
pub struct ConfirmedTimeOuts(AtomicUsize);

impl Reruns {
    /// Calls `attempt` beside the others, and again alone if its TLE is in doubt. Also says whether
    /// a doubt is left, because enough TLEs have been confirmed already.
    pub fn run<T>(
        &self,
        settings: &Settings,
        confirmed: &ConfirmedTimeOuts,
        mut attempt: impl FnMut() -> T,
        result_of: impl Fn(&T) -> Option<&CaseResult>,
    ) -> (T, bool) {
        let is_time_out = |result: &&CaseResult| result.verdict == Verdict::TimeLimit;
        let (first, ran_with_others) = self.together(&mut attempt);
        let Some(result) = result_of(&first).filter(is_time_out) else { return (first, false) };
        let only_waited = result.usage.cpu <= settings.limits(0).cpu;
        if !ran_with_others && !only_waited {
            return (first, false);
        }
        // Once a solution is known to fail, reruns only refine single cases, so few are worth it.
        // One that had to be stopped was probably far over the limit.
        let most = if result.status.is_none() && !only_waited { 1 } else { 2 };
        let is_worth_it = || confirmed.0.load(SeqCst) < most;
        let alone =
            is_worth_it().then(|| self.machine.write().unwrap_or_else(PoisonError::into_inner));
        // Another rerun may have ended while this one waited.
        if alone.is_none() || !is_worth_it() {
            return (first, true);
        }
        let second = attempt();
        confirmed
            .0
            .fetch_add(usize::from(result_of(&second).as_ref().is_some_and(is_time_out)), SeqCst);
        (second, false)
    }

    /// Also says whether any other case ran meanwhile.
    fn together<T>(&self, attempt: impl FnOnce() -> T) -> (T, bool) {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let start = self.starts.fetch_add(1, SeqCst);
        let others = self.running.fetch_add(1, SeqCst);
        let judged = attempt();
        self.running.fetch_sub(1, SeqCst);
        (judged, others > 0 || self.starts.load(SeqCst) != start + 1)
    }
}
