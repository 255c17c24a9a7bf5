//! Which kind and size of input each run gets: small ones first and most, and large ones now and then.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cpjudge_spec::{Request, SHAPES};

/// The runs that a ramp from small to the largest size takes.
const RAMP: u64 = 24;
/// Under a time, this many small inputs come first, unless they take half of it.
const FIRST_SMALL_RUNS: u64 = 100;
/// The first step of such a ramp that has the largest size.
const TOP: u64 = 16;
const FIRST_LARGE_SIZE: f64 = 24.0;
/// The sizes of the first runs.
const OPENING: [u64; 5] = [1, 2, 1, 2, 2];
/// Those of later ones, round and round. Most bugs show on a handful of elements, but not all.
const SMALL_SIZES: [u64; 22] =
    [3, 4, 5, 3, 8, 4, 16, 6, 5, 10, 40, 3, 7, 4, 12, 6, 24, 5, 8, 4, 10, 100];
/// One in so many of them is a mutation.
const MUTATION_TURN: u64 = 3;

#[derive(Clone, Copy)]
pub struct Budget {
    pub first_seed: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
}

pub struct Schedule {
    budget: Budget,
    jobs: u32,
    largest_size: u64,
    started: Instant,
    next: AtomicU64,
    large_runs: AtomicU64,
    large_micros: AtomicU64,
    delay_micros: AtomicU64,
}

pub struct Run {
    pub index: u64,
    pub request: Request,
    pub turn: Turn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// Tiny, with tiny numbers: any reference must manage it.
    Opening,
    Small,
    /// A test or a mutation if there is one, and otherwise a small input.
    Mutation,
    Large,
}

impl Schedule {
    pub fn new(budget: Budget, jobs: usize, largest_size: u64) -> Self {
        let (next, large_runs, large_micros, delay_micros) = Default::default();
        Self {
            budget,
            jobs: jobs as u32,
            largest_size,
            started: Instant::now(),
            next,
            large_runs,
            large_micros,
            delay_micros,
        }
    }

    pub fn next(&self) -> Option<Run> {
        let index = self.next.fetch_add(1, Relaxed);
        let is_late = self.budget.time.is_some_and(|time| index > 0 && self.elapsed() > time);
        if is_late || self.budget.runs.is_some_and(|runs| index >= runs) {
            return None;
        }
        let (mut turn, size) = match OPENING.get(index as usize) {
            Some(&size) => (Turn::Opening, size),
            None if index.is_multiple_of(MUTATION_TURN) => (Turn::Mutation, small_size(index)),
            None => (Turn::Small, small_size(index - index / MUTATION_TURN)),
        };
        let mut request = Request::new(self.budget.first_seed.wrapping_add(index), size);
        let ramp = self.ramp(index).filter(|_| self.largest_size as f64 > FIRST_LARGE_SIZE);
        if let Some((step, steps)) = ramp {
            turn = Turn::Large;
            // The last third of a ramp stays at the top, where each shape gets a turn.
            let height = ((step % steps + 1) as f64 / (steps as f64 * 0.67)).min(1.0);
            let ratio = self.largest_size as f64 / FIRST_LARGE_SIZE;
            request.size = (FIRST_LARGE_SIZE * ratio.powf(height)).round() as u64;
            request.shape = SHAPES.get((step + step / steps) as usize % (SHAPES.len() + 3));
        }
        Some(Run { index, request, turn })
    }

    /// The longest delay is not the search's time: compiling the debug build, or a slow failure that
    /// is set aside. Any worker may report it.
    pub fn discount(&self, delay: Duration) {
        self.delay_micros.fetch_max(delay.as_micros() as u64, Relaxed);
    }

    fn elapsed(&self) -> Duration {
        let delay = Duration::from_micros(self.delay_micros.load(Relaxed));
        self.started.elapsed().saturating_sub(delay)
    }

    pub fn charge(&self, run: &Run, time: Duration) {
        if run.turn == Turn::Large {
            self.large_micros.fetch_add(time.as_micros() as u64, Relaxed);
        }
    }

    /// The step of a ramp that this run is, and the ramp's length. A number of runs ends with one
    /// ramp, so that its inputs are the same every time. A time is shared, once its first
    /// twentieth has gone to small inputs.
    fn ramp(&self, index: u64) -> Option<(u64, u64)> {
        if let Some(runs) = self.budget.runs {
            let steps = (runs / 8).min(RAMP);
            return Some((index.checked_sub(runs - steps)?, steps));
        }
        let (time, elapsed) = (self.budget.time?, self.elapsed());
        let head_start = time / if index < FIRST_SMALL_RUNS { 2 } else { 20 };
        let shared = elapsed.checked_sub(head_start)? * self.jobs;
        // However slow the programs are, the largest size gets a turn.
        let must_leap = elapsed > time * 2 / 3 && self.large_runs.fetch_max(TOP, Relaxed) < TOP;
        let is_due =
            must_leap || u128::from(self.large_micros.load(Relaxed)) < shared.as_micros() / 3;
        is_due.then(|| (self.large_runs.fetch_add(1, Relaxed), RAMP))
    }
}

fn small_size(index: u64) -> u64 {
    SMALL_SIZES[index as usize % SMALL_SIZES.len()]
}

#[test]
fn small_inputs_come_first_and_the_largest_before_the_end() {
    let budget = Budget { first_seed: 1, runs: None, time: Some(Duration::from_secs(10)) };
    let first_size_after = |seconds| {
        let started = Instant::now().checked_sub(Duration::from_secs(seconds)).unwrap();
        Schedule { started, ..Schedule::new(budget, 2, 200_000) }.next().unwrap().request.size
    };
    assert_eq!([1, 7].map(first_size_after), [1, 200_000]);
}

#[test]
fn compiling_is_discounted_once() {
    let budget = Budget { first_seed: 1, runs: None, time: Some(Duration::from_secs(10)) };
    let goes_on = |building| {
        let started = Instant::now().checked_sub(Duration::from_secs(20)).unwrap();
        let schedule = Schedule { started, next: 1.into(), ..Schedule::new(budget, 2, 0) };
        (0..2).for_each(|_| schedule.discount(Duration::from_secs(building)));
        schedule.next().is_some()
    };
    assert_eq!([9, 19].map(goes_on), [false, true]);
}
