//! Turns a condition into a range, where retrying would seldom meet it at full size.

use super::bounds::{has_decimals, inclusive};
use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Rule};
use super::translate::without_indices;
use crate::infer::formula;
use crate::infer::layout::FieldId;
use crate::statement::{Bound, Fact, Side, mirrored};
use crate::syntax::{Expr, Filter, Function, Operator, Spanned};

/// The field is the last that the condition names.
pub fn options(model: &Model, rules: &[Rule], field: &Field, condition: &Expr) -> Options {
    let ways = [
        powers_of_two(rules, field, condition),
        multiples(field, condition),
        solved(model, field, condition),
    ];
    ways.into_iter().flatten().collect()
}

/// The two sides of `a % b == 0`.
fn division(condition: &Expr) -> Option<[&Expr; 2]> {
    let (left, operator, right) = condition.as_comparison()?;
    let Expr::Binary(Operator::Remainder, sides) = left else { return None };
    (operator == Operator::Equal && *right == 0.into()).then(|| [&sides[0].node, &sides[1].node])
}

/// Retrying would never hit one of these.
fn powers_of_two(
    rules: &[Rule],
    field: &Field,
    condition: &Expr,
) -> Option<Vec<(FieldId, Demand)>> {
    let [_, divisor] =
        division(condition).filter(|it| formula::constant(it[0]) == Some(1 << 62))?;
    let (base, offset) = formula::split_offset(divisor);
    let own = base.is_some_and(|it| without_indices(it) == Expr::Name(field.name.clone()));
    let [lows, highs] = [Side::Lower, Side::Upper].map(|side| {
        limits(rules, field, side).into_iter().map(formula::constant).collect::<Option<Vec<_>>>()
    });
    let range = lows?.into_iter().max().unwrap_or(1)..=highs?.into_iter().min()?;
    let values = (0..=62)
        .map(|exponent| (1_i128 << exponent).saturating_sub(offset))
        .filter(|it| range.contains(it));
    own.then(|| vec![(field.id, Demand::OneOf(values.map(|it| it.to_string()).collect()))])
}

fn multiples(field: &Field, condition: &Expr) -> Option<Vec<(FieldId, Demand)>> {
    let [multiple, factor] = division(condition)?;
    let is_plain = without_indices(multiple) == Expr::Name(field.name.clone())
        && matches!(factor, Expr::Name(name) if *name != field.name);
    is_plain.then(|| vec![(field.id, Demand::Filter(Filter::MultipleOf(factor.clone().into())))])
}

/// A condition as bounds, which the generator meets without retrying: `n * m <= 1e6` bounds `m`
/// by `1e6 / n`, and `n` by 1e6.
fn solved(model: &Model, field: &Field, condition: &Expr) -> Option<Vec<(FieldId, Demand)>> {
    let (left, operator, right) = condition.as_comparison()?;
    if let Some(bound) = as_bound(field, left, operator, right) {
        return Some(vec![(
            field.id,
            Demand::Bound(bound.side, inclusive(field, &bound.limit, &bound)),
        )]);
    }
    if operator == Operator::Equal && field.is_integer() && without_indices(condition) == *condition
    {
        let value = isolated(&field.name, left, right.clone())
            .or_else(|| isolated(&field.name, right, left.clone()));
        if let Some(value) = value {
            return Some(
                [Side::Lower, Side::Upper]
                    .map(|side| (field.id, Demand::Bound(side, value.clone())))
                    .into(),
            );
        }
    }
    let (term, limit) = match operator {
        Operator::AtMost | Operator::Equal => (left, right),
        Operator::AtLeast => (right, left),
        _ => return None,
    };
    if let Expr::Binary(Operator::Multiply, factors) = limit
        && *term == 1.into()
        && operator != Operator::Equal
    {
        let named = |it: &Spanned<Expr>| {
            model.fields.iter().find(|field| it.node == Expr::Name(field.name.clone()))
        };
        return factors
            .iter()
            .map(|it| Some((named(it)?.id, Demand::Bound(Side::Lower, 1.into()))))
            .collect();
    }
    let (own, is_exact) = (Expr::Name(field.name.clone()), operator == Operator::Equal);
    let bound = |side| (field.id, Demand::Bound(side, limit.clone()));
    if formula::names(limit).contains(&field.name.as_str()) || field.kind != Kind::Integer {
        return None;
    }
    if *term == Expr::call(Function::Sum, [own.clone()]) {
        let demand = if model.is_in_rows(field)
            && field.is_integer()
            && field.path.len() == 2
            && !is_exact
        {
            Demand::Total { term: own, limit: limit.clone() }
        } else {
            Demand::Require { condition: condition.clone(), is_below_rows: field.is_integer() }
        };
        let is_unsigned = is_at_least(field, 0) && !may_be_negative(model, field);
        return is_unsigned.then(|| vec![(field.id, demand), bound(Side::Upper)]);
    }
    upper_bounds(model, field, term, limit).filter(|_| field.is_integer() && !is_exact)
}

