//! One change to an input, and the places where changes can be made.

use std::ops::Range;

use crate::document::{Frame, Value};
use crate::spec::{Block, Extent, Kind, Purpose};

/// The way to a value: for each block on it, the slot in that block and the row in that slot; and
/// then the value's own slot.
pub type Path = Vec<usize>;

pub struct Edit<'a> {
    pub path: &'a [usize],
    pub change: Change,
}

pub enum Change {
    /// At a size, or at something whose end the input shows.
    Cut(Cut),
    /// Numbers become this one, or the nearest that is legal.
    Set(Range<usize>, i64),
    Halve(Range<usize>),
    /// Cells become the plainest character.
    Clear(Range<usize>),
    /// Swaps two cells, or moves an edge's end to the vertex of another; chosen by the seed.
    Stir(u64),
    /// Drops the edges that do not touch the vertex with the most, as far as the spec allows.
    KeepHub,
    /// Everywhere, so that values that are equal stay equal.
    Replace(i64, i64),
}

/// Removes positions: elements, rows, columns, vertices or edges.
#[derive(Clone)]
pub struct Cut {
    pub length: usize,
    pub stretch: Range<usize>,
    /// Whether the stretch is what stays.
    pub keeps_stretch: bool,
    /// What refers to a removed position moves to a neighbour, instead of being dropped.
    pub merges: bool,
}

impl Cut {
    pub fn keeps(&self, position: usize) -> bool {
        position >= self.length || self.stretch.contains(&position) == self.keeps_stretch
    }

    /// The new position of this one, or of the next that stays.
    pub fn kept_before(&self, position: usize) -> usize {
        let inside = position.clamp(self.stretch.start, self.stretch.end) - self.stretch.start;
        if self.keeps_stretch {
            inside + position.saturating_sub(self.length)
        } else {
            position - inside
        }
    }
}

pub struct Site {
    pub path: Path,
    pub length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Sizes,
    Numbers,
    Cells,
    Edges,
    /// Cells and edges.
    Structures,
}

/// The outermost first. Past `MOST` of them, an input is not ready for such fine work.
pub fn sites(root: &Block, frame: &Frame, target: Target) -> Vec<Site> {
    const MOST: usize = 2000;
    let mut sites = Vec::new();
    let mut queue = std::collections::VecDeque::from([(root, frame, Path::new())]);
    while let Some((block, frame, path)) = queue.pop_front().filter(|_| sites.len() < MOST) {
        for (slot, (step, value)) in block.iter().zip(frame).enumerate() {
            let length = match (target, &step.kind, value) {
                (
                    Target::Sizes,
                    Kind::Number(_, Purpose::Size | Purpose::CaseCount),
                    Value::Number(size),
                ) => (*size).max(0) as usize,
                (Target::Sizes, Kind::Repeat(it), Value::Rows(rows))
                    if matches!(it.extent, Extent::Between(_)) =>
                {
                    rows.len()
                }
                (Target::Sizes, Kind::Cells(it), Value::Cells(board))
                    if matches!(it.sides[0], Extent::Between(_)) =>
                {
                    board.cells.len()
                }
                (
                    Target::Numbers,
                    Kind::Number(_, Purpose::Value)
                    | Kind::List(_)
                    | Kind::Word(_)
                    | Kind::Graph(_),
                    _,
                ) => value.numbers().len(),
                (Target::Cells | Target::Structures, _, Value::Cells(board)) => board.cells.len(),
                (Target::Edges | Target::Structures, _, Value::Graph(edges)) => edges.ends.len(),
                _ => 0,
            };
            let inside = |row: usize| [&path[..], &[slot, row]].concat();
            match (&step.kind, value) {
                (Kind::Repeat(repeat), Value::Rows(rows)) => {
                    let rows = rows.iter().enumerate().take(MOST.saturating_sub(queue.len()));
                    queue.extend(rows.map(|(index, row)| (&repeat.body, row, inside(index))));
                }
                (Kind::Either(branches), Value::Chosen(index, row)) => {
                    queue.push_back((&branches[*index], row, inside(0)));
                }
                _ => {}
            }
            sites
                .extend((length > 0).then(|| Site { path: [&path[..], &[slot]].concat(), length }));
        }
    }
    sites
}

pub fn value_at<'a>(frame: &'a Frame, path: &[usize]) -> Option<&'a Value> {
    match (frame.get(*path.first()?)?, path) {
        (value, [_]) => Some(value),
        (Value::Rows(rows), [_, row, rest @ ..]) => value_at(rows.get(*row)?, rest),
        (Value::Chosen(_, row), [_, _, rest @ ..]) => value_at(row, rest),
        _ => None,
    }
}
