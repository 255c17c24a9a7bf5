//! What all samples show of a field that the statement says little or nothing about.
//!
//! An invariant is kept only if it is unlikely to hold by chance, or costs the search little. Ties
//! and small values find many bugs, so it takes more evidence to rule those out.

use std::collections::BTreeSet;

use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::place::Placer;
use super::rule::{Demand, Options, Rule, demands, only};
use super::spelling::{among, element, require};
use super::{edges, guess};
use crate::infer::formula;
use crate::infer::layout::{Count, Shape};
use crate::infer::sample::Token;
use crate::statement::Side;
use crate::syntax::{Expr, Filter, Function, Operator, Order};

/// With fewer different values, they share a parity or are all prime by chance.
const FEWEST_ALIKE: usize = 3;
/// How many bounds of other fields an estimate may go through.
const DEEPEST_ESTIMATE: usize = 3;
/// Fewer values are in order by chance.
const FEWEST_RISING: usize = 5;
const MOST_VALUES: usize = 8;
/// In fewer cells, a character occurs once by chance.
const FEWEST_CELLS: usize = 12;

pub fn places(model: &Model, rules: &[Rule], field: &Field) -> Vec<Options> {
    let is_silent = |field: &Field| {
        rules.iter().all(|rule| rule.field != field.id || rule.origin.constraint().is_none())
            && edges::with_end(model, rules, field).is_none()
    };
    match field.kind {
        Kind::Text => text(model, rules, field, is_silent(field)),
        // A statement that is understood at all would have said these.
        Kind::Integer if model.reading.constraints.is_empty() && is_silent(field) => {
            vec![
                [few_values(rules, field), filter(model, field)].concat(),
                [rising(model, rules, field), no_ties(model, rules, field)].concat(),
                no_loops(model, rules, field),
                below_twin(model, field),
            ]
        }
        _ => Vec::new(),
    }
}

/// Of an array with as many possible values as elements.
pub fn permutation(model: &Model, rules: &[Rule], field: &Field) -> Options {
    let Shape::Array(size) = field.shape else { return Vec::new() };
    let is_unsorted = |tokens: &Vec<Token>| !tokens.is_sorted_by_key(|token| token.integer);
    let is_telling = field.tokens().count() >= 2 * FEWEST_RISING
        && field.evidence.sightings.iter().any(is_unsorted)
        && !demands(rules, field.id).any(|it| matches!(it, Demand::Permutation { .. }))
        && limits(rules, field, Side::Upper).contains(&&model.expr(size));
    if is_telling { only(field.id, Demand::Distinct) } else { Vec::new() }
}

/// Values that come again and again, with gaps between them, are all that there are.
fn few_values(rules: &[Rule], field: &Field) -> Options {
    let values: BTreeSet<_> = field.integers().collect();
    let is_few = (2..=MOST_VALUES).contains(&values.len())
        && field.tokens().count() >= 5 * values.len()
        && spread(field.integers()) >= 1.5 * values.len() as f64
        && limits(rules, field, Side::Upper).is_empty();
    let values = values.iter().map(i64::to_string).collect();
    if is_few { only(field.id, Demand::OneOf(values)) } else { Vec::new() }
}

/// A column such as the times of events.
fn rising(model: &Model, rules: &[Rule], field: &Field) -> Options {
    let is_telling = model.is_column(field)
        && model.most_rows[field.block()] >= FEWEST_RISING as i64
        && model.line(field).next().is_some_and(|first| first.id == field.id)
        && field.integers().collect::<BTreeSet<_>>().len() >= FEWEST_RISING;
    let sorted =
        |is_strict| Placer::new(model, rules, "").sorted(field, Order::Ascending, is_strict);
    match (is_telling, has_room(model, rules, &[field])) {
        (true, true) => [sorted(true), sorted(false)].concat(),
        (true, false) => sorted(false),
        (false, _) => Vec::new(),
    }
}

/// Each element is at most the one above it, in an array as long.
fn below_twin(model: &Model, field: &Field) -> Options {
    let twin = model.fields[..field.order].last().filter(|twin| {
        field.is_array() && twin.shape == field.shape && twin.block() == field.block()
    });
    let twin = twin.filter(|_| field.tokens().count() >= 2 * FEWEST_RISING);
    let bound = |twin: &Field| Demand::Bound(Side::Upper, element(&twin.name, ["i".into()]));
    twin.map_or_else(Vec::new, |twin| only(field.id, bound(twin)))
}

