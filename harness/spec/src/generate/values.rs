//! Where in its range each number falls.

use super::generator::Generator;
use super::notable::{notable, prime_at_most, related};
use super::shape::{SKELETONS, SPREADS, Shape, Skeleton, Spread};
use crate::expr::Range;
use crate::limits::LONGEST;
use crate::random::{Random, at_fraction};

/// How many of the latest numbers a new one may be related to, at the least.
const REMEMBERED: usize = 12;
/// Notable numbers are slow to make, so a step that needs more than these repeats them.
const MOST_NOTABLE: usize = 200;
/// In a range up to here, a loop to the bound itself costs more than one that looks for a divisor.
const LEAST_PRIME: i64 = 1000;

/// What the numbers and strings of one case have in common.
#[derive(Default)]
pub struct Style {
    /// For each step: how its numbers are spread, and a random word for whatever else it keeps fixed.
    spreads: Vec<(Spread, u64)>,
    /// For each step, the numbers that it draws from again.
    pools: Vec<Vec<i64>>,
    /// One number in so many is related to earlier ones; none if 0.
    related_one_in: usize,
    /// One number in so many is spread otherwise than those of its step; none if 0.
    outlier_one_in: usize,
    /// Chooses the letters that all strings favour.
    pub alphabet_seed: u64,
    /// Only small numbers and no surprises, to suit a reference that counts up to every value.
    is_plain: bool,
    earlier: Vec<i64>,
}

impl Style {
    pub fn new(steps: usize, shape: Option<&Shape>, is_plain: bool, random: &mut Random) -> Self {
        let fixed = shape.map(|shape| shape.spread).or(is_plain.then_some(Spread::Small));
        let common = fixed.or_else(|| random.one_in(2).then(|| random.pick(SPREADS)));
        let spread = |_| (common.unwrap_or_else(|| random.pick(SPREADS)), random.next());
        let spreads = (0..steps).map(spread).collect();
        let mut rate = |rates: &[usize]| if fixed.is_some() { 0 } else { random.pick(rates) };
        Self {
            spreads,
            pools: vec![Vec::new(); steps],
            related_one_in: rate(&[0, 0, 0, 6, 2, 2]),
            outlier_one_in: rate(&[0, 0, 0, 5]),
            alphabet_seed: random.next(),
            is_plain,
            earlier: Vec::new(),
        }
    }

    pub fn remember(&mut self, number: i64) {
        if self.earlier.len() == 2 * REMEMBERED {
            self.earlier.drain(..REMEMBERED);
        }
        self.earlier.push(number);
    }
}

