//! Induces a pattern for tokens with a structure: times, dates, cards, names and sums.
//!
//! Random characters of such a token are almost never legal, so the pattern stays narrow.

use std::collections::BTreeSet;

use super::guess;
use super::limits::limits;
use super::model::{Field, Kind};
use super::rule::{Demand, Options, Rule, demands};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::statement::Side;

/// A longer token, or one of more runs, is free text.
const LONGEST_TOKEN: usize = 40;
const MOST_RUNS: usize = 12;
/// More numbers than this are not listed one by one.
const MOST_CHOICES: usize = 6;
/// Up to this length, a token may have one set of characters in each position.
const LONGEST_CODE: usize = 3;

const HOURS: &str = "([01][0-9]|2[0-3])";
const MINUTES: &str = "[0-5][0-9]";
const MONTH: &str = "(0[1-9]|1[0-2])";
const SHORT_YEAR: &str = "(0[1-9]|[1-9][0-9])";
/// Every month has these.
const DAY: &str = "(0[1-9]|1[0-9]|2[0-8])";

/// `is_doubted` says that a sentence is unread, so a stated alphabet may not be the whole truth.
pub fn options(rules: &[Rule], field: &Field, is_doubted: bool) -> Options {
    let is_fixed = |demand: &Demand| match demand {
        Demand::Alphabet(_) => !is_doubted,
        Demand::OneOf(_) | Demand::Once(_) => true,
        _ => false,
    };
    if field.kind != Kind::Text
        || !matches!(field.shape, Shape::Token | Shape::Array(_))
        || demands(rules, field.id).any(is_fixed)
        || field.tokens().any(|token| !token.text.bytes().all(|byte| byte.is_ascii_graphic()))
    {
        return Vec::new();
    }
    let tokens: BTreeSet<_> = field.tokens().map(|token| token.text).collect();
    let tokens: Vec<_> = tokens.into_iter().collect();
    let longest = tokens.iter().map(|token| token.len()).max().unwrap_or(0);
    let stated = limits(rules, field, Side::Upper);
    let may_be_longer = stated.iter().any(|it| formula::constant(it) != Some(longest as i128));
    // A string whose length the input gives has no fixed parts.
    let may_be_longer =
        may_be_longer || !field.evidence.lengths.is_empty() && longest > LONGEST_CODE;
    let is_spelled = demands(rules, field.id).any(|it| matches!(it, Demand::Alphabet(_)));
    let bounded = (!may_be_longer && longest <= LONGEST_TOKEN)
        .then(|| clock_or_date(&tokens).or_else(|| code(&tokens)).or_else(|| by_runs(&tokens)));
    let digits = if guess::alphabet(field).contains(&b'0') { "[1-9][0-9]*|0" } else { "[1-9]+" };
    let open = sum(&tokens, digits).or_else(|| name(&tokens).filter(|_| !is_spelled));
    let patterns = [(bounded.flatten(), true), (open, false)];
    let demand = |(pattern, is_bounded): (Option<String>, bool)| {
        Some(vec![(field.id, Demand::Pattern { pattern: pattern?, is_bounded })])
    };
    patterns.into_iter().filter_map(demand).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Digit,
    Lower,
    Upper,
    Symbol(u8),
}

fn class(byte: u8) -> Class {
    match byte {
        b'0'..=b'9' => Class::Digit,
        b'a'..=b'z' => Class::Lower,
        b'A'..=b'Z' => Class::Upper,
        _ => Class::Symbol(byte),
    }
}

fn runs(token: &str) -> Vec<&[u8]> {
    token.as_bytes().chunk_by(|a, b| class(*a) == class(*b)).collect()
}

/// For each run, its text in each token, if all have runs of the same classes.
fn columns<'a>(tokens: &[&'a str]) -> Option<Vec<Vec<&'a [u8]>>> {
    let all: Vec<_> = tokens.iter().map(|token| runs(token)).collect();
    let classes = |runs: &Vec<&[u8]>| runs.iter().map(|run| class(run[0])).collect::<Vec<_>>();
    let first = classes(all.first()?);
    (first.len() <= MOST_RUNS && all.iter().all(|runs| classes(runs) == first))
        .then(|| (0..first.len()).map(|at| all.iter().map(|runs| runs[at]).collect()).collect())
}

