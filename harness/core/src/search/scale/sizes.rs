//! Chooses the next input of a shape: first a larger case, then more cases, then the gaps.

use std::collections::BTreeMap;
use std::time::Duration;

use cpjudge_spec::Request;

use super::fit::Baseline;
use crate::model::Sample;

/// A run with this much work ends the sweep: longer ones would tell no more about the growth.
const SLOW: Duration = Duration::from_millis(250);
const WANTED_POINTS: usize = 5;
const MOST_FILLERS: usize = 7;
/// Inputs of this many items are too costly to make again and again to no effect.
const COSTLY_ITEMS: u64 = 10_000;
/// Past this, the next input to make is the largest.
const MOST_SWEPT_ITEMS: u64 = Request::MOST_ITEMS as u64 / 6;

/// What is asked of the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub size: u64,
    pub cases: u64,
}

#[derive(Clone, Copy)]
pub enum StepResult {
    Ran(Sample),
    /// Stopped for being slow, though perhaps within the limit.
    CutShort,
    /// The generator found no such input.
    Missing,
}

pub struct Sizes {
    pub top: Step,
    tried: BTreeMap<Step, StepResult>,
    fillers: usize,
}

impl Sizes {
    pub fn new(top: Step) -> Self {
        Self { top, tried: BTreeMap::new(), fillers: 0 }
    }

    pub fn record(&mut self, step: Step, step_result: StepResult) {
        self.fillers += usize::from(self.tried.keys().next_back() > Some(&step));
        self.tried.insert(step, step_result);
    }

    /// `None` when only the top is left.
    pub fn next(&self) -> Option<Step> {
        self.higher().or_else(|| self.filler())
    }

    /// One for each size of input, the smallest first.
    pub fn samples(&self) -> Vec<Sample> {
        let mut samples: Vec<Sample> = self.runs().rev().copied().collect();
        samples.sort_by_key(|sample| sample.input.items);
        samples.dedup_by_key(|sample| sample.input.items);
        samples
    }

    pub fn lowest_cut(&self) -> Option<Step> {
        self.tried
            .iter()
            .find(|tried| matches!(tried.1, StepResult::CutShort))
            .map(|(&step, _)| step)
    }

    /// The CPU time after which a run below the top is cut short; none for the first.
    pub fn cutoff(&self) -> Option<Duration> {
        self.startup().map(|startup| (startup + SLOW) * 2)
    }

    pub fn is_slow(&self) -> bool {
        let slow = self.startup().unwrap_or_default() + SLOW;
        self.lowest_cut().is_some() || self.runs().any(|sample| sample.cpu >= slow)
    }

    fn runs(&self) -> impl DoubleEndedIterator<Item = &Sample> {
        self.tried
            .values()
            .filter_map(|tried| if let StepResult::Ran(tried) = tried { Some(tried) } else { None })
    }

    fn startup(&self) -> Option<Duration> {
        self.runs().map(|sample| sample.cpu).min()
    }

    fn baseline(&self) -> Baseline {
        Baseline::of_seconds(self.startup().unwrap_or_default().as_secs_f64())
    }

    fn higher(&self) -> Option<Step> {
        let Some(&last) = self.tried.keys().next_back() else {
            return Some(Step { size: 1, cases: 1 });
        };
        if self.is_slow() {
            return None;
        }
        let mut runs = self.runs().rev();
        let (latest, previous) = (runs.next(), runs.next());
        let is_clear =
            latest.is_some_and(|sample| self.baseline().is_cleared_by(sample.cpu.as_secs_f64()));
        // Numbers have much further to go than lengths.
        let stride: u64 =
            if self.runs().any(|sample| sample.input.recipe.grows_values()) { 32 } else { 4 };
        let factor = if is_clear { stride.isqrt() } else { stride };
        let items = latest.map_or(0, |sample| sample.input.items);
        if last.size < self.top.size {
            let has_stalled =
                items >= COSTLY_ITEMS && previous.is_some_and(|sample| sample.input.items == items);
            let size = if has_stalled { self.top.size } else { last.size.saturating_mul(factor) };
            return Some(Step { size: size.min(self.top.size), ..last });
        }
        let has_room = latest.is_some_and(|sample| sample.input.cases >= last.cases)
            && items.saturating_mul(factor) <= MOST_SWEPT_ITEMS;
        let cases = last.cases * factor;
        (has_room && cases < self.top.cases).then_some(Step { cases, ..last })
    }

