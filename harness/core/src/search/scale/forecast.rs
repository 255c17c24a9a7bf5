//! From the samples of one shape to its growth, and to its fate on the largest input.

use super::fit::{Baseline, Curve};
use crate::model::{Forecast, Growth, InputInfo, Limits, Prediction, Sample, Trend, Verdict};

/// A prediction within this factor of a limit decides nothing.
const MARGIN: f64 = 1.3;
/// Keeps an exponential finite, for JSON.
const ASTRONOMICAL: f64 = 1e18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Time,
    Memory,
}

/// One resource's curves: as a single case grows, and as cases of the full size are added.
pub struct Costs {
    resource: Resource,
    by_size: Curve,
    by_cases: Curve,
    fewest_cases: u64,
    has_added_cases: bool,
}

/// The best guess, between those of the growths that were not ruled out.
#[derive(Clone, Copy)]
struct Estimate {
    low: f64,
    best: f64,
    high: f64,
}

impl Costs {
    /// `samples` are in order of their items.
    pub fn new(resource: Resource, samples: &[Sample]) -> Self {
        let cost = |sample: &Sample| match resource {
            Resource::Time => sample.cpu.as_secs_f64(),
            Resource::Memory => sample.memory.0 as f64,
        };
        let least = samples.iter().map(cost).reduce(f64::min).unwrap_or(0.0);
        let baseline = match resource {
            Resource::Time => Baseline::of_seconds(least),
            Resource::Memory => Baseline::of_bytes(least),
        };
        let curve = |belongs: &dyn Fn(&InputInfo) -> bool| {
            let chosen = samples.iter().filter(|sample| belongs(&sample.input));
            let costs: Vec<_> =
                chosen.map(|sample| (sample.input.items as f64, cost(sample))).collect();
            Curve::new(&costs, baseline)
                .by_values(samples.iter().any(|it| it.input.recipe.grows_values()))
        };
        let fewest_cases = samples.first().map_or(1, |sample| sample.input.cases);
        let full_size = samples.iter().map(|sample| sample.input.recipe.size).max();
        Self {
            resource,
            by_size: curve(&|input| input.cases == fewest_cases),
            by_cases: curve(&|input| Some(input.recipe.size) == full_size),
            fewest_cases,
            has_added_cases: samples.iter().any(|sample| sample.input.cases > fewest_cases),
        }
    }

    /// The growth with the size says more, so that with the cases only stands in for it.
    pub fn trend(&self) -> Trend {
        match (self.by_size.trend(false), self.by_cases.trend(true)) {
            (trend @ Trend::Fits { .. }, _) => trend,
            (_, trend) if self.has_added_cases => trend,
            (trend, _) => trend,
        }
    }

    fn estimate(&self, largest: &InputInfo) -> Option<Estimate> {
        let is_time = self.resource == Resource::Time;
        let (curve, items, copies) = if self.has_added_cases {
            (&self.by_cases, largest.items as f64, 1.0)
        } else {
            // Cases add up their time, but take turns with their memory.
            let copies = (largest.cases as f64 / self.fewest_cases.max(1) as f64).max(1.0);
            (&self.by_size, largest.items as f64 / copies, if is_time { copies } else { 1.0 })
        };
        let (best, rival) = match curve.trend(self.has_added_cases) {
            Trend::Fits { best, rival, .. } => (best, rival.unwrap_or(best)),
            Trend::TooFewRuns if self.has_added_cases && is_time => {
                (Growth::Linear, Growth::Linear)
            }
            _ => return None,
        };
        let extend =
            |growth| curve.extend(growth, items, copies).map(|value| value.min(ASTRONOMICAL));
        let (best, rival) = (extend(best)?, extend(rival)?);
        Some(Estimate { low: best.min(rival), best, high: best.max(rival) })
    }
}

