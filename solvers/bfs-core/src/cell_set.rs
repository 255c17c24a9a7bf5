//! Sets of grid cells: walls, starts and goals.

use std::fmt;

use crate::geometry::{Cell, Move, Shape};
use crate::store::{Bits, StateSet};

/// A set of the cells of one [`Shape`], at about one bit per cell of the shape.
///
/// ```
/// use bfs_core::{Cell, CellSet, Shape};
///
/// let mut walls = CellSet::new(Shape::new(2, 2));
/// walls.insert(Cell::new(1, 0));
/// assert!(walls.contains(Cell::new(1, 0)));
/// ```
///
/// # Panics
///
/// Every method that takes a cell panics if it lies outside the shape.
#[derive(Clone, PartialEq, Eq)]
pub struct CellSet {
    pub(crate) shape: Shape,
    bits: Bits,
}

impl CellSet {
    /// An empty set. Costs O(cells of the shape), so bound a shape from the input first.
    ///
    /// ```
    /// # use bfs_core::{CellSet, Shape};
    /// assert_eq!(CellSet::new(Shape::new(8, 8)).cells().count(), 0);
    /// ```
    ///
    /// # Panics
    ///
    /// If the number of cells overflows `usize`.
    #[must_use]
    pub fn new(shape: Shape) -> Self {
        Self { shape, bits: Bits::new(shape.cell_count()) }
    }

    /// The cells that show `wanted`, given one symbol per cell in reading order.
    pub(crate) fn matching(shape: Shape, symbols: &[u8], wanted: u8) -> Self {
        Self { shape, bits: Bits::matching(symbols, wanted) }
    }

    pub(crate) fn check_shape(&self, shape: Shape) {
        assert!(self.shape == shape, "a set of {:?} does not fit {shape:?}", self.shape);
    }

    /// Adds a cell, and returns whether it is new. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Shape};
    /// let mut set = CellSet::new(Shape::new(2, 2));
    /// assert!(set.insert(Cell::new(0, 1)));
    /// assert!(!set.insert(Cell::new(0, 1)));
    /// ```
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        self.bits.add(&self.shape.index_of(cell))
    }

    /// Removes a cell, and returns whether it was there. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Shape};
    /// let mut set = CellSet::new(Shape::new(2, 2));
    /// set.insert(Cell::new(0, 1));
    /// assert!(set.remove(Cell::new(0, 1)));
    /// assert!(!set.remove(Cell::new(0, 1)));
    /// ```
    pub fn remove(&mut self, cell: Cell) -> bool {
        self.bits.remove(self.shape.index_of(cell))
    }

    /// Whether the cell is in the set. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Shape};
    /// assert!(!CellSet::new(Shape::new(2, 2)).contains(Cell::new(1, 1)));
    /// ```
    #[inline]
    #[must_use]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bits.has(&self.shape.index_of(cell))
    }

    /// Whether the set has no cell. Costs O(cells of the shape).
    ///
    /// ```
    /// # use bfs_core::{CellSet, Shape};
    /// assert!(CellSet::new(Shape::new(2, 2)).is_empty());
    /// ```
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.bits.indices().next().is_none()
    }

    /// The members, in reading order. Costs O(cells of the shape) in all.
    ///
    /// ```
    /// # use bfs_core::{Cell, Input, Shape};
    /// let crosses = Input::new(".x x.").board(Shape::new(2, 2), b".x")?.cells(b'x');
    /// assert!(crosses.cells().eq([Cell::new(0, 1), Cell::new(1, 0)]));
    /// # Ok::<(), bfs_core::Error>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.bits.indices().map(|index| self.shape.cell_at(index))
    }

    /// The cells that are in either set. Costs O(cells of the shape).
    ///
    /// ```
    /// # use bfs_core::{Input, Shape};
    /// let board = Input::new("#.~").board(Shape::new(1, 3), b"#.~")?;
    /// assert_eq!(board.cells(b'#').union(&board.cells(b'~')).cells().count(), 2);
    /// # Ok::<(), bfs_core::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the shapes differ.
    #[must_use]
    pub fn union(mut self, other: &Self) -> Self {
        other.check_shape(self.shape);
        self.bits.add_all(&other.bits);
        self
    }

    /// The cells on which one of `moves` lands from a member; moves that leave the shape are
    /// dropped. Costs at most O(cells of the shape × moves).
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Move, Shape};
    /// let mut knights = CellSet::new(Shape::new(8, 8));
    /// knights.insert(Cell::new(0, 0));
    /// assert!(knights.moved_by(Move::KNIGHT).cells().eq([Cell::new(1, 2), Cell::new(2, 1)]));
    /// ```
    #[must_use]
    pub fn moved_by(&self, moves: &[Move]) -> Self {
        let mut targets = Self::new(self.shape);
        for cell in self.cells() {
            for target in moves.iter().filter_map(|&step| self.shape.step(cell, step)) {
                targets.insert(target);
            }
        }
        targets
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}

impl StateSet<Cell> for CellSet {
    #[inline]
    fn add(&mut self, &cell: &Cell) -> bool {
        self.insert(cell)
    }

    #[inline]
    fn has(&self, &cell: &Cell) -> bool {
        self.contains(cell)
    }
}
