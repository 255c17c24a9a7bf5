//! The fast search on grids: shifts move all the frontier's cells in a tile at once.
//!
//! Only tiles near the frontier are touched, so the cost stays linear. The way to advance suits the
//! frontier, and changes with it: see `thin` and `wide`.

mod stencil;
mod thin;
mod tiling;
mod wide;

use self::stencil::Patch;
use self::tiling::Tiling;
use self::wide::Blocks;
use crate::cell_set::CellSet;
use crate::geometry::Move;
use crate::grid::Grid;
use crate::space::{Answer, Wanted};
use crate::span::Span;

/// `None` if the moves or the shape do not suit tiles.
pub fn distance(grid: &Grid, starts: &CellSet, goals: &CellSet, wanted: Wanted) -> Option<Answer> {
    let run = if grid.has_moves(Move::ORTHOGONAL) {
        Wave::<false, false>::run
    } else if grid.has_moves(Move::ORTHOGONAL_3D) {
        Wave::<false, true>::run
    } else if grid.has_moves(Move::KING) {
        Wave::<true, false>::run
    } else {
        return None;
    };
    let tiling = Tiling::new(grid.walls.shape)?;
    Some(run(tiling, &grid.walls, &tiling.members(starts), tiling.members(goals), wanted))
}

/// A search by the orthogonal moves, perhaps with the diagonal ones or those between levels.
struct Wave<const DIAGONAL: bool, const DEEP: bool> {
    tiling: Tiling,
    /// By tile: the cells that are neither walls nor reached.
    open: Vec<u64>,
    goals: Span,
    wanted: Wanted,
    /// The cells at `distance`. No patch is empty, and a tile may have several.
    layer: Vec<Patch>,
    spare: Vec<Patch>,
    distance: usize,
    /// The distance of the last layer that held a goal.
    found: Answer,
}

impl<const DIAGONAL: bool, const DEEP: bool> Wave<DIAGONAL, DEEP> {
    fn run(tiling: Tiling, walls: &CellSet, starts: &Span, goals: Span, wanted: Wanted) -> Answer {
        let (open, layer, spare) = (tiling.open(walls), Vec::new(), Vec::new());
        let mut wave = Self { tiling, open, goals, wanted, layer, spare, distance: 0, found: None };
        wave.start_from(starts);
        let mut blocks = Blocks::new(tiling);
        while !wave.layer.is_empty() && !wave.is_answered() {
            if blocks.choose::<DEEP>(&wave.layer, &wave.open) {
                wave.advance_wide(&mut blocks);
            } else {
                wave.advance_thin();
            }
        }
        wave.found
    }

    fn start_from(&mut self, starts: &Span) {
        for (tile, cells) in (starts.first..).zip(&starts.words) {
            let cells = cells & self.open[tile];
            if cells != 0 {
                self.open[tile] ^= cells;
                self.layer.push(Patch { tile, cells });
            }
            if cells & self.goals.word(tile) != 0 {
                self.found = Some(0);
            }
        }
    }

    fn is_answered(&self) -> bool {
        self.wanted == Wanted::Nearest && self.found.is_some()
    }
}
