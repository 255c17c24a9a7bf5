//! States of any hashable type, whose moves are given by a rule.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::marker::PhantomData;

use crate::fast::hashed_search;
use crate::fast::hasher::FoldHasher;
use crate::space::{Sealed, Space};
use crate::storage::{DistanceTable, StateSet};

/// States of any hashable type, with a function that lists the successors of each.
///
/// The space may be endless: a search keeps a copy of each state that it reaches, and nothing for
/// the others. Each move costs one hash lookup, so time bounds are expected, not worst case.
/// A search may panic if it reaches over 2<sup>31</sup> states.
///
/// ```
/// use bfs_core::{Hashed, Search};
///
/// // Sort three pancakes by flipping the top two, or all three.
/// let flips = Hashed::new(|&[a, b, c]: &[u8; 3]| [[b, a, c], [c, b, a]]);
/// assert_eq!(Search::new(&flips, [[1, 3, 2]]).distance_to([[1, 2, 3]]), Some(3));
/// ```
pub struct Hashed<T, F> {
    successors: F,
    state: PhantomData<fn(&T)>,
}

impl<T: Clone + Eq + Hash, F: Fn(&T) -> I, I: IntoIterator<Item = T>> Hashed<T, F> {
    /// A search calls `successors` at most once per state. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::{Hashed, Search};
    /// let words = Hashed::new(|word: &String| [format!("{word}a"), format!("b{word}")]);
    /// assert_eq!(Search::new(&words, [String::new()]).distance_where(|w| w == "bba"), Some(3));
    /// ```
    pub fn new(successors: F) -> Self {
        Self { successors, state: PhantomData }
    }
}

impl<T, F> Sealed for Hashed<T, F> {}

impl<T: Clone + Eq + Hash, F: Fn(&T) -> I, I: IntoIterator<Item = T>> Space for Hashed<T, F> {
    type State = T;
    type Set = HashedSet<T>;
    type Table = HashedTable<T>;
    type Starts = Vec<T>;

    fn empty_set(&self) -> HashedSet<T> {
        HashedSet(HashSet::default())
    }

    fn empty_table(&self) -> HashedTable<T> {
        HashedTable(HashMap::default())
    }

    fn for_each_successor(&self, state: &T, visit: impl FnMut(T)) {
        (self.successors)(state).into_iter().for_each(visit);
    }

    fn fast_path(&self, starts: &Vec<T>, is_goal: impl FnMut(&T) -> bool) -> Option<Vec<T>> {
        Some(hashed_search::shortest_path(self, starts, is_goal).unwrap_or_default())
    }
}

pub struct HashedSet<T>(HashSet<T, FoldHasher>);

impl<T: Clone + Eq + Hash> StateSet<T> for HashedSet<T> {
    fn add(&mut self, state: &T) -> bool {
        self.0.insert(state.clone())
    }

    fn has(&self, state: &T) -> bool {
        self.0.contains(state)
    }
}

pub struct HashedTable<T>(HashMap<T, usize, FoldHasher>);

impl<T: Clone + Eq + Hash> DistanceTable<T> for HashedTable<T> {
    fn record(&mut self, state: &T, distance: usize) {
        self.0.insert(state.clone(), distance);
    }

    fn lookup(&self, state: &T) -> Option<usize> {
        self.0.get(state).copied()
    }
}
