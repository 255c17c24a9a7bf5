//! The fast search on grids: shifts move all the frontier's cells in an 8 x 8 tile at once.
//!
//! Only tiles near the frontier are touched, so the cost stays linear. A narrow frontier is
//! advanced by `push`, and a wide one by `pull`.

mod blocks;
mod pull;
mod push;
mod shifts;
mod state;
mod tiling;

use self::state::TileSearch;
use self::tiling::Tiling;
use crate::bitmap::Bitmap;
use crate::geometry::{Move, Shape, are_same_moves};
use crate::space::{Answer, WhichGoal};

/// `None` if the moves or the shape do not suit tiles.
pub fn distance(
    shape: Shape,
    moves: &[Move],
    walls: &Bitmap,
    starts: &Bitmap,
    goals: &Bitmap,
    which_goal: WhichGoal,
) -> Option<Answer> {
    let run = if are_same_moves(moves, Move::ORTHOGONAL) {
        run_search::<false, false>
    } else if are_same_moves(moves, Move::ORTHOGONAL_3D) {
        run_search::<false, true>
    } else if are_same_moves(moves, Move::KING) {
        run_search::<true, false>
    } else {
        return None;
    };
    let tiling = Tiling::new(shape)?;
    Some(run(tiling, walls, &tiling.members(starts), tiling.members(goals), which_goal))
}

fn run_search<const DIAGONAL: bool, const IS_3D: bool>(
    tiling: Tiling,
    walls: &Bitmap,
    starts: &Bitmap,
    goals: Bitmap,
    which_goal: WhichGoal,
) -> Answer {
    let mut search = TileSearch::<DIAGONAL, IS_3D>::new(tiling, walls, goals, which_goal);
    search.start_from(starts);
    let mut layers = [vec![0; tiling.count], vec![0; tiling.count]];
    loop {
        search.pull_layers(&mut layers);
        if search.layer.is_empty() || search.is_answered() {
            return search.found;
        }
        search.push_layers();
    }
}
