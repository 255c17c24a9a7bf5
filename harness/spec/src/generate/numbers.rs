//! Chooses sizes, values and arrays.

use std::collections::HashSet;

use super::shape::{ORDERS, Spread};
use super::{Generator, Setback};
use crate::expr::Expr;
use crate::random::at_fraction;
use crate::spec::{List, Order, Purpose, Range, Step};

impl Generator<'_> {
    /// A size or a number of cases: small unless the request, or the spec, says otherwise.
    pub(super) fn count(&mut self, range: &Range, purpose: Purpose) -> Result<i64, String> {
        let (low, high) = self.scope.bounds(range)?;
        if purpose == Purpose::CaseCount {
            return Ok((self.cases as i64).clamp(low, high));
        }
        let size = self.size as i64;
        let follows_others = range.high.any_leaf(&mut |leaf| matches!(leaf, Expr::Variable(_)));
        let is_dense =
            follows_others && self.shape.map_or_else(|| self.random.one_in(2), |it| it.is_dense);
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

    pub(super) fn value(&mut self, step: &Step, (low, high): (i64, i64)) -> i64 {
        let (spread, fraction) = self.habits[step.id];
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

    pub(super) fn list(&mut self, step: &Step, list: &List) -> Result<Vec<i64>, Setback> {
        let length = self.scope.length(&list.length)?;
        self.spend(length)?;
        if list.range.low.uses_position() || list.range.high.uses_position() {
            let outer = self.scope.position;
            let numbers = (1..=length).map(|position| {
                self.scope.position = position as i128;
                Ok(self.value(step, self.scope.bounds(&list.range)?))
            });
            let numbers = numbers.collect();
            self.scope.position = outer;
            return numbers;
        }
        if length == 0 {
            return Ok(Vec::new());
        }
        let bounds = self.scope.bounds(&list.range)?;
        let mut numbers = if list.is_distinct {
            self.distinct(step, length, bounds)?
        } else {
            (0..length).map(|_| self.value(step, bounds)).collect()
        };
        match list
            .order
            .or_else(|| self.shape.map_or_else(|| self.random.pick(ORDERS), |it| it.order))
        {
            Some(Order::Ascending) => numbers.sort_unstable(),
            Some(Order::Descending) => numbers.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
        Ok(numbers)
    }

    fn distinct(
        &mut self,
        step: &Step,
        length: usize,
        (low, high): (i64, i64),
    ) -> Result<Vec<i64>, String> {
        let (span, room) = (high.abs_diff(low), 2 * length as u64);
        if span < length as u64 - 1 {
            return Err(format!("there are no {length} distinct values in {low}..{high}"));
        }
        let start = match self.habits[step.id].0 {
            _ if span <= room => Some(low),
            Spread::Small => Some((-(length as i64)).clamp(low, high - room as i64)),
            Spread::High | Spread::Bounds => Some(high - room as i64),
            _ => None,
        };
        if let Some(start) = start {
            let mut numbers: Vec<i64> = (start..=start + span.min(room) as i64).collect();
            self.random.shuffle(&mut numbers);
            numbers.truncate(length);
            return Ok(numbers);
        }
        let mut seen = HashSet::new();
        let drawn = std::iter::repeat_with(|| self.random.between(low, high));
        Ok(drawn.filter(|&number| seen.insert(number)).take(length).collect())
    }
}
