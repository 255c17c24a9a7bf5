//! What the samples suggest where the statement is silent. It stays close to what they show.

use std::collections::BTreeSet;

use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Rule, demands, only};
use super::{bounds, edges};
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
pub fn relations(model: &Model, field: &Field, rules: &[Rule]) -> Vec<Options> {
    let is_open = |side| bounds::limits(rules, field, side).is_empty();
    let is_settled = demands(rules, field.id)
        .any(|demand| matches!(demand, Demand::OneOf(_) | Demand::Permutation { .. }));
    let name = |other: &Field| Expr::Name(other.name.clone());
    let mut relations = Vec::new();
    if is_settled || edges::with_end(model, rules, field).is_some() {
        return relations;
    }
    if field.kind == Kind::Text {
        let exactly = |length: Expr| {
            [Side::Lower, Side::Upper]
                .map(|side| (field.id, Demand::Bound(side, length.clone())))
                .into()
        };
        let is_long = field.tokens().any(|token| token.text.len() > 1);
        if is_open(Side::Upper) && is_long && *field.shape == Shape::Token {
            // Of two that fit, the later is the width of a grid.
            let lengths = field.evidence.lengths.iter().rev().filter_map(|&id| model.field(id));
            let strings = model.fields[..field.order]
                .iter()
                .filter(|other| other.kind == Kind::Text && other.is_open_at(field));
            let like_strings = strings
                .filter(|_| field.tokens().count() > 1)
                .map(|other| Expr::Length(other.name.clone().into()));
            relations.push(lengths.map(name).chain(like_strings).map(exactly).collect());
        }
        return relations;
    }
    if field.kind != Kind::Integer || field.tokens().count() < FEWEST_VALUES {
        return relations;
    }
    if is_open(Side::Upper) && !model.layout.is_size(field.id) {
        let longest = field.evidence.sightings.iter().map(Vec::len).max().unwrap_or(0);
        if field.is_array() && longest >= FEWEST_VALUES {
            relations.push(
                [false, true]
                    .map(|is_from_zero| vec![(field.id, Demand::Permutation { is_from_zero })])
                    .into(),
            );
        }
        // A count of test cases bounds nothing in them.
        let is_case_count = |other: &Field| other.order == 0 && model.cases().is_some();
        let sizes = model
            .integers_above(field)
            .filter(|other| model.layout.is_size(other.id) && !is_case_count(other));
        let position = (field.is_array() && longest >= FEWEST_VALUES).then(|| Expr::from("i"));
        let limits = position.into_iter().chain(sizes.map(name));
        relations.push(
            limits.map(|limit| vec![(field.id, Demand::Bound(Side::Upper, limit))]).collect(),
        );
    }
    if is_open(Side::Lower) {
        if let Some(left) = model
            .integers_above(field)
            .next_back()
            .filter(|left| left.path == field.path && field.is_integer())
        {
            relations.push(
                [1, 0]
                    .map(|step| {
                        vec![(
                            field.id,
                            Demand::Bound(Side::Lower, formula::plus(&name(left), step)),
                        )]
                    })
                    .into(),
            );
        }
        if field
            .evidence
            .sightings
            .iter()
            .map(|tokens| tokens.len().saturating_sub(1))
            .sum::<usize>()
            >= 2 * FEWEST_VALUES
        {
            relations.push(only(field.id, Demand::Sorted(Order::Ascending)));
        }
    }
    relations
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
    let starts_at_one =
        field.kind == Kind::Integer && (is_element || field.order == 0 && model.cases().is_some());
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
