//! Finds the rows that are the edges of a tree or a graph, and places what is said of their ends.

use super::limits::limits;
use super::model::{Field, Model};
use super::place::Placer;
use super::rule::{Demand, Options, Origin, Rule, demands, only};
use super::translate::{Spot, Translator};
use super::{Draft, hints};
use crate::infer::formula;
use crate::infer::layout::Count;
use crate::statement::{Bound, Fact, Reading, Side, Unnamed};
use crate::syntax::GraphProperty::{self, Acyclic, Connected, Directed, Loops, Ordered, Simple};
use crate::syntax::{Expr, Operator};

/// With fewer, samples form a tree or a graph by chance.
const FEWEST_EDGES_TO_GUESS: usize = 3;

/// With more, problems bound the edges by about as much as the vertices.
const MOST_VERTICES_OF_DENSE: i128 = 1000;

/// The rows that a `tree` or a `graph` describes.
pub struct Edges<'m> {
    pub ends: [&'m Field<'m>; 2],
    pub vertices: &'m Expr,
    pub is_tree: bool,
    pub is_from_zero: bool,
}

pub fn all<'m>(model: &'m Model, rules: &'m [Rule]) -> impl Iterator<Item = Edges<'m>> {
    rules.iter().filter_map(|rule| {
        let Demand::Edges { vertices, is_tree, is_from_zero } = &rule.demand else { return None };
        let first = model.field(rule.field)?;
        let ends = [first, model.fields.get(first.order + 1)?];
        Some(Edges { ends, vertices, is_tree: *is_tree, is_from_zero: *is_from_zero })
    })
}

pub fn with_end<'m>(model: &'m Model, rules: &'m [Rule], field: &Field) -> Option<Edges<'m>> {
    all(model, rules).find(|edges| edges.ends.iter().any(|end| end.id == field.id))
}

/// Whether a condition belongs in the rows of a tree or a graph, where a spec has no room for it.
pub fn hide_condition(model: &Model, rules: &[Rule]) -> bool {
    let blocks: Vec<_> = all(model, rules).map(|edges| edges.ends[0].block()).collect();
    rules.iter().any(|rule| {
        matches!(rule.demand, Demand::Require { is_below_rows: false, .. } | Demand::Total { .. })
            && model.field(rule.field).is_some_and(|field| blocks.contains(&field.block()))
    })
}

