//! A short cut for one start and one goal that lie only a few detours apart (Hadlock's idea).
//!
//! Say that the goal is down and to the right. A path with k moves up or left is 2k longer than
//! the Manhattan distance, so the least k settles the distance. All that the moves down and right
//! reach is found in one sweep over the rows, where an addition runs along 64 cells at once. Each
//! further sweep allows one more move back.

use crate::bitmap::{Bitmap, low_bits, words_for};
use crate::geometry::{Move, Shape, are_same_moves};

/// The search gives up after this many detours, or the work of this many whole sweeps.
const MAX_DETOURS: usize = 64;
const MAX_SWEEPS: usize = 8;

/// The distance, or `None` if this method does not apply or gives up.
pub fn distance(
    shape: Shape,
    moves: &[Move],
    walls: &Bitmap,
    starts: &Bitmap,
    goals: &Bitmap,
) -> Option<usize> {
    let Shape { rows, cols, .. } = shape;
    if !are_same_moves(moves, Move::ORTHOGONAL) {
        return None;
    }
    let only = |set: &Bitmap| {
        let mut indices = set.ones();
        let index =
            indices.next().filter(|&index| indices.next().is_none() && !walls.has(index))?;
        Some(shape.cell_at(index))
    };
    let (start, goal) = (only(starts)?, only(goals)?);
    if start.level != goal.level || cols < 32 {
        return None;
    }
    // A path can be walked backwards and the rows taken from below, but additions carry one way.
    let (start, goal) = if start.col <= goal.col { (start, goal) } else { (goal, start) };
    let flip = |row: usize| if start.row <= goal.row { row } else { rows - 1 - row };

    // A spare row at each end, and a spare word after each row.
    let stride = words_for(cols) + 1;
    let mut reached = vec![0_u64; (rows + 2) * stride];
    let place = |row: usize, col: usize| ((flip(row) + 1) * stride + col / 64, 1 << (col % 64));
    let (start_at, goal_at) = (place(start.row, start.col), place(goal.row, goal.col));
    reached[start_at.0] = start_at.1;
    // The last row, and the last word of any row, that hold reached cells.
    let (mut bottom, mut right, mut work) = (flip(start.row), start.col / 64, 0);
    for detours in 0..=MAX_DETOURS {
        let (back, top) = (if detours == 0 { 0 } else { u64::MAX }, flip(start.row));
        for row in top.saturating_sub(detours)..rows {
            let (above, rest) = reached[row * stride..].split_at_mut(stride);
            let (here, below) = rest[..2 * stride].split_at_mut(stride);
            let first_cell = (start.level * rows + flip(row)) * cols;
            let (mut carry, mut any) = (0, 0);
            for word in 0..stride - 1 {
                if word > right && carry == 0 {
                    break;
                }
                right = right.max(word);
                let open = !walls.bits_at(first_cell + word * 64) & low_bits(cols - word * 64);
                let moved_back = (here[word] >> 1) | (here[word + 1] << 63) | below[word];
                let seeds = (here[word] | above[word] | (moved_back & back) | carry) & open;
                here[word] = ((open.wrapping_add(seeds) ^ open) | seeds) & open;
                (carry, any) = (here[word] >> 63, any | here[word]);
            }
            work += 1;
            if any == 0 && row > bottom {
                break;
            }
            bottom = bottom.max(row);
        }
        if reached[goal_at.0] & goal_at.1 != 0 {
            return Some(start.row.abs_diff(goal.row) + (goal.col - start.col) + 2 * detours);
        }
        if work >= MAX_SWEEPS * rows {
            break;
        }
    }
    None
}
