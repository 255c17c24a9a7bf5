//! Where the cells of a grid go on a flat page.

use crate::geometry::{Cell, Shape};

/// The levels stand in reading order, with a gap of one cell between them.
pub struct Layout {
    pub width: usize,
    pub height: usize,
    shape: Shape,
    levels_across: usize,
}

impl Layout {
    /// Puts as many levels side by side as fit in `room` columns, and at least one.
    pub fn new(shape: Shape, room: usize) -> Self {
        let levels = shape.levels.max(1);
        let levels_across = ((room + 1) / (shape.cols + 1)).clamp(1, levels);
        let levels_down = (levels - 1) / levels_across + 1;
        let width = levels_across * (shape.cols + 1) - 1;
        Self { width, height: levels_down * (shape.rows + 1) - 1, shape, levels_across }
    }

    /// The column and the row of `cell` on the page.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        let (across, down) = (cell.level % self.levels_across, cell.level / self.levels_across);
        (across * (self.shape.cols + 1) + cell.col, down * (self.shape.rows + 1) + cell.row)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.shape.cell_count()).map(|index| self.shape.cell_at(index))
    }
}
