//! Splits a total among the lengths of repeated rows, for `require sum(k) == m`. A length cannot be
//! repaired once its row is made, so it is chosen with the total in mind.

use super::generator::Generator;
use crate::document::{Frame, Value};
use crate::expr::{Expr, Range};
use crate::query::Kind;
use crate::scope::Scope;
use crate::sequence::{Domain, Layout};
use crate::syntax::Operator;

#[derive(Clone, Debug)]
pub struct Split {
    /// Of the length in each row.
    pub slot: usize,
    pub total: Expr,
    /// The sum of the lengths.
    sum: Expr,
}

/// What is left of a total, for the row at hand and those after it.
#[derive(Clone, Copy)]
pub struct Share {
    /// The id of the step that takes it.
    pub step: usize,
    pub left: i128,
    pub later_rows: i128,
}

impl Split {
    /// With the slot of the repetition, which must be in the block at this `depth`.
    pub fn of(condition: &Expr, depth: usize) -> Option<(usize, Self)> {
        let Expr::Binary(Operator::Equal, sides) = condition else { return None };
        let [left, right] = &**sides;
        [(left, right), (right, left)].into_iter().find_map(|(sum, total)| {
            let Expr::Query(query) = sum else { return None };
            let Kind::Fold(fold) = &query.kind else { return None };
            let (Operator::Add, Expr::Element(element)) = (fold.operator, &fold.term) else {
                return None;
            };
            let (at, column) = (element.sequence.variable, &element.sequence.elements);
            let (Layout::Column(slot), Domain::Fixed(_)) = (column.layout, &column.domain) else {
                return None;
            };
            let split = Self { slot, total: total.clone(), sum: sum.clone() };
            (at.depth == depth).then_some((at.slot, split))
        })
    }

    pub fn part_of(&self, row: &Frame) -> i128 {
        if let Value::Number(length) = row[self.slot] { length.into() } else { 0 }
    }

    /// After the shrinker has cut rows or elements.
    pub fn correct_total(&self, scope: &mut Scope) {
        if let Ok(Ok(sum)) = scope.try_eval(&self.sum).map(usize::try_from) {
            scope.fit(&self.total, sum);
        }
    }
}

impl Share {
    /// The length nearest to the one that was `drawn` that lets the later rows take the rest.
    pub fn take(self, range: &Range, drawn: i64, generator: &mut Generator) -> Option<i64> {
        let (low, high) = generator.scope.bounds(range).ok()?;
        let leaving = |each: i64| self.left.saturating_sub(self.later_rows * i128::from(each));
        let fit = |length: i128| length.clamp(low.into(), high.into()) as i64;
        let mean = self.left / (self.later_rows + 1);
        let wanted = if generator.shape.is_some_and(|shape| !shape.is_dense) {
            mean
        } else if generator.word(self.step).is_multiple_of(2) {
            generator.random.between(low, fit(mean.saturating_mul(2))).into()
        } else {
            drawn.into()
        };
        generator.scope.nearest(range, fit(wanted.max(leaving(high)).min(leaving(low)))).ok()
    }
}
