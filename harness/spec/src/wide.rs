//! Arithmetic past 128 bits, and integers that are held as their digits.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use crate::document::Value;
use crate::expr::Expr;
use crate::limits::MOST_DIGITS;
use crate::scope::{Fault, Scope};
use crate::syntax::Operator;

const MOST_BITS: u64 = MOST_DIGITS * 3322 / 1000;

pub fn eval(scope: &Scope, expr: &Expr) -> Result<BigInt, Fault> {
    match expr {
        Expr::Variable(at) if let Some(Value::Digits(digits)) = scope.get(*at) => {
            charge(scope, digits.len() as u64 * 10 / 3)?;
            BigInt::parse_bytes(digits, 10).ok_or(Fault::Undefined)
        }
        Expr::Binary(operator, sides) => {
            apply(scope, *operator, eval(scope, &sides[0])?, eval(scope, &sides[1])?)
        }
        _ => scope.eval_narrow(expr).map(BigInt::from),
    }
}

/// Agrees with [`Operator::apply`] wherever that has a value.
fn apply(scope: &Scope, operator: Operator, a: BigInt, b: BigInt) -> Result<BigInt, Fault> {
    let size = |number: &BigInt| BigInt::from(number.magnitude().clone());
    charge(scope, a.bits().min(b.bits()))?;
    Ok(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply if a.bits() + b.bits() > MOST_BITS + 1 => return Err(Fault::Overflow),
        Operator::Multiply => a * b,
        Operator::Divide | Operator::Remainder if b == BigInt::ZERO => {
            return Err(Fault::Undefined);
        }
        Operator::Divide | Operator::Remainder => {
            let remainder = (&a % &b + size(&b)) % &b;
            if operator == Operator::Divide { (a - remainder) / b } else { remainder }
        }
        Operator::Power => {
            let exponent = u32::try_from(b).map_err(|_| Fault::Overflow)?;
            let fewest_bits = a.bits().saturating_sub(1) * u64::from(exponent);
            charge(scope, fewest_bits)?;
            Some(a.pow(exponent))
                .filter(|power| power.bits() <= MOST_BITS)
                .ok_or(Fault::Overflow)?
        }
        Operator::Min => a.min(b),
        Operator::Max => a.max(b),
        Operator::Gcd => {
            let (mut a, mut b) = (size(&a), size(&b));
            while b != BigInt::ZERO {
                scope.visit(b.bits() as usize / 64 + 1)?;
                (a, b) = (b.clone(), a % b);
            }
            a
        }
        Operator::And | Operator::Or => {
            let [a, b] = [a, b].map(|side| i128::from(side.sign() != Sign::NoSign));
            operator.apply(a, b).ok_or(Fault::Undefined)?.into()
        }
        _ => operator.apply(a.cmp(&b) as i128, 0).ok_or(Fault::Undefined)?.into(),
    })
}

/// For work on a number of this size, which takes more than linear time.
fn charge(scope: &Scope, bits: u64) -> Result<(), Fault> {
    if bits > MOST_BITS {
        return Err(Fault::Overflow);
    }
    scope.visit((1 + bits / 64 * (bits / 64).isqrt()) as usize)
}

pub fn narrow(digits: &[u8]) -> Option<i128> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Of two integers that are written with no leading zeros.
pub fn compare(a: &[u8], b: &[u8]) -> Ordering {
    match (a, b) {
        ([b'-', a @ ..], [b'-', b @ ..]) => compare(b, a),
        ([b'-', ..], _) => Ordering::Less,
        (_, [b'-', ..]) => Ordering::Greater,
        _ => (a.len(), a).cmp(&(b.len(), b)),
    }
}