impl Generator<'_> {
    /// Gives the next case a style of its own, so that one input tries many.
    pub fn vary_style(&mut self) {
        if self.shape.is_none() {
            let Style { ref spreads, is_plain, .. } = self.style;
            self.style = Style::new(spreads.len(), None, is_plain, self.random);
        }
    }

    pub fn spread(&self, step_id: usize) -> Spread {
        self.style.spreads[step_id].0
    }

    /// A random word that stays the same for a step, for choices that hold for all its numbers.
    pub fn word(&self, step_id: usize) -> u64 {
        self.style.spreads[step_id].1
    }

    /// A number of a range, which may have gaps.
    pub fn value_in(&mut self, step_id: usize, range: &Range) -> Result<i64, String> {
        let Some(gaps) = &range.gaps else { return self.value_between(step_id, range) };
        // Some inputs keep to one part, as when no element is -1.
        let is_mixed = self.is_retrying || !self.word(step_id).is_multiple_of(3);
        let number = match gaps.any_part(&self.scope, self.random).filter(|_| is_mixed) {
            Some(part) => self.value(step_id, part),
            None => self.value_between(step_id, range)?,
        };
        self.scope.nearest(range, number)
    }

    /// One that is bounded by its position is a parent in a tree.
    fn value_between(&mut self, step_id: usize, range: &Range) -> Result<i64, String> {
        let (low, high) = self.scope.bounds(range)?;
        let (nearest, root) = match (range.low.uses_position(), range.high.uses_position()) {
            _ if self.is_retrying => return Ok(self.value(step_id, (low, high))),
            (false, true) => (high, low),
            (true, false) => (low, high),
            _ => return Ok(self.value(step_id, (low, high))),
        };
        let own = || Random::new(self.style.spreads[step_id].1).pick(SKELETONS);
        Ok(match self.shape.map_or_else(own, |shape| shape.skeleton) {
            Skeleton::Random if self.shape.is_none() && self.random.one_in(2) => {
                self.value(step_id, (low, high))
            }
            Skeleton::Random => self.random.between(low, high),
            Skeleton::Path => nearest,
            Skeleton::Star => root,
            Skeleton::Binary => root.midpoint(nearest),
            Skeleton::Deep => self.near(nearest, 2, (low, high)),
        })
    }

    /// A number between two bounds, spread as those of its step are.
    pub fn value(&mut self, step_id: usize, (low, high): (i64, i64)) -> i64 {
        // A mixture of signs hides what goes wrong where all numbers have the same.
        let has_both_signs = low < 0 && high > 0 && self.shape.is_none() && !self.is_retrying;
        let bounds = match self.word(step_id) >> 61 {
            0 if has_both_signs => (low, -1),
            1 if has_both_signs => (0, high),
            _ => (low, self.value_cap.clamp(low, high)),
        };
        let Style { related_one_in, outlier_one_in, .. } = self.style;
        let mut happens = |one_in| one_in > 0 && self.random.one_in(one_in);
        let (is_related, is_outlier) = (happens(related_one_in), happens(outlier_one_in));
        let number = if self.is_retrying && self.random.one_in(2) {
            self.random.between(bounds.0, bounds.1)
        } else if is_related && let Some(it) = related(self.random, &self.style.earlier, bounds) {
            it
        } else if is_outlier {
            self.any_value(step_id, bounds)
        } else {
            self.draw(step_id, self.spread(step_id), bounds)
        };
        self.style.remember(number);
        self.largest_value = self.largest_value.max(number);
        number
    }

    /// The index of one of `count` things that have no size, such as words.
    pub fn choice(&mut self, step_id: usize, count: usize) -> usize {
        let bounds = (0, count as i64 - 1);
        let spread = match self.spread(step_id) {
            Spread::Equal if !self.is_retrying => Spread::Equal,
            Spread::Few | Spread::Tiny | Spread::Bounds if !self.is_retrying => Spread::Few,
            _ => Spread::Uniform,
        };
        self.draw(step_id, spread, bounds) as usize
    }

    fn any_value(&mut self, step_id: usize, bounds: (i64, i64)) -> i64 {
        use Spread::{Bounds, Magnitudes, Notable, Small, Uniform};
        let spread = self.random.pick(&[Bounds, Bounds, Notable, Small, Magnitudes, Uniform]);
        self.draw(step_id, spread, bounds)
    }

    fn draw(&mut self, step_id: usize, spread: Spread, bounds: (i64, i64)) -> i64 {
        let ((low, high), word) = (bounds, self.style.spreads[step_id].1);
        let few = self.few_values;
        match spread {
            Spread::Uniform => self.random.between(low, high),
            Spread::Tiny => self.near(0, 1 + (word % 2) as i64, bounds),
            Spread::Small => self.near(0, few, bounds),
            Spread::Moderate => {
                self.near(0, Random::new(word).pick(&[10, 10, 20, 30, 100, 100, 1000]), bounds)
            }
            Spread::High => self.near(high, few, bounds),
            Spread::Bounds => {
                let (bound, reach) = (self.random.pick(&[low, high]), self.random.pick(&[0, 0, 1]));
                self.near(bound, reach, bounds)
            }
            Spread::Magnitudes => {
                let bits = 64 - high.abs_diff(low).leading_zeros() as usize;
                let reach = 1 << self.random.below(bits.min(62) + 1);
                self.near(0, reach, bounds)
            }
            Spread::Equal if self.shape.is_some() && i128::from(high) > LONGEST => {
                self.prime(step_id, at_fraction(word, low, high), low)
            }
            Spread::Equal => at_fraction(word, low, high),
            Spread::Prime if high > LEAST_PRIME => self.prime(step_id, high, low),
            Spread::Prime => high,
            Spread::Notable => {
                self.pooled(step_id, MOST_NOTABLE, bounds, |it| notable(it.random, bounds))
            }
            Spread::Few => {
                let fresh = |it: &mut Self| it.any_value(step_id, bounds);
                self.pooled(step_id, 2 + (word % 2) as usize, bounds, fresh)
            }
            Spread::Mixed => self.any_value(step_id, bounds),
        }
    }

    fn near(&mut self, center: i64, reach: i64, (low, high): (i64, i64)) -> i64 {
        let center = center.clamp(low, high);
        let (from, to) = (center.saturating_sub(reach), center.saturating_add(reach));
        self.random.between(from.max(low), to.min(high))
    }

    /// A fresh number until the step has `size` of them, and then one of those.
    fn pooled(
        &mut self,
        step_id: usize,
        size: usize,
        (low, high): (i64, i64),
        fresh: impl FnOnce(&mut Self) -> i64,
    ) -> i64 {
        if self.style.pools[step_id].len() >= size {
            return self.random.pick(&self.style.pools[step_id]).clamp(low, high);
        }
        let number = fresh(self);
        self.style.pools[step_id].push(number);
        number
    }

    /// The prime just below `top`, which keeps trial division busy. It is looked for once a step.
    fn prime(&mut self, step_id: usize, top: i64, low: i64) -> i64 {
        let pool = &mut self.style.pools[step_id];
        if pool.is_empty() {
            pool.extend([top, u64::try_from(top).map_or(top, |top| prime_at_most(top) as i64)]);
        }
        if pool[0] == top { pool[1].max(low) } else { top }
    }
}
