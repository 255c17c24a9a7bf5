//! Guesses the few words that a field may hold.

use std::collections::BTreeSet;

use super::guess::FEWEST_VALUES;
use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Options, Rule, demands, only};
use crate::infer::layout::Shape;
use crate::statement::Side;

const MOST_WORDS: usize = 5;

/// The few words that a field takes again and again, or that the statement quotes for it.
pub fn words(model: &Model, field: &Field) -> Option<Vec<String>> {
    let words: BTreeSet<_> = field.tokens().map(|token| token.text).collect();
    listed(model, &words).or_else(|| {
        are_repeated(field, &words).then(|| words.into_iter().map(Into::into).collect())
    })
}

fn are_repeated(field: &Field, words: &BTreeSet<&str>) -> bool {
    // Random letters do not look like `Blue`, so one repetition of such a word is enough.
    let is_name = |word: &&str| {
        word.bytes().enumerate().all(|(at, byte)| byte.is_ascii_uppercase() == (at == 0))
    };
    let fewest = if words.iter().all(is_name) {
        words.len() + 1
    } else {
        (2 * words.len()).max(FEWEST_VALUES)
    };
    (2..=MOST_WORDS).contains(&words.len())
        && field.tokens().count() >= fewest
        && words.iter().all(is_word)
        && field.evidence.lengths.is_empty()
}

/// The words that the input section spells out, which say more than an alphabet that it gives.
pub fn spelled_words(model: &Model, rules: &[Rule], field: &Field) -> Options {
    let seen: BTreeSet<_> = field.tokens().map(|token| token.text).collect();
    let sentences = model.reading.input.iter();
    let parts =
        sentences.flat_map(|text| text.split(['"', '`']).skip(1).filter(|it| !it.contains(' ')));
    let quoted: BTreeSet<_> = parts.collect();
    let is_spelled = field.kind == Kind::Text
        && *field.shape == Shape::Token
        && seen.len() > 1
        && seen.iter().any(|word| word.len() > 1)
        && seen.is_subset(&quoted)
        && limits(rules, field, Side::Upper).is_empty()
        && !demands(rules, field.id).any(|demand| matches!(demand, Demand::OneOf(_)));
    if !is_spelled {
        return Vec::new();
    }
    let words = match listed(model, &seen) {
        Some(listed) => listed,
        None if are_repeated(field, &seen) => return Vec::new(),
        None => seen.into_iter().map(Into::into).collect(),
    };
    only(field.id, Demand::OneOf(words))
}

/// A line of any number of words, where one sentence quotes all that the samples show.
pub fn line_of_words(model: &Model, field: &Field) -> Options {
    let seen: BTreeSet<_> = field.tokens().map(|token| token.text).collect();
    let words = listed(model, &seen).filter(|_| *field.shape == Shape::RestOfLine);
    words.map_or_else(Vec::new, |words| {
        let pattern = format!("({0})( ({0}))*", words.join("|"));
        only(field.id, Demand::Pattern { pattern, is_bounded: false })
    })
}

/// The words that one sentence quotes, if those of the samples are among them.
fn listed(model: &Model, seen: &BTreeSet<&str>) -> Option<Vec<String>> {
    model.reading.input.iter().find_map(|sentence| {
        let quoted: BTreeSet<_> = sentence.split(['"', '`']).filter(is_word).collect();
        let is_list = quoted.len() > 1 && quoted.is_superset(seen);
        is_list.then(|| quoted.into_iter().map(Into::into).collect())
    })
}

fn is_word(text: &&str) -> bool {
    text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}
