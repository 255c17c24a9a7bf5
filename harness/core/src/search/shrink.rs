//! Makes a failing input small, by putting the shrinker's proposals to the evaluator.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use cpjudge_spec::{Reply, Spec};

use super::evaluator::{Evaluation, Evaluator, Failure, ReferenceTime};
use super::reference_speed::{InputSize, patience};
use super::smaller;
use super::warm::WarmStarts;
use crate::judge::Runners;
use crate::load::spec::parse_input;
use crate::model::{Event, Shrinking, Sink, Size, Verdict};

/// How often an input is run again to see whether the solution is deterministic, if a run is quick.
pub const REPLAYS: usize = 8;
pub const QUICK: Duration = Duration::from_millis(50);
/// An endless loop shows itself within this time, at a fraction of the cost of the real limit.
const SHORT_LIMIT: Duration = Duration::from_millis(100);
/// An input of more bytes than this takes its time from work, and not from starting up.
const LARGEST_IDLE: usize = 200;
/// An input of more bytes than this is slow to cut, so a smaller failure is looked for first.
const SLOW_TO_CUT: usize = 10_000;
/// An input with no more numbers and cells than this is small enough.
const FEW_ITEMS: usize = 6;
/// One with more lines than this is worth a longer search.
const FEW_LINES: usize = 10;
/// The draws and the time that a search for a smaller failure may take.
const BRIEF_SEARCH: (usize, Duration) = (200, Duration::from_millis(1500));
const LONG_SEARCH: (usize, Duration) = (1000, Duration::from_secs(4));
/// A fresh input may have numbers that the reference is too slow for.
const SEARCH_REFERENCE_TIME: Duration = Duration::from_millis(500);

struct Shrinker<'a> {
    runners: Runners,
    warm: WarmStarts,
    reference_time: ReferenceTime,
    deadline: Instant,
    sink: &'a mut dyn Sink,
}

pub fn minimise(
    evaluator: &Evaluator,
    spec: Option<&Arc<Spec>>,
    failure: Failure,
    time: Duration,
    sink: &mut dyn Sink,
) -> Result<(Failure, Shrinking)> {
    let reference_time = match (&evaluator.bar, failure.answered_in) {
        // The reference shows up a cut that the statement forbids, and may never end on it.
        (Some(_), Some(cpu)) => ReferenceTime::AtMost(patience(cpu)),
        _ if failure.is_about_output() => ReferenceTime::Full,
        // A crash or a broken limit needs no answer, so the reference only sees the last input.
        _ => ReferenceTime::None,
    };
    let deadline = Instant::now() + time;
    let (runners, warm) = (Runners::new(&evaluator.cancel), WarmStarts::default());
    let mut shrinker = Shrinker { runners, warm, reference_time, deadline, sink };
    let first_doubt = shrinker.replay(evaluator, &failure)?;
    let Some(spec) = spec.filter(|_| first_doubt.is_none_or(|(is_same_kind, _)| is_same_kind))
    else {
        let ending = first_doubt.map_or(Shrinking::NoSpec, |(_, doubt)| doubt);
        return Ok((shrinker.with_answer(evaluator, failure)?, ending));
    };

    let is_time_out = failure.result.verdict == Verdict::TimeLimit;
    let limit = if is_time_out { SHORT_LIMIT } else { failure.result.usage.cpu * 4 + SHORT_LIMIT };
    let quicker = evaluator.quicker(limit);
    let (smaller, ending) = if is_time_out {
        shrinker.reduce_time_out(evaluator, &quicker, spec, &failure, time / 6)?
    } else {
        shrinker.reduce_and_search(&quicker, spec, &failure)?
    };
    let last_doubt =
        smaller.as_ref().map(|smaller| shrinker.replay(evaluator, smaller)).transpose()?.flatten();
    let smallest = shrinker.with_answer(evaluator, smaller.unwrap_or(failure))?;
    Ok((smallest, first_doubt.or(last_doubt).map_or(ending, |(_, doubt)| doubt)))
}