/// Makes trees and a graph of the rows that the statement or the samples show to be such.
pub fn find(draft: &mut Draft) {
    let model = draft.model;
    let stated = |is_it: fn(&Fact) -> bool| {
        let constraint =
            model.reading.constraints.iter().position(|constraint| is_it(&constraint.fact))?;
        Some(Origin::Statement { constraint, is_guess: false })
    };
    let tree = stated(|fact| matches!(fact, Fact::Tree | Fact::Graph(Connected)));
    let graph = stated(|fact| matches!(fact, Fact::Graph(_) | Fact::NoLoops));
    for first in &model.fields {
        let Some(count) = edge_count(model, first) else { continue };
        let is_telling = first.tokens().count() >= FEWEST_EDGES_TO_GUESS;
        let options = |vertices: &Expr, is_tree, extra: &[GraphProperty]| -> Options {
            let option = |is_from_zero| {
                let edges = Demand::Edges { vertices: vertices.clone(), is_tree, is_from_zero };
                let properties = extra.iter().map(|&property| Demand::Property(property));
                [edges].into_iter().chain(properties).map(|demand| (first.id, demand)).collect()
            };
            vec![option(false), option(true)]
        };
        let offset = formula::split_offset(&count).1;
        if (offset == -1 || offset < -1 && tree.is_some())
            && let Some(origin) =
                tree.or((is_telling || has_links(model)).then_some(Origin::Samples))
        {
            draft.try_any(options(&formula::plus(&count, 1), true, &[]), origin);
        }
        // Later rows of vertices are queries.
        if all(model, &draft.rules).next().is_some() {
            continue;
        }
        let limits = [first, &model.fields[first.order + 1]].map(|end| stated_limits(model, end));
        let is_unbounded = limits.iter().all(Vec::is_empty) && !is_bounded(model, first);
        let is_vertex_count = |name: &Expr| {
            limits.iter().all(|limits| limits.contains(name)) || is_unbounded && *name != count
        };
        // "They form no cycles" speaks of what came before it, such as an array of parents.
        let is_earlier = |origin: &Origin| {
            let constraint = origin.constraint().map(|it| &model.reading.constraints[it]);
            let cycles = constraint.filter(|it| it.fact == Fact::Graph(Acyclic));
            let at = cycles
                .and_then(|it| model.reading.input.iter().position(|text| *text == it.sentence));
            at.is_some() && at < first.label.and_then(|label| label.sentence)
        };
        let graph = graph.filter(|it| !is_earlier(it)).or_else(|| distinct_pairs(model, first));
        // The number of vertices mostly stands beside that of the edges.
        let counter = model.integers_above(first).find(|it| count == it.name.as_str().into());
        let mut candidates: Vec<_> = model.integers_above(first).collect();
        candidates.sort_by_key(|field| counter.is_some_and(|it| it.path != field.path));
        let candidates = candidates.into_iter().map(|field| Expr::Name(field.name.clone()));
        for vertices in candidates.filter(is_vertex_count) {
            let kinds: &[&[_]] = match graph {
                Some(_) => &[&[], &[Loops]],
                None if has_spanning_count(model, &count, &vertices) => {
                    &[&[Simple, Connected], &[Connected], &[Connected, Loops]]
                }
                None if is_unbounded && is_telling && reaches(model, first, &vertices) => {
                    &[&[Simple, Connected], &[Simple], &[]]
                }
                None if !is_unbounded && is_hinted(model) => &[&[], &[Loops]],
                None => &[],
            };
            let options = kinds.iter().flat_map(|kind| options(&vertices, false, kind)).collect();
            if draft.try_any(options, graph.unwrap_or(Origin::Samples)) {
                break;
            }
        }
    }
}

/// Whether an unread sentence may be about the shape of a graph.
fn is_hinted(model: &Model) -> bool {
    let mut unread = model.reading.unread.iter().map(|text| Placer::new(model, &[], text));
    // A formula that compares two rows needs the names of their ends.
    let says_simple = |it: &Placer| hints::says_simple(it) && !it.text.contains(") != (");
    has_links(model) && unread.any(|it| hints::says_connected(&it) || says_simple(&it))
}

/// Whether the input section speaks of anything like an edge.
fn has_links(model: &Model) -> bool {
    let links =
        ["edge", "road", "connect", "corridor", "bridge", "link", "friend", "vertex", "Town"];
    let Reading { input, unread, .. } = model.reading;
    input.iter().chain(unread).any(|text| links.iter().any(|link| text.contains(link)))
}

/// Pairs of different things, of which none is listed twice, are the edges of a simple graph.
fn distinct_pairs(model: &Model, first: &Field) -> Option<Origin> {
    let facts = || model.reading.constraints.iter().map(|constraint| &constraint.fact);
    let constraint =
        facts().position(|it| *it == Fact::Distinct(vec![Unnamed::Pairs.variable()]))?;
    let ends = [first, &model.fields[first.order + 1]];
    let is_end = |name: &str| ends.iter().filter_map(|it| it.label).any(|label| label.base == name);
    let names_both =
        |it: &Expr| matches!(formula::names(it)[..], [u, v] if u != v && is_end(u) && is_end(v));
    let differ = facts().any(|fact| match fact {
        Fact::Condition(it @ Expr::Comparison(_, rest)) => {
            rest[0].0 == Operator::Unequal && names_both(it)
        }
        Fact::Bound { variable, bound } => {
            bound.is_strict && names_both(&bound.comparison(variable.to_expr()))
        }
        _ => false,
    });
    let are_edges = ["road", "edge", "unordered"]
        .iter()
        .any(|it| model.reading.constraints[constraint].sentence.contains(it));
    (differ || are_edges || has_links(model))
        .then_some(Origin::Statement { constraint, is_guess: false })
}

