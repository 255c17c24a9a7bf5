//! Guesses what an unread sentence demands, from its key words.
//!
//! Each guess is kept only if all samples agree with it, and the sentence stays unread.

use super::contents::{free_cells, marks, present};
use super::invariants::{self, has_room};
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only};
use super::{edges, guess};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::statement::{Side, Spelling};
use crate::syntax::{Expr, Filter, Function, GraphProperty, Order};

type Hint = fn(&Placer) -> Vec<Options>;

/// A stronger demand comes before one that it implies.
const HINTS: &[(&[&str], Hint)] = &[
    (&["permutation", "permuting", "exactly once", "occurs once"], permutation),
    (&["sorted", "increasing", "ascending", "non-decreasing", "chronological"], |placer| {
        sorted(placer, Order::Ascending)
    }),
    (&["sorted", "decreasing", "descending", "non-increasing"], |placer| {
        sorted(placer, Order::Descending)
    }),
    (SAYS_DISTINCT, distinct),
    (SAYS_CONNECTED, |placer| of_graphs(placer, says_connected(placer), GraphProperty::Connected)),
    (SAYS_SIMPLE, |placer| of_graphs(placer, says_simple(placer), GraphProperty::Simple)),
    (&["tree", "cycle", "reach", "parent", "ancestor"], |placer| placer.tree()),
    (&["dag", "acyclic", "cannot return", "can't return", "impossible to return"], |placer| {
        of_graphs(placer, true, GraphProperty::Acyclic)
    }),
    (&["at least one query", "at least one operation"], last_kind),
    (&["prime"], prime),
    (
        &[
            "are non-zero",
            "is non-zero",
            "non-zero integer",
            "non-zero number",
            "nonzero",
            "not zero",
            "them is 0",
            "them is zero",
            "not equal to zero",
        ],
        non_zero,
    ),
    (&["at least one", "at least two"], present),
    (&["exactly one", "only one", "exactly once"], marks),
    (&["cell", "square", "position", "corner"], free_cells),
    (&["bracket", "parentheses", "parenthesis", "balanced"], |placer| {
        placer.spelling(None, &Spelling::Balanced)
    }),
];
const SAYS_DISTINCT: &[&str] = &[
    "distinct",
    "different",
    "unique",
    "coincide",
    "no two",
    "no pair",
    "the same point",
    "duplicate",
    "at most once",
    "more than once",
    "exactly once",
    "appears twice",
    "repeated",
];
const SAYS_ALL_ARRAYS: &[&str] = &["both", "each of the two", "each of the three"];
const SAYS_CONNECTED: &[&str] = &[
    "is connected",
    "connected graph",
    "connected undirected",
    "reach",
    "reachable",
    "reached",
    "travel",
    "get from",
    "any other",
    "every other",
    "path between",
    "cactus",
];
const SAYS_SIMPLE: &[&str] = &[
    "multiple edge",
    "multiple road",
    "multi-edge",
    "parallel edge",
    "simple",
    "most one",
    "more than one",
    "most once",
    "more than once",
    "same pair",
    "no pair",
    "no two",
    "cactus",
];
/// Such a sentence grants a freedom, or speaks of the answer.
const SAYS_NO_DEMAND: &[&str] =
    &["not necessarily", "print", "output", "outputted", "note that", "not prime", "called"];
/// Key words that a negation turns into their opposite.
const PROPERTIES: &[&str] = &[
    "permutation",
    "sorted",
    "increasing",
    "decreasing",
    "ascending",
    "descending",
    "distinct",
    "different",
    "unique",
    "prime",
    "balanced",
];
const NEGATIONS: &[&str] = &["not", "isn't", "aren't", "never", "not a", "not be", "not all"];
const NEIGHBOURS: &[&str] = &["adjacent", "consecutive", "neighbouring", "neighboring"];
/// Things that take two numbers to name.
const PAIRS: &[&str] = &[
    "point", "pair", "position", "cell", "place", "edge", "road", "coincide", "segment", "location",
];
const TEXTS: &[&str] = &["string", "word", "name", "title", "time", "card", "date"];

pub const COUNT: usize = HINTS.len();

/// The options for each place that the hint with this number suggests.
pub fn places(placer: &Placer, hint: usize) -> Vec<Options> {
    let (words, places) = HINTS[hint];
    let is_negated = |word: &&str| {
        NEGATIONS.iter().any(|negation| placer.says(&[&format!("{negation} {word}")]))
    };
    // "They do not coincide" is a demand for distinct values.
    let is_demanded = placer.says(words)
        && !placer.says(SAYS_NO_DEMAND)
        && !words.iter().filter(|it| PROPERTIES.contains(it)).any(is_negated);
    if is_demanded { places(placer) } else { Vec::new() }
}

pub fn says_connected(placer: &Placer) -> bool {
    placer.says(SAYS_CONNECTED) && !placer.says(SAYS_NO_DEMAND) && !placer.says(&["may", "might"])
}

pub fn says_simple(placer: &Placer) -> bool {
    placer.says(SAYS_SIMPLE) && !placer.says(SAYS_NO_DEMAND) && !is_freedom(placer)
}

