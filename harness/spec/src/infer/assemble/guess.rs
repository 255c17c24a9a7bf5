//! What the samples suggest where the statement is silent. It stays close to what they show.

use std::collections::BTreeSet;

use super::edges;
use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Origin, Rule, demands};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::infer::sample::Token;
use crate::statement::Side;
use crate::syntax::{Expr, Operator, Order};

/// With fewer values, a relation holds by chance.
const FEWEST_VALUES: usize = 4;
/// With as many different characters of a class such as `a-z`, the samples stand for all of it.
const FEWEST_OF_CLASS: usize = 6;
const MOST_WORDS: usize = 5;

/// Relations to other fields and among elements. Each is kept if the samples agree with it.
pub fn relations(model: &Model, field: &Field, rules: &[Rule], side: Side) -> Vec<Options> {
    let is_settled = demands(rules, field.id)
        .any(|demand| matches!(demand, Demand::OneOf(_) | Demand::Permutation { .. }));
    if is_settled
        || edges::with_end(model, rules, field).is_some()
        || !limits(rules, field, side).is_empty()
    {
        return Vec::new();
    }
    // A value that stands outside all rows is seen only once in each sample.
    let is_lone = field.path.len() == 1 && !field.is_array();
    // Tying it to a value with a stated range could put most of that range out of reach.
    let is_stated = |other: &Field| {
        rules.iter().any(|rule| rule.field == other.id && rule.origin != Origin::Samples)
    };
    let fewest =
        if is_lone && !model.integers_above(field).any(is_stated) { 2 } else { FEWEST_VALUES };
    let is_telling = field.tokens().count() >= fewest;
    match (field.kind, side) {
        (Kind::Text, Side::Upper) => vec![length(model, field)],
        (Kind::Integer, Side::Upper) if is_telling && !model.layout.is_size(field.id) => {
            vec![upper_bound(model, field)]
        }
        (Kind::Integer, Side::Lower) if is_telling => {
            vec![after_neighbour(model, field), order(field)]
        }
        _ => Vec::new(),
    }
}

fn name(field: &Field) -> Expr {
    Expr::Name(field.name.clone())
}

/// A string is as long as a number above it, or as a string above it.
fn length(model: &Model, field: &Field) -> Options {
    if *field.shape != Shape::Token || field.tokens().all(|token| token.text.len() == 1) {
        return Vec::new();
    }
    // Of two that fit, the later is the width of a grid.
    let numbers = field.evidence.lengths.iter().rev().filter_map(|&id| model.field(id)).map(name);
    let is_model = |other: &&Field| {
        other.kind == Kind::Text && other.is_open_at(field) && field.tokens().count() > 1
    };
    let strings = model.fields[..field.order]
        .iter()
        .filter(is_model)
        .map(|other| Expr::Length(other.name.clone().into()));
    let exactly = |length: Expr| {
        [Side::Lower, Side::Upper]
            .map(|side| (field.id, Demand::Bound(side, length.clone())))
            .into()
    };
    numbers.chain(strings).map(exactly).collect()
}

fn upper_bound(model: &Model, field: &Field) -> Options {
    let most = |field: &Field| field.integers().max().unwrap_or(0);
    let bound = |limit| vec![(field.id, Demand::Bound(Side::Upper, limit))];
    let mut options = Options::new();
    if let Shape::Array(size) = field.shape
        && field.evidence.sightings.iter().any(|tokens| tokens.len() >= FEWEST_VALUES)
    {
        options.extend(
            [false, true]
                .map(|is_from_zero| vec![(field.id, Demand::Permutation { is_from_zero })]),
        );
        let is_parents = formula::split_offset(&model.expr(size)).1 == -1;
        options.extend(is_parents.then(|| bound("i".into())));
    }
    // A count of test cases bounds nothing in them, and neither does a column the next.

    let mut above: Vec<_> = model
        .integers_above(field)
        .filter(|other| !model.is_case_count(other) && !model.is_column(other))
        .collect();
    above.sort_by_key(|other| most(other));
    let is_from_zero = field.integers().min() == Some(0);
    for other in above {
        // Values that come near a size may grow with it. Others stay as small as they were seen.
        let is_near =
            model.layout.is_size(other.id) && most(field) > 3 && most(field) >= most(other) / 2;
        let seen = if is_near { Vec::new() } else { bound(most(field).into()) };
        let steps = is_from_zero.then_some(-1).into_iter().chain([0]).filter(|_| most(field) > 1);
        options.extend(
            steps.map(|step| [bound(formula::plus(&name(other), step)), seen.clone()].concat()),
        );
    }
    options
}

