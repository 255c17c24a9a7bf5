//! Converts between bounds on a number's value and bounds on its digits.

use super::bounds;
use super::model::Field;
use super::rule::{Demand, Options, only, required};
use crate::infer::formula;
use crate::statement::{Bound, Side};
use crate::syntax::{Expr, Operator};

/// A bound on the value of a number that is taken as a string, as one on its length.
pub fn spelled(field: &Field, base: i64, bound: &Bound) -> Options {
    let length = |length| (field.id, Demand::Bound(bound.side, length));
    let exponent = match &bound.limit {
        Expr::Binary(Operator::Power, sides) if sides[0].node == base.into() => {
            Some(&sides[1].node)
        }
        _ => None,
    };
    let least = formula::constant(&bounds::inclusive(field, &bound.limit, bound));
    let digits = match (bound.side, exponent, least) {
        (Side::Upper, Some(exponent), _) => return vec![vec![length(exponent.clone())]],
        (Side::Lower, _, Some(0)) => return vec![Vec::new()],
        (Side::Lower, Some(exponent), _) => formula::plus(exponent, 1),
        (Side::Lower, _, Some(least @ 1..)) => {
            let below = (least - 1).checked_ilog(base.into()).map_or(0, |it| it + 1);
            i64::from(below + 1).into()
        }
        _ => return Vec::new(),
    };
    let mut options = required(field, &format!("{}[1] != \"0\"", field.name), false);
    for option in &mut options {
        option.push(length(digits.clone()));
    }
    if least == Some(1) {
        options.extend(required(field, &format!("count({} != \"0\") >= 1", field.name), false));
    }
    options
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
