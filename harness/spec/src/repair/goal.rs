//! Splits a condition into parts, and recognises the method that meets each.

use std::sync::Arc;

use crate::expr::Expr;
use crate::query::{Copies, Fold, Kind, Query};
use crate::sequence::{Domain, Layout, Sequence};
use crate::syntax::{Operator, Order};

#[derive(Clone, Debug)]
pub struct Goal {
    pub condition: Expr,
    /// The sequences that may be changed for it, the last that was read first.
    pub subjects: Vec<Arc<Sequence>>,
    pub method: Method,
}

#[derive(Clone, Debug)]
pub enum Method {
    Everywhere(Fold),
    /// A sum or a count, compared with a bound.
    Total(Fold, Operator, Expr),
    Property(Arc<Query>),
    /// `r[i] < l[i+1]`, with the columns `l` and `r`.
    Intervals {
        columns: [Arc<Sequence>; 2],
        gap: i64,
    },
    Other,
}

impl Goal {
    pub fn changes(&self, sequence: &Arc<Sequence>) -> bool {
        self.subjects.iter().any(|subject| Arc::ptr_eq(subject, sequence))
    }
}

/// Those of a condition in the block at this depth. What an outer block holds is shared with other
/// rows, so it is never changed.
pub fn goals(condition: &Expr, depth: usize) -> Vec<Goal> {
    let parts = condition.conjuncts().into_iter().flat_map(|part| simpler(part, depth));
    let goal = |condition: Expr| {
        let (subjects, method) = (subjects(&condition, depth), method(&condition, depth));
        (!subjects.is_empty()).then_some(Goal { condition, subjects, method })
    };
    parts.filter_map(goal).collect()
}

/// What the words `distinct` and `sorted` after an array ask for.
pub fn implied_goals(sequence: &Arc<Sequence>) -> Vec<Goal> {
    let elements = &sequence.elements;
    let conditions = arrangement(sequence, elements.is_distinct, elements.order);
    conditions.iter().flat_map(|condition| goals(condition, sequence.variable.depth)).collect()
}

fn arrangement(sequence: &Arc<Sequence>, is_distinct: bool, order: Option<Order>) -> Vec<Expr> {
    let distinct =
        is_distinct.then(|| Kind::Copies(Copies::distinct(vec![sequence.clone()], None)));
    let ordered = order.map(|order| Kind::Ordered(vec![sequence.clone()], order));
    distinct.into_iter().chain(ordered).map(Expr::from).collect()
}

fn subjects(condition: &Expr, depth: usize) -> Vec<Arc<Sequence>> {
    let mut subjects = Vec::new();
    condition.walk(&mut |part| match part {
        Expr::Element(element) => subjects.push(element.sequence.clone()),
        Expr::Query(query) if !matches!(query.kind, Kind::Length(_)) => {
            subjects.extend(query.kind.sequences().into_iter().cloned());
        }
        _ => {}
    });
    subjects.retain(|subject| {
        subject.variable.depth == depth && !matches!(subject.elements.domain, Domain::Fixed(_))
    });
    subjects.sort_by_key(|subject| std::cmp::Reverse(rank(subject)));
    subjects.dedup_by_key(|subject| rank(subject));
    subjects
}

/// Greater for what is read later.
fn rank(sequence: &Sequence) -> (usize, Layout) {
    (sequence.variable.slot, sequence.elements.layout)
}

fn as_fold(expr: &Expr) -> Option<&Fold> {
    let Expr::Query(query) = expr else { return None };
    if let Kind::Fold(fold) = &query.kind { Some(fold) } else { None }
}

/// A comparison, turned so that an aggregate of what was read last is on the left.
fn as_bounded(condition: &Expr, depth: usize) -> Option<(&Fold, Operator, &Expr)> {
    let Expr::Binary(operator, sides) = condition else { return None };
    let [left, right] = &**sides;
    let latest = |side| subjects(side, depth).first().map(|subject| rank(subject));
    let mirrored = operator.mirrored()?;
    let (side, operator, bound) = if latest(left) < latest(right) {
        (right, mirrored, left)
    } else {
        (left, *operator, right)
    };
    Some((as_fold(side)?, operator, bound)).filter(|_| operator != Operator::Unequal)
}

