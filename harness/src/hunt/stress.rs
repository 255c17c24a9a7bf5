//! The loop that tries inputs on all cores until one fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::duel::{Duel, Failure, Patience, Round};
use super::schedule::{Budget, Schedule, Turn};
use super::source::Source;
use crate::exec;
use crate::judge::{Runners, Stage};
use crate::model::{Event, Hunt, Origin, Sink, Size, Verdict};

/// Up to this size, a reference that cannot answer is broken, not slow.
const TINY: u64 = 3;
/// How many inputs are remembered, to notice a generator that repeats itself.
const REMEMBERED: u64 = 1000;
/// A generator's inputs cannot be shrunk, so the search goes on this long for a shorter failure.
const FURTHER_RUNS: u64 = 200;
const FURTHER_TIME: Duration = Duration::from_secs(2);

type Caught = (Origin, Failure);

struct Search<'a> {
    duel: &'a Duel<'a>,
    source: &'a Source<'a>,
    schedule: Schedule,
    stage: Stage,
    hasher: RandomState,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    hunt: Hunt,
    distinct: HashSet<u64>,
    /// With the index of its run.
    caught: Option<(u64, Caught)>,
    first_caught: Option<(u64, Instant)>,
    error: Option<anyhow::Error>,
    /// The least input size at which the reference was too slow.
    too_large: Option<usize>,
}

pub fn search(
    duel: &Duel,
    source: &Source,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<(Hunt, Option<Caught>)> {
    let schedule = Schedule::new(budget, jobs, source.largest_size());
    let (stage, hasher, state) = Default::default();
    let search = Search { duel, source, schedule, stage, hasher, state };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let (is_running, all_done) = mpsc::channel::<()>();
    pool.in_place_scope(|scope| {
        let search = &search;
        scope.spawn_broadcast(move |_, _| {
            let _held_until_done = &is_running;
            search.work();
        });
        while all_done.recv_timeout(Duration::from_millis(100))
            == Err(mpsc::RecvTimeoutError::Timeout)
        {
            let runs = search.state().hunt.runs;
            sink.emit(Event::Status(&format!("{runs} runs")));
        }
    });
    let state = search.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    let (runs, distinct) = (state.hunt.runs.min(REMEMBERED), state.distinct.len() as u64);
    let is_generator = matches!(source, Source::Generator(..));
    if runs > 1 && (distinct == 1 || (is_generator && distinct * 4 <= runs)) {
        let hint =
            if is_generator { "; does the generator use its argument as the seed?" } else { "" };
        sink.warn(&format!("inputs are repeated: only {distinct} of {runs} were different{hint}"));
    }
    match (state.caught, state.error) {
        (None, Some(error)) => Err(error),
        (caught, _) => Ok((state.hunt, caught.map(|(_, caught)| caught))),
    }
}

impl Search<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let mut runners = Runners::default();
        while let Some(turn) = self.goes_on().then(|| self.schedule.next()).flatten() {
            let started = Instant::now();
            if let Err(error) = self.take(&turn, &mut runners) {
                self.state().error.get_or_insert(error);
            }
            self.schedule.charge(&turn, started.elapsed());
        }
    }

    fn goes_on(&self) -> bool {
        let state = self.state();
        let wants_shorter = |(runs, when): (u64, Instant)| {
            let is_solutions = state
                .caught
                .as_ref()
                .is_some_and(|it| it.1.1.result.verdict != Verdict::JudgeError);
            matches!(self.source, Source::Generator(_, _, None))
                && is_solutions
                && state.hunt.runs < runs + FURTHER_RUNS
                && when.elapsed() < FURTHER_TIME
        };
        exec::interruption().is_none()
            && state.error.is_none()
            && state.first_caught.is_none_or(wants_shorter)
    }

    fn take(&self, turn: &Turn, runners: &mut Runners) -> Result<()> {
        let Some(input) = self.source.input(&turn.request, &mut runners.solution)? else {
            return Ok(());
        };
        let origin = self.source.origin(&turn.request);
        let patience = match (origin.size, self.state().too_large) {
            (None | Some(..=TINY), _) => Patience::Full,
            (_, Some(size)) if input.len() >= size => Patience::None,
            _ => Patience::Brief,
        };
        let (round, had_company) =
            self.stage.together(|| self.duel.play(runners, &input, patience));
        let mut round = round?;
        if had_company
            && matches!(&round, Round::Failed(it) if it.result.verdict == Verdict::TimeLimit)
        {
            let is_needed = || self.state().caught.is_none();
            round = self.stage.alone(|| {
                if is_needed() {
                    self.duel.play(runners, &input, patience)
                } else {
                    Ok(Round::Cancelled)
                }
            })?;
        }

        let mut state = self.state();
        match round {
            Round::Cancelled => return Ok(()),
            Round::Passed { is_checked: true, .. } => {}
            Round::Passed { .. } => {
                state.hunt.unchecked_runs += 1;
                state.too_large =
                    Some(state.too_large.map_or(input.len(), |size| size.min(input.len())));
            }
            Round::Failed(failure) => self.keep(&mut state, turn.index, (origin, *failure)),
        }
        if state.hunt.runs < REMEMBERED {
            state.distinct.insert(self.hasher.hash_one(&input));
        }
        state.hunt.runs += 1;
        state.hunt.largest_input = state.hunt.largest_input.max(Size(input.len() as u64));
        Ok(())
    }

    /// The earliest failure, so that the result does not depend on timing; or the shortest, where
    /// nothing can be shrunk.
    fn keep(&self, state: &mut State, index: u64, caught: Caught) {
        let rank = |index: u64, failure: &Failure| match self.source {
            Source::Generator(_, _, None) if failure.result.verdict != Verdict::JudgeError => {
                (failure.input.len(), index)
            }
            _ => (0, index),
        };
        if state
            .caught
            .as_ref()
            .is_none_or(|(kept, old)| rank(index, &caught.1) < rank(*kept, &old.1))
        {
            state.caught = Some((index, caught));
        }
        state.first_caught.get_or_insert((state.hunt.runs, Instant::now()));
    }
}
