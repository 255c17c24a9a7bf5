//! Finds the growth that fits a series of measurements, and extends it.

use crate::model::{Growth, Trend};

const FEWEST_POINTS: usize = 3;
/// Only the largest inputs are fitted, because lower terms bend the curve below them.
const MOST_POINTS: usize = 7;
/// Over a narrower range than either of these, any growth looks like any other.
const LEAST_SPAN: f64 = 2.5;
const LEAST_RISE: f64 = 8.0;
/// Over less than this, a few unlucky runs can look level.
const LEAST_LEVEL_SPAN: f64 = 16.0;
/// The relative error that even the best measurement has.
const JITTER: f64 = 0.05;
/// A growth with no more than this many times the least error is not ruled out.
const CLOSE_FIT: f64 = 1.6;
const WORST_ERROR: f64 = 0.45;
/// Where an exponential can be timed at all, it is far steeper than this power.
const STEEPEST_POWER: f64 = 5.5;
const POLYNOMIALS: [Growth; 7] = {
    use Growth::{Constant, Cubic, Linear, Linearithmic, Quadratic, Quartic, ThreeHalves};
    [Constant, Linear, Linearithmic, ThreeHalves, Quadratic, Cubic, Quartic]
};

/// What a program costs before it looks at its input, and how much that wavers.
#[derive(Clone, Copy, Debug)]
pub struct Baseline {
    pub cost: f64,
    pub noise: f64,
    /// By how much a run's work may be more than its rise above `cost`; less, if negative.
    bias: f64,
}

impl Baseline {
    /// `cost` is the luckiest start of all, so most starts take a little longer.
    pub fn of_seconds(cost: f64) -> Self {
        Self { cost, noise: (cost * 0.3).max(0.0015), bias: cost * -0.15 }
    }

    /// A peak never reads lower than the launcher's own, which hides the first of the growth.
    pub fn of_bytes(cost: f64) -> Self {
        Self { cost, noise: (cost * 0.4).max(1024.0 * 1024.0), bias: cost * 0.8 }
    }

    pub fn is_cleared_by(self, cost: f64) -> bool {
        cost - self.cost >= self.noise
    }
}

#[derive(Clone, Copy)]
struct Point {
    items: f64,
    /// The cost without the baseline.
    work: f64,
    weight: f64,
}

pub struct Curve {
    baseline: Baseline,
    /// The size of the input whose work is hidden in the baseline.
    origin: f64,
    /// Those that stand out from the noise.
    points: Vec<Point>,
    runs: usize,
    /// Whether it is the size of numbers that grows, which may cost less than linear time.
    is_by_values: bool,
}

impl Curve {
    /// `costs` pairs a number of items with what they cost, the fewest first.
    pub fn new(costs: &[(f64, f64)], baseline: Baseline) -> Self {
        let origin =
            costs.first().filter(|cost| !baseline.is_cleared_by(cost.1)).map_or(0.0, |cost| cost.0);
        // A spike with quiet runs after it is noise too.
        let clear =
            costs.iter().rev().take_while(|cost| cost.0 > origin && baseline.is_cleared_by(cost.1));
        let point = |&(items, cost): &(f64, f64)| {
            let work = cost - baseline.cost;
            Point { items, work, weight: (work / (work + baseline.noise)).powi(2) }
        };
        let mut points: Vec<Point> = clear.take(MOST_POINTS).map(point).collect();
        points.reverse();
        Self { baseline, origin, points, runs: costs.len(), is_by_values: false }
    }

    pub fn by_values(self, is_by_values: bool) -> Self {
        Self { is_by_values, ..self }
    }

