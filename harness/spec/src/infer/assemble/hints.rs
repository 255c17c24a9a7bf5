//! Guesses what an unread sentence demands, from its key words.
//!
//! Each guess is kept only if all samples agree with it, and the sentence stays unread.

use super::contents::{affixes, counts, frame, free_cells, halves, marks, present};
use super::invariants::{self, has_room};
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only};
use super::{distinctness, edges, geometry, guess};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::statement::{Side, Spelling};
use crate::syntax::{Expr, Filter, GraphProperty, Order};

type Hint = fn(&Placer) -> Vec<Options>;

/// A stronger demand comes before one that it implies. A hint with no key words finds its own.
const HINTS: &[(&[&str], Hint)] = &[
    (&["permutation", "permuting", "exactly once", "occurs once"], permutation),
    (&["sorted", "increasing", "ascending", "non-decreasing", "chronological"], |placer| {
        sorted(placer, Order::Ascending)
    }),
    (&["sorted", "decreasing", "descending", "non-increasing"], |placer| {
        sorted(placer, Order::Descending)
    }),
    (&[], distinctness::of_any_two),
    (distinctness::SAYS_ATTRIBUTE, distinctness::of_attribute),
    (SAYS_DISTINCT, distinctness::of_subjects),
    (&["convex", "clockwise", "counterclockwise", "counter-clockwise"], geometry::convex),
    (&["collinear", "colinear", "line", "triangle"], geometry::noncollinear),
    (&[], geometry::off_named_points),
    (&["horizontal", "vertical", "parallel"], geometry::along_axes),
    (&["segment", "degenerate", "non-degenerate", "endpoint"], geometry::with_two_ends),
    (
        &[
            "intersect",
            "intersecting",
            "overlap",
            "overlapping",
            "non-overlapping",
            "non-intersecting",
            "disjoint",
        ],
        geometry::apart,
    ),
    (SAYS_CONNECTED, |placer| of_graphs(placer, says_connected(placer), GraphProperty::Connected)),
    (SAYS_SIMPLE, |placer| of_graphs(placer, says_simple(placer), GraphProperty::Simple)),
    (
        &["tree", "cycle", "reach", "parent", "ancestor", "cyclic", "manager", "superior"],
        |placer| placer.tree(),
    ),
    (&["dag", "acyclic", "cannot return", "can't return", "impossible to return"], |placer| {
        of_graphs(placer, true, GraphProperty::Acyclic)
    }),
    (&["at least one", "at least once"], last_kind),
    (&["lines"], unseen_rows),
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
    (&["exactly", "contains"], counts),
    (&["ends with", "end with", "starts with", "start with", "begins with"], affixes),
    (
        &["equally many", "as many", "half", "same number", "equal number", "equals the number"],
        halves,
    ),
    (&[], free_cells),
    // The words of `s_{h,j}` name the last row.
    (&["border", "perimeter", "boundary", "outermost", "first row", "top row", "h j"], frame),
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
    "path from",
    "route from",
    "no isolated",
    "has at least one road",
    "has at least one edge",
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
    "exactly once",
    "unordered",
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
pub const COUNT: usize = HINTS.len();

/// The options for each place that the hint with this number suggests.
pub fn places(placer: &Placer, hint: usize) -> Vec<Options> {
    let (words, places) = HINTS[hint];
    let is_negated = |word: &&str| {
        NEGATIONS.iter().any(|negation| placer.says(&[&format!("{negation} {word}")]))
    };
    // "They do not coincide" is a demand for distinct values.
    let is_demanded = (words.is_empty() || placer.says(words))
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

pub fn is_freedom(placer: &Placer) -> bool {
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

/// "The next m lines" are not in the format if m is 0 in every sample, so m must stay 0.
fn unseen_rows(placer: &Placer) -> Vec<Options> {
    let is_idle = |field: &&Field| {
        field.is_integer()
            && !placer.model.layout.is_size(field.id)
            && placer.says(&[&format!("{} lines", field.name.to_lowercase())])
    };
    let counts = placer.model.fields.iter().filter(is_idle);
    counts.map(|field| only(field.id, Demand::Bound(Side::Upper, 0.into()))).collect()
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
    let kinds = ["query", "operation", "request", "event", "move", "action", "command"];
    let says_some = |kind| placer.says(&[&format!("at least one {kind}")]);
    let is_of_type = placer.says(&["type"]) && placer.says(&["at least once"]);
    if !is_of_type && !kinds.iter().any(says_some) {
        return Vec::new();
    }
    let tags = placer.model.layout.fields.iter().enumerate().filter_map(|(id, field)| {
        let Shape::Tag(tag) = &field.shape else { return None };
        let is_quoted =
            placer.says(&[&tag.to_lowercase()]) || placer.text.contains(&format!("`{tag}`"));
        Some((is_quoted, tag, id))
    });
    tags.max().map(|(_, _, id)| only(id, Demand::Occurs)).into_iter().collect()
}
