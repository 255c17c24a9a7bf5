//! Wide frontiers: blocks of tiles pull cells from the tiles round them, a vector at a time.
//!
//! Keeping track of the frontier would cost more than moving it. So the blocks that it may reach in
//! the next 8 layers are chosen once, and all of them are then worked on 8 times.

use std::hint::black_box;

use super::Wave;
use super::stencil::Patch;
use super::tiling::{BLOCK, Tiling};
use crate::scan::Scanner;

/// In so many moves, a cell gets no further than the next tile.
const LAYERS: usize = 8;

pub struct Blocks {
    tiling: Tiling,
    /// The first tile of each block to work on.
    chosen: Vec<usize>,
    /// By block; false between choices.
    is_chosen: Vec<bool>,
    /// By tile: a layer and the next. Older cells stay, since all their neighbours are reached.
    layers: [Vec<u64>; 2],
}

impl Blocks {
    pub fn new(tiling: Tiling) -> Self {
        let is_chosen = vec![false; tiling.count / BLOCK];
        let layers = [vec![0; tiling.count], vec![0; tiling.count]];
        Self { tiling, chosen: Vec::new(), is_chosen, layers }
    }

    /// Chooses the blocks round `layer`, and says whether it has enough cells to pay for them.
    pub fn choose<const DEEP: bool>(&mut self, layer: &[Patch], open: &[u64]) -> bool {
        let Tiling { down, deeper, count, .. } = self.tiling;
        self.chosen.clear();
        let (mut cells, mut last) = (0, 0);
        for patch in layer {
            cells += patch.cells.count_ones() as usize;
            for block in [(patch.tile - 1) / BLOCK * BLOCK, (patch.tile + 1) / BLOCK * BLOCK] {
                if block != last {
                    self.add(block - down);
                    self.add(block);
                    self.add(block + down);
                }
                last = block;
            }
        }
        let mut done = 0;
        for _ in 0..if DEEP { LAYERS } else { 0 } {
            for index in std::mem::replace(&mut done, self.chosen.len())..done {
                let block = self.chosen[index];
                self.add(block.checked_sub(deeper).unwrap_or(block));
                self.add(if block + deeper < count { block + deeper } else { block });
            }
        }
        self.chosen.retain(|&block| {
            self.is_chosen[block / BLOCK] = false;
            open[block..block + BLOCK].iter().fold(0, |any, cells| any | cells) != 0
        });
        cells > 2 && cells * 2 > self.chosen.len()
    }

    #[inline]
    fn add(&mut self, block: usize) {
        if !std::mem::replace(&mut self.is_chosen[block / BLOCK], true) {
            self.chosen.push(block);
        }
    }
}

impl<const DIAGONAL: bool, const DEEP: bool> Wave<DIAGONAL, DEEP> {
    pub(super) fn advance_wide(&mut self, Blocks { chosen, layers: [now, next], .. }: &mut Blocks) {
        for patch in self.layer.drain(..) {
            now[patch.tile] |= patch.cells;
        }
        let goal_tiles = self.goals.first..self.goals.first + self.goals.words.len();
        let near_goals: Vec<_> = chosen.iter().filter(|block| goal_tiles.contains(block)).collect();
        for _ in 0..LAYERS {
            Scanner::fastest().run(
                #[inline(always)]
                || self.pull(chosen, now, next),
            );
            std::mem::swap(now, next);
            self.distance += 1;
            let has_goal = |&&block: &&usize| {
                let goals = &self.goals.words[block - goal_tiles.start..][..BLOCK];
                let both = goals.iter().zip(&now[block..][..BLOCK]).map(|(goals, now)| goals & now);
                both.fold(0, |any, cells| any | cells) != 0
            };
            if near_goals.iter().any(has_goal) {
                self.found = Some(self.distance);
            }
            if self.is_answered() {
                return;
            }
        }
        self.layer.resize(chosen.len() * BLOCK, Patch::default());
        let mut count = 0;
        for &block in &*chosen {
            for (tile, &cells) in (block..).zip(&now[block..block + BLOCK]) {
                self.layer[count] = Patch { tile, cells };
                count += usize::from(cells != 0);
            }
        }
        self.layer.truncate(count);
    }

    #[inline(always)]
    fn pull(&mut self, blocks: &[usize], now: &[u64], next: &mut [u64]) {
        // A view of the layer for each neighbour, all as long, so that one bounds check serves. If the
        // compiler saw that they overlap, it would trade whole loads for slow shuffles.
        let margin = self.tiling.margin;
        let length = self.open.len() - 2 * margin;
        let views = black_box(self.tiling.round(margin).map(|first| &now[first..]));
        let views: [_; 11] = std::array::from_fn(|place| &views[place][..length]);
        let (open, next) = (&mut self.open[margin..][..length], &mut next[margin..][..length]);
        for &block in blocks {
            let tiles = block - margin..block - margin + BLOCK;
            let before: [u64; BLOCK] = open[tiles.clone()].try_into().unwrap();
            let (mut reached, mut after) = (before, before);
            for lane in 0..BLOCK {
                let cells_of = |place: usize| views[place][tiles.clone()][lane];
                let from_inside = Self::within(cells_of(4));
                reached[lane] &= from_inside | Self::inwards(cells_of);
                after[lane] ^= reached[lane];
            }
            open[tiles.clone()].copy_from_slice(&after);
            next[tiles].copy_from_slice(&reached);
        }
    }
}