pub fn forecast(samples: &[Sample], largest: &InputInfo, limits: &Limits) -> Forecast {
    let is_largest = |sample: &&Sample| {
        (sample.input.items, sample.input.cases) == (largest.items, largest.cases)
    };
    if let Some(sample) = samples.iter().find(is_largest) {
        let (seconds, bytes) = (Some(sample.cpu.as_secs_f64()), Some(sample.memory.0 as f64));
        return Forecast { prediction: Prediction::Fits, is_measured: true, seconds, bytes };
    }
    let time = Costs::new(Resource::Time, samples).estimate(largest);
    let memory = Costs::new(Resource::Memory, samples).estimate(largest);
    let judge = |estimate: Estimate, limit: f64, verdict| match estimate {
        _ if estimate.low > limit * MARGIN => Prediction::Fails(verdict),
        _ if estimate.high * MARGIN < limit => Prediction::Fits,
        _ => Prediction::TooClose,
    };
    let prediction = match (
        time.map(|estimate| judge(estimate, limits.cpu.as_secs_f64(), Verdict::TimeLimit)),
        memory.map(|estimate| judge(estimate, limits.memory.0 as f64, Verdict::MemoryLimit)),
    ) {
        (Some(fails @ Prediction::Fails(_)), _) | (_, Some(fails @ Prediction::Fails(_))) => fails,
        (Some(Prediction::TooClose), _) | (_, Some(Prediction::TooClose)) => Prediction::TooClose,
        (time, _) => time.unwrap_or_default(),
    };
    let (seconds, bytes) =
        (time.map(|estimate| estimate.best), memory.map(|estimate| estimate.best));
    Forecast { prediction, is_measured: false, seconds, bytes }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::{GenArgs, Settings, Size};

    fn input(size: u64, cases: u64) -> InputInfo {
        InputInfo {
            recipe: GenArgs { size, cases, ..GenArgs::default() },
            items: size * cases,
            cases,
        }
    }

    /// On top of 1 ms and 2 MiB, and a few per cent off.
    fn sample(input: InputInfo, seconds: f64, bytes: f64) -> Sample {
        let noise = [1.0, 1.06, 0.97][input.items.ilog2() as usize % 3];
        let cpu = Duration::from_secs_f64(0.001 + seconds * noise);
        Sample { input, cpu, memory: Size((2 << 20) + bytes as u64) }
    }

    /// Single cases of up to 1024 items.
    fn single_cases(seconds: fn(f64) -> f64, bytes: fn(f64) -> f64) -> Vec<Sample> {
        let run = |size: u64| sample(input(size, 1), seconds(size as f64), bytes(size as f64));
        (0..=10).map(|power| run(1 << power)).collect()
    }

    /// Under 2 s and 256 MiB.
    fn at(samples: &[Sample], size: u64, cases: u64) -> Forecast {
        forecast(
            samples,
            &input(size, cases),
            &Settings::of(&crate::model::Problem::default()).limits(0),
        )
    }

    #[test]
    fn the_verdict_follows_the_prediction_but_not_near_the_limit() {
        let samples = single_cases(|n| n * n * 2e-7, |_| 0.0);
        assert_eq!(at(&samples, 2000, 1).prediction, Prediction::Fits);
        assert_eq!(at(&samples, 3100, 1).prediction, Prediction::TooClose);
        let far = at(&samples, 100_000, 1);
        assert_eq!(
            (far.prediction, far.is_measured),
            (Prediction::Fails(Verdict::TimeLimit), false)
        );
        assert!((1800.0..2300.0).contains(&far.seconds.unwrap()), "{far:?}");
    }

    #[test]
    fn cases_multiply_the_time_and_share_the_memory() {
        let samples = single_cases(|n| n * n * 2e-7, |n| n * 1e4);
        let (one, many) = (at(&samples, 2000, 1), at(&samples, 2000, 100));
        assert!((99.0..101.0).contains(&(many.seconds.unwrap() / one.seconds.unwrap())));
        assert_eq!(many.bytes.unwrap() as u64, one.bytes.unwrap() as u64);
    }

    #[test]
    fn memory_alone_can_fail() {
        let forecast = at(&single_cases(|_| 0.0, |n| n * n * 40.0), 10_000, 1);
        assert_eq!(
            (forecast.prediction, forecast.seconds),
            (Prediction::Fails(Verdict::MemoryLimit), None)
        );
    }

    #[test]
    fn a_run_on_the_largest_input_beats_any_prediction() {
        let forecast = at(&single_cases(|n| n * n * 1.7e-6, |_| 0.0), 1024, 1);
        assert_eq!((forecast.prediction, forecast.is_measured), (Prediction::Fits, true));
    }

    #[test]
    fn noise_predicts_nothing() {
        let forecast = at(&single_cases(|n| n * 1e-7, |_| 0.0), 1_000_000, 1);
        assert_eq!((forecast.prediction, forecast.seconds), (Prediction::Unknown, None));
        assert_eq!(at(&[], 10, 1).prediction, Prediction::Unknown);
    }

    #[test]
    fn added_cases_speak_when_one_case_is_too_fast() {
        let mut samples = single_cases(|n| n * 1e-6, |_| 0.0);
        samples
            .extend([4, 16, 64].map(|cases| sample(input(1024, cases), cases as f64 * 1e-3, 0.0)));
        let trend = Costs::new(Resource::Time, &samples).trend();
        assert!(matches!(trend, Trend::Fits { best: Growth::Linear, is_by_cases: true, .. }));
        assert_eq!(at(&samples, 1024, 1000).prediction, Prediction::Fits);
        assert_eq!(at(&samples, 1024, 8000).prediction, Prediction::Fails(Verdict::TimeLimit));
    }
}