    pub fn trend(&self, is_by_cases: bool) -> Trend {
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else {
            return if self.runs < FEWEST_POINTS { Trend::TooFewRuns } else { Trend::Flat };
        };
        let is_wide =
            last.items / first.items >= LEAST_SPAN || last.work / first.work >= LEAST_RISE;
        if self.points.len() < FEWEST_POINTS || !is_wide {
            return Trend::TooFewRuns;
        }
        if self.slope(f64::ln) > STEEPEST_POWER {
            return Trend::Fits { best: Growth::Exponential, rival: None, is_by_cases };
        }
        let growths =
            POLYNOMIALS.into_iter().chain(self.is_by_values.then_some(Growth::SquareRoot));
        let mut ranked: Vec<_> = growths.map(|growth| (self.best_fit(growth).0, growth)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((least, best), (next, second)) = (ranked[0], ranked[1]);
        if least > WORST_ERROR {
            return Trend::Irregular;
        }
        if best == Growth::Constant && last.items / first.items < LEAST_LEVEL_SPAN {
            return Trend::TooFewRuns;
        }
        Trend::Fits { best, rival: (next <= least * CLOSE_FIT).then_some(second), is_by_cases }
    }

    /// The cost of `copies` inputs of `items` each, in one run. It goes on from the last point.
    pub fn extend(&self, growth: Growth, items: f64, copies: f64) -> Option<f64> {
        let last = self.points.last()?;
        let (factor, bias) = if growth == Growth::Exponential {
            ((self.slope(|items| items) * (items - last.items)).exp(), 0.0)
        } else {
            let work = |items| self.work(growth, items);
            (work(items.max(last.items)) / work(last.items), self.best_fit(growth).1)
        };
        Some(self.baseline.cost - bias + (last.work + bias) * factor * copies)
    }

    /// Up to a constant factor.
    fn work(&self, growth: Growth, items: f64) -> f64 {
        let power = |exponent: f64| items.powf(exponent) - self.origin.powf(exponent);
        match growth {
            Growth::Constant => 1.0,
            Growth::SquareRoot => power(0.5),
            Growth::Linear => power(1.0),
            Growth::Linearithmic => items * items.ln_1p() - self.origin * self.origin.ln_1p(),
            Growth::ThreeHalves => power(1.5),
            Growth::Quadratic => power(2.0),
            Growth::Cubic => power(3.0),
            Growth::Quartic => power(4.0),
            Growth::Exponential => items.exp(),
        }
    }

    /// The least error of this growth, and the share of the baseline's bias that gives it.
    fn best_fit(&self, growth: Growth) -> (f64, f64) {
        let biases = [0.0, 0.5, 1.0].map(|share| share * self.baseline.bias);
        let fits = biases.map(|bias| (self.error(growth, bias), bias));
        fits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// How far the points typically lie from the best curve of this growth, as a share.
    fn error(&self, growth: Growth, bias: f64) -> f64 {
        let offset = |point: &Point| ((point.work + bias) / self.work(growth, point.items)).ln();
        let centre = self.mean(offset);
        self.mean(|point| (offset(point) - centre).powi(2)).sqrt().hypot(JITTER)
    }

    /// Of the logarithm of the work, against `axis` of the items.
    fn slope(&self, axis: fn(f64) -> f64) -> f64 {
        let centre = self.mean(|point| axis(point.items));
        let offset = |point: &Point| axis(point.items) - centre;
        self.mean(|point| offset(point) * point.work.ln())
            / self.mean(|point| offset(point).powi(2))
    }

    fn mean(&self, of: impl Fn(&Point) -> f64) -> f64 {
        let total: f64 = self.points.iter().map(|point| point.weight * of(point)).sum();
        total / self.points.iter().map(|point| point.weight).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEEDS: std::ops::Range<u64> = 0..200;

    /// Seconds that rise to 0.3 above `startup`, each off by up to the share `noise`.
    fn curve(sizes: &[f64], cost: fn(f64) -> f64, startup: f64, noise: f64, seed: u64) -> Curve {
        let mut bytes = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
        let mut measure = |items: f64| {
            let mut byte = [0];
            bytes.fill(&mut byte);
            let exact = startup + 0.3 * cost(items) / cost(sizes[sizes.len() - 1]);
            (items, exact * (1.0 + noise * f64::from(byte[0]) / 255.0))
        };
        let costs: Vec<_> = sizes.iter().map(|&items| measure(items)).collect();
        let least = costs.iter().map(|cost| cost.1).fold(f64::INFINITY, f64::min);
        Curve::new(&costs, Baseline::of_seconds(least))
    }

    fn sizes(ratio: f64, steps: i32) -> Vec<f64> {
        (1..=steps).map(|step| ratio.powi(step)).collect()
    }

    fn named(curve: &Curve) -> Vec<Growth> {
        match curve.trend(false) {
            Trend::Fits { best, rival, .. } => [best].into_iter().chain(rival).collect(),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn each_power_is_named_through_noise_and_a_slow_start() {
        let check = |cost: fn(f64) -> f64, step, growth| {
            for (seed, startup) in SEEDS.zip([0.001, 0.04].into_iter().cycle()) {
                let named = named(&curve(&sizes(step, 30), cost, startup, 0.2, seed));
                let is_named =
                    if startup < 0.01 { named[0] == growth } else { named.contains(&growth) };
                assert!(is_named, "seed {seed}: {named:?}");
            }
        };
        check(|n| n.powf(1.5), 1.6, Growth::ThreeHalves);
        check(|n| n * n + 50.0 * n, 1.4, Growth::Quadratic);
        check(|n| n.powi(3), 1.25, Growth::Cubic);
    }

    #[test]
    fn linear_is_never_taken_for_a_higher_power() {
        for seed in SEEDS {
            let named = named(&curve(&sizes(2.0, 20), |n| n, 0.001, 0.3, seed));
            assert!(named.contains(&Growth::Linear), "seed {seed}: {named:?}");
            assert!(
                named.iter().all(|&growth| growth <= Growth::Linearithmic),
                "seed {seed}: {named:?}"
            );
        }
    }

    #[test]
    fn a_logarithm_is_told_apart_only_by_a_wide_range() {
        let cost = |n: f64| n * n.ln();
        assert_eq!(named(&curve(&sizes(2.0, 16), cost, 0.001, 0.02, 1)), [Growth::Linearithmic]);
        let mut narrow = named(&curve(&sizes(1.2, 75), cost, 0.001, 0.02, 1));
        narrow.sort();
        assert_eq!(narrow, [Growth::Linear, Growth::Linearithmic]);
    }

    #[test]
    fn an_exponential_is_named_and_extended() {
        let sizes = [1.0, 4.0, 16.0, 19.0, 21.0, 22.0, 24.0];
        let curve = curve(&sizes, f64::exp2, 0.001, 0.05, 1);
        assert_eq!(named(&curve), [Growth::Exponential]);
        let seconds = curve.extend(Growth::Exponential, 34.0, 1.0).unwrap();
        assert!((200.0..450.0).contains(&seconds), "{seconds}");
    }

    #[test]
    fn an_extension_is_near_the_truth() {
        for seed in SEEDS {
            let curve = curve(&sizes(2.0, 14), |n| n * n, 0.02, 0.2, seed);
            let seconds = curve.extend(Growth::Quadratic, 163_840.0, 2.0).unwrap();
            assert!((55.0..75.0).contains(&seconds), "seed {seed}: {seconds}");
        }
    }

    #[test]
    fn the_work_on_the_smallest_input_is_not_all_start_up() {
        let curve = curve(&sizes(2.0, 5), |n| n, 0.001, 0.0, 1);
        assert_eq!(named(&curve)[0], Growth::Linear);
    }

    #[test]
    fn memory_that_rises_from_behind_a_floor_is_still_linear() {
        let mebibyte = f64::from(1 << 20);
        let peak = |items: f64| (items, (2.0 + items).max(12.0) * mebibyte);
        let costs: Vec<_> = sizes(2.0, 7).into_iter().map(peak).collect();
        let curve = Curve::new(&costs, Baseline::of_bytes(12.0 * mebibyte));
        assert_eq!(named(&curve)[0], Growth::Linear);
        let predicted = curve.extend(Growth::Linear, 1000.0, 1.0).unwrap() / mebibyte;
        assert!((970.0..1030.0).contains(&predicted), "{predicted}");
    }

    #[test]
    fn weak_data_gets_no_name() {
        let trend = |milliseconds: &[f64]| {
            let costs = sizes(4.0, 9).into_iter().zip(milliseconds.iter().map(|value| value / 1e3));
            Curve::new(&costs.collect::<Vec<_>>(), Baseline::of_seconds(0.001)).trend(false)
        };
        assert_eq!(trend(&[1.0, 1.1, 9.0, 1.3, 1.9]), Trend::Flat);
        assert_eq!(trend(&[1.0, 1.0, 1.2, 4.0, 13.0]), Trend::TooFewRuns);
        assert_eq!(trend(&[1.0]), Trend::TooFewRuns);
        assert_eq!(trend(&[1.0, 90.0, 5.0, 200.0, 8.0, 150.0]), Trend::Irregular);
        let plateau = Trend::Fits { best: Growth::Constant, rival: None, is_by_cases: false };
        assert_eq!(trend(&[1.0, 50.0, 52.0, 49.0, 51.0]), plateau);
    }
}