    /// The middle of the steepest step, while too few runs stand out from the noise.
    fn filler(&self) -> Option<Step> {
        let (baseline, cutoff) = (self.baseline(), self.cutoff()?);
        let work = |(&step, step_result): (&Step, &StepResult)| {
            let cpu = match step_result {
                StepResult::Ran(sample) => sample.cpu,
                StepResult::CutShort => cutoff,
                StepResult::Missing => return None,
            };
            Some((step, (cpu.as_secs_f64() - baseline.cost).max(baseline.noise)))
        };
        let mut steps: Vec<(Step, f64)> = self.tried.iter().filter_map(work).collect();
        // The size of a case comes first, if a single case shows enough work to fit.
        if steps.iter().any(|(step, work)| step.cases == 1 && *work > 3.0 * baseline.noise) {
            steps.retain(|(step, _)| step.cases == 1);
        } else {
            steps.retain(|(step, _)| step.size == self.top.size);
        }
        let is_point = |(step, work): &&(Step, f64)| {
            *work > baseline.noise && matches!(self.tried[step], StepResult::Ran(_))
        };
        if self.fillers >= MOST_FILLERS || steps.iter().filter(is_point).count() >= WANTED_POINTS {
            return None;
        }
        let gaps = steps.windows(2).map(|pair| {
            let [(low, less), (high, more)] = [pair[0], pair[1]];
            let middle = |low: u64, high: u64| (low as f64 * high as f64).sqrt().round() as u64;
            let (size, cases) = (middle(low.size, high.size), middle(low.cases, high.cases));
            (more / less, Step { size, cases })
        });
        let open = gaps.filter(|(rise, step)| *rise > 1.5 && !self.tried.contains_key(step));
        open.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, step)| step)
    }
}

#[cfg(test)]
mod tests {
    use super::super::forecast::{Costs, Resource};
    use super::*;
    use crate::model::{GenArgs, Growth, InputInfo, Size, Trend};

    /// Sweeps with a solution that needs `seconds` for a case of a size.
    fn swept(top: Step, items: fn(u64) -> u64, seconds: fn(f64) -> f64) -> Sizes {
        let mut sizes = Sizes::new(top);
        while let Some(step @ Step { size, cases }) = sizes.next() {
            assert!(size <= top.size && cases <= top.cases && !sizes.tried.contains_key(&step));
            let cpu = (0.001 + cases as f64 * seconds(items(size) as f64)).min(100.0);
            let recipe = GenArgs { size, cases, ..GenArgs::default() };
            let input = InputInfo { recipe, items: items(size) * cases, cases };
            let sample = Sample { input, cpu: Duration::from_secs_f64(cpu), memory: Size(0) };
            let is_cut = sizes.cutoff().is_some_and(|cutoff| sample.cpu > cutoff);
            sizes.record(step, if is_cut { StepResult::CutShort } else { StepResult::Ran(sample) });
        }
        sizes
    }

    fn growth(sizes: &Sizes) -> (Growth, bool) {
        match Costs::new(Resource::Time, &sizes.samples()).trend() {
            Trend::Fits { best, is_by_cases, .. } => (best, is_by_cases),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn gaps_are_filled_until_a_steep_growth_shows() {
        let top = Step { size: 100_000, cases: 10 };
        let exponential = swept(top, |size| size, |n| n.exp2() * 1e-8);
        assert_eq!(growth(&exponential), (Growth::Exponential, false));
        let cube = swept(top, |side| side.pow(3), |n| n * n * 1e-9);
        assert_eq!(growth(&cube), (Growth::Quadratic, false));
        assert!(cube.tried.keys().all(|step| step.size <= 64 && step.cases == 1));
    }

    #[test]
    fn cases_are_added_once_a_case_is_full() {
        let sizes = swept(Step { size: 100, cases: 10_000 }, |size| size, |n| n * 1e-6);
        assert_eq!(growth(&sizes), (Growth::Linear, true));
    }

    #[test]
    fn a_size_that_no_longer_matters_is_skipped() {
        let sizes = swept(Step { size: 1 << 24, cases: 1 }, |size| size.min(256).pow(2), |_| 0.0);
        let sizes: Vec<u64> = sizes.tried.keys().map(|step| step.size).collect();
        assert_eq!(sizes, [1, 4, 16, 64, 256, 1024, 1 << 24]);
    }
}
