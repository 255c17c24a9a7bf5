//! Lowers the numbers that a field may have.

use std::sync::Arc;

use super::Lowerer;
use super::names::{Meaning, align};
use crate::error::Result;
use crate::expr::{Expr, Range};
use crate::syntax::{self, Operator};
use crate::text::escape;
use crate::values::{Filter, Gaps};

impl Lowerer {
    pub fn values(&self, values: &syntax::Values) -> Result<Range> {
        let ranges = values.ranges.iter().map(|range| self.names.range(range));
        let mut ranges = ranges.collect::<Result<Vec<_>>>()?;
        if let ([_], None) = (&ranges[..], &values.filter) {
            return Ok(ranges.remove(0));
        }
        ranges.iter().try_for_each(|range| self.check_range(range).map(drop))?;
        let decimals = ranges.iter().map(|range| range.decimals).max().unwrap_or(0);
        let part = |range: Range| {
            [range.low, range.high]
                .map(|end| align((end, range.decimals), (Expr::Constant(0), decimals)).0)
        };
        let parts: Vec<[Expr; 2]> = ranges.into_iter().map(part).collect();
        let filter = match &values.filter {
            None => None,
            Some(_) if decimals > 0 => {
                return Err(self.place.error("this works only on whole numbers"));
            }
            Some(syntax::Filter::Even) => Some(Filter::Remainder(Expr::Constant(2), 0)),
            Some(syntax::Filter::Odd) => Some(Filter::Remainder(Expr::Constant(2), 1)),
            Some(syntax::Filter::Prime) => Some(Filter::Prime),
            Some(syntax::Filter::MultipleOf(step)) => match self.names.integer(step)? {
                modulus if self.interval(&modulus).1 > 0 => Some(Filter::Remainder(modulus, 0)),
                _ => return Err(step.span.start.error("a positive number is needed here")),
            },
        };
        let [low, high] = [(0, Operator::Min), (1, Operator::Max)].map(|(end, operator)| {
            let ends = parts.iter().map(|part| part[end].clone());
            ends.reduce(|a, b| self.outer_end(operator, a, b)).unwrap_or(Expr::Constant(0))
        });
        let gaps = Gaps { parts, filter, source: escape(values.to_string()) };
        Ok(Range { low, high, decimals, gaps: Some(Arc::new(gaps)) })
    }

    /// One of the two where that is known, since the shrinker tells an index by its range's end.
    fn outer_end(&self, operator: Operator, a: Expr, b: Expr) -> Expr {
        let (of_a, of_b) = (self.interval(&a), self.interval(&b));
        match (of_a.1 <= of_b.0, of_b.1 <= of_a.0, operator) {
            (true, _, Operator::Min) | (_, true, Operator::Max) => a,
            (true, ..) | (_, true, _) => b,
            _ => Expr::binary(operator, a, b),
        }
    }

    /// Whether a range always passes 64 bits, or can do so through a number that may.
    pub fn is_wide(&self, range: &Range) -> bool {
        let is_wide = &mut |leaf: &Expr| matches!(leaf, Expr::Variable(at) if matches!(self.names.blocks[at.depth][at.slot].1, Meaning::Wide(_)));
        let (low, high) = (self.interval(&range.low), self.interval(&range.high));
        let (least, most) = if range.low.any_leaf(is_wide) || range.high.any_leaf(is_wide) {
            (low.0, high.1)
        } else {
            (low.1, high.0)
        };
        least < i64::MIN.into() || most > i64::MAX.into()
    }
}
