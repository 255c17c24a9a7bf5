//! Interval arithmetic.

use crate::expr::{Expr, Variable};
use crate::limits::LONGEST;
use crate::syntax::Operator;

/// The least and the most that an expression can be, or a wider pair.
pub type Interval = (i128, i128);

/// Beyond every limit, yet safe to add and to negate.
const HUGE: i128 = 1 << 120;

pub fn of(expr: &Expr, of_variable: &impl Fn(Variable) -> Interval) -> Interval {
    let (operator, a, b) = match expr {
        Expr::Constant(constant) => {
            return ((*constant).clamp(-HUGE, HUGE), (*constant).clamp(-HUGE, HUGE));
        }
        Expr::Variable(variable) => return of_variable(*variable),
        Expr::Position => return (1, LONGEST),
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
    match operator {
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
