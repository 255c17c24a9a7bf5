//! Chooses the blocks of tiles that a frontier may reach in its next few layers.

use super::tiling::{BLOCK, Tiling};
use crate::bitmap::{Bitmap, ones_of};

/// In so many moves, a cell gets no further than the next tile.
pub const LAYERS: usize = 8;

/// The blocks with open cells near the `layer` of `blocks`, each by its first tile and in order.
/// `None` if the layer has too few cells to pay for them.
#[inline(always)]
pub fn around<const IS_3D: bool>(
    tiling: Tiling,
    blocks: &[usize],
    layer: &[u64],
    open: &[u64],
) -> Option<Vec<usize>> {
    let (mut marks, cells) = mark(blocks, layer)?;
    let levels = [tiling.next_level; LAYERS].into_iter().filter(|_| IS_3D);
    let mut offset = 0;
    for step in levels.chain([tiling.down]) {
        marks = spread(&marks, step / BLOCK);
        offset += step;
    }
    let mut chosen = Vec::with_capacity(2 * blocks.len());
    for (&word, number) in marks.words.iter().zip(marks.first..) {
        for bit in ones_of(word) {
            let block = ((number * 64 + bit) * BLOCK).wrapping_sub(offset);
            if block < open.len() && union(&open[block..][..BLOCK]) != 0 {
                chosen.push(block);
            }
        }
    }
    (cells * 2 > chosen.len()).then_some(chosen)
}

/// A bit for each block that has cells in or next to one of its tiles, and the number of cells.
#[inline(always)]
fn mark(blocks: &[usize], layer: &[u64]) -> Option<(Bitmap, usize)> {
    let first = (blocks.iter().min()? / BLOCK - 1) / 64;
    let last = (blocks.iter().max()? / BLOCK + 1) / 64;
    // A few blocks far apart would need mostly empty words.
    if last - first > 8 * blocks.len() {
        return None;
    }
    let (mut words, mut cells) = (vec![0; last + 1 - first], 0);
    for &block in blocks {
        let tiles = &layer[block..][..BLOCK];
        cells += tiles.iter().map(|cells| cells.count_ones() as usize).sum::<usize>();
        let near = [tiles[0], union(tiles), tiles[BLOCK - 1]];
        for (bit, cells) in (block / BLOCK - 1..).zip(near) {
            words[bit / 64 - first] |= u64::from(cells != 0) << (bit % 64);
        }
    }
    Some((Bitmap { first, words }, cells))
}

/// Adds the bits `step` before and after each bit. All then move up by `step`, so none is negative.
#[inline(always)]
fn spread(marks: &Bitmap, step: usize) -> Bitmap {
    let mut wider = Bitmap::default();
    for steps in 0..3 {
        wider.append(marks.first * 64 + steps * step, &marks.words);
    }
    wider
}

#[inline(always)]
fn union(tiles: &[u64]) -> u64 {
    tiles.iter().fold(0, |any, cells| any | cells)
}
