//! Bounds that the statement gives a field only through other fields.

use super::edges;
use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Rule};
use crate::infer::formula;
use crate::infer::layout::{Count, Label, Node, Shape, Size};
use crate::statement::{Side, mirrored};
use crate::syntax::{Expr, Function, Operator};

/// The upper bound of a single integer that has none.
pub fn upper_bound(model: &Model, rules: &[Rule], field: &Field) -> Options {
    if !field.is_integer() || !limits(rules, field, Side::Upper).is_empty() {
        return Vec::new();
    }
    let own = Expr::Name(field.name.clone());
    let most = |later: &Field| {
        let mut known = limits(rules, later, Side::Upper).into_iter();
        known.find(|limit| model.is_known_at(limit, field)).cloned()
    };
    let implied = rules.iter().filter_map(|rule| {
        let later = model.field(rule.field).filter(|later| later.order > field.order)?;
        match &rule.demand {
            // `b < w <= 100`
            Demand::Bound(Side::Lower, limit) if later.kind == Kind::Integer => {
                let (base, offset) = formula::split_offset(limit);
                (*base? == own).then_some(formula::plus(&most(later)?, offset.checked_neg()?))
            }
            // `k <= sum(a)`
            Demand::Require { condition, .. } if is_within_sum(condition, &own, later) => {
                let length = match (later.shape, model.layout.rows(&later.path)) {
                    (Shape::Array(size), _) | (_, Some(Count::Exactly(size))) => model.expr(size),
                    _ => return None,
                };
                let product = Expr::binary(Operator::Multiply, length, most(later)?);
                model.is_known_at(&product, field).then_some(product)
            }
            // Each row adds at least its least to a total.
            Demand::Total { term: Expr::Name(_) | Expr::Length(_), limit }
                if counts_rows_of(model, field, later) =>
            {
                let lows = limits(rules, later, Side::Lower).into_iter();
                let least = lows.filter_map(formula::constant).max().unwrap_or(1);
                Some(formula::number(formula::constant(limit)? / least.max(1), 0))
            }
            _ => None,
        }
    });
    let bounds: Vec<_> = implied.map(|it| (field.id, Demand::Bound(Side::Upper, it))).collect();
    vec![bounds]
}

/// The range of an earlier field with the same name, or of one that it is said to be like.
pub fn like_twin(model: &Model, rules: &[Rule], field: &Field) -> Options {
    let is_open = field.kind == Kind::Integer
        && limits(rules, field, Side::Upper).is_empty()
        && edges::with_end(model, rules, field).is_none();
    let base = |field: &Field| field.label.map(Label::text).filter(|name| !name.is_empty());
    let is_alike = field.is_array() && model.description(field).contains("same format");
    let is_twin = |other: &&Field| {
        is_open
            && other.kind == Kind::Integer
            && other.is_array() == field.is_array()
            && other.path.len() == field.path.len()
            && (is_alike || base(field).is_some() && base(other) == base(field))
    };
    let Some(twin) = model.fields[..field.order].iter().rfind(is_twin) else { return Vec::new() };
    let stated = rules.iter().filter(|rule| {
        rule.field == twin.id
            && rule.origin.constraint().is_some()
            && matches!(rule.demand, Demand::Bound(..))
    });
    vec![stated.map(|rule| (field.id, rule.demand.clone())).collect()]
}

fn is_within_sum(condition: &Expr, value: &Expr, elements: &Field) -> bool {
    let sum = Expr::call(Function::Sum, [elements.name.as_str()]);
    condition.as_comparison().is_some_and(|(left, operator, right)| {
        [(left, operator, right), (right, mirrored(operator), left)].iter().any(|it| {
            matches!(it.1, Operator::Less | Operator::AtMost) && (it.0, it.2) == (value, &sum)
        })
    })
}

fn counts_rows_of(model: &Model, count: &Field, column: &Field) -> bool {
    column.path.iter().any(|&step| {
        matches!(model.layout.node(step), Node::Repeat(Count::Exactly(Size::Field(id)), _) if *id == count.id)
    })
}
