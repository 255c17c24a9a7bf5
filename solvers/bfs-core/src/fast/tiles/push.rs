//! Narrow frontiers, as in corridors: each occupied tile pushes its cells to the tiles around it.

use std::mem;

use super::shifts::{inwards, outwards, within};
use super::state::TileSearch;
use super::tiling::TileCells;

/// The most layers from one look at the frontier's width to the next.
const LAYERS: usize = 32;

impl<const DIAGONAL: bool, const IS_3D: bool> TileSearch<DIAGONAL, IS_3D> {
    pub fn push_layers(&mut self) {
        // Both lists keep their length, and `width` says how much of `layer` counts.
        let mut width = self.layer.len();
        let widest = 2 * width + 4;
        for _ in 0..LAYERS {
            if width == 1 {
                self.walk();
            }
            width = self.push(width);
            self.distance += 1;
            let is_on_goal = |part: &TileCells| part.cells & self.goals.word(part.tile) != 0;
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
        for &part in &self.layer[..width] {
            // A part reaches at most 9 tiles. With room for 16, a mask proves each index valid.
            if self.spare.len() < count + 16 {
                self.spare.resize(count + 32, TileCells::default());
            }
            let (room, mut added) = (&mut self.spare[count..count + 16], 0);
            let mut reach = |tile: usize, cells: u64| {
                let cells = cells & open[tile];
                open[tile] ^= cells;
                // Always written and sometimes counted: a branch on walls would be mispredicted.
                room[added % 16] = TileCells { tile, cells };
                added += usize::from(cells != 0);
            };
            reach(part.tile, within::<DIAGONAL>(part.cells));
            outwards::<DIAGONAL, IS_3D>(self.tiling, part, &mut reach);
            count += added;
        }
        mem::swap(&mut self.layer, &mut self.spare);
        count
    }

    /// Moves a lone part on in registers, until it is about to split, die out or meet a goal.
    fn walk(&mut self) {
        let (open, mut part, mut distance) = (&mut self.open[..], self.layer[0], self.distance);
        while self.goals.word(part.tile) == 0 {
            // Moves can be undone, so these are the cells from which the tile can be left.
            let around = self.tiling.neighbourhood(part.tile);
            let exits = inwards::<DIAGONAL, IS_3D>(|place| open[around[place]]);
            let mut here = open[part.tile];
            let mut cells = within::<DIAGONAL>(part.cells) & here;
            while part.cells & exits == 0 && cells != 0 {
                here ^= cells;
                (part.cells, cells, distance) =
                    (cells, within::<DIAGONAL>(cells) & here, distance + 1);
            }
            open[part.tile] = here;

            let (mut next, mut count) = (part, 0);
            outwards::<DIAGONAL, IS_3D>(self.tiling, part, |tile, cells| {
                if cells & open[tile] != 0 {
                    (next, count) = (TileCells { tile, cells: cells & open[tile] }, count + 1);
                }
            });
            if cells != 0 || count != 1 || self.goals.word(next.tile) != 0 {
                break;
            }
            open[next.tile] ^= next.cells;
            (part, distance) = (next, distance + 1);
        }
        (self.layer[0], self.distance) = (part, distance);
    }
}
