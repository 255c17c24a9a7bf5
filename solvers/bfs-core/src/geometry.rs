//! Cells, the moves between them, and the box that holds them. A 2D grid is one level of a 3D one.

/// A position in a grid, counted from 0. Cells are ordered as they are read: by level, row, column.
///
/// ```
/// use bfs_core::Cell;
///
/// assert!(Cell::new(0, 9) < Cell::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The level; 0 in a 2D grid.
    pub level: usize,
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Cell {
    /// A cell on level 0. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::Cell;
    /// assert_eq!(Cell::new(2, 5), Cell { level: 0, row: 2, col: 5 });
    /// ```
    #[must_use]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { level: 0, row, col }
    }
}

/// A jump by a fixed offset. Only the cell where it lands must be open.
///
/// ```
/// use bfs_core::{Cell, CellSet, Grid, Move, Search, Shape};
///
/// let right_or_down = [Move::new(0, 1), Move::new(1, 0)];
/// let grid = Grid::new(CellSet::new(Shape::new(3, 3)), &right_or_down);
/// assert_eq!(Search::new(&grid, [Cell::new(1, 1)]).distance_to([Cell::new(0, 0)]), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// What is added to the level.
    pub levels: isize,
    /// What is added to the row.
    pub rows: isize,
    /// What is added to the column.
    pub cols: isize,
}

impl Move {
    /// The 4 steps up, down, left and right.
    ///
    /// ```
    /// # use bfs_core::Move;
    /// assert!(Move::ORTHOGONAL.iter().all(|step| step.rows.abs() + step.cols.abs() == 1));
    /// ```
    pub const ORTHOGONAL: &'static [Self] =
        &[Self::new(-1, 0), Self::new(1, 0), Self::new(0, -1), Self::new(0, 1)];

    /// The 6 steps through the faces of a cube.
    ///
    /// ```
    /// # use bfs_core::Move;
    /// assert!(Move::ORTHOGONAL_3D.contains(&Move { levels: -1, rows: 0, cols: 0 }));
    /// ```
    pub const ORTHOGONAL_3D: &'static [Self] = &[
        Self { levels: -1, rows: 0, cols: 0 },
        Self { levels: 1, rows: 0, cols: 0 },
        Self::new(-1, 0),
        Self::new(1, 0),
        Self::new(0, -1),
        Self::new(0, 1),
    ];

    /// The 8 steps of a chess king.
    ///
    /// ```
    /// # use bfs_core::Move;
    /// assert!(Move::KING.iter().all(|step| step.rows.abs().max(step.cols.abs()) == 1));
    /// ```
    pub const KING: &'static [Self] = &[
        Self::new(-1, -1),
        Self::new(-1, 0),
        Self::new(-1, 1),
        Self::new(0, -1),
        Self::new(0, 1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
    ];

    /// The 8 jumps of a chess knight.
    ///
    /// ```
    /// # use bfs_core::Move;
    /// assert!(Move::KNIGHT.iter().all(|jump| (jump.rows * jump.cols).abs() == 2));
    /// ```
    pub const KNIGHT: &'static [Self] = &[
        Self::new(-2, -1),
        Self::new(-2, 1),
        Self::new(-1, -2),
        Self::new(-1, 2),
        Self::new(1, -2),
        Self::new(1, 2),
        Self::new(2, -1),
        Self::new(2, 1),
    ];

    /// A move within a level. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::Move;
    /// assert_eq!(Move::new(-1, 2), Move { levels: 0, rows: -1, cols: 2 });
    /// ```
    #[must_use]
    pub const fn new(rows: isize, cols: isize) -> Self {
        Self { levels: 0, rows, cols }
    }
}

/// Whether two lists hold the same moves, in any order.
pub fn are_same_moves(one: &[Move], other: &[Move]) -> bool {
    one.iter().all(|step| other.contains(step)) && other.iter().all(|step| one.contains(step))
}

/// The size of a grid. It allocates nothing, so it may hold unchecked numbers from the input.
///
/// ```
/// use bfs_core::{Cell, CellSet, Shape};
///
/// let mut cells = CellSet::new(Shape { levels: 2, rows: 3, cols: 4 });
/// assert!(cells.insert(Cell { level: 1, row: 2, col: 3 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The number of levels; 1 for a 2D grid.
    pub levels: usize,
    /// The number of rows in a level.
    pub rows: usize,
    /// The number of cells in a row.
    pub cols: usize,
}

impl Shape {
    /// A shape of one level. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::Shape;
    /// assert_eq!(Shape::new(3, 4), Shape { levels: 1, rows: 3, cols: 4 });
    /// ```
    #[must_use]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { levels: 1, rows, cols }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.levels == 0 || self.rows == 0 || self.cols == 0
    }

    pub(crate) fn cell_count(self) -> usize {
        if self.is_empty() {
            return 0;
        }
        let count = self.levels.checked_mul(self.rows).and_then(|rows| rows.checked_mul(self.cols));
        count.unwrap_or_else(|| panic!("{self:?} has too many cells"))
    }

    #[inline]
    fn contains(self, cell: Cell) -> bool {
        cell.level < self.levels && cell.row < self.rows && cell.col < self.cols
    }

    /// The cell's place in reading order.
    #[inline]
    pub(crate) fn index_of(self, cell: Cell) -> usize {
        if !self.contains(cell) {
            outside(cell.level, cell.row, cell.col, self.levels, self.rows, self.cols);
        }
        (cell.level * self.rows + cell.row) * self.cols + cell.col
    }

    #[inline]
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        let row = index / self.cols;
        Cell { level: row / self.rows, row: row % self.rows, col: index % self.cols }
    }

    /// Where `step` leads from `cell`, unless that is outside.
    #[inline]
    pub(crate) fn step(self, cell: Cell, step: Move) -> Option<Cell> {
        // A negative coordinate wraps to a huge one, so one comparison checks both edges.
        let next = Cell {
            level: cell.level.wrapping_add_signed(step.levels),
            row: cell.row.wrapping_add_signed(step.rows),
            col: cell.col.wrapping_add_signed(step.cols),
        };
        self.contains(next).then_some(next)
    }
}

// Whole structs would be copied to the stack on the way past, which stalls the callers' loops.
#[cold]
#[inline(never)]
fn outside(level: usize, row: usize, col: usize, levels: usize, rows: usize, cols: usize) -> ! {
    panic!("{:?} is outside {:?}", Cell { level, row, col }, Shape { levels, rows, cols })
}
