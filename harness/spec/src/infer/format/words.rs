//! Splits a sentence of the input section into words, and tells its variables from English.

use super::symbol::{DOTS, Symbol};
use crate::statement::{Fact, Reading};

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
            rest[1..].find('`').filter(|&end| !rest[..end].contains(' ')).map_or(1, |end| end + 2)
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
        _ if !symbol.indices.is_empty() => true,
        "i" | "j" | "I" => false,
        "a" | "A" => {
            let is_named = at > 0 && ["string", "array", "integer", "number"].contains(&words[at - 1]);
            is_named || next.len() == 1 || ["and", "<=", "—", "–"].contains(&next)
        }
        base if base.trim_end_matches(|c: char| c.is_ascii_digit() || c == '\'').len() == 1 => true,
        base => reading.constraints.iter().any(|constraint| {
            matches!(&constraint.fact, Fact::Bound { variable, .. } if variable.name == base)
        }),
    };
    is_variable.then_some(symbol)
}
