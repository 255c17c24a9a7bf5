//! Gives a doubtful TLE a second run with the machine to itself.
//!
//! Cases that run side by side slow one another down, in CPU time too: they share caches, memory
//! bandwidth and sometimes a core.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

use super::case::Judged;
use crate::model::{Execution, Limits, Stop, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Only the wall deadline passed.
    WallOnly,
    /// It finished, just over the limit.
    NearMiss,
    /// It was stopped, so nobody knows how near it was.
    Stopped,
}

/// How many reruns of one entry have ended in TLE again. A rerun that passes costs nothing.
#[derive(Default)]
pub struct Budget(AtomicUsize);

/// Lets cases run together, or one alone.
#[derive(Default)]
pub struct Stage {
    floor: RwLock<()>,
    running: AtomicUsize,
    starts: AtomicU64,
}

impl Doubt {
    pub fn of(execution: &Execution, limits: &Limits) -> Self {
        match execution.stop {
            Some(Stop::Wall) if execution.usage.cpu <= limits.cpu => Self::WallOnly,
            Some(_) => Self::Stopped,
            None => Self::NearMiss,
        }
    }
}

impl Budget {
    /// Once a solution is known to fail, reruns only refine single cases, so few are worth it.
    fn allows(&self, doubt: Doubt) -> bool {
        self.0.load(SeqCst) < if doubt == Doubt::Stopped { 1 } else { 2 }
    }
}

impl Stage {
    pub(super) fn judge(&self, budget: &Budget, mut attempt: impl FnMut() -> Judged) -> Judged {
        let (first, had_company) = self.together(&mut attempt);
        let doubt = first.doubt.filter(|&doubt| had_company || doubt == Doubt::WallOnly);
        let Some(doubt) = doubt.filter(|&doubt| budget.allows(doubt)) else { return first };
        self.alone(|| {
            // Another rerun may have used the budget up while we waited.
            if !budget.allows(doubt) {
                return first;
            }
            let second = attempt();
            if second.result.verdict == Verdict::TimeLimit {
                budget.0.fetch_add(1, SeqCst);
            }
            second
        })
    }

    pub fn alone<T>(&self, attempt: impl FnOnce() -> T) -> T {
        let _alone = self.floor.write().unwrap_or_else(PoisonError::into_inner);
        attempt()
    }

    /// Also says whether any other case ran meanwhile.
    pub fn together<T>(&self, attempt: impl FnOnce() -> T) -> (T, bool) {
        let _shared = self.floor.read().unwrap_or_else(PoisonError::into_inner);
        let start = self.starts.fetch_add(1, SeqCst);
        let others = self.running.fetch_add(1, SeqCst);
        let judged = attempt();
        self.running.fetch_sub(1, SeqCst);
        (judged, others > 0 || self.starts.load(SeqCst) != start + 1)
    }
}
