//! Grids with walls, as a space to search.

use crate::cell_set::CellSet;
use crate::fast::{row_sweep, tiles};
use crate::geometry::{Cell, Move, Shape};
use crate::space::{Answer, Sealed, Space, Starts, StateSource, States, WhichGoal};
use crate::storage::{DistanceTable, FlatTable};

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

    fn fast_distance(
        &self,
        starts: &CellSet,
        goals: &CellSet,
        which_goal: WhichGoal,
    ) -> Option<Answer> {
        let (shape, moves) = (self.walls.shape, &self.moves);
        let [walls, starts, goals] = [&self.walls, starts, goals].map(CellSet::bitmap);
        row_sweep::distance(shape, moves, walls, starts, goals)
            .map(Some)
            .or_else(|| tiles::distance(shape, moves, walls, starts, goals, which_goal))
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

    fn for_each_start(self, visit: impl FnMut(Cell)) {
        self.cells().for_each(visit);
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
