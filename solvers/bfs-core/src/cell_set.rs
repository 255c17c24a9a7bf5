//! Sets of grid cells: walls, starts and goals.

use std::fmt;
use std::sync::Arc;

use crate::bitmap::{Bitmap, low_bits, words_for};
use crate::geometry::{Cell, Move, Shape};
use crate::storage::StateSet;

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
#[derive(Clone)]
pub struct CellSet {
    pub(crate) shape: Shape,
    bits: Storage,
}

/// A bit for each cell, in reading order.
#[derive(Clone)]
enum Storage {
    /// Has all the words of the shape.
    Own(Bitmap),
    /// Is copied before the first change. Fresh memory costs more than the search's work on it.
    Shared(Arc<Bitmap>),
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
        let words = vec![0; words_for(shape.cell_count())];
        Self { shape, bits: Storage::Own(Bitmap { first: 0, words }) }
    }

    pub(crate) fn shared(shape: Shape, bitmap: Bitmap) -> Self {
        Self { shape, bits: Storage::Shared(Arc::new(bitmap)) }
    }

    #[inline]
    pub(crate) fn bitmap(&self) -> &Bitmap {
        match &self.bits {
            Storage::Own(bitmap) => bitmap,
            Storage::Shared(bitmap) => bitmap,
        }
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        if let Storage::Shared(_) = self.bits {
            self.unshare();
        }
        let Storage::Own(bitmap) = &mut self.bits else { unreachable!() };
        &mut bitmap.words
    }

    #[cold]
    fn unshare(&mut self) {
        *self = Self::new(self.shape).union(self);
    }

    pub(crate) fn complement(mut self) -> Self {
        let count = self.shape.cell_count();
        for (number, word) in self.words_mut().iter_mut().enumerate() {
            *word = !*word & low_bits(count - number * 64);
        }
        self
    }

    pub(crate) fn check_shape(&self, shape: Shape) {
        assert!(self.shape == shape, "a set of {:?} does not fit {shape:?}", self.shape);
    }

    /// Adds a cell, and returns whether it is new. Costs O(1), but the first change to a set from a
    /// [`Board`](crate::Board) copies it.
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Shape};
    /// let mut set = CellSet::new(Shape::new(2, 2));
    /// assert!(set.insert(Cell::new(0, 1)));
    /// assert!(!set.insert(Cell::new(0, 1)));
    /// ```
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let index = self.shape.index_of(cell);
        let (word, bit) = (&mut self.words_mut()[index / 64], 1 << (index % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    /// Removes a cell, and returns whether it was there. Costs as much as [`CellSet::insert`].
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Shape};
    /// let mut set = CellSet::new(Shape::new(2, 2));
    /// set.insert(Cell::new(0, 1));
    /// assert!(set.remove(Cell::new(0, 1)));
    /// assert!(!set.remove(Cell::new(0, 1)));
    /// ```
    pub fn remove(&mut self, cell: Cell) -> bool {
        let (index, was_there) = (self.shape.index_of(cell), self.contains(cell));
        self.words_mut()[index / 64] &= !(1 << (index % 64));
        was_there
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
        self.bitmap().has(self.shape.index_of(cell))
    }

    /// Whether the set has no cell. Costs O(cells of the shape).
    ///
    /// ```
    /// # use bfs_core::{CellSet, Shape};
    /// assert!(CellSet::new(Shape::new(2, 2)).is_empty());
    /// ```
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.bitmap().ones().next().is_none()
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
        self.bitmap().ones().map(|index| self.shape.cell_at(index))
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
        let Bitmap { first, words } = other.bitmap();
        for (word, other_word) in self.words_mut()[*first..].iter_mut().zip(words) {
            *word |= other_word;
        }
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

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.bitmap().ones().eq(other.bitmap().ones())
    }
}

impl Eq for CellSet {}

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
