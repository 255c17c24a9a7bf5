//! Small calculations on the expressions of a spec.

use crate::syntax::{Expr, Operator, Statement, Tree};

/// A length as a statement writes it, such as `2N`, `2^{n}-1` or `k_i`, which is the name `k_i`.
pub fn parse(text: &str) -> Option<Expr> {
    let mut source = String::from("0 == ");
    let mut is_in_subscript = false;
    for (previous, character) in [' '].into_iter().chain(text.chars()).zip(text.chars()) {
        match character {
            '{' if previous == '_' => is_in_subscript = true,
            '}' if is_in_subscript => is_in_subscript = false,
            '{' => source.push('('),
            '}' => source.push(')'),
            '#' | '\n' => return None,
            '(' if ends_with_factor(&source) => source.push_str("*("),
            _ if previous.is_ascii_digit() && character.is_ascii_alphabetic() => {
                source.extend(['*', character]);
            }
            _ => source.push(character),
        }
    }
    Some(condition(&source)?.as_comparison()?.2.clone())
}

/// A condition as a spec writes it.
pub fn condition(text: &str) -> Option<Expr> {
    match Tree::parse(&format!("require {text}")).ok()?.lines.pop()?.statement.node {
        Statement::Require(condition) => Some(condition.node),
        _ => None,
    }
}

/// Whether a parenthesis here would multiply, as in `N(N-1)`, and not call a function.
fn ends_with_factor(source: &str) -> bool {
    let word = source.chars().rev().take_while(char::is_ascii_alphanumeric).count();
    word == 1 || source.ends_with(')')
}

pub fn apply(operator: Operator, left: i128, right: i128) -> Option<i128> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div_euclid(right),
        Operator::Power => left.checked_pow(right.try_into().ok()?),
        Operator::Min => Some(left.min(right)),
        Operator::Max => Some(left.max(right)),
        _ => None,
    }
}

/// The value of an expression on integers.
pub fn value(expr: &Expr, name: &impl Fn(&str) -> Option<i128>) -> Option<i128> {
    match expr {
        Expr::Number { digits, decimals: 0 } => (*digits).try_into().ok(),
        Expr::Name(text) => name(text),
        Expr::Group(inner) => value(&inner.node, name),
        Expr::Negated(inner) => value(&inner.node, name)?.checked_neg(),
        Expr::Binary(operator, sides) => {
            apply(*operator, value(&sides[0].node, name)?, value(&sides[1].node, name)?)
        }
        _ => None,
    }
}

pub fn constant(expr: &Expr) -> Option<i128> {
    value(expr, &|_| None)
}

pub fn number(digits: i128, decimals: u32) -> Expr {
    let size = Expr::Number { digits: digits.unsigned_abs(), decimals };
    if digits < 0 { Expr::Negated(Box::new(size.into())) } else { size }
}

/// `n - 1` is `n` and -1; a constant is nothing and its value.
pub fn split_offset(expr: &Expr) -> (Option<&Expr>, i128) {
    if let Some(value) = constant(expr) {
        return (None, value);
    }
    match expr {
        Expr::Group(inner) => split_offset(&inner.node),
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides)
            if let Some(step) = constant(&sides[1].node)
                && let (base, offset) = split_offset(&sides[0].node)
                && let Some(offset) = apply(*operator, offset, step) =>
        {
            (base, offset)
        }
        _ => (Some(expr), 0),
    }
}

/// The sum, written as a person would: `n` for `n-1+1`, but `1e9-1` for 999999999.
pub fn plus(expr: &Expr, step: i128) -> Expr {
    let (base, offset) = match split_offset(expr) {
        _ if step == 0 => return expr.clone(),
        (None, value) if value.unsigned_abs() < 10_000 => {
            return number(value.saturating_add(step), 0);
        }
        (None, _) => match expr {
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides)
                if let Some(offset) =
                    constant(&sides[1].node).and_then(|last| apply(*operator, step, last)) =>
            {
                (&sides[0].node, offset)
            }
            _ => (expr, step),
        },
        (Some(base), offset) => (base, offset.saturating_add(step)),
    };
    match offset {
        0 => base.clone(),
        1.. => Expr::binary(Operator::Add, base.clone(), number(offset, 0)),
        _ => Expr::binary(Operator::Subtract, base.clone(), number(offset.saturating_neg(), 0)),
    }
}

/// The names in an expression, other than those in indices.
pub fn names(expr: &Expr) -> Vec<&str> {
    match expr {
        Expr::Name(name) => vec![name],
        Expr::Length(name) | Expr::Element(name, _) => vec![&name.node],
        _ => expr.operands().into_iter().flat_map(|operand| names(&operand.node)).collect(),
    }
}
