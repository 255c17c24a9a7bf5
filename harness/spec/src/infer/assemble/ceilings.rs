//! Guesses a missing upper bound from a number in an unread sentence.

use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, demands};
use super::{edges, guess};
use crate::infer::formula;
use crate::statement::Side;
use crate::syntax::Expr;

const SAYS_LIMIT: &[&str] = &[
    "exceed",
    "exceeding",
    "at most",
    "more than",
    "greater than",
    "longer than",
    "less than",
    "up to",
    "between",
    "from",
    "range",
    "maximum",
];
const SAYS_LENGTH: &[&str] = &["length", "long", "longer", "character", "letter", "symbol"];
/// Such a number bounds something else than one field.
const SAYS_OTHER: &[&str] = &["sum", "total", "answer", "product", "ascii", "ascii-code", "error"];
/// A smaller number is more often a count of things or a kind of query.
const LEAST_LIMIT: i128 = 10;
const LONGEST_NUMBER: usize = 30;
const MOST_TRIED: usize = 3;

pub fn places(placer: &Placer) -> Vec<Options> {
    if !(placer.says(SAYS_LIMIT) || placer.text.contains("<=")) || placer.says(SAYS_OTHER) {
        return Vec::new();
    }
    let Placer { model, rules, .. } = *placer;
    let is_open = |field: &Field| {
        let is_fit = match field.kind {
            Kind::Text => {
                placer.says(SAYS_LENGTH)
                    && field.evidence.lengths.is_empty()
                    && field.tokens().any(|token| token.text.len() > 1)
            }
            _ => !placer.says(SAYS_LENGTH) || placer.names(field),
        };
        is_fit
            && limits(rules, field, Side::Upper).is_empty()
            && edges::with_end(model, rules, field).is_none()
            && !demands(rules, field.id).any(|demand| matches!(demand, Demand::OneOf(_)))
    };
    let mut fields = placer.nearest(is_open);
    if fields.iter().any(|field| placer.names(field)) {
        fields.retain(|field| placer.names(field));
    } else if !placer.says(&["all", "each", "every", "both"]) {
        fields.retain(|field| field.kind == Kind::Text);
        fields.truncate(1);
    } else {
        fields.retain(|field| !guess::is_size(model, field));
    }
    // The sentence may have been read in part.
    let is_taken = |number: &Expr| {
        let mut laid = rules.iter().filter(|rule| {
            let sentence = |index: usize| &model.reading.constraints[index].sentence;
            rule.origin.constraint().is_some_and(|index| sentence(index) == placer.text)
        });
        laid.any(|rule| {
            matches!(&rule.demand, Demand::Bound(_, limit)
                if formula::constant(limit) == formula::constant(number))
        })
    };
    let numbers: Vec<_> =
        numbers(placer.text).filter(|it| !is_taken(it)).take(MOST_TRIED).collect();
    let options = |field: &Field| {
        // The samples then choose the least that they allow.
        let option = |limit: &Expr| {
            let is_signed = field.kind != Kind::Text && placer.says(&["absolute", "magnitude"]);
            let negated = Expr::Negated(Box::new(limit.clone().into()));
            let lower = is_signed.then_some(Demand::Bound(Side::Lower, negated));
            let demands = lower.into_iter().chain([Demand::Bound(Side::Upper, limit.clone())]);
            demands.map(|demand| (field.id, demand)).collect()
        };
        numbers.iter().map(option).collect()
    };
    fields.into_iter().map(options).collect()
}

/// The constants in a sentence, such as `500` and `2 * 10^5`, the least first.
fn numbers(sentence: &str) -> impl Iterator<Item = Expr> {
    let parts = sentence.split(|it: char| !it.is_ascii_digit() && !" *^".contains(it));
    let mut numbers: Vec<_> = parts
        .filter(|part| part.len() <= LONGEST_NUMBER)
        .filter_map(|part| formula::parse(part.trim()))
        .collect();
    numbers.retain(|number| formula::constant(number) >= Some(LEAST_LIMIT));
    numbers.sort_by_key(formula::constant);
    numbers.into_iter()
}
