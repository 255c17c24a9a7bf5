//! Places bounds, conditions and totals.

use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Rule, only};
use super::translate::{Spot, Translator, definition, equation, without_indices};
use super::{edges, unnamed};
use crate::infer::formula;
use crate::infer::layout::FieldId;
use crate::statement::{Bound, Side, Unnamed, mirrored};
use crate::syntax::{Expr, Filter, Function, Operator, Spanned};

const WIDEST_ELEMENT: i128 = i64::MAX as i128;

/// A bound on a number, or on the length of a string. `subject` is that in the statement's words.
pub fn bound(
    model: &Model,
    rules: &[Rule],
    field: &Field,
    subject: &Expr,
    bound: &Bound,
) -> Vec<Options> {
    let limit = Translator::new(model, field, Spot::Range).expr(&bound.limit);
    if field.kind == Kind::Integer && limit.as_ref().is_some_and(has_decimals) {
        return vec![Vec::new()];
    }
    // No count is negative, whatever holds of all numbers.
    if bound.side == Side::Lower
        && model.layout.is_size(field.id)
        && limit.as_ref().and_then(formula::constant).is_some_and(|least| least < 0)
    {
        return vec![vec![Vec::new()]];
    }
    if let Some(options) = edges::bound(model, rules, field, bound, limit.as_ref()) {
        return vec![options];
    }
    let places = condition(model, rules, &comparison(subject, bound));
    match limit {
        Some(limit) => {
            let mut limit = inclusive(field, &limit, bound);
            // An array holds integers of 64 bits.
            if field.is_array()
                && let Some(value) =
                    formula::constant(&limit).filter(|value| value.unsigned_abs() >= 1 << 63)
            {
                limit = formula::number(value.signum() * WIDEST_ELEMENT, 0);
            }
            let in_range = only(field.id, Demand::Bound(bound.side, limit));
            let own = places
                .into_iter()
                .flatten()
                .filter(|option| option.iter().any(|(id, _)| *id == field.id));
            vec![in_range.into_iter().chain(own).collect()]
        }
        None if places.is_empty() => vec![Vec::new()],
        None => places,
    }
}

fn has_decimals(expr: &Expr) -> bool {
    matches!(expr, Expr::Number { decimals: 1.., .. })
        || expr.operands().iter().any(|operand| has_decimals(&operand.node))
}

pub fn comparison(subject: &Expr, bound: &Bound) -> Expr {
    let operator = match (bound.side, bound.is_strict) {
        (Side::Lower, false) => Operator::AtLeast,
        (Side::Lower, true) => Operator::Greater,
        (Side::Upper, false) => Operator::AtMost,
        (Side::Upper, true) => Operator::Less,
    };
    formula::compare(subject.clone(), operator, bound.limit.clone())
}

/// The last value that a bound allows. A statement's fractions are exact, but a spec's round down.
pub fn inclusive(field: &Field, limit: &Expr, bound: &Bound) -> Expr {
    let step = if bound.side == Side::Lower { 1 } else { -1 };
    match (field.kind, limit) {
        (Kind::Real { decimals, .. }, _) if bound.is_strict => {
            let scaled =
                formula::constant(limit).and_then(|limit| limit.checked_mul(10i128.pow(decimals)));
            let operator = if step > 0 { Operator::Add } else { Operator::Subtract };
            let unit = formula::number(1, decimals);
            scaled.map_or_else(
                || Expr::binary(operator, limit.clone(), unit),
                |scaled| formula::number(scaled + step, decimals),
            )
        }
        (Kind::Integer, Expr::Binary(Operator::Divide, sides))
            if bound.is_strict == (bound.side == Side::Upper) =>
        {
            let below = Expr::binary(
                Operator::Divide,
                formula::plus(&sides[0].node, -1),
                sides[1].node.clone(),
            );
            formula::plus(&below, (bound.side == Side::Lower).into())
        }
        _ => formula::plus(limit, if bound.is_strict { step } else { 0 }),
    }
}

/// The places of a condition: each field that is the last that it names.
pub fn condition(model: &Model, rules: &[Rule], condition: &Expr) -> Vec<Options> {
    if let Some(options) = unnamed::required_kind(model, condition) {
        return vec![options];
    }
    if equation(condition).is_some_and(|(name, value)| definition(model, name) == Some(value)) {
        return vec![vec![Vec::new()]];
    }
    let mut places = Vec::new();
    for field in &model.fields {
        let mut options = Options::new();
        for spot in [Spot::BelowLine, Spot::BelowRows] {
            let mut translator = Translator::new(model, field, spot);
            let is_possible = spot == Spot::BelowLine || model.is_in_rows(field);
            let Some(condition) =
                translator.expr(condition).filter(|_| is_possible && translator.names_anchor)
            else {
                continue;
            };
            if let Some(met) = edges::condition(model, rules, field, &condition) {
                options.extend(met);
                break;
            }
            if is_required_already(rules, &condition) {
                options.push(Vec::new());
            }
            options.extend(powers_of_two(rules, field, &condition));
            options.extend(multiples(field, &condition));
            options.extend(solved(model, field, &condition));
            options.push(vec![(
                field.id,
                Demand::Require { condition, is_below_rows: spot == Spot::BelowRows },
            )]);
        }
        if !options.is_empty() {
            places.push(options);
        }
    }
    places
}

