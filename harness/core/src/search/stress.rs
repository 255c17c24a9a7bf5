//! The loop that tries inputs on all cores until one fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::clues::Clues;
use super::evaluator::{Evaluation, Evaluator, Evidence, Failure, ReferenceTime};
use super::inputs::InputSource;
use super::reference_speed::{InputSize, ReferenceSpeed};
use super::schedule::{Budget, Run, Schedule, Turn};
use super::strategy::Strategy;
use super::warm::WarmStarts;
use crate::judge::{ConfirmedTimeOuts, Reruns, Runners};
use crate::model::{Event, Origin, Search, Sink, Size, Verdict};
use crate::workers::Workers;

/// How many inputs are remembered, to notice a generator that repeats itself.
const REMEMBERED: u64 = 1000;
/// So many different inputs can hardly all have one answer.
const VARIED_ENOUGH: u64 = 20;
/// A generator's inputs cannot be shrunk, so the search goes on this long for a shorter failure.
const FURTHER_RUNS: u64 = 200;
const FURTHER_TIME: Duration = Duration::from_secs(2);

/// One input in so many may be known to be too much for the reference, to look for crashes.
const UNANSWERED_TURN: u64 = 4;
/// So many bytes of an output tell its kind.
const OUTPUT_HEAD: u64 = 256;

type Found = (Origin, Failure);

struct Stress<'a> {
    evaluator: &'a Evaluator<'a>,
    source: &'a InputSource<'a>,
    strategy: Strategy<'a>,
    schedule: Schedule,
    reruns: Reruns,
    time_outs: ConfirmedTimeOuts,
    warm: WarmStarts,
    hasher: RandomState,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    search: Search,
    distinct: HashSet<u64>,
    /// With the index of its run.
    caught: Option<(u64, Found)>,
    first_caught: Option<(u64, Instant)>,
    error: Option<anyhow::Error>,
    speed: ReferenceSpeed,
    /// Up to two of the reference's different answers.
    answers: HashSet<blake3::Hash>,
    has_evidence: bool,
    /// Why an input could not be made.
    refusal: Option<anyhow::Error>,
}

