//! Interval arithmetic.

use crate::expr::{Expr, Variable};
use crate::limits::LONGEST;
use crate::query::Kind;
use crate::syntax::Operator;

/// The least and the most that an expression can be, or a wider pair.
pub type Interval = (i128, i128);

/// Beyond every limit, yet safe to add and to negate.
pub const HUGE: i128 = 1 << 120;

pub fn of(expr: &Expr, of_variable: &impl Fn(Variable) -> Interval) -> Interval {
    let (operator, a, b) = match expr {
        Expr::Constant(constant) => {
            return ((*constant).clamp(-HUGE, HUGE), (*constant).clamp(-HUGE, HUGE));
        }
        Expr::Variable(variable) => return of_variable(*variable),
        Expr::Position | Expr::Index(_) => return (1, LONGEST),
        Expr::Element(element) => return element.sequence.interval,
        Expr::Query(query) => return of_query(&query.kind, of_variable),
        Expr::Binary(operator, sides) => {
            (*operator, of(&sides[0], of_variable), of(&sides[1], of_variable))
        }
    };
    let at_corners = || {
        let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| {
            let overflow = if (a < 0) == (b < 0) { HUGE } else { -HUGE };
            operator.apply(a, b).unwrap_or(overflow).clamp(-HUGE, HUGE)
        });
        corners
            .into_iter()
            .fold((HUGE, -HUGE), |(low, high), corner| (low.min(corner), high.max(corner)))
    };
    // Of a number that was cut off at `HUGE`, too little is known to make it smaller again.
    let is_cut_off = |(low, high): Interval| low > HUGE / 2 || high < -HUGE / 2;
    match operator {
        Operator::Divide if is_cut_off(a) => (-HUGE, HUGE),
        Operator::Add | Operator::Subtract if is_cut_off(a) && is_cut_off(b) => (-HUGE, HUGE),
        Operator::Gcd => (0, [a.0, a.1, b.0, b.1].map(i128::abs).into_iter().fold(0, i128::max)),
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Min | Operator::Max => {
            at_corners()
        }
        Operator::Divide if b.0 > 0 => at_corners(),
        Operator::Power if a.0 > 0 && b.0 >= 0 => at_corners(),
        Operator::Divide | Operator::Power => (-HUGE, HUGE),
        Operator::Remainder => (0, b.0.abs().max(b.1.abs())),
        _ => (0, 1),
    }
}

fn of_query(kind: &Kind, of_variable: &impl Fn(Variable) -> Interval) -> Interval {
    match kind {
        Kind::Fold(fold) => {
            let (low, high) = of(&fold.term, of_variable);
            let total = |each: i128| each.saturating_mul(LONGEST).clamp(-HUGE, HUGE);
            match fold.operator {
                Operator::Add => (total(low.min(0)), total(high.max(0))),
                Operator::Gcd => (0, low.abs().max(high.abs())),
                Operator::And => (0, 1),
                _ => (low, high),
            }
        }
        Kind::Length(_) => (0, LONGEST),
        _ => (-1, 1),
    }
}
