//! Guesses what an unread sentence adds up, where it bounds a total.

use super::ceilings::{self, SAYS_LENGTH};
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options};
use super::{bounds, guess, solve};
use crate::infer::formula;
use crate::statement::{Side, Unnamed};
use crate::syntax::{Expr, Function, Operator};

/// It is what the sentence names, or else lengths, elements, or the sizes of the cases.
pub fn places(placer: &Placer) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
    let is_read =
        placer.laid().any(|it| matches!(it, Demand::Total { .. } | Demand::Require { .. }));
    let Some(limit) = ceilings::numbers(placer.text).last().filter(|_| !is_read) else {
        return Vec::new();
    };
    let is_of_cases =
        model.cases().is_some() && placer.says(&["test", "case", "testcase", "input"]);
    let terms = ceilings::after(placer, &["sum of", "sum of all", "sum"]);
    let terms = terms.filter(|it| is_of_cases && formula::constant(it).is_none());
    let written: Vec<_> = terms.flat_map(|it| bounds::total(model, rules, &it, &limit)).collect();
    if !written.is_empty() {
        return written;
    }
    let lengths = lengths(placer, &limit);
    if !lengths.is_empty() {
        return lengths;
    }
    // A value that may pass the limit by itself, or be negative, is not what adds up to it.
    let is_summed = |field: &Field| {
        let most =
            limits(rules, field, Side::Upper).into_iter().filter_map(formula::constant).min();
        field.kind == Kind::Integer
            && (field.is_array() || model.is_column(field))
            && most <= formula::constant(&limit)
            && !field.integers().any(i64::is_negative)
    };
    let mut summed = placer.nearest(is_summed);
    summed.sort_by_key(|field| !placer.names(field));
    let Some(field) = summed.first().filter(|field| !is_of_cases || placer.names(field)) else {
        return bounds::total(model, rules, &Unnamed::Sizes.variable().to_expr(), &limit);
    };
    let sum = Expr::call(Function::Sum, [field.name.as_str()]);
    if field.is_array() && field.path.len() > 1 {
        return vec![total(placer, field, sum, &limit)];
    }
    vec![solve::options(model, rules, field, &Expr::compare(sum, Operator::AtMost, limit))]
}

/// Of the strings and the lists that repeat.
fn lengths(placer: &Placer, limit: &Expr) -> Vec<Options> {
    let model = placer.model;
    let is_length = |field: &&Field| {
        let is_string = field.kind == Kind::Text && field.evidence.lengths.is_empty();
        field.path.len() > 1 && (is_string || guess::is_size(model, field))
    };
    let mut fields: Vec<_> = model.fields.iter().filter(is_length).collect();
    let says_length = placer.says(SAYS_LENGTH) || placer.says(&["size", "number of"]);
    let mut limit = limit.clone();
    if fields.iter().any(|field| placer.names(field) && (says_length || field.kind != Kind::Text)) {
        fields.retain(|field| placer.names(field));
    } else if says_length {
        let deepest = fields.iter().map(|field| field.path.len()).max();
        fields.retain(|field| Some(field.path.len()) == deepest);
        // They may share it.
        if fields.len() > 1 && fields.iter().all(|field| field.kind == Kind::Text) {
            limit = Expr::binary(Operator::Divide, limit, fields.len() as i64);
        }
    } else {
        return Vec::new();
    }
    let term = |field: &Field| match field.kind {
        Kind::Text => Expr::Length(field.name.clone().into()),
        _ => field.name.as_str().into(),
    };
    fields.into_iter().map(|field| total(placer, field, term(field), &limit)).collect()
}

fn total(placer: &Placer, field: &Field, term: Expr, limit: &Expr) -> Options {
    let is_open = limits(placer.rules, field, Side::Upper).is_empty();
    let bound = is_open.then(|| Demand::Bound(Side::Upper, limit.clone()));
    let demands = bound.into_iter().chain([Demand::Total { term, limit: limit.clone() }]);
    vec![demands.map(|demand| (field.id, demand)).collect()]
}
