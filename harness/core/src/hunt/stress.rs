//! The loop that tries inputs on all cores until one fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::duel::{Duel, Evidence, Failure, Patience, Round};
use super::reach::{Bulk, Reach};
use super::schedule::{Budget, Schedule, Turn};
use super::source::Source;
use crate::judge::{ConfirmedTimeOuts, Reruns, Runners};
use crate::model::{Event, Hunt, Origin, Sink, Size, Verdict};

/// How many inputs are remembered, to notice a generator that repeats itself.
const REMEMBERED: u64 = 1000;
/// So many different inputs can hardly all have one answer.
const VARIED_ENOUGH: u64 = 20;
/// A generator's inputs cannot be shrunk, so the search goes on this long for a shorter failure.
const FURTHER_RUNS: u64 = 200;
const FURTHER_TIME: Duration = Duration::from_secs(2);

type Caught = (Origin, Failure);

struct Search<'a> {
    duel: &'a Duel<'a>,
    source: &'a Source<'a>,
    schedule: Schedule,
    reruns: Reruns,
    time_outs: ConfirmedTimeOuts,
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
    reach: Reach,
    /// Up to two of the reference's different answers.
    answers: HashSet<blake3::Hash>,
    has_evidence: bool,
    /// Why a large input could not be made.
    refusal: Option<anyhow::Error>,
}

pub fn search(
    duel: &Duel,
    source: &Source,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<(Hunt, Option<Caught>)> {
    let schedule = Schedule::new(budget, jobs, source.largest_size());
    let (reruns, time_outs, hasher, state) = Default::default();
    let search = Search { duel, source, schedule, reruns, time_outs, hasher, state };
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
    let mut state = search.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    let (runs, distinct) = (state.hunt.runs.min(REMEMBERED), state.distinct.len() as u64);
    let is_generator = matches!(source, Source::Generator(..));
    if runs > 1 && (distinct == 1 || (is_generator && distinct * 4 <= runs)) {
        let hint =
            if is_generator { "; does the generator use its argument as the seed?" } else { "" };
        sink.warn(&format!("inputs are repeated: only {distinct} of {runs} were different{hint}"));
    }
    state.hunt.void.take_if(|_| state.has_evidence);
    let is_constant = state.answers.len() == 1;
    if is_constant && distinct >= VARIED_ENOUGH && state.caught.is_none() {
        sink.warn("the reference gave the same answer to every input; does it read its stdin?");
    }
    if let Some(refusal) = state.refusal {
        sink.warn(&format!("some large inputs could not be made: {refusal:#}"));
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
        let mut runners = Runners::new(&self.duel.cancel);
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
        !self.duel.cancel.is_cancelled()
            && state.error.is_none()
            && state.first_caught.is_none_or(wants_shorter)
    }

    fn take(&self, turn: &Turn, runners: &mut Runners) -> Result<()> {
        let input = match self.source.input(&turn.request, &mut runners.solution) {
            Err(_) if self.duel.cancel.is_cancelled() => return Ok(()),
            Err(error) if turn.is_large => {
                self.state().refusal.get_or_insert(error);
                return Ok(());
            }
            input => input?,
        };
        let origin = self.source.origin(&turn.request);
        let bulk = Bulk::of(&input);
        let patience = self.patience(turn, bulk);
        let attempt = || self.duel.play(runners, &input, patience);
        let (round, is_in_doubt) =
            self.reruns.run(&self.duel.settings, &self.time_outs, attempt, |round| match round {
                Ok(Round::Failed(failure)) => Some(&failure.result),
                _ => None,
            });
        let round = if is_in_doubt { Round::Cancelled } else { round? };

        let mut state = self.state();
        match round {
            Round::Cancelled => return Ok(()),
            Round::Passed { is_checked, answered_in, evidence, .. } => {
                state.has_evidence |= matches!(evidence, Evidence::Agrees(_) | Evidence::Accepted);
                match evidence {
                    Evidence::Agrees(answer) if state.answers.len() < 2 => {
                        _ = state.answers.insert(answer);
                    }
                    Evidence::Void(reason) => state.hunt.void = Some(reason),
                    _ => {}
                }
                state.hunt.unchecked_runs += u64::from(!is_checked);
                match (answered_in, patience) {
                    (Some(cpu), _) => state.reach.note_answer(cpu),
                    (None, Patience::Brief(allowed)) => state.reach.note_silence(bulk, allowed),
                    (None, _) => {}
                }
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

    /// A reference that cannot answer the first inputs, or a trivial one, is broken, not slow. So is
    /// one that cannot keep up with a generator, whose sizes are its user's choice.
    fn patience(&self, turn: &Turn, bulk: Bulk) -> Patience {
        let reach = &self.state().reach;
        if !reach.has_answered()
            || bulk.is_trivial()
            || matches!(self.source, Source::Generator(..))
        {
            Patience::Full
        } else {
            let allowance = reach.allowance(bulk, turn.is_large, self.duel.settings.limits(0).cpu);
            allowance.map_or(Patience::None, Patience::Brief)
        }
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
