//! Numbers that are written as words.

/// From zero up, each with its ordinal.
const NUMERALS: [[&str; 2]; 13] = [
    ["zero", "zeroth"],
    ["one", "first"],
    ["two", "second"],
    ["three", "third"],
    ["four", "fourth"],
    ["five", "fifth"],
    ["six", "sixth"],
    ["seven", "seventh"],
    ["eight", "eighth"],
    ["nine", "ninth"],
    ["ten", "tenth"],
    ["eleven", "eleventh"],
    ["twelve", "twelfth"],
];

fn find(word: &str, column: usize) -> Option<i64> {
    NUMERALS.iter().zip(0..).find(|it| it.0[column].eq_ignore_ascii_case(word)).map(|it| it.1)
}

pub fn cardinal(word: &str) -> Option<i64> {
    find(word, 0)
}

/// `third`, or `3rd`.
pub fn ordinal(word: &str) -> Option<i64> {
    find(word, 1).or_else(|| word.trim_end_matches(|it: char| !it.is_ascii_digit()).parse().ok())
}

/// A pattern for the cardinals from one up.
pub fn pattern() -> String {
    let words: Vec<_> = NUMERALS[1..].iter().map(|it| it[0]).collect();
    format!("(?:{})", words.join("|"))
}