/// For `a[i] < b[i+1]` in any spelling: `a`, the comparison and `b`.
fn as_neighbours(condition: &Expr) -> Option<(&Arc<Sequence>, Operator, &Arc<Sequence>)> {
    let fold = as_fold(condition).filter(|fold| fold.operator == Operator::And)?;
    let Expr::Binary(operator, sides) = &fold.term else { return None };
    let [Expr::Element(left), Expr::Element(right)] = &**sides else { return None };
    let ([a], [b]) = (&left.indices[..], &right.indices[..]) else { return None };
    match (a.as_index()?, b.as_index()?) {
        _ if matches!(operator, Operator::Equal | Operator::Unequal) => None,
        ((0, 0), (0, 1)) | ((0, -1), (0, 0)) => {
            operator.mirrored().map(|_| (&left.sequence, *operator, &right.sequence))
        }
        ((0, 1), (0, 0)) | ((0, 0), (0, -1)) => {
            Some((&right.sequence, operator.mirrored()?, &left.sequence))
        }
        _ => None,
    }
}

/// Conditions that say the same together, in forms that have a method.
fn simpler(condition: &Expr, depth: usize) -> Vec<Expr> {
    use Operator::{Add, And, AtLeast, AtMost, Equal, Greater, Less, Max, Min};
    if let Some((before, operator, after)) = as_neighbours(condition)
        && Arc::ptr_eq(before, after)
    {
        let order =
            if matches!(operator, Less | AtMost) { Order::Ascending } else { Order::Descending };
        return arrangement(before, matches!(operator, Less | Greater), Some(order));
    }
    // Two totals over one sequence move together, so they become the total of a difference.
    if let Some((left, operator, right)) = as_bounded(condition, depth)
        && let Some(right) =
            as_fold(right).filter(|right| [left.operator, right.operator] == [Add; 2])
        && left.elements.iter().chain(&right.elements).all(|element| {
            Arc::ptr_eq(&element.sequence, &left.elements[0].sequence)
                && element.indices.iter().all(|index| matches!(index, Expr::Index(_)))
        })
    {
        let difference = Expr::binary(Operator::Subtract, left.term.clone(), right.term.clone());
        let total = Kind::Fold(Fold::new(Add, difference)).into();
        return vec![Expr::binary(operator, total, Expr::Constant(0))];
    }
    let extreme =
        as_bounded(condition, depth).filter(|(fold, ..)| matches!(fold.operator, Min | Max));
    let Some((fold, operator, bound)) = extreme else { return vec![condition.clone()] };
    let folded = |by, operator| -> Expr {
        Kind::Fold(Fold::new(by, Expr::binary(operator, fold.term.clone(), bound.clone()))).into()
    };
    let somewhere = |operator| Expr::binary(AtLeast, folded(Add, operator), Expr::Constant(1));
    match (fold.operator, operator) {
        (Max, Equal) => vec![folded(And, AtMost), somewhere(Equal)],
        (_, Equal) => vec![folded(And, AtLeast), somewhere(Equal)],
        (Max, Less | AtMost) | (Min, Greater | AtLeast) => vec![folded(And, operator)],
        _ => vec![somewhere(operator)],
    }
}

fn method(condition: &Expr, depth: usize) -> Method {
    if let Some((end, operator @ (Operator::Less | Operator::AtMost), start)) =
        as_neighbours(condition)
        && rank(start) < rank(end)
        && subjects(condition, depth).len() == 2
    {
        let gap = (operator == Operator::Less).into();
        return Method::Intervals { columns: [start.clone(), end.clone()], gap };
    }
    if let Some((fold, operator, bound)) = as_bounded(condition, depth)
        && fold.operator == Operator::Add
    {
        return Method::Total(fold.clone(), operator, bound.clone());
    }
    match (condition, as_fold(condition)) {
        (_, Some(fold)) if fold.operator == Operator::And => Method::Everywhere(fold.clone()),
        (Expr::Query(query), None) => Method::Property(query.clone()),
        _ => Method::Other,
    }
}