fn filter(model: &Model, field: &Field) -> Options {
    let values: BTreeSet<_> = field.integers().collect();
    let is_large = values.last() > Some(&10);
    let is_size = guess::is_size(model, field);
    let fewest = if is_size { FEWEST_ALIKE } else { FEWEST_ALIKE + 2 };
    // Round numbers are even for no reason.
    let telling = values.iter().filter(|&&value| value % 10 != 0 && value != 1).count();
    let filters = [
        (Filter::Prime, is_large && !is_size && telling >= FEWEST_ALIKE),
        (Filter::Odd, telling >= fewest),
        (Filter::Even, telling >= fewest),
    ];
    let likely = filters.into_iter().filter(|it| it.1 && !model.is_case_count(field));
    likely.map(|(filter, _)| vec![(field.id, Demand::Filter(filter))]).collect()
}

fn no_ties(model: &Model, rules: &[Rule], field: &Field) -> Options {
    if field.is_array() {
        let is_known = demands(rules, field.id).any(|it| matches!(it, Demand::Permutation { .. }));
        let pairs = |tokens: &Vec<_>| tokens.len() * tokens.len().saturating_sub(1) / 2;
        let ties: f64 = (field.evidence.sightings.iter())
            .map(|tokens| pairs(tokens) as f64 / spread(tokens.iter().filter_map(|it| it.integer)))
            .sum();
        // So many would be expected among random values.
        return if ties >= 2.0 && !is_known {
            only(field.id, Demand::Distinct)
        } else {
            Vec::new()
        };
    }
    let line: Vec<_> = model.line(field).collect();
    let is_second = line.get(1).is_some_and(|second| second.id == field.id);
    let is_telling = model.most_rows[field.block()] > 2 && field.tokens().count() > FEWEST_ALIKE;
    if !is_second || !model.is_column(field) || !is_telling {
        return Vec::new();
    }
    distinct_rows(model, rules, &line[..2])
}

/// The first two numbers of a row, such as the ends of a path, differ.
fn no_loops(model: &Model, rules: &[Rule], field: &Field) -> Options {
    let Some(left) = model.integers_above(field).next_back().filter(|it| it.path == field.path)
    else {
        return Vec::new();
    };
    let is_ordered = |limit: &&Expr| formula::names(limit).contains(&left.name.as_str());
    let is_known = [Side::Lower, Side::Upper]
        .iter()
        .any(|&side| limits(rules, field, side).iter().any(is_ordered));
    let loops = field.tokens().count() as f64 / spread(field.integers().chain(left.integers()));
    if is_known || !model.is_column(field) || loops < 1.0 {
        return Vec::new();
    }
    let condition = Expr::compare(left.name.as_str(), Operator::Unequal, field.name.as_str());
    only(field.id, Demand::Require { condition, is_below_rows: false })
}

/// How many integers lie between the least and the greatest.
fn spread(values: impl Iterator<Item = i64>) -> f64 {
    let values: BTreeSet<_> = values.collect();
    values.first().zip(values.last()).map_or(1.0, |(low, high)| high.abs_diff(*low) as f64 + 1.0)
}

