//! What constructs are generated with: the choices of one attempt, and its budget.

use super::allowance::Rows;
use super::request::Request;
use super::shape::{Shape, Spread};
use super::values::Style;
use crate::error::Place;
use crate::expr::{Expr, Extent, Range};
use crate::limits::LONGEST;
use crate::lower::{Purpose, Summary};
use crate::random::Random;
use crate::scope::Scope;

/// Up to this size, numbers are small too.
const PLAIN_SIZE: usize = 2;

pub const UNMET: &str = "a condition does not hold";

/// Why one attempt failed.
pub enum Failure {
    TooLarge,
    /// A `require` does not hold, which another try may change.
    Unmet,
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
    pub(super) style: Style,
    /// How far small numbers reach.
    pub(super) few_values: i64,
    /// No number passes this, unless its range does.
    pub(super) value_cap: i64,
    pub(super) largest_value: i64,
    /// The latest arrays and strings, the latest first.
    pub(super) sequences: Vec<Vec<i64>>,
    last_size: i64,
    /// Set while a row is tried again, as its spread may be what made it fail.
    pub is_retrying: bool,
    pub rows: Rows,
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
        let style = Style::new(summary.step_count, request.shape, asked <= PLAIN_SIZE, random);
        // Where nothing has a length, the size that was asked for still says what is small.
        let few_values = if summary.largest_size == 0 { asked as u64 } else { size }.min(1 << 20);
        Self {
            random,
            scope: Scope::new(summary.sum_count),
            shape: request.shape,
            size,
            cases: cases as u64,
            style,
            few_values: few_values as i64 + 1,
            value_cap: request.value_cap(),
            largest_value: 0,
            sequences: Vec::new(),
            last_size: 0,
            is_retrying: false,
            rows: Rows::default(),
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
        let count = self.count_between(range, purpose)?;
        self.scope.nearest(range, count)
    }

    fn count_between(&mut self, range: &Range, purpose: Purpose) -> Result<i64, String> {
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
        let count = match self.random.below(10) {
            // Sizes that are all at their most may never meet a condition such as `k < n`.
            0..=4 if self.shape.is_some() && self.is_retrying => {
                self.random.between(most.saturating_sub(3).max(low), most)
            }
            5..=6 if self.shape.is_some() && self.is_retrying => self.random.between(low, most),
            _ if self.shape.is_some() => most,
            0 => low,
            1..=4 if !is_dense => most,
            1 => most,
            // Two sizes that are equal, or nearly so, are a case of their own.
            5 if (low..=most).contains(&self.last_size) => {
                (self.last_size + self.random.pick(&[0, 0, -1, 1])).clamp(low, most)
            }
            _ => self.random.between(low, most),
        };
        self.last_size = count.min(LONGEST as i64);
        self.style.remember(count);
        Ok(count)
    }

    /// Whether a size is to be drawn as a value: it only bounds a length, and may be far larger.
    pub fn is_size_a_value(&mut self, range: &Range) -> bool {
        matches!(range.high, Expr::Constant(high) if high > LONGEST)
            && match self.shape {
                Some(shape) => shape.spread == Spread::Prime,
                None => self.random.one_in(2),
            }
    }

    pub fn length(&mut self, extent: &Extent, purpose: Purpose) -> Result<usize, String> {
        match extent {
            Extent::Exactly(length) => self.scope.length(length),
            Extent::Between(range) => Ok(self.count(range, purpose)?.max(0) as usize),
        }
    }
}
