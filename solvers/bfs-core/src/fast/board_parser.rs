//! Turns a board's rows into one bitmap per symbol, 64 cells at a time.

use super::simd::Simd;
use crate::bitmap::{Bitmap, low_bits, words_for};

/// It fills most boards and is seldom asked for, so it is not stored: it is what the others leave.
pub const BACKGROUND: u8 = b'.';

pub struct BoardParser {
    simd: Simd,
    symbols: Vec<u8>,
    bitmaps: Vec<Bitmap>,
    cols: usize,
    cell_count: usize,
    /// For the row at hand: the words of each symbol, and then of all together.
    masks: Vec<u64>,
}

impl BoardParser {
    pub fn new(simd: Simd, alphabet: &[u8], cols: usize) -> Self {
        let mut symbols = alphabet.to_vec();
        symbols.retain(|symbol| !symbol.is_ascii_whitespace());
        let bitmaps = vec![Bitmap::default(); symbols.len()];
        Self { simd, symbols, bitmaps, cols, cell_count: 0, masks: Vec::new() }
    }

    /// Adds the row that `text` starts with, and returns true. Does neither if a cell holds no
    /// symbol, or if `text` does not go on to the end of a block of 64 bytes.
    #[inline]
    pub fn add_row(&mut self, text: &[u8]) -> bool {
        let width = words_for(self.cols);
        let Some(text) = text.get(..width * 64) else { return false };
        self.masks.resize(width * (self.symbols.len() + 1), 0);
        let (masks, known) = self.masks.split_at_mut(width * self.symbols.len());
        self.simd.find(text, &self.symbols, masks);

        let last_cells = low_bits(self.cols - (width - 1) * 64);
        known.fill(0);
        known[width - 1] = !last_cells;
        for row in masks.chunks_exact_mut(width) {
            known.iter_mut().zip(&*row).for_each(|(known, word)| *known |= word);
            row[width - 1] &= last_cells;
        }
        if known.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
            return false;
        }

        let rows = masks.chunks_exact(width).zip(&self.symbols);
        for ((row, &symbol), bitmap) in rows.zip(&mut self.bitmaps) {
            if symbol != BACKGROUND && row.iter().fold(0, |any, word| any | word) != 0 {
                bitmap.append(self.cell_count, row);
            }
        }
        self.cell_count += self.cols;
        true
    }

    pub fn into_bitmaps(self) -> impl Iterator<Item = (u8, Bitmap)> {
        self.symbols.into_iter().zip(self.bitmaps).filter(|&(symbol, _)| symbol != BACKGROUND)
    }
}
