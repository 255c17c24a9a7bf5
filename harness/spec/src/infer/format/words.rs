//! Splits a sentence of the input section into words, and tells its variables from English.

use super::symbol::{DOTS, Symbol, is_fixed};
use crate::infer::formula;
use crate::infer::layout::Label;
use crate::statement::{Fact, Reading, Side};

const MOST_WORDS: usize = 150;

/// Punctuation makes words of its own, except in a subscript.
pub fn split(sentence: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), sentence.trim_start());
    while let Some(first) = rest.chars().next().filter(|_| words.len() < MOST_WORDS) {
        let length = if let Some((symbol, after)) = Symbol::take(rest) {
            // `i-th` and `non-empty` are one word, but `n-1` is three.
            let tail = after.strip_prefix('-').and_then(Symbol::take);
            let tail = tail.filter(|(tail, _)| tail.base.len() > 1 || symbol.base.len() > 3);
            rest.len() - tail.map_or(after, |(_, after)| after).len()
        } else if first == '`' {
            // A kind of query names variables; any other literal does not.
            rest[1..].find('`').filter(|&end| !rest[1..=end].contains(' ')).map_or(1, |end| end + 2)
        } else if rest.starts_with(DOTS) {
            DOTS.len()
        } else if first.is_ascii_digit() {
            rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}

/// The word at `at`, if it is a variable and no word of English.
pub fn variable(reading: &Reading, words: &[&str], at: usize) -> Option<Symbol> {
    let symbol = Symbol::parse(words[at])?;
    let next = words.get(at + 1).copied().unwrap_or(".");
    let is_variable = match symbol.base.as_str() {
        "sum" if words[at].contains('=') => false,
        _ if !symbol.indices.is_empty() => true,
        name if name.len() <= 2 && name != "or" && is_listed(words, at) => true,
        _ if has_own_bounds(words, at) => true,
        "i" | "j" => is_drawn(words, at) || at > 0 && words[at - 1] == "integer",
        "I" => false,
        "a" | "A" => {
            let is_named = at > 0 && ["string", "array", "integer", "number"].contains(&words[at - 1]);
            is_named || next.len() == 1 || ["and", "<=", "—", "–"].contains(&next)
        }
        base if base.trim_end_matches(|c: char| c.is_ascii_digit() || c == '\'').len() == 1 => true,
        base => reading.constraints.iter().any(|constraint| {
            matches!(&constraint.fact, Fact::Bound { variable, .. } | Fact::OneOf { variable, .. } if variable.name == base)
        }),
    };
    is_variable.then_some(symbol)
}

/// Whether the word stands before, after or among variables as one of them: `op, k` or `i and x`.
fn is_listed(words: &[&str], at: usize) -> bool {
    let is_joint = |word: &&str| [",", "and"].contains(word);
    let mut before = words[..at].iter().rev();
    let is_short = |word: &&&str| word.len() <= 2 || word.contains('_') || is_joint(word);
    let follows_noun = before
        .find(|word| !is_short(word) || **word == "(")
        .is_some_and(|word| ["integers", "numbers"].contains(word));
    let is_apart =
        at > 0 && (is_joint(&words[at - 1]) || words[at - 1].len() > 3 || words[at - 1] == ":");
    follows_noun && is_apart && words.get(at + 1).is_some_and(|next| is_joint(next) || *next == "(")
}

/// Whether it stands in a quoted line of short words, such as `"i j c"`.
fn is_drawn(words: &[&str], at: usize) -> bool {
    let is_quote = |word: &&str| ["\"", "`"].contains(word);
    let is_end = |word: &&&str| word.len() > 1 || is_quote(word) || [",", "("].contains(word);
    words[..at].iter().rfind(is_end).is_some_and(is_quote)
        && words[at..].iter().find(is_end).is_some_and(is_quote)
}

/// Whether its bounds follow it, as in `j (1 <= j <= 9)`.
fn has_own_bounds(words: &[&str], at: usize) -> bool {
    let is_given = at > 0 && ["integer", "number", "and", ","].contains(&words[at - 1]);
    let mut inside = words.iter().skip(at + 2).take_while(|word| **word != ")");
    is_given && words.get(at + 1) == Some(&"(") && inside.any(|word| *word == words[at])
}

/// Whether the statement limits the variable's size, or lists its values.
pub fn is_limited(reading: &Reading, label: &Label) -> bool {
    reading.constraints.iter().any(|constraint| {
        matches!(&constraint.fact, Fact::Size { variable: Some(variable), .. } | Fact::OneOf { variable, .. }
            if variable.name == label.base)
    })
}

/// The constant bounds of a variable, if it has any bound in this sentence, or with none in any.
pub fn range(reading: &Reading, label: &Label, sentence: Option<&str>) -> Option<(i128, i128)> {
    let mut range = None;
    for constraint in &reading.constraints {
        if let Fact::Bound { variable, bound } = &constraint.fact
            && variable.name == label.base
            && sentence.is_none_or(|sentence| sentence == constraint.sentence)
            && variable.indices.iter().all(|index| !is_fixed(index) || label.suffix.contains(index))
        {
            let (low, high) = range.get_or_insert((i128::MIN, i128::MAX));
            match (bound.side, formula::constant(&bound.limit)) {
                (Side::Lower, Some(limit)) => *low = limit.max(*low),
                (Side::Upper, Some(limit)) => *high = limit.min(*high),
                (_, None) => {}
            }
        }
    }
    range
}
