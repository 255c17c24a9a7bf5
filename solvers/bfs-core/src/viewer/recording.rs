//! A finished grid search, kept so that it can be shown.

use crate::cell_set::CellSet;
use crate::geometry::{Cell, Move};
use crate::search::Search;
use crate::space::Space;
use crate::spaces::Grid;
use crate::storage::DistanceTable;

/// Nothing here depends on the order within a layer, so neither does a trace or a picture.
pub struct Recording<'a> {
    pub grid: &'a Grid,
    pub starts: CellSet,
    pub goals: CellSet,
    pub layer_count: usize,
    /// From a start to a goal, with both ends; empty if there is none.
    pub path: Vec<Cell>,
    distances: <Grid as Space>::Table,
}

/// Whether the search reached a cell. Where cells share a square, the least status is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellStatus {
    Reached(usize),
    Unreached,
    Wall,
}

impl<'a> Recording<'a> {
    pub fn new(grid: &'a Grid, starts: CellSet, goals: CellSet) -> Self {
        let mut distances = grid.empty_table();
        let (mut layer_count, mut goal) = (0, None);
        for layer in Search::new(grid, &starts).layers() {
            for cell in &layer {
                distances.record(cell, layer_count);
            }
            layer_count += 1;
            goal = layer.into_iter().filter(|&cell| goals.contains(cell)).min();
            if goal.is_some() {
                break;
            }
        }
        let mut path: Vec<_> =
            std::iter::successors(goal, |&cell| step_back(grid, &distances, cell)).collect();
        path.reverse();
        Self { grid, starts, goals, layer_count, path, distances }
    }

    pub fn status(&self, cell: Cell) -> CellStatus {
        match self.distances.lookup(&cell) {
            Some(distance) => CellStatus::Reached(distance),
            None if self.grid.walls.contains(cell) => CellStatus::Wall,
            None => CellStatus::Unreached,
        }
    }

    pub fn outcome(&self) -> String {
        match self.path.len() {
            0 => "No path".into(),
            length => format!("Path of {}", counted(length - 1, "step")),
        }
    }
}

/// A cell of the layer before, from which a move leads to `cell`.
fn step_back(grid: &Grid, distances: &impl DistanceTable<Cell>, cell: Cell) -> Option<Cell> {
    let distance = distances.lookup(&cell)?.checked_sub(1)?;
    let undo = |step: &Move| Move {
        levels: step.levels.wrapping_neg(),
        rows: step.rows.wrapping_neg(),
        cols: step.cols.wrapping_neg(),
    };
    let mut sources = grid.moves.iter().filter_map(|step| grid.walls.shape.step(cell, undo(step)));
    sources.find(|source| distances.lookup(source) == Some(distance))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
