//! Converts between bounds on a number's value and bounds on its digits.

use super::model::Field;
use super::rule::{Demand, Options, only};
use super::{bounds, spelling};
use crate::infer::formula;
use crate::statement::{Bound, Side};
use crate::syntax::{Expr, Operator};

/// A bound on the value of a number in binary, as one on its length.
pub fn bits(field: &Field, bound: &Bound) -> Options {
    let length = |length| (field.id, Demand::Bound(bound.side, length));
    match (bound.side, &bound.limit) {
        (Side::Upper, Expr::Binary(Operator::Power, sides)) if sides[0].node == 2.into() => {
            vec![vec![length(sides[1].node.clone())]]
        }
        (Side::Lower, limit) => match formula::constant(&bounds::inclusive(field, limit, bound)) {
            Some(0) => vec![Vec::new()],
            Some(1) => spelling::require(field, false, &|name| {
                let ones = spelling::count(name, Expr::Quoted("1".into()));
                Expr::compare(ones, Operator::AtLeast, 1)
            }),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// A bound on the count of a number's digits, as one on its value.
pub fn count(field: &Field, bound: &Bound) -> Options {
    let limit = bounds::inclusive(field, &bound.limit, bound);
    let power = |exponent| Expr::binary(Operator::Power, 10, exponent);
    let limit = match (formula::constant(&limit), bound.side) {
        (None, _) => return Vec::new(),
        (Some(..=1), Side::Lower) => return vec![Vec::new()],
        (_, Side::Lower) => power(formula::plus(&limit, -1)),
        (_, Side::Upper) => Expr::binary(Operator::Subtract, power(limit), 1),
    };
    only(field.id, Demand::Bound(bound.side, limit))
}
