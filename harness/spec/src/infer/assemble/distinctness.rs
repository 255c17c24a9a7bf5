//! Guesses which values differ, where an unread sentence says that some do.

use super::edges;
use super::hints::{is_freedom, is_sequence, on_subjects};
use super::invariants::{self, has_room};
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only, required};
use crate::statement::Side;
use crate::syntax::{Expr, Function, GraphProperty};

pub const SAYS_ATTRIBUTE: &[&str] = &[
    "have different",
    "have distinct",
    "with different",
    "in different",
    "at different",
    "the same",
];
const NEIGHBOURS: &[&str] = &["adjacent", "consecutive", "neighbouring", "neighboring"];
/// Things that take two numbers to name.
const PAIRS: &[&str] = &[
    "point", "pair", "position", "cell", "place", "edge", "road", "coincide", "segment", "location",
];
const TEXTS: &[&str] = &["string", "word", "name", "title", "time", "card", "date"];

/// The columns that the sentence compares between the rows `i` and `j`.
pub fn of_any_two(placer: &Placer) -> Vec<Options> {
    let text = placer.text.to_lowercase();
    let is_compared = |field: &&Field| {
        let name = field.label.map(|label| label.base.to_lowercase()).unwrap_or_default();
        (field.is_array() || placer.model.is_column(field))
            && !name.is_empty()
            && ["i", "j"].iter().all(|row| text.contains(&format!("{name}_{row}")))
    };
    let keys: Vec<_> = placer.model.fields.iter().filter(is_compared).collect();
    let is_of_all = text.contains("!=") && !placer.says(&["exist", "some"]);
    let has_room = has_room(placer.model, placer.rules, &keys);
    if is_of_all && has_room && !is_read(placer) {
        vec![placer.distinct_tuples(&keys)]
    } else {
        Vec::new()
    }
}

/// "All shops have different prices" does not tell which column that is, so each differs if it can.
pub fn of_attribute(placer: &Placer) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
    let is_denied = placer.says(&["no two", "not have two", "doesn't have two", "don't have two"]);
    let is_of_pairs = placer.says(PAIRS)
        && !placer.says(&["coordinate or", "x-coordinate or", "row or", "column or"]);
    if placer.says(&["the same"]) && !is_denied
        || is_of_pairs
        || is_freedom(placer)
        || placer.says(NEIGHBOURS)
        || is_read(placer)
    {
        return Vec::new();
    }
    let is_fit = |field: &Field| {
        is_sequence(placer, field)
            && !model.layout.is_size(field.id)
            && (field.kind != Kind::Text || placer.says(TEXTS))
            && edges::with_end(model, rules, field).is_none()
    };
    let fields = placer.nearest(is_fit);
    if fields.iter().any(|field| placer.names(field)) {
        return Vec::new();
    }
    let line =
        fields.iter().filter(|it| it.path == fields[0].path && has_room(model, rules, &[it]));
    // The rows take only one list of keys.
    let options = |(at, field): (usize, &&Field)| match at {
        0 => placer.distinct_tuples(&[field]),
        _ => required(field, &format!("distinct({})", field.name), !field.is_array()),
    };
    line.enumerate().map(options).collect()
}

fn makes_distinct(demand: &Demand) -> bool {
    matches!(demand, Demand::Distinct | Demand::DistinctRows(_) | Demand::Permutation { .. })
}

fn is_read(placer: &Placer) -> bool {
    placer.laid().any(makes_distinct)
}

pub fn of_subjects(placer: &Placer) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
    let is_of_neighbours = placer.says(NEIGHBOURS) && !placer.says(PAIRS);
    if is_freedom(placer)
        || is_of_neighbours
        || placer.text.contains("!=") && !placer.says(&["all"])
    {
        return Vec::new();
    }
    // The sentence may only repeat one that was read.
    let is_known =
        |field: &Field| model.line(field).flat_map(|it| demands(rules, it.id)).any(makes_distinct);
    let options = |field: &Field| {
        if is_known(field) {
            // Or it names a second column.
            let is_second = model.is_column(field)
                && !is_read(placer)
                && model.line(field).all(|it| placer.names(it) == (it.id == field.id))
                && has_room(model, rules, &[field]);
            return if is_second { placer.distinct_tuples(&[field]) } else { vec![Vec::new()] };
        }
        if let Some(edges) = edges::with_end(model, rules, field) {
            return edges::property(rules, &edges, Some(GraphProperty::Simple));
        }
        if field.is_array() {
            return distinct_elements(placer, field);
        }
        let line: Vec<_> = model.line(field).filter(|field| !field.is_array()).collect();
        let named: Vec<_> = line.iter().copied().filter(|field| placer.names(field)).collect();
        // The fewer the keys, the more certain it is that they cover what the sentence means.
        let first = if placer.says(PAIRS) || line.len() % 2 == 0 { 2 } else { 1 };
        let keys = [&named[..], &line[..first.min(line.len())], &line[..2.min(line.len())], &line];
        keys.into_iter().flat_map(|keys| invariants::distinct_rows(model, rules, keys)).collect()
    };
    let has_pairs = placer.says(PAIRS) && model.fields.iter().any(|field| model.is_column(field));
    let is_fit = |field: &Field| {
        let is_map = field.kind == Kind::Text && !placer.says(TEXTS) && !placer.names(field);
        is_sequence(placer, field) && !(has_pairs && field.is_array()) && !is_map
    };
    let mut places = on_subjects(placer, is_fit, options);
    if placer.says(&["all the test", "all test", "test cases are", "tests are"]) {
        let cases = model.fields.iter().filter(|field| Some(field.block()) == model.cases());
        let cases: Vec<_> = cases.collect();
        places = vec![invariants::distinct_rows(model, rules, &cases)];
    }
    places
}

fn distinct_elements(placer: &Placer, array: &Field) -> Options {
    let Placer { model, rules, .. } = *placer;
    let mut options = Options::new();
    let is_twin = |other: &&Field| other.is_array() && other.block() == array.block();
    let twins: Vec<_> = model.fields.iter().filter(is_twin).collect();
    let both = |function, first: &Field, second: &Field| {
        let condition = Expr::call(function, [first.name.as_str(), second.name.as_str()]);
        (second.id, Demand::Require { condition, is_below_rows: false })
    };
    if let [first, second] = twins[..] {
        if first.shape == second.shape && placer.says(PAIRS) {
            options.push(vec![both(Function::Distinct, first, second)]);
        }
        // Two lists of different lengths may share out one set of values.
        let range = |field| limits(rules, field, Side::Upper);
        if first.shape != second.shape && range(first) == range(second) && placer.says(&["all"]) {
            let each = [first, second].map(|field| (field.id, Demand::Distinct));
            options.push([&each[..], &[both(Function::Disjoint, first, second)]].concat());
        }
    }
    if has_room(model, rules, &[array]) {
        options.extend(only(array.id, Demand::Distinct));
        // A value such as -1 stands for a gap, and may repeat.
        if let Some(gap @ -1..=0) = array.integers().min()
            && placer.says(&[&gap.to_string(), "positive"])
        {
            options.extend(required(
                array,
                &format!("distinct({} except {gap})", array.name),
                false,
            ));
        }
    }
    options
}
