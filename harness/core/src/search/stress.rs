//! The loop that tries inputs on all cores until one fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Setup;
use super::evaluator::{Evaluation, Evaluator, Evidence, Failure, ReferenceTime};
use super::inputs::InputSource;
use super::likeness::{Bar, Likeness, Oddities, Trouble};
use super::reference_speed::{InputSize, ReferenceSpeed};
use super::schedule::{Budget, Run, Schedule, Turn};
use super::strategy::Strategy;
use super::warm::WarmStarts;
use crate::judge::{ConfirmedTimeOuts, Reruns, Runners};
use crate::model::{Event, Origin, Search, Sink, Size, Verdict};
use crate::text::count;
use crate::workers::Workers;

/// How many inputs are remembered, to notice a generator that repeats itself.
const REMEMBERED: u64 = 1000;
/// So many different inputs with one answer are a poor test, even where the answer is yes or no.
const VARIED_ENOUGH: u64 = 5;
/// A generator's inputs cannot be shrunk, so the search goes on this long for a shorter failure.
const FURTHER_RUNS: u64 = 200;
const FURTHER_TIME: Duration = Duration::from_secs(2);
/// After a failure that is unlike the tests, so many runs look for a plainer one.
const PLAINER_RUNS: u64 = 400;
/// So many inputs that are passed over count as one of those runs.
const BARRED_TO_A_RUN: u64 = 10;

/// One input in so many may be known to be too much for the reference, to look for crashes.
const UNANSWERED_TURN: u64 = 4;
/// So many bytes of an output tell its kind.
const OUTPUT_HEAD: u64 = 256;

type Found = (Origin, Failure);

struct Stress<'a> {
    setup: &'a Setup<'a>,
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
    /// Of the caught failure.
    oddities: Oddities,
    /// The work since it was caught, in inputs that were passed over.
    effort: u64,
    /// The worst of any failure.
    trouble: Option<Trouble>,
    /// Whether the reference is known to work, and so may be excused on an input that is in doubt.
    has_answered_test: bool,
    /// The inputs that it was excused on, although they are small.
    stuck_runs: u64,
    error: Option<anyhow::Error>,
    speed: ReferenceSpeed,
    /// Up to two of the reference's different answers.
    answers: HashSet<blake3::Hash>,
    has_evidence: bool,
    /// The first that a passing run has reported.
    reported_fault: Option<String>,
    /// Why an input could not be made.
    refusal: Option<anyhow::Error>,
}