/// What the statement leaves open about trees and graphs.
pub fn guess(draft: &mut Draft) {
    guess_order(draft);
    guess_count(draft);
}

/// Where nothing bounds the number of edges, as when the bound is a picture, it is any that fits.
fn guess_count(draft: &mut Draft) {
    let (model, rules) = (draft.model, draft.rules.clone());
    for edges in all(model, &rules).filter(|edges| !edges.is_tree) {
        let (first, n) = (edges.ends[0], edges.vertices);
        let named = |name: Option<&Expr>| {
            model.integers_above(first).find(|it| Some(&Expr::Name(it.name.clone())) == name)
        };
        let (Some(count), Some(vertices)) =
            (named(edge_count(model, first).as_ref()), named(Some(n)))
        else {
            continue;
        };
        let most = limits(&rules, vertices, Side::Upper).into_iter().find_map(formula::constant);
        let Some(most) = most.filter(|_| {
            limits(&rules, count, Side::Upper).is_empty() && count.order > vertices.order
        }) else {
            continue;
        };
        let pairs = Expr::binary(Operator::Multiply, n.clone(), formula::plus(n, -1));
        let mut limit = Expr::binary(Operator::Divide, pairs, 2);
        if most > MOST_VERTICES_OF_DENSE {
            limit = Expr::binary(Operator::Min, limit, formula::number(most, 0));
        }
        let mut option = vec![(count.id, Demand::Bound(Side::Upper, limit))];
        if limits(&rules, count, Side::Lower).is_empty() {
            let least =
                if has(&rules, &edges, Connected) { formula::plus(n, -1) } else { 1.into() };
            option.push((count.id, Demand::Bound(Side::Lower, least)));
        }
        draft.try_any(vec![option], Origin::Samples);
    }
}

/// Where nothing bounds their ends, edges keep the order that the samples show.
fn guess_order(draft: &mut Draft) {
    let is_open = |first: &&Field| {
        !is_bounded(draft.model, first) && first.tokens().count() >= FEWEST_EDGES_TO_GUESS
    };
    let open: Vec<_> = all(draft.model, &draft.rules)
        .map(|edges| edges.ends[0])
        .filter(is_open)
        .map(|first| first.id)
        .collect();
    for first in open {
        draft.try_any(only(first, Demand::Property(Ordered)), Origin::Samples);
    }
}

/// The count of rows, if the field starts rows that could be edges.
fn edge_count(model: &Model, first: &Field) -> Option<Expr> {
    let line: Vec<_> = model.line(first).collect();
    let is_whole_row =
        model.is_column(first) && model.layout.blocks[first.block()].nodes.len() == 1;
    let is_edge =
        line.len() >= 2 && line[0].id == first.id && line.iter().all(|field| field.is_integer());
    match model.layout.rows(&first.path)? {
        Count::Exactly(size) if is_whole_row && is_edge => Some(model.expr(size)),
        _ => None,
    }
}

pub fn is_bounded(model: &Model, field: &Field) -> bool {
    let mut facts = model.reading.constraints.iter().map(|constraint| &constraint.fact);
    facts.any(|fact| matches!(fact, Fact::Bound { variable, .. } | Fact::Size { variable: Some(variable), .. } if field.answers_to(variable)))
}

/// The variables that the statement gives as the field's upper bound, give or take a constant.
fn stated_limits(model: &Model, field: &Field) -> Vec<Expr> {
    let limits = model.reading.constraints.iter().filter_map(|constraint| match &constraint.fact {
        Fact::Bound { variable, bound }
            if bound.side == Side::Upper && field.answers_to(variable) =>
        {
            formula::split_offset(&Translator::new(model, field, Spot::Range).expr(&bound.limit)?)
                .0
                .cloned()
        }
        _ => None,
    });
    limits.collect()
}

