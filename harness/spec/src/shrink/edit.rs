//! The changes that the shrinker can make to an input.

use std::collections::HashMap;
use std::ops::Range;

pub enum Change {
    /// At a size, or at something whose end the input shows.
    Cut(Cut),
    /// Numbers become this one, or the nearest that is legal.
    Set(Range<usize>, i64),
    Halve(Range<usize>),
    /// Cells become the plainest character.
    Clear(Range<usize>),
    /// Swaps two cells, or moves an edge's end to the vertex of another; chosen by the seed.
    Perturb(u64),
    /// Drops the edges that do not touch the vertex with the most, as far as the spec allows.
    KeepHub,
    /// Everywhere, so that values that are equal stay equal.
    Replace(HashMap<i64, i64>),
}

/// Removes positions: elements, rows, columns, vertices or edges.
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

/// What a change applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Sizes,
    Numbers,
    Cells,
    Edges,
    /// Cells and edges.
    Structures,
}

/// `length` positions in `parts` nearly equal stretches, or one by one if there are fewer.
pub fn stretches(length: usize, parts: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let parts = parts.min(length);
    let edge = move |part: usize| (length as u128 * part as u128 / parts as u128) as usize;
    (0..parts).map(move |part| edge(part)..edge(part + 1))
}
