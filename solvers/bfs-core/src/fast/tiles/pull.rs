//! Wide frontiers: blocks of tiles pull cells from the tiles around them, a vector at a time.
//!
//! Keeping track of the frontier would cost more than moving it. So the blocks that it may reach in
//! the next 8 layers are chosen once, and all of them are then worked on 8 times.

use std::hint::black_box;

use super::blocks::{self, LAYERS};
use super::shifts::{inwards, within};
use super::state::TileSearch;
use super::tiling::{BLOCK, TileCells};
use crate::bitmap::Bitmap;
use crate::fast::simd::Simd;

/// A frontier with fewer cells is not worth a look at its blocks.
const FEWEST_CELLS: usize = 16;

impl<const DIAGONAL: bool, const IS_3D: bool> TileSearch<DIAGONAL, IS_3D> {
    /// Goes on for as long as the frontier is wide, which may be no layer at all.
    ///
    /// `now` and `next` hold a layer by tile. Older cells stay there, since all their neighbours
    /// are reached.
    pub fn pull_layers(&mut self, [now, next]: &mut [Vec<u64>; 2]) {
        let cells = self.layer.iter().map(|part| part.cells.count_ones() as usize);
        if cells.sum::<usize>() < FEWEST_CELLS {
            return;
        }
        let mut chosen = Vec::with_capacity(self.layer.len());
        for part in &self.layer {
            now[part.tile] |= part.cells;
            chosen.push(part.tile / BLOCK * BLOCK);
        }
        let distance = self.distance;
        Simd::fastest().run(
            #[inline(always)]
            || {
                while !self.is_answered() {
                    match blocks::around::<IS_3D>(self.tiling, &chosen, now, &self.open) {
                        Some(blocks) => chosen = blocks,
                        None => break,
                    }
                    self.advance(&chosen, now, next);
                }
            },
        );
        if self.distance > distance {
            let tiles = chosen.iter().flat_map(|&block| block..block + BLOCK);
            let parts = tiles.map(|tile| TileCells { tile, cells: now[tile] });
            self.layer = parts.filter(|part| part.cells != 0).collect();
        }
    }

    #[inline(always)]
    fn advance(&mut self, blocks: &[usize], now: &mut Vec<u64>, next: &mut Vec<u64>) {
        let place_of = |tile: usize| blocks.partition_point(|&block| block < tile);
        let Bitmap { first, words } = &self.goals;
        let near_goals = &blocks[place_of(*first)..place_of(first + words.len())];
        for _ in 0..LAYERS {
            self.pull(blocks, now, next);
            std::mem::swap(now, next);
            self.distance += 1;
            if !self.is_answered() && self.has_goal(near_goals, now) {
                self.found = Some(self.distance);
            }
        }
    }

    fn has_goal(&self, blocks: &[usize], cells: &[u64]) -> bool {
        let Bitmap { first, words } = &self.goals;
        blocks.iter().any(|&block| {
            let both = words[block - first..][..BLOCK].iter().zip(&cells[block..][..BLOCK]);
            both.fold(0, |any, (goals, cells)| any | (goals & cells)) != 0
        })
    }

    #[inline(always)]
    fn pull(&mut self, blocks: &[usize], now: &[u64], next: &mut [u64]) {
        // A view of the layer for each neighbour, all as long, so that one bounds check serves. If the
        // compiler saw that they overlap, it would trade whole loads for slow shuffles.
        let margin = self.tiling.margin;
        let length = self.open.len() - 2 * margin;
        let views = black_box(self.tiling.neighbourhood(margin).map(|first| &now[first..]));
        let views: [_; 11] = std::array::from_fn(|place| &views[place][..length]);
        let (open, next) = (&mut self.open[margin..][..length], &mut next[margin..][..length]);
        for &block in blocks {
            let tiles = block - margin..block - margin + BLOCK;
            let before: [u64; BLOCK] = open[tiles.clone()].try_into().unwrap();
            let (mut reached, mut after) = (before, before);
            for lane in 0..BLOCK {
                let cells_of = |place: usize| views[place][tiles.clone()][lane];
                let from_inside = within::<DIAGONAL>(cells_of(4));
                reached[lane] &= from_inside | inwards::<DIAGONAL, IS_3D>(cells_of);
                after[lane] ^= reached[lane];
            }
            open[tiles.clone()].copy_from_slice(&after);
            next[tiles].copy_from_slice(&reached);
        }
    }
}