/// The comparison as a bound, if one side is the field, or each of its elements.
fn as_bound(field: &Field, left: &Expr, operator: Operator, right: &Expr) -> Option<Bound> {
    let is_own = |side: &Expr| {
        without_indices(side) == Expr::Name(field.name.clone())
            && matches!(side, Expr::Element(..)) == field.is_array()
    };
    let (is_below, is_strict) = match operator {
        Operator::Less => (true, true),
        Operator::AtMost => (true, false),
        Operator::Greater => (false, true),
        Operator::AtLeast => (false, false),
        _ => return None,
    };
    // `2 * k <= n` is `k <= n / 2`.
    for (side, limit, operator) in [(left, right, operator), (right, left, mirrored(operator))] {
        if let Expr::Binary(Operator::Multiply, factors) = side
            && formula::constant(&factors[0].node) > Some(0)
            && is_own(&factors[1].node)
        {
            let limit = Expr::binary(Operator::Divide, limit.clone(), factors[0].node.clone());
            return as_bound(field, &factors[1].node, operator, &limit);
        }
    }
    let limit = if is_own(left) { right } else { is_own(right).then_some(left)? };
    let side = if is_below == is_own(left) { Side::Upper } else { Side::Lower };
    let is_plain = without_indices(limit) == *limit
        && !formula::names(limit).iter().any(|name| [field.name.as_str(), "i", "j"].contains(name));
    (is_plain && field.kind == Kind::Integer && !has_decimals(limit)).then(|| Bound {
        side,
        limit: limit.clone(),
        is_strict,
    })
}

/// For `term <= limit`, where the field is the last that the term names.
fn upper_bounds(
    model: &Model,
    field: &Field,
    term: &Expr,
    limit: &Expr,
) -> Option<Vec<(FieldId, Demand)>> {
    let own = Expr::Name(field.name.clone());
    let Expr::Binary(operator, sides) = term else {
        return (*term == own).then(|| vec![(field.id, Demand::Bound(Side::Upper, limit.clone()))]);
    };
    // `2 * k - 1 <= n` is `k <= (n + 1) / 2`.
    if let (Some(base), offset) = formula::split_offset(term)
        && offset != 0
    {
        return upper_bounds(model, field, base, &formula::plus(limit, offset.checked_neg()?));
    }
    let other = &sides[1 - sides.iter().position(|side| side.node == own)?].node;
    let (names, is_positive) = (formula::names(other), is_at_least(field, 1));
    let (inverse, room) = match operator {
        _ if names.contains(&field.name.as_str()) => return None,
        Operator::Add => (Operator::Subtract, formula::plus(limit, -i128::from(is_positive))),
        Operator::Multiply if is_positive || formula::constant(other) > Some(0) => {
            (Operator::Divide, limit.clone())
        }
        _ => return None,
    };
    let mut bounds = vec![(
        field.id,
        Demand::Bound(Side::Upper, Expr::binary(inverse, limit.clone(), other.clone())),
    )];
    let partner = model.integers_above(field).rfind(|above| names.contains(&above.name.as_str()));
    // A stated bound leaves the partner room enough, unless the limit is a constant.
    let can_take = |partner: &&Field| {
        formula::constant(limit).is_some()
            || model.is_known_at(limit, partner) && !has_upper_bound(model, partner)
    };
    if let Some(partner) = partner.filter(can_take).filter(|_| is_at_least(field, 0)) {
        bounds.extend(upper_bounds(model, partner, other, &room).into_iter().flatten());
    }
    Some(bounds)
}

/// The samples need not show a negative value that the statement allows.
fn may_be_negative(model: &Model, field: &Field) -> bool {
    model.reading.constraints.iter().any(|constraint| match &constraint.fact {
        Fact::Bound { variable, bound } => {
            field.answers_to(variable) && formula::constant(&bound.limit).is_some_and(|it| it < 0)
        }
        Fact::Size { variable: Some(variable), .. } => field.answers_to(variable),
        _ => false,
    })
}

fn has_upper_bound(model: &Model, field: &Field) -> bool {
    model.reading.constraints.iter().any(|constraint| {
        matches!(&constraint.fact, Fact::Bound { variable, bound }
            if bound.side == Side::Upper && field.answers_to(variable))
    })
}

fn is_at_least(field: &Field, least: i64) -> bool {
    field.tokens().all(|token| token.integer >= Some(least))
}

/// The value of `name` if `term == total`, where the term only adds and subtracts it.
fn isolated(name: &str, term: &Expr, total: Expr) -> Option<Expr> {
    let has_name = |it: &Expr| formula::names(it).contains(&name);
    match term {
        _ if has_name(&total) => None,
        Expr::Name(own) if own == name => Some(total),
        Expr::Group(inner) => isolated(name, &inner.node, total),
        Expr::Binary(operator, sides) => {
            let [left, right] = [&sides[0].node, &sides[1].node];
            let (term, total) = match (operator, has_name(left)) {
                (Operator::Add, true) => {
                    (left, Expr::binary(Operator::Subtract, total, right.clone()))
                }
                (Operator::Add, false) => {
                    (right, Expr::binary(Operator::Subtract, total, left.clone()))
                }
                (Operator::Subtract, true) => {
                    (left, Expr::binary(Operator::Add, total, right.clone()))
                }
                (Operator::Subtract, false) => {
                    (right, Expr::binary(Operator::Subtract, left.clone(), total))
                }
                _ => return None,
            };
            isolated(name, term, total)
        }
        _ => None,
    }
}
