//! Keeps a number low enough that a `sum` over it leaves room for the rows that are still to come.

use super::generator::Generator;
use super::split::Share;
use crate::document::Value;
use crate::expr::{Expr, Range};
use crate::lower::Purpose;

/// A `sum` whose term is known once this number, or the length of this string, is.
#[derive(Debug)]
pub struct Allowance {
    /// In [`Scope::sums`](crate::scope::Scope::sums).
    pub index: usize,
    pub term: Expr,
    pub limit: Expr,
    /// Of the number.
    pub range: Range,
}

/// The innermost repetition that is being generated.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    /// How many more are planned after this one, in all the blocks around it too.
    pub later: usize,
    pub are_cases: bool,
    pub share: Option<Share>,
}

impl Allowance {
    /// The number itself, or a lower one if it takes more than its share.
    pub fn limit(
        &self,
        step: usize,
        purpose: Purpose,
        number: i64,
        generator: &mut Generator,
    ) -> Option<i64> {
        // Sizes decide how many cases there is room for, and not the other way round.
        if purpose != Purpose::Value && generator.rows.are_cases {
            return None;
        }
        let is_even = generator.shape.is_some() || generator.word(step).is_multiple_of(2);
        let (later, scope) = (generator.rows.later as i128, &mut generator.scope);
        let left = scope.try_eval(&self.limit).ok()?.checked_sub(scope.sums[self.index])?;
        let (low, _) = scope.bounds(&self.range).ok()?;
        let mut term = |number| {
            scope.push(Value::Number(number));
            let term = scope.try_eval(&self.term).ok();
            scope.frames.last_mut()?.pop();
            term
        };
        let share = if is_even {
            left / (later + 1)
        } else {
            left.checked_sub(term(low)?.checked_mul(later)?)?
        };
        if term(number)? <= share || term(low)? >= term(number)? {
            return None;
        }
        let (mut allowed, mut too_large) = (low, number);
        while too_large.abs_diff(allowed) > 1 {
            let middle = allowed.midpoint(too_large);
            *(if term(middle)? <= share { &mut allowed } else { &mut too_large }) = middle;
        }
        let takes_all = purpose != Purpose::Value && generator.shape.is_some();
        let number = if takes_all { allowed } else { generator.value(step, (low, allowed)) };
        generator.scope.nearest(&self.range, number).ok()
    }
}