/// `n - 1 <= m` betrays a connected graph, even if only the story says so.
fn has_spanning_count(model: &Model, count: &Expr, vertices: &Expr) -> bool {
    model.reading.constraints.iter().any(|constraint| {
  matches!(&constraint.fact, Fact::Bound { variable, bound } if variable.to_expr() == *count && bound.side == Side::Lower && formula::split_offset(&bound.limit) == (Some(vertices), -1))
 })
}

/// Whether the ends use most of the vertices, as those of a graph do.
fn reaches(model: &Model, first: &Field, vertices: &Expr) -> bool {
    let most = |field: &Field| field.integers().max().unwrap_or(0);
    let count =
        model.integers_above(first).find(|field| Expr::Name(field.name.clone()) == *vertices);
    count.is_some_and(|count| {
        most(first).max(most(&model.fields[first.order + 1])) >= most(count) - 1
    })
}

/// How a bound is met, if the field is the end of an edge. A graph has no names for its ends.
pub fn bound(
    model: &Model,
    rules: &[Rule],
    field: &Field,
    bound: &Bound,
    limit: Option<&Expr>,
) -> Option<Options> {
    let edges = with_end(model, rules, field)?;
    let is_first = field.id == edges.ends[0].id;
    let other = edges.ends[usize::from(is_first)];
    let is_other = |name: &&str| other.label.is_some_and(|label| label.base == *name);
    if formula::names(&bound.limit).iter().any(is_other)
        && formula::split_offset(&bound.limit).1 == 0
    {
        let is_upwards = is_first == (bound.side == Side::Upper);
        return Some(if is_upwards {
            only(edges.ends[0].id, Demand::Property(Ordered))
        } else {
            Vec::new()
        });
    }
    let first_vertex = i128::from(!edges.is_from_zero);
    let is_met = limit.is_some_and(|limit| match (bound.side, formula::split_offset(limit)) {
        (Side::Lower, (None, least)) => least <= first_vertex,
        (Side::Upper, (None, _)) => true,
        (Side::Upper, (base, offset)) => {
            let (own_base, own_offset) = formula::split_offset(edges.vertices);
            base == own_base && offset >= own_offset + first_vertex - 1
        }
        (Side::Lower, _) => false,
    });
    Some(if is_met { vec![Vec::new()] } else { Vec::new() })
}

/// How a condition is met, if it names an end of an edge.
pub fn condition(
    model: &Model,
    rules: &[Rule],
    field: &Field,
    condition: &Expr,
) -> Option<Options> {
    let names = formula::names(condition);
    let edges = all(model, rules).find(|edges| {
        edges.ends.iter().any(|end| end.path == field.path && names.contains(&end.name.as_str()))
    })?;
    let [u, v] = edges.ends.map(|end| Expr::Name(end.name.clone()));
    let differ = [
        Expr::compare(u.clone(), Operator::Unequal, v.clone()),
        Expr::compare(v, Operator::Unequal, u),
    ];
    Some(if differ.contains(condition) && !has(rules, &edges, Loops) {
        vec![Vec::new()]
    } else {
        Vec::new()
    })
}

fn has(rules: &[Rule], edges: &Edges, property: GraphProperty) -> bool {
    demands(rules, edges.ends[0].id).any(|demand| *demand == Demand::Property(property))
}

/// How one graph gets a property; `None` stands for having no loops.
pub fn property(rules: &[Rule], edges: &Edges, property: Option<GraphProperty>) -> Options {
    let with = |properties: &[GraphProperty]| {
        properties.iter().map(|&property| (edges.ends[0].id, Demand::Property(property))).collect()
    };
    match property {
        None if has(rules, edges, Loops) => Vec::new(),
        Some(Ordered) => vec![with(&[Ordered])],
        None => vec![Vec::new()],
        _ if edges.is_tree => vec![Vec::new()],
        // A graph without loops is one of those that may have them.
        Some(Loops) => vec![with(&[Loops]), Vec::new()],
        Some(property @ (Simple | Acyclic)) => vec![with(&[property]), with(&[Directed, property])],
        Some(property) => vec![with(&[property])],
    }
}