/// The second of a pair such as `l r` is no less than the first.
fn after_neighbour(model: &Model, field: &Field) -> Options {
    let left = model
        .integers_above(field)
        .next_back()
        .filter(|left| left.path == field.path && field.is_integer());
    let Some(left) = left else { return Vec::new() };
    let mut floor = Vec::new();
    if field.path.len() == 1 {
        floor.push((field.id, Demand::Bound(Side::Lower, limit(model, field, Side::Lower))));
    }
    let after =
        |step| vec![(field.id, Demand::Bound(Side::Lower, formula::plus(&name(left), step)))];
    [1, 0].map(|step| [after(step), floor.clone()].concat()).into()
}

fn order(field: &Field) -> Options {
    let pairs = field.evidence.sightings.iter().map(|tokens| tokens.len().saturating_sub(1));
    let sorted = (field.id, Demand::Sorted(Order::Ascending));
    let options = [vec![sorted.clone(), (field.id, Demand::Distinct)], vec![sorted]];
    if pairs.sum::<usize>() >= FEWEST_VALUES + 2 { options.into() } else { Vec::new() }
}

/// The least or greatest value in the samples, or for a string, length.
pub fn limit(model: &Model, field: &Field, side: Side) -> Expr {
    let (values, decimals): (Vec<i128>, _) = match field.kind {
        Kind::Text if *field.shape == Shape::RestOfLine => {
            let length = |tokens: &Vec<Token>| {
                tokens.iter().map(|token| token.text.len() as i128 + 1).sum::<i128>() - 1
            };
            (field.evidence.sightings.iter().map(length).collect(), 0)
        }
        Kind::Text => (field.tokens().map(|token| token.text.len() as i128).collect(), 0),
        Kind::Integer => {
            if let Some(widest) = field
                .tokens()
                .filter(|token| token.integer.is_none())
                .map(|token| token.text.len())
                .max()
                && side == Side::Upper
            {
                return Expr::binary(Operator::Power, 10, widest as i64);
            }
            (field.tokens().filter_map(|token| token.integer.map(i128::from)).collect(), 0)
        }
        Kind::Real { decimals, .. } => {
            let scaled = |text: &str, shown: u32| {
                text.replace('.', "")
                    .parse::<i128>()
                    .ok()?
                    .checked_mul(10i128.pow(decimals - shown))
            };
            (
                field.tokens().filter_map(|token| scaled(token.text, token.decimals()?)).collect(),
                decimals,
            )
        }
    };
    let (least, most) =
        (values.iter().min().copied().unwrap_or(1), values.iter().max().copied().unwrap_or(1));
    // Sizes and parameters often have a lower bound above 1; elements and counts of cases seldom do.
    let is_element =
        field.is_array() || model.is_column(field) || model.layout.tag(field.block()).is_some();
    let starts_at_one = field.kind == Kind::Integer && (is_element || model.is_case_count(field));
    match side {
        Side::Lower if starts_at_one => formula::number(least.min(1), 0),
        Side::Lower => formula::number(least, decimals),
        Side::Upper => formula::number(most, decimals),
    }
}

/// The few words that a field takes again and again, if it does.
pub fn words(field: &Field) -> Option<Vec<String>> {
    let words: BTreeSet<_> = field.tokens().map(|token| token.text).collect();
    let is_word =
        |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let are_repeated = field.tokens().count() >= (2 * words.len()).max(FEWEST_VALUES);
    ((2..=MOST_WORDS).contains(&words.len())
        && are_repeated
        && words.iter().all(is_word)
        && field.evidence.lengths.is_empty())
    .then(|| words.into_iter().map(Into::into).collect())
}

pub fn alphabet(field: &Field) -> Vec<u8> {
    let mut seen: BTreeSet<u8> = field.tokens().flat_map(|token| token.text.bytes()).collect();
    for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
        if seen.range(class.clone()).count() >= FEWEST_OF_CLASS || seen.is_empty() {
            seen.extend(class);
        }
    }
    seen.into_iter().collect()
}

/// Characters as a spec writes them. A dot, the usual empty cell, comes first, and a dash last.
pub fn set(characters: impl IntoIterator<Item = u8>) -> String {
    let mut characters: Vec<_> = characters.into_iter().collect();
    characters.sort_by_key(|&byte| (byte != b'.', byte == b'-', byte));
    characters.dedup();
    let follows =
        |a: &u8, b: &u8| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a + 1 == *b;
    let runs = characters.chunk_by(follows).map(|run| match run {
        [first, _, _, .., last] => vec![*first, b'-', *last],
        _ => run.to_vec(),
    });
    runs.flatten().map(char::from).collect()
}
