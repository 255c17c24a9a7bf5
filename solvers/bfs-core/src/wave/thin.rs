//! Thin frontiers, as in corridors: each patch pushes its cells to the tiles round it.

use std::mem;

use super::Wave;
use super::stencil::Patch;

/// The most layers from one look at the frontier's width to the next.
const LAYERS: usize = 32;

impl<const DIAGONAL: bool, const DEEP: bool> Wave<DIAGONAL, DEEP> {
    pub(super) fn advance_thin(&mut self) {
        // Both lists keep their length, and `width` says how much of `layer` counts.
        let mut width = self.layer.len();
        let widest = 2 * width + 4;
        for _ in 0..LAYERS {
            if width == 1 {
                self.walk();
            }
            width = self.push(width);
            self.distance += 1;
            let is_on_goal = |patch: &Patch| patch.cells & self.goals.word(patch.tile) != 0;
            if self.layer[..width].iter().any(is_on_goal) {
                self.found = Some(self.distance);
            }
            if width == 0 || width > widest || self.is_answered() {
                break;
            }
        }
        self.layer.truncate(width);
    }

    /// Replaces the layer with the next one, and returns its width.
    fn push(&mut self, width: usize) -> usize {
        let (open, mut count) = (&mut self.open[..], 0);
        for &patch in &self.layer[..width] {
            // A patch reaches at most 9 tiles. With room for 16, a mask proves each index sound.
            if self.spare.len() < count + 16 {
                self.spare.resize(count + 32, Patch::default());
            }
            let (room, mut added) = (&mut self.spare[count..count + 16], 0);
            let mut reach = |tile: usize, cells: u64| {
                let cells = cells & open[tile];
                open[tile] ^= cells;
                // Always written and sometimes counted: a branch on walls would be mispredicted.
                room[added % 16] = Patch { tile, cells };
                added += usize::from(cells != 0);
            };
            reach(patch.tile, Self::within(patch.cells));
            Self::outwards(self.tiling, patch, &mut reach);
            count += added;
        }
        mem::swap(&mut self.layer, &mut self.spare);
        count
    }

    /// Moves a lone patch on in registers, until it is about to split, die out or meet a goal.
    fn walk(&mut self) {
        let (open, mut patch, mut distance) = (&mut self.open[..], self.layer[0], self.distance);
        while self.goals.word(patch.tile) == 0 {
            // Moves can be undone, so these are the cells from which the tile can be left.
            let round = self.tiling.round(patch.tile);
            let doors = Self::inwards(|place| open[round[place]]);
            let mut here = open[patch.tile];
            let mut cells = Self::within(patch.cells) & here;
            while patch.cells & doors == 0 && cells != 0 {
                here ^= cells;
                (patch.cells, cells, distance) = (cells, Self::within(cells) & here, distance + 1);
            }
            open[patch.tile] = here;

            let (mut next, mut count) = (patch, 0);
            Self::outwards(self.tiling, patch, |tile, cells| {
                if cells & open[tile] != 0 {
                    (next, count) = (Patch { tile, cells: cells & open[tile] }, count + 1);
                }
            });
            if cells != 0 || count != 1 || self.goals.word(next.tile) != 0 {
                break;
            }
            open[next.tile] ^= next.cells;
            (patch, distance) = (next, distance + 1);
        }
        (self.layer[0], self.distance) = (patch, distance);
    }
}
