//! Places bounds, conditions and totals.

use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::place::Placer;
use super::rule::{Demand, Options, Rule, only, required};
use super::translate::{Spot, Translator, definition, equation, without_indices};
use super::{edges, solve, unnamed};
use crate::infer::formula;
use crate::infer::layout::FieldId;
use crate::statement::{Bound, Side, Unnamed, mirrored};
use crate::syntax::{Expr, Function, Operator};

const WIDEST_ELEMENT: i128 = i64::MAX as i128;

/// A bound on a number, or on the length of a string. `subject` is that in the statement's words.
pub fn bound(placer: &Placer, field: &Field, subject: &Expr, bound: &Bound) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
    let limit = placer.translator(field, Spot::Range).expr(&bound.limit);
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
    let places = condition(placer, &bound.comparison(subject.clone()));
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
            let off_diagonal = off_diagonal(model, field, bound.side, &limit);
            let in_range = only(field.id, Demand::Bound(bound.side, limit));
            let own = places
                .into_iter()
                .flatten()
                .filter(|option| option.iter().any(|(id, _)| *id == field.id));
            vec![in_range.into_iter().chain(own).chain(off_diagonal).collect()]
        }
        None if places.is_empty() => vec![Vec::new()],
        None => places,
    }
}

/// A matrix of distances has zeros on its diagonal, whatever its other elements are at least.
fn off_diagonal(
    model: &Model,
    field: &Field,
    side: Side,
    limit: &Expr,
) -> Option<Vec<(FieldId, Demand)>> {
    let (name, is_matrix) = (&field.name, field.is_array() && model.is_in_table(field));
    let least = formula::constant(limit).filter(|_| is_matrix && side == Side::Lower)?;
    let mut option = vec![(field.id, Demand::Bound(side, 0.into()))];
    for condition in [format!("{name}[i][i] == 0"), format!("i == j or {name}[i][j] >= {least}")] {
        option.extend(required(field, &condition, true).pop()?);
    }
    Some(option)
}

/// What excuses a row from a sentence that starts with "If t = 2", where `t` is on the same line.
fn excuse(placer: &Placer, field: &Field) -> Option<Expr> {
    let premise = placer.text.strip_prefix("If ")?.split([',', '(']).next()?;
    let (name, value) = premise.split_once('=').or_else(|| premise.split_once(" is "))?;
    let name = name.trim().trim_end_matches("_i");
    let value = value.split(" then").next()?.trim_matches([' ', '"', '`', '\'']);
    let mut before = placer.model.line(field).take_while(|it| it.order < field.order);
    let kind = before.find(|it| it.label.is_some_and(|label| label.base == name))?;
    let value = match kind.kind {
        Kind::Text if value.chars().all(|it| it.is_ascii_graphic()) => Expr::Quoted(value.into()),
        _ => value.parse::<i64>().ok()?.into(),
    };
    Some(Expr::compare(kind.name.as_str(), Operator::Unequal, value))
}

pub fn has_decimals(expr: &Expr) -> bool {
    matches!(expr, Expr::Number { decimals: 1.., .. })
        || expr.operands().iter().any(|operand| has_decimals(&operand.node))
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
pub fn condition(placer: &Placer, condition: &Expr) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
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
            let mut translator = placer.translator(field, spot);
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
            if let Some(condition) = as_disjoint(model, &condition) {
                options.extend(only(field.id, Demand::Require { condition, is_below_rows: false }));
            }
            // Below their rows, `x != y` would compare the columns as wholes.
            let is_below_rows = spot == Spot::BelowRows;
            if is_below_rows
                && let Some((Expr::Name(_), _, Expr::Name(_))) = condition.as_comparison()
            {
                continue;
            }
            options.extend(solve::options(model, rules, field, &condition));
            let excused = excuse(placer, field).filter(|_| !is_below_rows);
            let excused = excused.map(|it| Expr::binary(Operator::Or, it, condition.clone()));
            for condition in [condition].into_iter().chain(excused) {
                options.push(vec![(field.id, Demand::Require { condition, is_below_rows })]);
            }
        }
        if !options.is_empty() {
            places.push(options);
        }
    }
    places
}

/// `a[i] != b[j]` on two arrays, in the form that does not look at every pair.
fn as_disjoint(model: &Model, condition: &Expr) -> Option<Expr> {
    let (left, Operator::Unequal, right) = condition.as_comparison()? else { return None };
    let array = |side: &Expr, index: &str| {
        model.fields.iter().find(|field| {
            field.is_array()
                && !model.is_in_table(field)
                && side.to_string() == format!("{}[{index}]", field.name)
        })
    };
    let (one, other) = array(left, "i").zip(array(right, "j"))?;
    (one.id != other.id).then(|| Expr::call(Function::Disjoint, [&*one.name, &*other.name]))
}

/// A chain such as `k <= sum(a)` gives a fact about each of its sides.
fn is_required_already(rules: &[Rule], condition: &Expr) -> bool {
    let Some((left, operator, right)) = condition.as_comparison() else { return false };
    let reversed = Expr::compare(right.clone(), mirrored(operator), left.clone());
    rules.iter().any(
        |rule| matches!(&rule.demand, Demand::Require { condition, .. } if *condition == reversed),
    )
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
            let condition = Expr::compare(term, Operator::AtMost, limit.clone());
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