/// A chain such as `k <= sum(a)` gives a fact about each of its sides.
fn is_required_already(rules: &[Rule], condition: &Expr) -> bool {
    let Expr::Comparison(left, rest) = condition else { return false };
    let [(operator, right)] = &rest[..] else { return false };
    let reversed = formula::compare(right.node.clone(), mirrored(*operator), left.node.clone());
    rules.iter().any(
        |rule| matches!(&rule.demand, Demand::Require { condition, .. } if *condition == reversed),
    )
}

/// The two sides of `a % b == 0`.
fn division(condition: &Expr) -> Option<[&Expr; 2]> {
    let Expr::Comparison(left, rest) = condition else { return None };
    let Expr::Binary(Operator::Remainder, sides) = &left.node else { return None };
    (*rest == [(Operator::Equal, Expr::from(0).into())]).then(|| [&sides[0].node, &sides[1].node])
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
    let Expr::Comparison(left, rest) = condition else { return None };
    let [(operator, right)] = &rest[..] else { return None };
    if let Some(bound) = as_bound(field, &left.node, *operator, &right.node) {
        return Some(vec![(
            field.id,
            Demand::Bound(bound.side, inclusive(field, &bound.limit, &bound)),
        )]);
    }
    let (term, limit) = match operator {
        Operator::AtMost | Operator::Equal => (&left.node, &right.node),
        Operator::AtLeast => (&right.node, &left.node),
        _ => return None,
    };
    if let Expr::Binary(Operator::Multiply, factors) = limit
        && *term == 1.into()
        && *operator != Operator::Equal
    {
        let named = |it: &Spanned<Expr>| {
            model.fields.iter().find(|field| it.node == Expr::Name(field.name.clone()))
        };
        return factors
            .iter()
            .map(|it| Some((named(it)?.id, Demand::Bound(Side::Lower, 1.into()))))
            .collect();
    }
    let (own, is_exact) = (Expr::Name(field.name.clone()), *operator == Operator::Equal);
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
        return is_at_least(field, 0).then(|| vec![(field.id, demand), bound(Side::Upper)]);
    }
    if is_exact {
        return (*term == own && field.is_integer())
            .then(|| vec![bound(Side::Lower), bound(Side::Upper)]);
    }
    upper_bounds(model, field, term, limit).filter(|_| field.is_integer())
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
    if let Some(partner) =
        partner.filter(|_| formula::constant(limit).is_some() && is_at_least(field, 0))
    {
        bounds.extend(upper_bounds(model, partner, other, &room).into_iter().flatten());
    }
    Some(bounds)
}

fn is_at_least(field: &Field, least: i64) -> bool {
    field.tokens().all(|token| token.integer >= Some(least))
}

/// The places of a bound on a total over the whole input.
pub fn total(model: &Model, rules: &[Rule], term: &Expr, limit: &Expr) -> Vec<Options> {
    let is_of_sizes = *term == Unnamed::Sizes.variable().to_expr();
    let place = |field: &Field| {
        let mut translator = Translator::new(model, field, Spot::BelowLine);
        let mut term = if is_of_sizes {
            let is_size = model.layout.is_size(field.id) && Some(field.block()) == model.cases();
            is_size.then(|| Expr::Name(field.name.clone()))?
        } else {
            translator.expr(term).filter(|_| translator.names_anchor)?
        };
        let limit = translator.expr(limit)?;
        if field.is_array() {
            term = Expr::call(Function::Sum, [without_indices(&term)]);
        } else if field.kind == Kind::Text && term == Expr::Name(field.name.clone()) {
            term = Expr::Length(field.name.clone().into());
        }
        let is_itself = matches!(term, Expr::Name(_) | Expr::Length(_));
        let mut option = if field.path.len() > 1 {
            vec![(field.id, Demand::Total { term, limit: limit.clone() })]
        } else {
            let condition = formula::compare(term, Operator::AtMost, limit.clone());
            vec![(field.id, Demand::Require { condition, is_below_rows: false })]
        };
        if is_itself && limits(rules, field, Side::Upper).is_empty() {
            option.push((field.id, Demand::Bound(Side::Upper, limit)));
        }
        Some(vec![option])
    };
    let places: Vec<_> = model.fields.iter().filter_map(place).collect();
    // "The total length of the strings" names none.
    let is_length = matches!(term, Expr::Call(call) if call.function == Function::Abs);
    if !places.is_empty() || !is_length {
        return places;
    }
    let strings =
        model.fields.iter().filter(|field| field.kind == Kind::Text && field.path.len() > 1);
    let lengths = |field: &Field| {
        let term = Expr::Length(field.name.clone().into());
        let total = Demand::Total { term, limit: limit.clone() };
        vec![vec![(field.id, total), (field.id, Demand::Bound(Side::Upper, limit.clone()))]]
    };
    match strings.collect::<Vec<_>>()[..] {
        [string] => vec![lengths(string)],
        _ => Vec::new(),
    }
}
