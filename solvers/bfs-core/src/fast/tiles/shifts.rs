//! One move of all the cells of a tile, as shifts.

use super::tiling::{TileCells, Tiling};

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

#[inline]
fn horizontally(cells: u64) -> u64 {
    ((cells << 1) & !LEFT_EDGE) | ((cells >> 1) & !RIGHT_EDGE)
}

#[inline]
fn vertically(cells: u64) -> u64 {
    (cells << 8) | (cells >> 8)
}

/// Where `cells` can go in their own tile.
#[inline]
pub fn within<const DIAGONAL: bool>(cells: u64) -> u64 {
    horizontally(cells) | vertically(if DIAGONAL { cells | horizontally(cells) } else { cells })
}

/// Where the cells can go in each of the tiles around it.
#[inline]
pub fn outwards<const DIAGONAL: bool, const IS_3D: bool>(
    tiling: Tiling,
    TileCells { tile, cells }: TileCells,
    mut reach: impl FnMut(usize, u64),
) {
    let Tiling { down, next_level, .. } = tiling;
    let row = if DIAGONAL { cells | horizontally(cells) } else { cells };
    reach(tile - down, row << 56);
    reach(tile + down, row >> 56);
    let (left, right) = ((cells & LEFT_EDGE) << 7, (cells & RIGHT_EDGE) >> 7);
    for (tile, cells) in [(tile - 1, left), (tile + 1, right)] {
        reach(tile, if DIAGONAL { cells | vertically(cells) } else { cells });
        if DIAGONAL {
            reach(tile - down, cells << 56);
            reach(tile + down, cells >> 56);
        }
    }
    if IS_3D {
        reach(tile - next_level, cells);
        reach(tile + next_level, cells);
    }
}

/// Where in a tile the cells around it can go. `cells_of` takes a place in `Tiling::neighbourhood`.
#[inline(always)]
pub fn inwards<const DIAGONAL: bool, const IS_3D: bool>(cells_of: impl Fn(usize) -> u64) -> u64 {
    let from_sides = |place: usize| {
        ((cells_of(place - 1) >> 7) & LEFT_EDGE) | ((cells_of(place + 1) << 7) & RIGHT_EDGE)
    };
    let (mut above, mut cells, mut below) = (cells_of(1), from_sides(4), cells_of(7));
    if DIAGONAL {
        above |= horizontally(above) | from_sides(1);
        cells |= vertically(cells);
        below |= horizontally(below) | from_sides(7);
    }
    if IS_3D {
        cells |= cells_of(9) | cells_of(10);
    }
    cells | (above >> 56) | (below << 56)
}
