//! Grids with walls, as a space to search.

use crate::cell_set::CellSet;
use crate::geometry::{Cell, Move, Shape};
use crate::queue::Queue;
use crate::space::{Answer, Sealed, Space, Starts, StateSource, States, Wanted};
use crate::store::{DistanceTable, FlatTable};
use crate::{sweep, wave};

/// A 2D or 3D grid with its walls and its moves. No move lands on a wall or outside the grid.
///
/// A search spends a few bits per cell on marks, reached or not, and four bytes per cell on
/// [`Distances`](crate::Distances). With orthogonal or king moves,
/// [`distance_to`](crate::Search::distance_to) and
/// [`distance_to_farthest`](crate::Search::distance_to_farthest) move many cells per instruction.
///
/// ```
/// use bfs_core::{Cell, Grid, Input, Move, Search, Shape};
///
/// let board = Input::new(".#. .#. ...").board(Shape::new(3, 3), b"#.")?;
/// let grid = Grid::new(board.cells(b'#'), Move::KING);
/// assert_eq!(Search::new(&grid, [Cell::new(0, 0)]).distance_to([Cell::new(0, 2)]), Some(4));
/// # Ok::<(), bfs_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) walls: CellSet,
    pub(crate) moves: Vec<Move>,
}

impl Grid {
    /// A grid of the same shape as `walls`. Costs at most O(cells + moves).
    ///
    /// ```
    /// # use bfs_core::{Cell, CellSet, Grid, Move, Search, Shape};
    /// let chessboard = Grid::new(CellSet::new(Shape::new(8, 8)), Move::KNIGHT);
    /// assert_eq!(Search::new(&chessboard, [Cell::new(0, 0)]).layers().count(), 7);
    /// ```
    #[must_use]
    pub fn new(walls: CellSet, moves: &[Move]) -> Self {
        Self { walls, moves: moves.to_vec() }
    }

    pub(crate) fn has_moves(&self, named: &[Move]) -> bool {
        named.iter().all(|step| self.moves.contains(step))
            && self.moves.iter().all(|step| named.contains(step))
    }
}

impl Sealed for Grid {}

impl Space for Grid {
    type State = Cell;
    type Set = CellSet;
    type Table = CellTable;
    type Starts = CellSet;

    fn empty_set(&self) -> CellSet {
        CellSet::new(self.walls.shape)
    }

    fn empty_table(&self) -> CellTable {
        let shape = self.walls.shape;
        CellTable { shape, distances: FlatTable::new(shape.cell_count()) }
    }

    fn forbidden(&self) -> CellSet {
        self.walls.clone()
    }

    #[inline]
    fn for_each_successor(&self, &cell: &Cell, visit: impl FnMut(Cell)) {
        self.moves.iter().filter_map(|&step| self.walls.shape.step(cell, step)).for_each(visit);
    }

    fn fast_distance(&self, starts: &CellSet, goals: &CellSet, wanted: Wanted) -> Option<Answer> {
        let sweeps = self.has_moves(Move::ORTHOGONAL);
        let swept = sweeps.then(|| sweep::distance(&self.walls, starts, goals)).flatten();
        swept.map(Some).or_else(|| wave::distance(self, starts, goals, wanted))
    }
}

// Stands for `Grid` below, so that a bundle that only reads boards needs no grid search.
pub trait CellSpace: Space<State = Cell, Set = CellSet> {
    fn shape(&self) -> Shape;
}

impl CellSpace for Grid {
    fn shape(&self) -> Shape {
        self.walls.shape
    }
}

impl<G: CellSpace> Starts<G> for CellSet {
    fn gather(grid: &G, starts: impl States<G>) -> Self {
        starts.into_set(grid)
    }

    fn into_queue(self, grid: &G) -> Queue<'_, G> {
        Queue::new(grid, &self)
    }
}

// `&CellSet` is not `IntoIterator` on purpose: that lets a search take the set whole.
impl<G: CellSpace> StateSource<G> for &CellSet {
    fn for_each_state(self, grid: &G, visit: impl FnMut(Cell)) {
        self.check_shape(grid.shape());
        self.cells().for_each(visit);
    }

    fn into_set(self, grid: &G) -> CellSet {
        self.check_shape(grid.shape());
        self.clone()
    }
}

pub struct CellTable {
    shape: Shape,
    distances: FlatTable,
}

impl DistanceTable<Cell> for CellTable {
    #[inline]
    fn record(&mut self, &cell: &Cell, distance: usize) {
        self.distances.record(&self.shape.index_of(cell), distance);
    }

    #[inline]
    fn lookup(&self, &cell: &Cell) -> Option<usize> {
        self.distances.lookup(&self.shape.index_of(cell))
    }
}
