//! What constructs are generated with: the choices of one attempt, and its budget.

use super::request::Request;
use super::shape::{SPREADS, Shape, Spread};
use crate::error::Place;
use crate::expr::{Expr, Extent, Range};
use crate::lower::{Purpose, Summary};
use crate::random::{Random, at_fraction};
use crate::scope::Scope;

/// Why one attempt failed.
pub enum Failure {
    TooLarge,
    Unsatisfied(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Unsatisfied(message)
    }
}

pub struct Generator<'a> {
    pub random: &'a mut Random,
    pub scope: Scope,
    pub shape: Option<&'static Shape>,
    pub size: u64,
    cases: u64,
    /// For each step: how its numbers are spread, and the fraction at which equal ones lie.
    pub spreads: Vec<(Spread, u64)>,
    /// Set while a row is tried again, as its spread may be what made it fail.
    pub is_retrying: bool,
    pub items: usize,
    pub most_items: usize,
    /// No further case is begun that would pass this.
    pub most_in_cases: usize,
    /// Unlike `items`, this counts what was thrown away too.
    pub work: usize,
    /// Of the step at hand.
    pub place: Place,
}

impl<'a> Generator<'a> {
    pub fn new(
        summary: &Summary,
        request: &Request,
        asked: u64,
        mut size: u64,
        random: &'a mut Random,
    ) -> Self {
        let asked = asked.min(1 << 30) as usize;
        let cases = match (request.cases, request.shape) {
            (Some(cases), _) => cases as usize,
            (None, Some(_)) if summary.largest_size > 0 => 1,
            (None, Some(_)) => asked,
            // Many small cases expose work that is done per case whatever its size.
            _ if summary.largest_size == 0
                || (summary.cases.is_some() && asked > 20 && random.one_in(6)) =>
            {
                size = size.min(8);
                1 + random.below(asked).max(random.below(asked))
            }
            _ => random.pick(&[1, 1, 1, 2, 2, 3, 3, 5, 8]).min(asked + 1),
        };
        let common = random.one_in(2).then(|| random.pick(SPREADS));
        let spread = |random: &mut Random| match request.shape {
            Some(shape) => shape.spread,
            // The first inputs of a search must suit a reference that counts up to every value.
            None if asked <= 2 => Spread::Small,
            None => common.unwrap_or_else(|| random.pick(SPREADS)),
        };
        let spreads = (0..summary.step_count).map(|_| (spread(random), random.next())).collect();
        Self {
            random,
            scope: Scope::new(summary.sum_count),
            shape: request.shape,
            size,
            cases: cases as u64,
            spreads,
            is_retrying: false,
            items: 0,
            most_items: request.most_items,
            most_in_cases: request.most_items / if request.cases.is_some() { 2 } else { 16 },
            work: 0,
            place: Place::default(),
        }
    }

    /// Called before anything is made, so that nothing huge ever is.
    pub fn spend(&mut self, items: usize) -> Result<(), Failure> {
        if items > self.most_items - self.items || self.work > 2 * self.most_items.max(500_000) {
            return Err(Failure::TooLarge);
        }
        self.items += items;
        self.work += items;
        Ok(())
    }

    /// A size or a number of cases: small unless the request, or the spec, says otherwise.
    pub fn count(&mut self, range: &Range, purpose: Purpose) -> Result<i64, String> {
        let (low, high) = self.scope.bounds(range)?;
        if purpose == Purpose::CaseCount {
            return Ok((self.cases as i64).clamp(low, high));
        }
        let size = self.size as i64;
        let follows_others = range.high.any_leaf(&mut |leaf| matches!(leaf, Expr::Variable(_)));
        let is_dense = follows_others
            && self.shape.map_or_else(|| self.random.one_in(2), |shape| shape.is_dense);
        let most = match (is_dense, low >= size) {
            (true, _) => size.saturating_mul(size).max(low.saturating_add(size)),
            // The spec wants more than was asked for, as with at least n - 1 edges.
            (false, true) if self.shape.is_none() => low.saturating_add(size / 2),
            (false, _) if follows_others && self.shape.is_none() => size + size / 2,
            (false, _) => size,
        }
        .clamp(low, high);
        Ok(match self.random.below(10) {
            // Sizes that are all at their most may never meet a condition such as `k < n`.
            0..=4 if self.shape.is_some() && self.is_retrying => {
                self.random.between(most.saturating_sub(3).max(low), most)
            }
            5..=6 if self.shape.is_some() && self.is_retrying => self.random.between(low, most),
            _ if self.shape.is_some() => most,
            0 => low,
            1..=4 if !is_dense => most,
            1 => most,
            _ => self.random.between(low, most),
        })
    }

    /// A number between two bounds, spread as those of its step are.
    pub fn value(&mut self, step_id: usize, (low, high): (i64, i64)) -> i64 {
        let (spread, fraction) = self.spreads[step_id];
        let few = self.size.min(1 << 20) as i64 + 1;
        let near = |center: i64, reach: i64| {
            let center = center.clamp(low, high);
            (center.saturating_sub(reach).max(low), center.saturating_add(reach).min(high))
        };
        let (low, high) = match spread {
            _ if self.is_retrying && self.random.one_in(2) => (low, high),
            Spread::Uniform => (low, high),
            Spread::Small => near(0, few),
            Spread::High => near(high, few),
            Spread::Bounds => near(self.random.pick(&[low, high]), self.random.pick(&[0, 0, 1])),
            Spread::Equal => return at_fraction(fraction, low, high),
            Spread::Magnitudes => {
                let bits = 64 - high.abs_diff(low).leading_zeros() as usize;
                near(0, 1 << self.random.below(bits.min(62) + 1))
            }
        };
        self.random.between(low, high)
    }

    pub fn length(&mut self, extent: &Extent, purpose: Purpose) -> Result<usize, String> {
        match extent {
            Extent::Exactly(length) => self.scope.length(length),
            Extent::Between(range) => Ok(self.count(range, purpose)?.max(0) as usize),
        }
    }
}
