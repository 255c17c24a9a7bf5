//! A grid cut into tiles of 8 x 8 cells. A tile is a word, with a byte for each of its rows.

use crate::bitmap::{Bitmap, low_bits};
use crate::geometry::Shape;

/// The tiles in a block: they are neighbours in a row, and fill a vector register.
pub const BLOCK: usize = 4;

/// Some cells of one tile.
#[derive(Clone, Copy, Default)]
pub struct TileCells {
    pub tile: usize,
    pub cells: u64,
}

/// Tiles are numbered in reading order, and each row of them is whole blocks. Cells that are never
/// open end each row and each level, and margins go before and after, so no move needs a check.
#[derive(Clone, Copy)]
pub struct Tiling {
    shape: Shape,
    /// What is added to a tile's number to go down, and to go to the next level.
    pub down: usize,
    pub next_level: usize,
    pub margin: usize,
    pub count: usize,
}

impl Tiling {
    /// `None` for a shape so thin that its tiles would be mostly empty.
    pub fn new(shape: Shape) -> Option<Self> {
        if shape.is_empty() {
            return None;
        }
        let mut down = (shape.cols / 8 / BLOCK + 1) * BLOCK;
        if down > 32 {
            // Near a power of two, the tiles of a column or a diagonal would share few cache sets.
            down |= BLOCK;
        }
        let level = down.checked_mul(shape.rows / 8 + 1)?;
        // On a single level, a move to the next one stays in place and so finds nothing new.
        let next_level = if shape.levels > 1 { level } else { 0 };
        let margin = next_level.max(down) + BLOCK;
        let count = level.checked_mul(shape.levels)?.checked_add(2 * margin)?;
        let is_compact = count <= shape.cell_count() / 4 + 4096;
        is_compact.then_some(Self { shape, down, next_level, margin, count })
    }

    /// The cells that are not in `walls`, for all tiles.
    pub fn open(self, walls: &Bitmap) -> Vec<u64> {
        let mut tiles = vec![0; self.count];
        for band in 0..self.shape.levels * self.bands() {
            self.cut(walls, u64::MAX, band, &mut tiles[self.first_of(band)..]);
        }
        tiles
    }

    /// The members of `bitmap`, for the bands of 8 rows that may hold some: whole blocks.
    pub fn members(self, bitmap: &Bitmap) -> Bitmap {
        let band_of = |word: usize| {
            let cell = self.shape.cell_at((word * 64).min(self.shape.cell_count() - 1));
            cell.level * self.bands() + cell.row / 8
        };
        let (top, bottom) = (band_of(bitmap.first), band_of(bitmap.first + bitmap.words.len()));
        let first = self.first_of(top);
        let mut words = vec![0; self.first_of(bottom) + self.down - first];
        for band in top..=bottom {
            self.cut(bitmap, 0, band, &mut words[self.first_of(band) - first..]);
        }
        Bitmap { first, words }
    }

    /// The tiles around `tile`: 3 x 3 in reading order, then those on the levels before and after.
    #[inline(always)]
    pub fn neighbourhood(self, tile: usize) -> [usize; 11] {
        let Self { down, next_level, .. } = self;
        let (up, low, back, on) = (tile - down, tile + down, tile - next_level, tile + next_level);
        [up - 1, up, up + 1, tile - 1, tile, tile + 1, low - 1, low, low + 1, back, on]
    }

    /// The number of bands in a level.
    fn bands(self) -> usize {
        self.shape.rows / 8 + 1
    }

    fn first_of(self, band: usize) -> usize {
        self.margin + band * self.down
    }

    /// Writes the tiles of one band, with the bits of `cells` flipped by `flip`.
    fn cut(self, cells: &Bitmap, flip: u64, band: usize, tiles: &mut [u64]) {
        let Shape { rows, cols, .. } = self.shape;
        let (level, top) = (band / self.bands(), band % self.bands() * 8);
        let corner = (level * rows + top) * cols;
        for (tiles, col) in tiles[..(cols + 7) / 8].chunks_mut(8).zip((0..).step_by(64)) {
            let mut block = [0; 8];
            for (row, bits) in block.iter_mut().enumerate().take(rows - top) {
                *bits = (cells.bits_at(corner + row * cols + col) ^ flip) & low_bits(cols - col);
            }
            swap_corners::<4>(&mut block, 0x0000_0000_FFFF_FFFF);
            swap_corners::<2>(&mut block, 0x0000_FFFF_0000_FFFF);
            swap_corners::<1>(&mut block, 0x00FF_00FF_00FF_00FF);
            tiles.copy_from_slice(&block[..tiles.len()]);
        }
    }
}

/// One of the three rounds that transpose 8 x 8 bytes, on squares of `SIDE` bytes.
#[inline]
fn swap_corners<const SIDE: usize>(block: &mut [u64; 8], mask: u64) {
    for row in 0..8 {
        if row & SIDE == 0 {
            let change = ((block[row] >> (8 * SIDE)) ^ block[row + SIDE]) & mask;
            block[row] ^= change << (8 * SIDE);
            block[row + SIDE] ^= change;
        }
    }
}