fn is_freedom(placer: &Placer) -> bool {
    placer.says(&["can", "could", "may", "might"]) && !placer.says(&["no", "assume"])
}

/// Whether the sentence may demand anything.
pub fn is_demand(placer: &Placer) -> bool {
    !placer.says(SAYS_NO_DEMAND) && !is_freedom(placer)
}

fn of_graphs(placer: &Placer, is_said: bool, property: GraphProperty) -> Vec<Options> {
    let graphs = edges::all(placer.model, placer.rules).filter(|_| is_said);
    graphs.map(|edges| edges::property(placer.rules, &edges, Some(property))).collect()
}

/// Each field that the sentence names or introduces, or else the likeliest that the samples allow.
pub fn on_subjects(
    placer: &Placer,
    is_fit: impl Fn(&Field) -> bool,
    options: impl Fn(&Field) -> Options,
) -> Vec<Options> {
    // In "k distinct numbers", k only counts them.
    let is_meant = |field: &&Field| {
        placer.names(field) && !placer.model.layout.is_size(field.id)
            || field.is_array() && (placer.introduces(field) || placer.says(SAYS_ALL_ARRAYS))
    };
    let (named, others): (Vec<_>, Vec<_>) = placer.nearest(is_fit).into_iter().partition(is_meant);
    if named.is_empty() {
        return vec![others.into_iter().flat_map(options).collect()];
    }
    named.into_iter().map(options).collect()
}

/// An array or a column, of which some sample shows more than one element.
pub fn is_sequence(placer: &Placer, field: &Field) -> bool {
    if field.is_array() {
        field.evidence.sightings.iter().any(|tokens| tokens.len() > 1)
    } else {
        placer.model.is_column(field) && placer.model.most_rows[field.block()] > 1
    }
}

fn permutation(placer: &Placer) -> Vec<Options> {
    let is_fit = |field: &Field| field.is_array() && is_sequence(placer, field);
    on_subjects(placer, is_fit, |field| {
        let is_known =
            demands(placer.rules, field.id).any(|it| matches!(it, Demand::Permutation { .. }));
        // Two sentences that say the same are about two arrays.
        if is_known { Vec::new() } else { placer.permutation(field, false) }
    })
}

fn sorted(placer: &Placer, order: Order) -> Vec<Options> {
    let is_fit = |field: &Field| {
        is_sequence(placer, field) && field.integers().min() < field.integers().max()
    };
    on_subjects(placer, is_fit, |field| {
        let may_be_strict = !placer.says(&["non-decreasing", "non-increasing"])
            && has_room(placer.model, placer.rules, &[field]);
        let strict = if may_be_strict { placer.sorted(field, order, true) } else { Vec::new() };
        [strict, placer.sorted(field, order, false)].concat()
    })
}

fn distinct(placer: &Placer) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
    let is_of_neighbours = placer.says(NEIGHBOURS) && !placer.says(PAIRS);
    if is_freedom(placer)
        || is_of_neighbours
        || placer.text.contains("!=") && !placer.says(&["all"])
    {
        return Vec::new();
    }
    // The sentence may only repeat one that was read.
    let is_known = |field: &Field| {
        model.line(field).flat_map(|field| demands(rules, field.id)).any(|demand| {
            matches!(
                demand,
                Demand::Distinct | Demand::DistinctRows(_) | Demand::Permutation { .. }
            )
        })
    };
    let options = |field: &Field| {
        if is_known(field) {
            return vec![Vec::new()];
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
    }
    options
}

fn prime(placer: &Placer) -> Vec<Options> {
    let is_fit = |field: &&Field| {
        field.kind == Kind::Integer
            && placer.names(field)
            && !guess::is_size(placer.model, field)
            && !demands(placer.rules, field.id).any(|it| matches!(it, Demand::Filter(_)))
    };
    let fields = placer.model.fields.iter().filter(is_fit);
    fields.map(|field| placer.on_value(field, Demand::Filter(Filter::Prime))).collect()
}

fn non_zero(placer: &Placer) -> Vec<Options> {
    let is_signed = |field: &Field| {
        let lower = limits(placer.rules, field, Side::Lower);
        let is_negative = |limit: &&Expr| formula::constant(limit).is_some_and(|limit| limit < 0);
        field.kind == Kind::Integer && lower.iter().any(is_negative)
    };
    on_subjects(placer, is_signed, invariants::non_zero)
}

/// The kind of query that must occur is the one that the sentence quotes, or else the last.
fn last_kind(placer: &Placer) -> Vec<Options> {
    let tags = placer.model.layout.fields.iter().enumerate().filter_map(|(id, field)| {
        let Shape::Tag(tag) = &field.shape else { return None };
        let is_quoted =
            placer.says(&[&tag.to_lowercase()]) || placer.text.contains(&format!("`{tag}`"));
        Some((is_quoted, tag, id))
    });
    tags.max().map(|(_, _, id)| only(id, Demand::Occurs)).into_iter().collect()
}