fn clock_or_date(tokens: &[&str]) -> Option<String> {
    let outline = |token: &&str| token.replace(|it: char| it.is_ascii_digit(), "9");
    let shape = outline(tokens.first()?);
    tokens.iter().all(|token| outline(token) == shape).then_some(())?;
    let separator = literal(&[shape.bytes().find(|&byte| byte != b'9')?]);
    let years = |start: usize| {
        let years: BTreeSet<_> = tokens.iter().map(|token| &token[start..start + 4]).collect();
        format!("({})", years.into_iter().take(4).collect::<Vec<_>>().join("|"))
    };
    let is_within = |start: usize, low: &str, high: &str| {
        tokens.iter().all(|token| (low..=high).contains(&&token[start..start + 2]))
    };
    let (parts, day): (Vec<String>, _) = match &*shape.replace(['/', '.'], "-") {
        "99:99" if is_within(0, "00", "23") => (vec![HOURS.into(), MINUTES.into()], None),
        "99:99:99" if is_within(0, "00", "23") => {
            ([HOURS, MINUTES, MINUTES].map(Into::into).into(), None)
        }
        "9999-99-99" => (vec![years(0), MONTH.into(), DAY.into()], Some((0, 8))),
        "99-99-99" if is_within(0, "01", "28") && is_within(3, "01", "12") => {
            ([DAY, MONTH, SHORT_YEAR].map(Into::into).into(), None)
        }
        "99-99-9999" => (vec![DAY.into(), MONTH.into(), years(6)], Some((6, 0))),
        _ => return None,
    };
    let is_beyond = |token: &&&str| {
        day.is_some_and(|(year, day)| {
            &token[day..day + 2] > "28" || !years(year).contains(&token[year..year + 4])
        })
    };
    let others = tokens.iter().filter(is_beyond).take(8).map(|token| literal(token.as_bytes()));
    Some([parts.join(&separator)].into_iter().chain(others).collect::<Vec<_>>().join("|"))
}

/// A card or a square of a chessboard: the first two positions share no character.
fn code(tokens: &[&str]) -> Option<String> {
    let length = tokens.first()?.len();
    if !(2..=LONGEST_CODE).contains(&length) || tokens.iter().any(|token| token.len() != length) {
        return None;
    }
    let column = |at: usize| tokens.iter().map(|token| token.as_bytes()[at]).collect();
    let sets: Vec<BTreeSet<u8>> = (0..length).map(column).collect();
    let has_digit = |set: &BTreeSet<u8>| set.iter().any(u8::is_ascii_digit);
    let is_code = sets[0].is_disjoint(&sets[1]) && has_digit(&sets[0]) != has_digit(&sets[1]);
    is_code.then(|| sets.into_iter().map(|set| bracketed(filled(set))).collect())
}

/// Runs of digits and of letters, with the same separators between them.
fn by_runs(tokens: &[&str]) -> Option<String> {
    let columns = columns(tokens)?;
    let is_symbol = |column: &&Vec<&[u8]>| matches!(class(column[0][0]), Class::Symbol(_));
    let is_number = |column: &Vec<&[u8]>| class(column[0][0]) == Class::Digit;
    let symbols = columns.iter().filter(is_symbol).count();
    // A row of a map has runs too, but other rows have other ones.
    let is_structured = symbols > 0
        && columns.len() - symbols > 1
        && columns.iter().filter(is_symbol).all(|column| column.iter().all(|it| *it == column[0]))
        && (tokens.len() > 1 || columns.iter().any(is_number));
    is_structured.then(|| columns.iter().map(|column| run(column)).collect())
}

