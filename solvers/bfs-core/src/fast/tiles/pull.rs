//! Wide frontiers: blocks of tiles pull cells from the tiles around them, a vector at a time.
//!
//! Keeping track of the frontier would cost more than moving it. So the blocks that it may reach in
//! the next 8 layers are chosen once, and all of them are then worked on 8 times.

use std::hint::black_box;

use super::shifts::{inwards, within};
use super::state::TileSearch;
use super::tiling::{BLOCK, TileCells, Tiling};
use crate::bitmap::{Bitmap, ones_of, words_for};
use crate::fast::simd::Simd;

/// In so many moves, a cell gets no further than the next tile.
const LAYERS: usize = 8;
/// So many blocks go through all those layers together, while they are in the cache.
const BATCH: usize = 128;

pub struct Blocks {
    tiling: Tiling,
    /// The first tile of each block to work on.
    chosen: Vec<usize>,
    is_sorted: bool,
    /// A bit per block; all 0 between choices.
    marks: Vec<u64>,
    /// By tile: a layer and the next. Older cells stay, since all their neighbours are reached.
    layers: [Vec<u64>; 2],
}

impl Blocks {
    pub fn new(tiling: Tiling) -> Self {
        let marks = vec![0; words_for(tiling.count / BLOCK)];
        let layers = [vec![0; tiling.count], vec![0; tiling.count]];
        Self { tiling, chosen: Vec::new(), is_sorted: false, marks, layers }
    }

    /// Chooses the blocks around `layer`, and says whether it has enough cells to pay for them.
    pub fn choose<const IS_3D: bool>(&mut self, layer: &[TileCells], open: &[u64]) -> bool {
        let Tiling { down, next_level, count, .. } = self.tiling;
        self.chosen.clear();
        let (mut cells, mut last) = (0, 0);
        for part in layer {
            cells += part.cells.count_ones() as usize;
            for block in [(part.tile - 1) / BLOCK * BLOCK, (part.tile + 1) / BLOCK * BLOCK] {
                if block != last {
                    self.add(block - down);
                    self.add(block);
                    self.add(block + down);
                }
                last = block;
            }
        }
        let mut done = 0;
        for _ in 0..if IS_3D { LAYERS } else { 0 } {
            for index in std::mem::replace(&mut done, self.chosen.len())..done {
                let block = self.chosen[index];
                self.add(block.checked_sub(next_level).unwrap_or(block));
                self.add(if block + next_level < count { block + next_level } else { block });
            }
        }
        // The marks give the order, if there are few enough to read them all.
        self.is_sorted = self.chosen.len() > BATCH.max(self.marks.len() / 4);
        if self.is_sorted {
            self.chosen.clear();
            for (number, &word) in self.marks.iter().enumerate().filter(|&(_, &word)| word != 0) {
                ones_of(word).for_each(|bit| self.chosen.push((number * 64 + bit) * BLOCK));
            }
        }
        self.chosen.retain(|&block| {
            self.marks[block / BLOCK / 64] = 0;
            open[block..block + BLOCK].iter().fold(0, |any, cells| any | cells) != 0
        });
        cells > 2 && cells * 2 > self.chosen.len()
    }

    #[inline]
    fn add(&mut self, block: usize) {
        let (word, bit) = (&mut self.marks[block / BLOCK / 64], 1 << (block / BLOCK % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.chosen.push(block);
        }
    }
}

impl<const DIAGONAL: bool, const IS_3D: bool> TileSearch<DIAGONAL, IS_3D> {
    pub fn pull_layers(
        &mut self,
        Blocks { chosen, is_sorted, layers: [now, next], .. }: &mut Blocks,
    ) {
        for part in self.layer.drain(..) {
            now[part.tile] |= part.cells;
        }
        let goal_tiles = self.goals.first..self.goals.first + self.goals.words.len();
        let is_near_goal = chosen.iter().any(|block| goal_tiles.contains(block));
        // For each layer: how many blocks have it, and whether it is on a goal.
        let (mut done, mut on_goal) = ([0; LAYERS], [false; LAYERS]);
        while done[LAYERS - 1] < chosen.len() {
            let mut end = if *is_sorted { chosen.len().min(done[0] + BATCH) } else { chosen.len() };
            for (done, on_goal) in done.iter_mut().zip(&mut on_goal) {
                let blocks = &chosen[std::mem::replace(done, end)..end];
                Simd::fastest().run(
                    #[inline(always)]
                    || self.pull(blocks, now, next),
                );
                std::mem::swap(now, next);
                *on_goal = *on_goal || (is_near_goal && self.has_goal(blocks, now));
                // The next layer stops short of the blocks that have a neighbour without this one.
                if let Some(&undone) = chosen.get(end) {
                    end = chosen.partition_point(|block| block + self.tiling.margin < undone);
                }
            }
        }
        for on_goal in on_goal {
            self.distance += 1;
            if on_goal && !self.is_answered() {
                self.found = Some(self.distance);
            }
        }
        self.layer.resize(chosen.len() * BLOCK, TileCells::default());
        let mut count = 0;
        for &block in &*chosen {
            for (tile, &cells) in (block..).zip(&now[block..block + BLOCK]) {
                self.layer[count] = TileCells { tile, cells };
                count += usize::from(cells != 0);
            }
        }
        self.layer.truncate(count);
    }

    fn has_goal(&self, blocks: &[usize], cells: &[u64]) -> bool {
        let Bitmap { first, words } = &self.goals;
        blocks.iter().filter(|block| block.wrapping_sub(*first) < words.len()).any(|&block| {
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
