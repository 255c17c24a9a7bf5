//! Reads how many lines or elements a sentence speaks of.

use super::symbol::Symbol;
use crate::infer::formula;
use crate::statement::cardinal;
use crate::syntax::{Expr, Operator};

pub const ROW_NOUNS: &[&str] =
    &["lines", "line", "rows", "strings", "blocks", "queries", "cases", "pairs", "edges"];
pub const ELEMENT_NOUNS: &[&str] = &["integers", "integer", "numbers", "elements", "values"];
pub const TEXT_NOUNS: &[&str] = &[
    "string",
    "strings",
    "word",
    "words",
    "character",
    "characters",
    "letter",
    "letters",
    "digits",
];
/// They may stand between a count and its noun.
const ADJECTIVES: &[&str] = &[
    "space",
    "separated",
    "space-separated",
    "distinct",
    "different",
    "positive",
    "non-negative",
    "nonnegative",
    "pairwise",
    "real",
    "next",
    "following",
    "subsequent",
    "more",
    "test",
    "unique",
    "integer",
    "lowercase",
    "uppercase",
    "Latin",
    "English",
    "single",
];

/// A count at the start of the words, as in `n - 1 following lines`, and where its noun is.
pub fn count(words: &[&str], is_known: impl Fn(&str) -> bool) -> Option<(Expr, usize)> {
    (1..words.len().min(12)).rev().find_map(|end| {
        let noun = (end..words.len()).find(|&at| {
            // As in "k city numbers".
            let is_attribute = words[at].len() > 3
                && !words[at].ends_with('s')
                && words[at] != "integer"
                && words[at].bytes().all(|c| c.is_ascii_lowercase())
                && words.get(at + 1) == Some(&"numbers");
            !ADJECTIVES.contains(&words[at]) && !is_attribute
                || words[at] == "integer" && words.get(at + 1) != Some(&"numbers")
        })?;
        let is_text = TEXT_NOUNS.contains(&words[noun]) && words[noun].ends_with('s');
        if !ROW_NOUNS.contains(&words[noun]) && !ELEMENT_NOUNS.contains(&words[noun]) && !is_text {
            return None;
        }
        let count = match words[..end] {
            ["a"] => return None,
            [word] if let Some(number @ 1..) = cardinal(word) => number.into(),
            _ => formula::parse(&words[..end].join(" "))?,
        };
        let is_known = |name: &&str| name.split('_').next().is_some_and(&is_known);
        formula::names(&count).iter().all(is_known).then_some((count, noun))
    })
}

/// How many lines `Lines 2..N+1:` are, and the index of the word after the colon.
pub fn line_range(words: &[&str]) -> Option<(Expr, usize)> {
    let colon = words.iter().position(|word| *word == ":")?;
    let text = words[..colon].strip_prefix(&["Lines"])?.concat();
    let (first, last) = text.split_once("..")?;
    let [first, last] = [first, last.trim_start_matches('.')].map(formula::parse);
    let before = Expr::Group(Box::new(formula::plus(&first?, -1).into()));
    Some((Expr::binary(Operator::Subtract, last?, before), colon + 1))
}

/// Whether the variable that ends before `end` has another beside it. In `three integers a_i` it
/// stands for all of them.
pub fn is_in_series(words: &[&str], end: usize) -> bool {
    let is_joint = |word: &str| [",", "and"].contains(&word);
    let is_short = |word: &str| Symbol::parse(word).is_some_and(|symbol| symbol.base.len() <= 2);
    matches!(words[..end], [.., joint, _] if is_joint(joint))
        || matches!(words[end..], [joint, next, ..] if is_joint(joint) && is_short(next))
}