fn run(texts: &[&[u8]]) -> String {
    let lengths = || texts.iter().map(|text| text.len());
    let (shortest, longest) = (lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
    let is_constant = texts.iter().all(|text| *text == texts[0]);
    match class(texts[0][0]) {
        Class::Digit => number(texts, shortest, longest),
        _ if is_constant => literal(texts[0]),
        _ => repeated(bracketed(guess::widened(texts.concat())), shortest, longest),
    }
}

/// No number is greater than one that was seen, which keeps a part such as minutes in its range.
fn number(texts: &[&[u8]], shortest: usize, longest: usize) -> String {
    let widest = texts.iter().filter(|text| text.len() == longest);
    let top = widest.map(|text| text[0]).max().unwrap_or(b'9');
    let is_padded = texts.iter().any(|text| text[0] == b'0' && text.len() > 1);
    let is_uncovered = |text: &&&[u8]| text[0] == top || **text == b"0";
    let mut choices: BTreeSet<_> =
        texts.iter().filter(is_uncovered).map(|it| literal(it)).collect();
    let bottom = if is_padded { b'0' } else { b'1' };
    let mut firsts: Vec<_> = (bottom..top).collect();
    if choices.len() > MOST_CHOICES {
        choices.retain(|choice| choice == "0");
        firsts.push(top);
    }
    let digits = |low, high| repeated("[0-9]".into(), low, high);
    choices.extend(
        (!firsts.is_empty()).then(|| bracketed(firsts) + &digits(longest - 1, longest - 1)),
    );
    choices.extend(
        (shortest < longest).then(|| format!("[1-9]{}", digits(shortest - 1, longest - 2))),
    );
    format!("({})", choices.into_iter().collect::<Vec<_>>().join("|"))
}

fn repeated(set: String, low: usize, high: usize) -> String {
    match (low, high) {
        (_, 0) => String::new(),
        (1, 1) => set,
        _ if low == high => format!("{set}{{{low}}}"),
        _ => format!("{set}{{{low},{high}}}"),
    }
}

/// Numbers with an operator between each two.
fn sum(tokens: &[&str], number: &str) -> Option<String> {
    let mut operators = BTreeSet::new();
    for token in tokens {
        let mut operands = token.split(['+', '-', '*', '/']);
        operands
            .all(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()))
            .then_some(())?;
        operators.extend(token.bytes().filter(|byte| !byte.is_ascii_digit()));
    }
    let operands = tokens.iter().flat_map(|token| token.split(['+', '-', '*', '/']));
    let widest = operands.map(str::len).max()?;
    // Operands as short as the samples' may be so by rule.
    let number = match number.strip_suffix('+') {
        Some(digit) if widest == 1 => digit.into(),
        None if widest == 1 => "[0-9]".into(),
        Some(_) => number.into(),
        None => format!("({number})"),
    };
    (!operators.is_empty()).then(|| format!("{number}({}{number})*", bracketed(operators)))
}

/// A capital, and then small letters.
fn name(tokens: &[&str]) -> Option<String> {
    let is_name = |token: &&str| match token.as_bytes() {
        [first, rest @ ..] => first.is_ascii_uppercase() && rest.iter().all(u8::is_ascii_lowercase),
        [] => false,
    };
    (tokens.len() > 2 && tokens.iter().all(is_name) && tokens.iter().any(|token| token.len() > 2))
        .then(|| "[A-Z][a-z]*".into())
}

/// With the gaps between its digits, and between its small letters, closed.
fn filled(mut set: BTreeSet<u8>) -> BTreeSet<u8> {
    for class in [b'0'..=b'9', b'a'..=b'h'] {
        let ends = set.range(class.clone()).next().zip(set.range(class).next_back());
        set.extend(ends.map(|(&low, &high)| low..=high).into_iter().flatten());
    }
    set
}

fn bracketed(set: impl IntoIterator<Item = u8>) -> String {
    let (plain, symbols): (Vec<_>, Vec<_>) = set.into_iter().partition(u8::is_ascii_alphanumeric);
    match (&plain[..], &symbols[..]) {
        ([only], []) | ([], [only]) => literal(&[*only]),
        _ => format!("[{}{}]", guess::set(plain), escaped(&symbols, r"\[]^-&~")),
    }
}

fn literal(text: &[u8]) -> String {
    escaped(text, r"\.+*?()|[]{}^$")
}

fn escaped(text: &[u8], specials: &str) -> String {
    let escaped = |&byte: &u8| match char::from(byte) {
        '"' => r"\x22".into(),
        special if specials.contains(special) => format!("\\{special}"),
        plain => plain.to_string(),
    };
    text.iter().map(escaped).collect()
}
