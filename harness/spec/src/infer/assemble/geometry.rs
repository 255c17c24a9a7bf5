//! Guesses what an unread sentence says of points, segments and intervals.

use super::edges;
use super::hints::is_freedom;
use super::invariants::most_rows;
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Options, required};
use crate::infer::formula;
use crate::statement::Side;
use crate::syntax::Expr;

/// To check more for lines would take too long.
const MOST_SCATTERED: i128 = 5000;
const MOST_NAMED: usize = 4;

type Point<'a> = [&'a Field<'a>; 2];

/// The points of each line that has some: the pairs called x and y, or else a row's first pairs.
fn lines<'a>(placer: &Placer<'a>) -> Vec<Vec<Point<'a>>> {
    let Placer { model, rules, .. } = *placer;
    let is_number = |field: &&Field| {
        field.kind != Kind::Text
            && !field.is_array()
            && !model.layout.is_size(field.id)
            && edges::with_end(model, rules, field).is_none()
    };
    let numbers: Vec<_> = model.fields.iter().filter(is_number).collect();
    let are_named = |[x, y]: &Point| {
        let [x, y] = [x, y].map(|it| it.name.to_lowercase());
        x != y && x.replace('x', "y") == y
    };
    let points = |line: &[&'a Field<'a>]| {
        let named: Vec<_> = line.windows(2).map(|it| [it[0], it[1]]).filter(are_named).collect();
        let is_plain = named.is_empty() && model.is_column(line[0]) && line.len() <= 4;
        if is_plain { line.as_chunks().0.to_vec() } else { named }
    };
    numbers.chunk_by(|a, b| a.path == b.path).map(points).filter(|it| !it.is_empty()).collect()
}

/// The options for each table with `N` points in a row, from the names of their coordinates.
fn on_tables<const N: usize>(
    placer: &Placer,
    options: impl Fn(&Field, [[&str; 2]; N]) -> Options,
) -> Vec<Options> {
    let tables = lines(placer).into_iter().filter_map(|line| <[Point; N]>::try_from(line).ok());
    let tables = tables.filter(|row| placer.model.is_column(row[0][0]) && !is_freedom(placer));
    tables.map(|row| options(row[N - 1][1], row.map(|it| it.map(|it| it.name.as_str())))).collect()
}

/// With the axes swapped, the order is clockwise.
pub fn convex(placer: &Placer) -> Vec<Options> {
    on_tables(placer, |last, [[x, y]]| {
        let orders = [format!("convex({x}, {y})"), format!("convex({y}, {x})")];
        orders.map(|it| required(last, &it, true)).concat()
    })
}

pub fn noncollinear(placer: &Placer) -> Vec<Options> {
    let says_line = placer.says(&["collinear", "colinear", "same line", "straight line"]);
    let is_triangle = placer.says(&["triangle"]) && !placer.says(&["line"]);
    if let [[a, b], [c, d], [e, f]] = lines(placer).concat()[..]
        && (says_line || is_triangle)
    {
        let [xa, ya, xb, yb, xc, yc] = [a, b, c, d, e, f].map(|it| &it.name);
        let turn = format!("({xb} - {xa}) * ({yc} - {ya}) != ({yb} - {ya}) * ({xc} - {xa})");
        return vec![required(f, &turn, false)];
    }
    let mut others = placer.model.reading.unread.iter();
    let is_said = placer.says(&["three", "3"])
        && (says_line || placer.says(&["lie", "are on"]))
        && !others.any(|text| text.contains("convex"));
    on_tables(placer, |last, [[x, y]]| {
        let are_few = most_rows(placer.model, placer.rules, last) <= Some(MOST_SCATTERED);
        let options = required(last, &format!("noncollinear({x}, {y})"), true);
        if is_said && are_few { options } else { Vec::new() }
    })
}

/// No row holds a point that the sentence writes out, such as `(0, 0)` or `(H, W)`.
pub fn off_named_points(placer: &Placer) -> Vec<Options> {
    let point = |rest: &str| {
        let (x, y) = rest.split_once(')')?.0.split_once([',', ';'])?;
        Some([formula::parse(x.trim())?, formula::parse(y.trim())?])
    };
    let origin = placer.says(&["origin"]).then(|| [0.into(), 0.into()]);
    let written = placer.text.split('(').skip(1).take(MOST_NAMED).filter_map(point);
    let is_fixed = |name: &&str| {
        placer.model.fields.iter().any(|it| it.name == *name && !placer.model.is_in_table(it))
    };
    let points = written.filter(|it| it.iter().all(|it| formula::names(it).iter().all(is_fixed)));
    let places = |[p, q]: [Expr; 2]| {
        on_tables(placer, |last, [[x, y]]| {
            required(last, &format!("{x} != {p} or {y} != {q}"), false)
        })
    };
    points.chain(origin).flat_map(places).collect()
}

/// It stands below the rows, because no retrying would make two large numbers equal.
pub fn along_axes(placer: &Placer) -> Vec<Options> {
    on_tables(placer, |last, [[a, b], [c, d]]| {
        required(last, &format!("{a}[i] == {c}[i] or {b}[i] == {d}[i]"), true)
    })
}

pub fn with_two_ends(placer: &Placer) -> Vec<Options> {
    on_tables(placer, |last, [[a, b], [c, d]]| {
        required(last, &format!("{a} != {c} or {b} != {d}"), false)
    })
}

/// Intervals that are in order do not meet.
pub fn apart(placer: &Placer) -> Vec<Options> {
    let Placer { model, rules, .. } = *placer;
    let is_interval = |pair: &&[Field]| {
        let lows = limits(rules, &pair[1], Side::Lower);
        pair.iter().all(|it| model.is_column(it) && model.most_rows[it.block()] > 1)
            && lows.iter().any(|low| formula::names(low) == [&pair[0].name])
            && !is_freedom(placer)
    };
    let options = |pair: &[Field]| {
        let (start, end) = (&pair[0].name, &pair[1].name);
        ["<", "<="]
            .map(|it| required(&pair[1], &format!("{end}[i] {it} {start}[i+1]"), true))
            .concat()
    };
    model.fields.windows(2).filter(is_interval).map(options).collect()
}
