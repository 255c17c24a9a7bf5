//! The lengths and counts that the search tries: the usual ones, and those of the statement.

use super::Cost;
use super::mentions::Mentions;
use crate::infer::fit::{Gap, Scope};
use crate::infer::formula;
use crate::infer::layout::{FieldId, Label, Layout, Shape, Size};
use crate::syntax::Expr;
use crate::syntax::Operator::{Add, Divide, Multiply, Power, Subtract};

/// How many of the latest integers a size may depend on.
const MOST_SIZE_FIELDS: usize = 8;
const MOST_STATED: usize = 12;
pub const STATED: Cost = 2;
/// "Two lines" are as often two different ones.
const STATED_CONSTANT: Cost = 3;
/// Of `n - 1`.
const NEAR: Cost = 1;
const ELEMENT: Cost = 3;

/// A size, with its cost and its value at a gap.
pub type Choice = (Cost, Size, usize);

pub fn choices(layout: &Layout, gap: &Gap, stated: &[Size]) -> Vec<Choice> {
    let mut sizes = usual(&gap.scope);
    for (id, field) in layout.fields.iter().enumerate() {
        if matches!(&field.shape, Shape::Array(size) if layout.count_of(gap.block) == Some(size)) {
            sizes.push((ELEMENT, Size::Element(id)));
        }
    }
    for size in stated {
        let (cost, wanted) =
            (if matches!(size, Size::Fixed(_)) { STATED_CONSTANT } else { STATED }, probe(size));
        match sizes.iter_mut().find(|(_, known)| probe(known) == wanted) {
            Some((usual, _)) => *usual = cost.min(*usual),
            None => sizes.push((cost, size.clone())),
        }
    }
    let with_value = |(cost, size): (Cost, Size)| {
        let value = gap.scope.size(&size)?;
        // Where the statement says "three lines", a `k - 1` that it does not name is 3 by chance.
        let is_chance = cost == NEAR
            && stated.contains(&Size::Fixed(value as i64))
            && stated.iter().all(|it| probe(it) != probe(&size));
        Some((cost + if is_chance { STATED_CONSTANT } else { 0 }, size, value))
    };
    sizes.into_iter().filter_map(with_value).collect()
}

/// The statement's lengths and counts whose variables are integers that the layout has.
pub fn stated(layout: &Layout, labels: &[Option<Label>], mentions: &Mentions) -> Vec<Size> {
    let lengths = mentions.all.iter().flat_map(|mention| &mention.length);
    let exprs =
        lengths.chain(&mentions.row_counts).filter_map(|expr| resolve(expr, layout, labels));
    exprs
        .chain(mentions.line_counts.iter().map(|&count| Size::Fixed(count)))
        .take(MOST_STATED)
        .collect()
}

pub fn resolve(expr: &Expr, layout: &Layout, labels: &[Option<Label>]) -> Option<Size> {
    let is_single = |&field: &FieldId| layout.fields[field].shape == Shape::Token;
    Size::from_expr(expr, &|name| field_called(name, labels).filter(is_single))
}

/// Whether a stated count is the size, or up to `most_parts` times as large. `None` if it names
/// something that is no field.
pub fn is_same(
    stated: &Expr,
    size: &Size,
    labels: &[Option<Label>],
    most_parts: i128,
) -> Option<bool> {
    let value = |name: &str| field_called(name, labels).map(|field| probe_value(field).into());
    let stated = formula::value(stated, &value)?;
    Some(
        probe(size)
            .is_some_and(|size| (1..=most_parts).any(|parts| parts * i128::from(size) == stated)),
    )
}

fn field_called(name: &str, labels: &[Option<Label>]) -> Option<FieldId> {
    let find = |is_it: &dyn Fn(&Label) -> bool| {
        labels.iter().position(|label| label.as_ref().is_some_and(is_it))
    };
    let base = name.split('_').next()?;
    find(&|label| label.text() == name)
        .or_else(|| find(&|label| base != name && label.base == base && label.is_indexed))
        .or_else(|| find(&|label| label.text() == base))
}

/// Sizes are compared by their values when each field holds a number of its own.
fn probe(size: &Size) -> Option<i64> {
    size.value(&|variable| match *variable {
        Size::Field(field) | Size::Element(field) => Some(probe_value(field)),
        // More than any stated count of lines.
        _ => Some(1009),
    })
}

/// Spaced so that `n + 3` and `n + m` are not the value of another field.
fn probe_value(field: FieldId) -> i64 {
    19 + 7 * field as i64
}

/// The usual lengths and counts, with their costs.
fn usual(scope: &Scope) -> Vec<(Cost, Size)> {
    let known =
        (0..scope.values.len()).filter(|&field| scope.values[field].is_some_and(|v| v >= 0));
    let mut fields: Vec<_> = known.rev().take(MOST_SIZE_FIELDS).map(Size::Field).collect();
    fields.reverse();
    let (one, two) = (|| Size::Fixed(1), || Size::Fixed(2));
    let mut sizes = vec![(5, Size::Position), (6, Size::binary(Subtract, Size::Position, one()))];
    for (index, field) in fields.iter().enumerate() {
        let n = || field.clone();
        let (double, power) = (Size::binary(Multiply, two(), n()), Size::binary(Power, two(), n()));
        sizes.extend([
            (0, n()),
            (NEAR, Size::binary(Subtract, n(), one())),
            (4, Size::binary(Add, n(), one())),
            (4, double.clone()),
            (7, Size::binary(Add, n(), two())),
            (5, power.clone()),
            (6, Size::binary(Subtract, n(), two())),
            (6, Size::binary(Subtract, double, one())),
            (7, Size::binary(Subtract, power, one())),
            (7, Size::binary(Multiply, Size::Fixed(3), n())),
            (8, Size::binary(Multiply, Size::Fixed(4), n())),
            (7, Size::binary(Multiply, n(), n())),
            (8, Size::binary(Divide, n(), two())),
            (5, Size::binary(Subtract, n(), Size::Position)),
            (6, Size::binary(Add, Size::binary(Subtract, n(), Size::Position), one())),
        ]);
        for other in &fields[..index] {
            sizes.push((6, Size::binary(Multiply, other.clone(), n())));
            sizes.push((6, Size::binary(Add, other.clone(), n())));
            sizes.push((8, Size::binary(Add, Size::binary(Subtract, n(), other.clone()), one())));
        }
    }
    sizes
}