impl Shrinker<'_> {
    fn fails_alike(
        &mut self,
        evaluator: &Evaluator,
        input: &[u8],
        like: &Failure,
    ) -> Result<Option<Failure>> {
        let (runners, time) = (&mut self.runners, self.reference_time);
        // These are expected to fail, or are slow to, so a warm run would only come on top.
        let is_ordinary = input == like.input
            || matches!(like.result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let evaluation = if input == like.input && evaluator.bar.is_some() {
            Evaluator { bar: None, ..evaluator.clone() }.evaluate(runners, input, time)
        } else if is_ordinary {
            evaluator.evaluate(runners, input, time)
        } else {
            self.warm.evaluate(evaluator, runners, input, time)
        };
        Ok(match evaluation? {
            Evaluation::Failed(failure) if failure.is_same_kind(like) => Some(*failure),
            _ => None,
        })
    }

    fn with_answer(&mut self, evaluator: &Evaluator, failure: Failure) -> Result<Failure> {
        if failure.answer.is_some() || !evaluator.has_reference() {
            return Ok(failure);
        }
        self.reference_time = evaluator.equal_time();
        Ok(self.fails_alike(evaluator, &failure.input, &failure)?.unwrap_or(failure))
    }

    /// Cutting ends at an input that cannot lose any part, which need not be near the smallest.
    fn reduce_and_search(
        &mut self,
        evaluator: &Evaluator,
        spec: &Arc<Spec>,
        first: &Failure,
    ) -> Result<(Option<Failure>, Shrinking)> {
        let is_large = first.input.len() > SLOW_TO_CUT;
        let mut best =
            is_large.then(|| self.search(evaluator, spec, first, BRIEF_SEARCH)).flatten();
        loop {
            let (smaller, ending) = self.reduce(evaluator, spec, best.as_ref().unwrap_or(first))?;
            best = smaller.or(best);
            let smallest = best.as_ref().unwrap_or(first);
            if ending != Shrinking::Finished || InputSize::of(&smallest.input).items() <= FEW_ITEMS
            {
                return Ok((best, ending));
            }
            let is_long = memchr::memchr_iter(b'\n', &smallest.input).count() > FEW_LINES;
            let budget = if is_long { LONG_SEARCH } else { BRIEF_SEARCH };
            match self.search(evaluator, spec, smallest, budget) {
                None if evaluator.cancel.is_cancelled() => {
                    return Ok((best, Shrinking::Interrupted));
                }
                None => return Ok((best, ending)),
                found => best = found,
            }
        }
    }

    /// A smaller input that fails alike. An error ends the search, but must not lose the failure.
    fn search(
        &mut self,
        evaluator: &Evaluator,
        spec: &Spec,
        failure: &Failure,
        (draws, time): (usize, Duration),
    ) -> Option<Failure> {
        self.sink.emit(Event::Status("looking for a smaller failing input"));
        let (deadline, usual) = (self.deadline.min(Instant::now() + time), self.reference_time);
        if usual == ReferenceTime::Full {
            self.reference_time = ReferenceTime::AtMost(SEARCH_REFERENCE_TIME);
        }
        let found = smaller::inputs(spec, &failure.input)
            .take(draws)
            .take_while(|_| Instant::now() < deadline && !evaluator.cancel.is_cancelled())
            .flatten()
            .find_map(|input| self.fails_alike(evaluator, &input, failure).transpose());
        self.reference_time = usual;
        found?.map_err(|error| self.sink.warn(&format!("shrinking ended early: {error:#}"))).ok()
    }

    /// A first try under the short limit tells an endless loop from a solution that is slow.
    fn reduce_time_out(
        &mut self,
        evaluator: &Evaluator,
        quicker: &Evaluator,
        spec: &Arc<Spec>,
        first: &Failure,
        first_try: Duration,
    ) -> Result<(Option<Failure>, Shrinking)> {
        let deadline = self.deadline;
        self.deadline = deadline.min(Instant::now() + first_try);
        let (smaller, ending) = self.reduce(quicker, spec, first)?;
        self.deadline = deadline;
        if smaller.is_none() && ending == Shrinking::OutOfTime {
            return self.reduce(evaluator, spec, first);
        }
        let (mut input, mut ending) = (smaller.map(|smaller| smaller.input), ending);
        let mut confirmed = None;
        while let Some(text) = input.take() {
            let Some(failure) = self.fails_alike(evaluator, &text, first)? else {
                return match confirmed {
                    _ if evaluator.cancel.is_cancelled() => Ok((confirmed, Shrinking::Interrupted)),
                    Some(_) => Ok((confirmed, Shrinking::OnlySlow)),
                    None if text.len() > LARGEST_IDLE => Ok((None, Shrinking::OnlySlow)),
                    // Starting up may take all of the short limit, so the real one decides.
                    None => self.reduce(evaluator, spec, first),
                };
            };
            if ending == Shrinking::OutOfTime && Instant::now() < deadline {
                let further;
                (further, ending) = self.reduce(quicker, spec, &failure)?;
                input = further.map(|smaller| smaller.input);
            }
            confirmed = Some(failure);
        }
        Ok((confirmed, ending))
    }

    /// `None` if every run is like the first. Otherwise also whether all at least failed alike.
    fn replay(
        &mut self,
        evaluator: &Evaluator,
        first: &Failure,
    ) -> Result<Option<(bool, Shrinking)>> {
        // Near a limit, even a deterministic solution passes now and then.
        if matches!(first.result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(None);
        }
        let output = |failure: &Failure| {
            failure.output.read(0..1 << 20).ok().filter(|_| first.is_about_output())
        };
        let (mut runs, mut differing, mut is_same_kind) = (1, 0, true);
        let started = Instant::now();
        while runs <= REPLAYS && (runs == 1 || started.elapsed() < QUICK * REPLAYS as u32) {
            let again = self.fails_alike(evaluator, &first.input, first)?;
            if evaluator.cancel.is_cancelled() {
                break;
            }
            is_same_kind &= again.is_some();
            differing += usize::from(again.is_none_or(|again| output(&again) != output(first)));
            runs += 1;
        }
        Ok((differing > 0)
            .then_some((is_same_kind, Shrinking::NotDeterministic { differing, runs })))
    }

    /// `None` if no smaller input fails.
    fn reduce(
        &mut self,
        evaluator: &Evaluator,
        spec: &Arc<Spec>,
        first: &Failure,
    ) -> Result<(Option<Failure>, Shrinking)> {
        let document = match parse_input(spec, &first.input) {
            Err(_) if evaluator.cancel.is_cancelled() => return Ok((None, Shrinking::Interrupted)),
            parsed => parsed?,
        };
        let Ok(document) = document else { return Ok((None, Shrinking::NoSpec)) };
        let (mut last, mut error, mut ending) = (None, None, Shrinking::Finished);
        let smallest = spec.shrink(document, &mut |input| {
            if evaluator.cancel.is_cancelled() || Instant::now() > self.deadline {
                ending = if evaluator.cancel.is_cancelled() {
                    Shrinking::Interrupted
                } else {
                    Shrinking::OutOfTime
                };
                return Reply::Stop;
            }
            match self.fails_alike(evaluator, input, first) {
                Ok(None) => Reply::Passes,
                Ok(failure) => {
                    self.sink
                        .emit(Event::Status(&format!("shrinking: {}", Size(input.len() as u64))));
                    last = failure;
                    Reply::StillFails
                }
                Err(fault) => {
                    error = Some(fault);
                    Reply::Stop
                }
            }
        });
        if let Some(error) = error {
            self.sink.warn(&format!("shrinking ended early: {error:#}"));
            ending = Shrinking::Interrupted;
        }
        // The shrinker may have gone back to an earlier input.
        if last.as_ref().is_some_and(|last| last.input != smallest) {
            last = self.fails_alike(evaluator, &smallest, first)?.or(last);
        }
        Ok((last, ending))
    }
}
