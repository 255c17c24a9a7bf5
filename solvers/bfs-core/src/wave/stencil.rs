//! One move of all the cells of a tile, as shifts.

use super::Wave;
use super::tiling::Tiling;

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// Some cells of one tile.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    pub tile: usize,
    pub cells: u64,
}

#[inline]
fn sideways(cells: u64) -> u64 {
    ((cells << 1) & !LEFT_EDGE) | ((cells >> 1) & !RIGHT_EDGE)
}

#[inline]
fn upright(cells: u64) -> u64 {
    (cells << 8) | (cells >> 8)
}

impl<const DIAGONAL: bool, const DEEP: bool> Wave<DIAGONAL, DEEP> {
    /// Where `cells` can go in their own tile.
    #[inline]
    pub fn within(cells: u64) -> u64 {
        sideways(cells) | upright(if DIAGONAL { cells | sideways(cells) } else { cells })
    }

    /// Where the patch can go in each of the tiles round it.
    #[inline]
    pub fn outwards(
        tiling: Tiling,
        Patch { tile, cells }: Patch,
        mut reach: impl FnMut(usize, u64),
    ) {
        let Tiling { down, deeper, .. } = tiling;
        let row = if DIAGONAL { cells | sideways(cells) } else { cells };
        reach(tile - down, row << 56);
        reach(tile + down, row >> 56);
        let (left, right) = ((cells & LEFT_EDGE) << 7, (cells & RIGHT_EDGE) >> 7);
        for (tile, cells) in [(tile - 1, left), (tile + 1, right)] {
            reach(tile, if DIAGONAL { cells | upright(cells) } else { cells });
            if DIAGONAL {
                reach(tile - down, cells << 56);
                reach(tile + down, cells >> 56);
            }
        }
        if DEEP {
            reach(tile - deeper, cells);
            reach(tile + deeper, cells);
        }
    }

    /// Where in a tile the cells round it can go. `cells_of` takes a place in `Tiling::round`.
    #[inline(always)]
    pub fn inwards(cells_of: impl Fn(usize) -> u64) -> u64 {
        let from_sides = |place: usize| {
            ((cells_of(place - 1) >> 7) & LEFT_EDGE) | ((cells_of(place + 1) << 7) & RIGHT_EDGE)
        };
        let (mut above, mut cells, mut below) = (cells_of(1), from_sides(4), cells_of(7));
        if DIAGONAL {
            above |= sideways(above) | from_sides(1);
            cells |= upright(cells);
            below |= sideways(below) | from_sides(7);
        }
        if DEEP {
            cells |= cells_of(9) | cells_of(10);
        }
        cells | (above >> 56) | (below << 56)
    }
}