pub fn run(
    evaluator: &Evaluator,
    source: &InputSource,
    clues: &Clues,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<(Search, Option<Found>)> {
    let schedule = Schedule::new(budget, jobs, source.largest_size());
    let (reruns, time_outs, warm, hasher, state) = Default::default();
    let strategy = Strategy::new(source, clues);
    let stress =
        Stress { evaluator, source, strategy, schedule, reruns, time_outs, warm, hasher, state };
    let pool = Workers::start(jobs)?;
    let (is_running, all_done) = mpsc::channel::<()>();
    pool.in_place_scope(|scope| {
        let stress = &stress;
        scope.spawn_broadcast(move |_, _| {
            let _held_until_done = &is_running;
            stress.work();
        });
        while all_done.recv_timeout(Duration::from_millis(100))
            == Err(mpsc::RecvTimeoutError::Timeout)
        {
            let runs = stress.state().search.runs;
            sink.emit(Event::Status(&format!("{runs} runs")));
        }
    });
    let mut state = stress.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    let (runs, distinct) = (state.search.runs.min(REMEMBERED), state.distinct.len() as u64);
    let is_generator = matches!(source, InputSource::Generator(..));
    if runs > 1 && (distinct == 1 || (is_generator && distinct * 4 <= runs)) {
        let hint =
            if is_generator { "; does the generator use its argument as the seed?" } else { "" };
        sink.warn(&format!("inputs are repeated: only {distinct} of {runs} were different{hint}"));
    }
    state.search.unchecked_reason.take_if(|_| state.has_evidence);
    if is_generator && state.search.runs > 0 && state.search.largest_input == Size(0) {
        state.search.unchecked_reason =
            Some("the generator printed nothing; it must print the input".into());
    }
    let is_constant = state.answers.len() == 1;
    if is_constant && distinct >= VARIED_ENOUGH && state.caught.is_none() {
        sink.warn("the reference gave the same answer to every input; does it read its stdin?");
    }
    if stress.warm.has_disagreed() && state.caught.is_none() {
        sink.warn(
            "an input failed in an interpreter that was kept started, but not in ordinary runs, so \
             the search went on with those; a program may depend on chance",
        );
    }
    if let Some(refusal) = state.refusal {
        sink.warn(&format!("some inputs could not be made: {refusal:#}"));
    }
    match (state.caught, state.error) {
        (None, Some(error)) => Err(error),
        (caught, _) => Ok((state.search, caught.map(|(_, caught)| caught))),
    }
}

impl Stress<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let mut runners = Runners::new(&self.evaluator.cancel);
        let debug_build = self.evaluator.programs.debug_build.as_ref();
        let build_time = || debug_build.map(|build| build.build_time()).unwrap_or_default();
        while let Some(run) = self.goes_on().then(|| self.schedule.next()).flatten() {
            let (started, built_before) = (Instant::now(), build_time());
            if let Err(error) = self.take(&run, &mut runners) {
                self.state().error.get_or_insert(error);
            }
            let building = build_time().saturating_sub(built_before);
            self.schedule.discount(building);
            self.schedule.charge(&run, started.elapsed().saturating_sub(building));
        }
    }

    fn goes_on(&self) -> bool {
        let state = self.state();
        let wants_shorter = |(runs, when): (u64, Instant)| {
            let is_solutions = state.caught.as_ref().is_some_and(|found_failure| {
                found_failure.1.1.result.verdict != Verdict::JudgeError
            });
            matches!(self.source, InputSource::Generator(_, _, None))
                && is_solutions
                && state.search.runs < runs + FURTHER_RUNS
                && when.elapsed() < FURTHER_TIME
        };
        !self.evaluator.cancel.is_cancelled()
            && state.error.is_none()
            && state.first_caught.is_none_or(wants_shorter)
    }

    fn take(&self, run: &Run, runners: &mut Runners) -> Result<()> {
        let is_wanted = |input: &[u8]| {
            run.index.is_multiple_of(UNANSWERED_TURN)
                || run.turn == Turn::Large
                || self.reference_time(run, InputSize::of(input)) != ReferenceTime::None
        };
        runners.allow_warm_starts(self.warm.are_allowed());
        let candidate = match self.strategy.next(run, is_wanted, &mut runners.solution) {
            Err(_) if self.evaluator.cancel.is_cancelled() => return Ok(()),
            // A spec that gave the first inputs is sound, though a condition may be hard to meet.
            Err(error)
                if run.turn != Turn::Opening && matches!(self.source, InputSource::Spec(..)) =>
            {
                self.state().refusal.get_or_insert(error);
                return Ok(());
            }
            candidate => candidate?,
        };
        let input = &candidate.input;
        let size = InputSize::of(input);
        let reference_time = self.reference_time(run, size);
        let attempt = || self.warm.evaluate(self.evaluator, runners, input, reference_time);
        let (evaluation, is_in_doubt) =
            self.reruns.run(&self.evaluator.settings, &self.time_outs, attempt, |evaluation| {
                match evaluation {
                    Ok(Evaluation::Failed(failure)) => Some(&failure.result),
                    _ => None,
                }
            });
        let evaluation = if is_in_doubt { Evaluation::Cancelled } else { evaluation? };

        let mut state = self.state();
        match evaluation {
            Evaluation::Cancelled => return Ok(()),
            Evaluation::Refused => {
                state.search.dropped_inputs += 1;
                return Ok(());
            }
            Evaluation::Passed { is_checked, answered_in, evidence, output, .. } => {
                state.has_evidence |= matches!(evidence, Evidence::Agrees(_) | Evidence::Accepted);
                match evidence {
                    Evidence::Agrees(answer) if state.answers.len() < 2 => {
                        _ = state.answers.insert(answer);
                    }
                    Evidence::Inconclusive(reason) => state.search.unchecked_reason = Some(reason),
                    _ => {}
                }
                state.search.unchecked_runs += u64::from(!is_checked);
                if answered_in.is_none() && self.evaluator.has_reference() {
                    self.strategy.note_no_answer(&candidate);
                } else {
                    self.strategy.note_pass(&candidate, &output.read(0..OUTPUT_HEAD)?);
                }
                match (answered_in, reference_time) {
                    (Some(cpu), _) => state.speed.note_answer(cpu),
                    (None, ReferenceTime::AtMost(allowed)) => {
                        state.speed.note_time_out(size, allowed);
                    }
                    (None, _) => {}
                }
            }
            Evaluation::Failed(failure) => {
                self.keep(&mut state, run.index, (candidate.origin.clone(), *failure));
            }
        }
        if state.search.runs < REMEMBERED {
            state.distinct.insert(self.hasher.hash_one(input));
        }
        state.search.runs += 1;
        state.search.largest_input = state.search.largest_input.max(Size(input.len() as u64));
        Ok(())
    }

    /// A reference that cannot answer the first inputs, or a trivial one, is broken, not slow. So is
    /// one that cannot keep up with a generator, whose sizes are its user's choice.
    fn reference_time(&self, run: &Run, size: InputSize) -> ReferenceTime {
        let speed = &self.state().speed;
        if !self.evaluator.has_reference()
            || (run.turn == Turn::Opening && !speed.has_answered())
            || size.is_trivial()
            || matches!(self.source, InputSource::Generator(..))
        {
            ReferenceTime::Full
        } else {
            let allowance = speed.allowance(
                size,
                run.turn == Turn::Large,
                self.evaluator.settings.limits(0).cpu,
            );
            allowance.map_or(ReferenceTime::None, ReferenceTime::AtMost)
        }
    }

    /// The earliest failure, so that the result does not depend on timing; or the shortest, where
    /// nothing can be shrunk.
    fn keep(&self, state: &mut State, index: u64, caught: Found) {
        let rank = |index: u64, failure: &Failure| match self.source {
            InputSource::Generator(_, _, None) if failure.result.verdict != Verdict::JudgeError => {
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
        state.first_caught.get_or_insert((state.search.runs, Instant::now()));
    }
}
