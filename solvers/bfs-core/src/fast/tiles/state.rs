//! What the tile search keeps from one layer to the next.

use super::tiling::{TileCells, Tiling};
use crate::bitmap::Bitmap;
use crate::space::{Answer, WhichGoal};

/// A search by the orthogonal moves, perhaps with the diagonal ones or those between levels.
pub struct TileSearch<const DIAGONAL: bool, const IS_3D: bool> {
    pub tiling: Tiling,
    /// By tile: the cells that are neither walls nor reached.
    pub open: Vec<u64>,
    pub goals: Bitmap,
    which_goal: WhichGoal,
    /// The cells at `distance`, in parts. No part is empty, and a tile may have several.
    pub layer: Vec<TileCells>,
    pub spare: Vec<TileCells>,
    pub distance: usize,
    /// The distance of the last layer that held a goal.
    pub found: Answer,
}

impl<const DIAGONAL: bool, const IS_3D: bool> TileSearch<DIAGONAL, IS_3D> {
    pub fn new(tiling: Tiling, walls: &Bitmap, goals: Bitmap, which_goal: WhichGoal) -> Self {
        let (open, layer, spare) = (tiling.open(walls), Vec::new(), Vec::new());
        Self { tiling, open, goals, which_goal, layer, spare, distance: 0, found: None }
    }

    pub fn start_from(&mut self, starts: &Bitmap) {
        for (tile, cells) in (starts.first..).zip(&starts.words) {
            let cells = cells & self.open[tile];
            if cells != 0 {
                self.open[tile] ^= cells;
                self.layer.push(TileCells { tile, cells });
            }
            if cells & self.goals.word(tile) != 0 {
                self.found = Some(0);
            }
        }
    }

    pub fn is_answered(&self) -> bool {
        self.which_goal == WhichGoal::Nearest && self.found.is_some()
    }
}
