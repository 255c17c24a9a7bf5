//! Numbered states whose moves are given by a rule.

use crate::space::{Sealed, Space};
use crate::storage::{FlatTable, IndexSet};

/// The states `0..count`, with a function that lists the successors of each.
///
/// Nothing is hashed: a search spends one bit per state on marks, reached or not, and four bytes
/// per state on [`Distances`](crate::Distances).
///
/// ```
/// use bfs_core::{Dense, Search};
///
/// // A lift in a house of 10 floors goes up by 3 or down by 2.
/// let lift = Dense::new(10, |floor: usize| {
///     [Some(floor + 3), floor.checked_sub(2)].into_iter().flatten().filter(|&next| next < 10)
/// });
/// assert_eq!(Search::new(&lift, [0]).distance_to([4]), Some(3));
/// ```
pub struct Dense<F> {
    count: usize,
    successors: F,
}

impl<F: Fn(usize) -> I, I: IntoIterator<Item = usize>> Dense<F> {
    /// A search calls `successors` at most once per state, and panics if it yields a number that
    /// is not below `count`. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let halving = Dense::new(100, |n| [n / 2]);
    /// assert_eq!(Search::new(&halving, [99]).distance_to([0]), Some(7));
    /// ```
    pub fn new(count: usize, successors: F) -> Self {
        Self { count, successors }
    }
}

impl<F> Sealed for Dense<F> {}

impl<F: Fn(usize) -> I, I: IntoIterator<Item = usize>> Space for Dense<F> {
    type State = usize;
    type Set = IndexSet;
    type Table = FlatTable;
    type Starts = Vec<usize>;

    fn empty_set(&self) -> IndexSet {
        IndexSet::new(self.count)
    }

    fn empty_table(&self) -> FlatTable {
        FlatTable::new(self.count)
    }

    fn for_each_successor(&self, &state: &usize, visit: impl FnMut(usize)) {
        (self.successors)(state).into_iter().for_each(visit);
    }
}
