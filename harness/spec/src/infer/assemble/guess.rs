//! What the samples suggest where the statement is silent. It stays close to what they show.

use std::collections::BTreeSet;

use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::place::Placer;
use super::rule::{Demand, Options, Rule, demands};
use super::{edges, vocabulary};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::infer::sample::{self, Token};
use crate::statement::Side;
use crate::syntax::{Expr, Operator, Order};

/// With fewer values, a relation holds by chance.
pub const FEWEST_VALUES: usize = 4;
/// With as many different characters of a class such as `a-z`, the samples stand for all of it.
const FEWEST_OF_CLASS: usize = 6;
const MOST_BOUNDS: usize = 3;

/// Relations to other fields and among elements. Each is kept if the samples agree with it.
pub fn relations(model: &Model, field: &Field, rules: &[Rule], side: Side) -> Vec<Options> {
    let is_settled = demands(rules, field.id).any(|demand| {
        matches!(
            demand,
            Demand::OneOf(_)
                | Demand::Permutation { .. }
                | Demand::Pattern { is_bounded: true, .. }
        )
    });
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
        rules.iter().any(|rule| rule.field == other.id && rule.origin.constraint().is_some())
    };
    let fewest =
        if is_lone && !model.integers_above(field).any(is_stated) { 2 } else { FEWEST_VALUES };
    let is_telling = field.tokens().count() >= fewest;
    match (field.kind, side) {
        (Kind::Text, Side::Upper) => {
            vec![[length(model, field), like_sibling(model, rules, field)].concat()]
        }
        (Kind::Integer, Side::Upper) if is_telling && !model.layout.is_size(field.id) => {
            upper_bounds(model, field, is_stated)
        }
        // One size is often a part of another, such as the number of chosen items.
        (Kind::Integer, Side::Upper) if is_telling && model.reading.constraints.is_empty() => {
            upper_bounds(model, field, |_| false)
        }
        (Kind::Integer, Side::Lower) if is_telling => {
            vec![after_neighbour(model, field), order(field), absent(field)]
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
    // The second may be the first with a character more or less.
    let near = strings.clone().filter(|_| field.tokens().count() > 2);
    let near = near.flat_map(|length| [1, -1].map(|step| formula::plus(&length, step)));
    let exactly = |length: Expr| {
        [Side::Lower, Side::Upper]
            .map(|side| (field.id, Demand::Bound(side, length.clone())))
            .into()
    };
    let lengths: BTreeSet<_> = field.tokens().map(|token| token.text.len()).collect();
    let above = model.integers_above(field).rev().filter(|_| lengths.len() > 1).take(MOST_BOUNDS);
    let derived = above.flat_map(|number| {
        let scaled = [(Operator::Multiply, 2), (Operator::Power, 2), (Operator::Multiply, 3)];
        let scaled = scaled.map(|(operator, factor)| Expr::binary(operator, factor, name(number)));
        // Two lengths are often this near to some number by chance.
        let steps = [-1, 1, 2].into_iter().filter(|_| lengths.len() > 2);
        steps.map(|step| formula::plus(&name(number), step)).chain(scaled)
    });
    numbers.chain(strings).chain(near).chain(derived).map(exactly).collect()
}

/// A string with no stated length may share the sentence that gave one to the string above it.
fn like_sibling(model: &Model, rules: &[Rule], field: &Field) -> Options {
    let is_string = |field: &Field| {
        field.kind == Kind::Text
            && *field.shape == Shape::Token
            && field.tokens().any(|token| token.text.len() > 1)
    };
    let above = model.fields[..field.order].iter().rfind(|other| is_string(other));
    let is_alike = |above: &&Field| {
        is_string(field)
            && above.block() == field.block()
            && vocabulary::words(model, field).is_none()
            && alphabet(above) == alphabet(field)
    };
    let limits = above.filter(is_alike).map(|above| limits(rules, above, Side::Upper));
    let constant = limits.into_iter().flatten().filter(|limit| formula::constant(limit).is_some());
    constant.map(|limit| vec![(field.id, Demand::Bound(Side::Upper, limit.clone()))]).collect()
}

/// Whether it is a count, or the length of an array or a string.
pub fn is_size(model: &Model, field: &Field) -> bool {
    let mut strings = model.fields.iter().filter(|other| other.kind == Kind::Text);
    model.layout.is_size(field.id)
        || strings.any(|string| string.evidence.lengths.contains(&field.id))
}

fn upper_bounds(model: &Model, field: &Field, is_stated: impl Fn(&Field) -> bool) -> Vec<Options> {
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
    // As in "the towns are numbered from 1 to n".
    let numbers_things = |other: &Field| {
        let range = format!("from 1 to {}", other.name.to_lowercase());
        let mut sentences = model.reading.input.iter().map(|text| Placer::new(model, &[], text));
        sentences.any(|it| it.says(&[&range]))
    };
    above.sort_by_cached_key(|other| (!numbers_things(other), most(other)));
    let is_from_zero = field.integers().min() == Some(0);
    let mut places = Vec::new();
    for (rank, other) in above.into_iter().enumerate() {
        // With no statement, or in a query, any value may be the bound, so the few least all count.
        if (1..MOST_BOUNDS).contains(&rank)
            && (model.reading.constraints.is_empty() || model.layout.tag(field.block()).is_some())
            && !field.is_array()
        {
            places.push(std::mem::take(&mut options));
        }
        // Values that come near a size may grow with it. Others stay as small as they were seen.
        let is_near = model.layout.is_size(other.id)
            && most(field) > 3
            && most(field) >= if is_stated(other) { most(other) / 2 } else { most(other) - 1 };
        let seen =
            if is_near || numbers_things(other) { Vec::new() } else { bound(most(field).into()) };
        let may_be_less = is_from_zero || !is_stated(other) && !field.is_array();
        let steps = may_be_less.then_some(-1).into_iter().chain([0]).filter(|_| most(field) > 1);
        options.extend(
            steps.map(|step| [bound(formula::plus(&name(other), step)), seen.clone()].concat()),
        );
    }
    places.push(options);
    places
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

/// A -1 among positive values, with no 0, stands for "none".
fn absent(field: &Field) -> Options {
    let values: BTreeSet<_> = field.integers().collect();
    let option = [Demand::Besides(-1), Demand::Bound(Side::Lower, 1.into())];
    let is_apart = values.first() == Some(&-1) && values.len() > 2 && !values.contains(&0);
    is_apart.then(|| option.map(|demand| (field.id, demand)).into()).into_iter().collect()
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
            let length = |tokens: &Vec<Token>| sample::width(tokens) as i128;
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
    // Rows that are all the input has are test cases, and those show their least value.
    let is_case = field.path.len() == 2 && !field.is_array() && model.layout.is_counted_lines();
    let shows_least = is_case && (2..=3).contains(&least) && model.fields[1].path.len() == 2;
    let starts_at_one =
        field.kind == Kind::Integer && (is_element && !shows_least || model.is_case_count(field));
    match side {
        Side::Lower if starts_at_one => formula::number(least.min(1), 0),
        Side::Lower => formula::number(least, decimals),
        Side::Upper => formula::number(most, decimals),
    }
}

/// The characters in the samples, in order.
pub fn seen(field: &Field) -> Vec<u8> {
    let seen: BTreeSet<u8> = field.tokens().flat_map(|token| token.text.bytes()).collect();
    seen.into_iter().collect()
}

pub fn quotes(sentence: &str, byte: u8) -> bool {
    let character = char::from(byte);
    ['`', '"', '\''].iter().any(|quote| sentence.contains(&format!("{quote}{character}{quote}")))
}

/// The characters that the input section quotes where it describes the field, if the samples show
/// no others. A legend such as "`#` is a wall" names the alphabet in this way.
pub fn quoted(model: &Model, field: &Field) -> Option<Vec<u8>> {
    let sentence = |field: &Field| field.label.and_then(|label| label.sentence);
    let (input, start) = (&model.reading.input, sentence(field).unwrap_or(0));
    let later = model.fields[field.order + 1..].iter().filter(|it| it.kind == Kind::Text);
    let end = later.filter_map(sentence).find(|&end| end > start).unwrap_or(input.len());
    let text = input.get(start..end)?.join(" ");
    let marks = text.as_bytes().windows(3).filter(|it| it[0] == it[2] && b"`\"'".contains(&it[0]));
    let quoted: BTreeSet<_> = marks.map(|it| it[1]).filter(u8::is_ascii_graphic).collect();
    let is_alone = model.line(field).count() == 1;
    let seen = seen(field);
    let is_legend = seen.iter().all(|byte| quoted.contains(byte))
        && quoted.len() > 1
        && (is_alone || quoted.len() == seen.len());
    is_legend.then(|| quoted.into_iter().collect())
}

/// A statement that never speaks of letters gives a meaning to each one that it allows.
pub fn described_alphabet(model: &Model, field: &Field) -> Vec<u8> {
    let (mut seen, text) = (seen(field), model.description(field).to_lowercase());
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let quotes_letter =
        seen.iter().any(|&it| it.is_ascii_alphabetic() && quotes(&text, it.to_ascii_lowercase()));
    let is_whole_class = says(&["letter"])
        && !quotes_letter
        && !says(&["first k", "first m", "first n", "of first", "from the set"]);
    for (class, words) in
        [(b'a'..=b'z', ["lowercase", "lower case"]), (b'A'..=b'Z', ["uppercase", "upper case"])]
    {
        if is_whole_class && says(&words) && seen.iter().any(|byte| class.contains(byte)) {
            seen.extend(class);
        }
    }
    let letters = seen.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let mut sentences = model.reading.input.iter().chain(&model.reading.unread);
    let has_letters = says(&["word", "name"])
        || sentences.any(|it| it.contains("letter") || it.contains("string s"));
    let is_code = !text.is_empty() && !has_letters && (1..2 * FEWEST_OF_CLASS).contains(&letters);
    if is_code { seen } else { widened(seen) }
}

pub fn alphabet(field: &Field) -> Vec<u8> {
    widened(seen(field))
}

/// With the rest of each class that they stand for. A zero is often forbidden, so it must be seen.
pub fn widened(seen: Vec<u8>) -> Vec<u8> {
    let mut seen: BTreeSet<u8> = seen.into_iter().collect();
    for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
        if seen.range(class.clone()).count() >= FEWEST_OF_CLASS || seen.is_empty() {
            seen.extend(class.filter(|&byte| byte != b'0'));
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
