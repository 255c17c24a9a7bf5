//! Places bounds and conditions, and picks the bounds that a range must show.

use super::edges;
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Rule, demands, only};
use super::translate::{Spot, Translator, without_indices};
use crate::infer::formula;
use crate::statement::{Bound, Side};
use crate::syntax::{Expr, Function, Operator, Spanned};

/// How many bounds of other fields a proof may go through.
const LONGEST_PROOF: usize = 3;

/// A bound on a number, or on the length of a string. `subject` is that in the statement's words.
pub fn bound(
    model: &Model,
    rules: &[Rule],
    field: &Field,
    subject: &Expr,
    bound: &Bound,
) -> Vec<Options> {
    let limit = Translator::new(model, field, Spot::Range).expr(&bound.limit);
    if let Some(options) = edges::bound(model, rules, field, bound, limit.as_ref()) {
        return vec![options];
    }
    let places = condition(model, rules, &comparison(subject, bound));
    match limit {
        Some(limit) => {
            let in_range =
                only(field.id, Demand::Bound(bound.side, inclusive(field, &limit, bound)));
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

/// `n * m <= 1e6` as bounds on `m` and `n`, which the generator meets without retrying.
fn solved(model: &Model, field: &Field, condition: &Expr) -> Option<Vec<(usize, Demand)>> {
    let Expr::Comparison(left, rest) = condition else { return None };
    let [(operator, right)] = &rest[..] else { return None };
    let (term, limit) = match operator {
        Operator::AtMost => (&left.node, &right.node),
        Operator::AtLeast => (&right.node, &left.node),
        _ => return None,
    };
    let Expr::Binary(operator, sides) = term else { return None };
    let own = Expr::Name(field.name.clone());
    let other = &sides[1 - sides.iter().position(|side| side.node == own)?].node;
    let inverse = match operator {
        Operator::Add => Operator::Subtract,
        Operator::Multiply if !field.tokens().any(|token| token.integer < Some(1)) => {
            Operator::Divide
        }
        _ => return None,
    };
    let is_alone =
        [other, limit].iter().all(|expr| !formula::names(expr).contains(&field.name.as_str()));
    let mut option = vec![(
        field.id,
        Demand::Bound(Side::Upper, Expr::binary(inverse, limit.clone(), other.clone())),
    )];
    let partner =
        model.integers_above(field).find(|above| Expr::Name(above.name.clone()) == *other);
    if let Some(partner) =
        partner.filter(|_| formula::constant(limit).is_some() && inverse == Operator::Divide)
    {
        option.push((partner.id, Demand::Bound(Side::Upper, limit.clone())));
    }
    (is_alone && field.is_integer()).then_some(option)
}

/// The places of a bound on a total over the whole input.
pub fn total(model: &Model, rules: &[Rule], term: &Expr, limit: &Expr) -> Vec<Options> {
    let place = |field: &Field| {
        let mut translator = Translator::new(model, field, Spot::BelowLine);
        let mut term = translator.expr(term).filter(|_| translator.names_anchor)?;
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
    model.fields.iter().filter_map(place).collect()
}

pub fn limits<'r>(rules: &'r [Rule], field: &Field, side: Side) -> Vec<&'r Expr> {
    let limits = demands(rules, field.id).filter_map(|demand| match demand {
        Demand::Bound(own, limit) if *own == side => Some(limit),
        _ => None,
    });
    limits.collect()
}

/// One side of a field's range, without the bounds that others imply.
pub fn tightest(model: &Model, rules: &[Rule], field: &Field, side: Side) -> Option<Expr> {
    let prover = Prover { model, rules, field };
    let implies = |tight: &Expr, loose: &Expr| match side {
        Side::Lower => prover.is_at_most(loose, tight, 0, LONGEST_PROOF),
        Side::Upper => prover.is_at_most(tight, loose, 0, LONGEST_PROOF),
    };
    let mut kept: Vec<&Expr> = Vec::new();
    for limit in limits(rules, field, side) {
        if !kept.iter().any(|other| implies(other, limit)) {
            kept.retain(|other| !implies(limit, other));
            kept.push(limit);
        }
    }
    let operator = if side == Side::Lower { Operator::Max } else { Operator::Min };
    kept.into_iter().cloned().reduce(|all, limit| Expr::binary(operator, all, limit))
}

struct Prover<'a> {
    model: &'a Model<'a>,
    rules: &'a [Rule],
    field: &'a Field<'a>,
}

impl Prover<'_> {
    /// Whether `left <= right + slack` follows from the bounds of the fields above.
    fn is_at_most(&self, left: &Expr, right: &Expr, slack: i128, steps: usize) -> bool {
        let ((left, left_offset), (right, right_offset)) =
            (formula::split_offset(left), formula::split_offset(right));
        let slack = slack.saturating_add(right_offset).saturating_sub(left_offset);
        if left == right {
            return slack >= 0;
        }
        let zero = Expr::from(0);
        let (left, right) = (left.unwrap_or(&zero), right.unwrap_or(&zero));
        steps > 0
            && (self
                .limits(left, Side::Upper)
                .any(|most| self.is_at_most(most, right, slack, steps - 1))
                || self
                    .limits(right, Side::Lower)
                    .any(|least| self.is_at_most(left, least, slack, steps - 1)))
    }

    fn limits(&self, expr: &Expr, side: Side) -> impl Iterator<Item = &Expr> {
        let name = match expr {
            Expr::Name(name) | Expr::Element(Spanned { node: name, .. }, _) => Some(name),
            _ => None,
        };
        let above =
            self.model.fields[..self.field.order].iter().rfind(|above| Some(&above.name) == name);
        above.map(|above| limits(self.rules, above, side)).unwrap_or_default().into_iter().take(4)
    }
}