fn text(model: &Model, rules: &[Rule], field: &Field, is_silent: bool) -> Vec<Options> {
    let has = |is_it: fn(&Demand) -> bool| demands(rules, field.id).any(is_it);
    if has(|it| matches!(it, Demand::Pattern { .. } | Demand::OneOf(_))) {
        return Vec::new();
    }
    let (seen, is_grid) = (guess::seen(field), model.is_in_table(field));
    let tokens: BTreeSet<_> = field.tokens().map(|token| token.text).collect();
    let cells: usize = field.tokens().map(|token| token.text.len()).sum();
    let mut places = Vec::new();
    // "Digits" that are all 0 or 1 are flags.
    let are_flags = seen == b"01" && cells >= FEWEST_CELLS || model.base(field) == Some(2);
    if are_flags && has(|it| *it == Demand::Alphabet("0-9".into())) {
        places.push(only(field.id, Demand::Alphabet("01".into())));
    }
    // A start, a goal or a separator.
    let is_grid = is_grid && (!field.evidence.lengths.is_empty() || *field.shape != Shape::Token);
    let is_open = is_grid || tokens.len() > 2 && !has(|it| matches!(it, Demand::Alphabet(_)));
    // A statement that names some marks names them all.
    let is_open = is_open && !has(|it| matches!(it, Demand::Once(_)));
    if is_open && seen.len() > 2 && cells >= FEWEST_CELLS && tokens.len() > 1 {
        let has_few = seen.iter().filter(|byte| byte.is_ascii_alphabetic()).count() <= 4;
        let is_mark = |byte: &&u8| {
            byte.is_ascii_punctuation() || is_grid && has_few && byte.is_ascii_alphabetic()
        };
        let marks = seen.iter().filter(is_mark).map(|&byte| Demand::Once(byte.into()));
        let is_new = |mark: &Demand| demands(rules, field.id).all(|known| known != mark);
        places.extend(marks.filter(is_new).take(8).map(|mark| only(field.id, mark)));
    }
    if is_silent && tokens.len() > 1 && *field.shape == Shape::Token {
        if seen == b"()" {
            places.push(require(field, false, &|name| Expr::call(Function::Balanced, [name])));
        }
        // Digits whose count is not given are a number.
        if seen.iter().all(u8::is_ascii_digit) && field.evidence.lengths.is_empty() {
            places.push(require(field, false, &|name| {
                among(&element(name, [1.into()]), b"0", false)
            }));
        }
    }
    places
}

pub fn non_zero(field: &Field) -> Options {
    require(field, false, &|name| {
        let index = Expr::from(if field.path.len() > 1 { "j" } else { "i" });
        let value = if field.is_array() { element(name, [index]) } else { name.into() };
        Expr::compare(value, Operator::Unequal, 0)
    })
}

/// No two rows agree in all these fields, if the ranges leave room for that.
pub fn distinct_rows(model: &Model, rules: &[Rule], keys: &[&Field]) -> Options {
    let Some(last) = keys.last() else { return Vec::new() };
    let is_free = |field: &Field| {
        edges::with_end(model, rules, field).is_none()
            && !demands(rules, field.id).any(|it| matches!(it, Demand::DistinctRows(_)))
    };
    let mut block = model.fields.iter().filter(|field| field.block() == last.block());
    if !block.all(is_free) || !has_room(model, rules, keys) {
        return Vec::new();
    }
    only(last.id, Demand::DistinctRows(keys.iter().map(|field| field.name.clone()).collect()))
}

/// Whether an array, or rows with these columns, can be distinct at their greatest length.
pub fn has_room(model: &Model, rules: &[Rule], fields: &[&Field]) -> bool {
    let estimate = Estimate { model, rules };
    let values = |field: &&Field| {
        let [low, high] =
            [Side::Lower, Side::Upper].map(|side| estimate.of(field, side, DEEPEST_ESTIMATE));
        let count = high.zip(low).map(|(high, low)| high.saturating_sub(low).saturating_add(1));
        count.filter(|_| field.kind == Kind::Integer).unwrap_or(i128::MAX)
    };
    let room = fields.iter().map(values).fold(1, i128::saturating_mul);
    fields.first().and_then(|field| most_rows(model, rules, field)).is_none_or(|size| size <= room)
}

/// The greatest length of an array or a column, if that is known.
pub fn most_rows(model: &Model, rules: &[Rule], field: &Field) -> Option<i128> {
    let ((Shape::Array(size), _) | (_, Some(Count::Exactly(size)))) =
        (field.shape, model.layout.rows(&field.path))
    else {
        return None;
    };
    Estimate { model, rules }.expr(&model.expr(size), Side::Upper, DEEPEST_ESTIMATE)
}

/// The extreme values of fields, if every bound grows with the fields that it names.
struct Estimate<'a> {
    model: &'a Model<'a>,
    rules: &'a [Rule],
}

impl Estimate<'_> {
    fn of(&self, field: &Field, side: Side, depth: usize) -> Option<i128> {
        let limits = limits(self.rules, field, side).into_iter().take(4);
        let values = limits.filter_map(|limit| self.expr(limit, side, depth));
        let stated = if side == Side::Upper { values.min() } else { values.max() };
        stated.or_else(|| formula::constant(&guess::limit(self.model, field, side)))
    }

    fn expr(&self, expr: &Expr, side: Side, depth: usize) -> Option<i128> {
        formula::value(expr, &|name| {
            let field = self.model.fields.iter().find(|field| field.name == name)?;
            self.of(field, side, depth.checked_sub(1)?)
        })
    }
}