pub fn run(
    setup: &Setup,
    source: &InputSource,
    budget: Budget,
    jobs: usize,
    sink: &mut dyn Sink,
) -> Result<(Search, Option<Found>)> {
    let schedule = Schedule::new(budget, jobs, source.largest_size());
    let (reruns, time_outs, warm, hasher, state) = Default::default();
    let (evaluator, strategy) = (&setup.evaluator, Strategy::new(source, &setup.clues));
    let stress = Stress {
        setup,
        evaluator,
        source,
        strategy,
        schedule,
        reruns,
        time_outs,
        warm,
        hasher,
        state,
    };
    stress.time_reference()?;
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
    if let Some(cause) = state.reported_fault.filter(|_| state.caught.is_none()) {
        sink.warn(&format!("the solution passed an input, but reported a fault: {cause}"));
    }
    if stress.warm.has_disagreed() && state.caught.is_none() {
        sink.warn(
            "an input failed in an interpreter that was kept started, but not in ordinary runs, so \
             the search went on with those; a program may depend on chance",
        );
    }
    if let Some(trouble) = state.trouble.filter(|_| state.oddities.trouble.is_none()) {
        let account = trouble.account();
        sink.note(&format!("an input on which {account} was set aside, as it may be forbidden"));
    }
    if state.stuck_runs > 0 && state.caught.is_none() {
        sink.warn(&format!(
            "the reference gave no answer to {} no larger than a test; either the statement forbids \
             such inputs, or the reference has a bug",
            count(state.stuck_runs, "input")
        ));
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

    /// Where the spec makes the inputs, and they may be illegal.
    fn likeness(&self) -> Option<&Likeness> {
        self.setup.doubts.as_ref().filter(|_| matches!(self.source, InputSource::Spec(..)))
    }

    /// A test shows how long a legal input takes, before an illegal one can use up the time.
    fn time_reference(&self) -> Result<()> {
        let spec = self.likeness().and(self.evaluator.references).and(self.setup.spec);
        let Some((_, input)) = spec.and_then(|spec| self.setup.clues.tests(spec).next()) else {
            return Ok(());
        };
        let runners = &mut Runners::new(&self.evaluator.cancel);
        if let Evaluation::Passed { answered_in: Some(cpu), .. } =
            self.evaluator.evaluate(runners, &input, self.evaluator.equal_time())?
        {
            let mut state = self.state();
            state.speed.note_answer(cpu);
            state.has_answered_test = true;
        }
        Ok(())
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
        let wants_plainer = state.oddities.trouble.is_some()
            || (!state.oddities.is_empty() && state.effort < PLAINER_RUNS * BARRED_TO_A_RUN);
        !self.evaluator.cancel.is_cancelled()
            && state.error.is_none()
            && (wants_plainer || state.first_caught.is_none_or(wants_shorter))
    }

    fn take(&self, run: &Run, runners: &mut Runners) -> Result<()> {
        let is_wanted = |input: &[u8]| {
            run.index.is_multiple_of(UNANSWERED_TURN)
                || run.turn == Turn::Large
                || self.reference_time(run, input) != ReferenceTime::None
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
        let (input, started) = (&candidate.input, Instant::now());
        let size = InputSize::of(input);
        let reference_time = self.reference_time(run, input);
        let oddities = Some(self.state().oddities.clone()).filter(|it| !it.is_empty());
        let barring = (self.likeness().zip(oddities.map(Bar::Below)))
            .map(|bar| Evaluator { bar: Some(bar), ..self.evaluator.clone() });
        let evaluator = barring.as_ref().unwrap_or(self.evaluator);
        let attempt = || self.warm.evaluate(evaluator, runners, input, reference_time);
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
                state.search.dropped_inputs += u64::from(barring.is_none());
                state.effort += 1;
                return Ok(());
            }
            Evaluation::Passed {
                is_checked,
                answered_in,
                reported_fault,
                evidence,
                output,
                ..
            } => {
                state.reported_fault = state.reported_fault.take().or(reported_fault);
                state.effort += BARRED_TO_A_RUN;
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
                    (None, ReferenceTime::AtMost(_))
                        if state.has_answered_test && self.is_small_and_doubted(input) =>
                    {
                        state.stuck_runs += 1;
                    }
                    (None, ReferenceTime::AtMost(allowed)) => {
                        state.speed.note_time_out(size, allowed);
                    }
                    (None, _) => {}
                }
            }
            Evaluation::Failed(failure) => {
                self.keep(&mut state, run.index, (candidate.origin.clone(), *failure));
                if !state.oddities.is_empty() {
                    self.schedule.discount(started.elapsed());
                }
            }
        }
        if state.search.runs < REMEMBERED {
            state.distinct.insert(self.hasher.hash_one(input));
        }
        state.search.runs += 1;
        state.search.largest_input = state.search.largest_input.max(Size(input.len() as u64));
        Ok(())
    }

    fn is_small_and_doubted(&self, input: &[u8]) -> bool {
        self.likeness().is_some_and(|it| it.is_small(InputSize::of(input)) && it.is_doubted(input))
    }

    /// A reference that cannot answer the first inputs, or a trivial one that is legal, is broken, not
    /// slow. So is one that cannot keep up with a generator, whose sizes are its user's choice.
    fn reference_time(&self, run: &Run, input: &[u8]) -> ReferenceTime {
        let size = InputSize::of(input);
        let State { speed, has_answered_test, .. } = &*self.state();
        if !self.evaluator.has_reference()
            || (run.turn == Turn::Opening && !speed.has_answered())
            || (size.is_trivial() && !(*has_answered_test && self.is_small_and_doubted(input)))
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

    /// The failure that is most like the tests. Then the earliest, so that the result does not depend
    /// on timing; or the shortest, where nothing can be shrunk.
    fn keep(&self, state: &mut State, index: u64, caught: Found) {
        let rank = |index: u64, failure: &Failure| match self.source {
            InputSource::Generator(_, _, None) if failure.result.verdict != Verdict::JudgeError => {
                (failure.input.len(), index)
            }
            _ => (0, index),
        };
        let oddities = self.likeness().map(|_| self.setup.oddities(&caught.1)).unwrap_or_default();
        state.trouble = state.trouble.max(oddities.trouble);
        if state.caught.as_ref().is_none_or(|(kept, old)| {
            (oddities.rank(), rank(index, &caught.1)) < (state.oddities.rank(), rank(*kept, &old.1))
        }) {
            (state.caught, state.oddities, state.effort) = (Some((index, caught)), oddities, 0);
        }
        state.first_caught.get_or_insert((state.search.runs, Instant::now()));
    }
}
