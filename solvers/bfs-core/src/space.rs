//! What a search needs to know about the place that it explores.

use crate::storage::{DistanceTable, StateSet};

/// A set of states and the moves between them. Every move costs 1 and may be one-way.
///
/// The trait is sealed, so that each space can choose how it is searched. Describe a space of your
/// own with [`Dense`](crate::Dense) or [`Hashed`](crate::Hashed). Only `State` is public interface.
///
/// ```
/// use bfs_core::{Graph, Search, Space};
///
/// fn count_reachable<S: Space>(space: &S, start: S::State) -> usize {
///     Search::new(space, [start]).layers().flatten().count()
/// }
/// assert_eq!(count_reachable(&Graph::new(3), 0), 1);
/// ```
pub trait Space: Sealed + Sized {
    /// One position in the space.
    type State: Clone;

    #[doc(hidden)]
    type Set: StateSet<Self::State>;

    #[doc(hidden)]
    type Table: DistanceTable<Self::State>;

    #[doc(hidden)]
    type Starts: Starts<Self>;

    #[doc(hidden)]
    fn empty_set(&self) -> Self::Set;

    #[doc(hidden)]
    fn empty_table(&self) -> Self::Table;

    /// The states that must never be entered.
    #[doc(hidden)]
    fn forbidden(&self) -> Self::Set {
        self.empty_set()
    }

    #[doc(hidden)]
    fn for_each_successor(&self, state: &Self::State, visit: impl FnMut(Self::State));

    /// The distance to a goal, if the space has a faster way to it than the queue.
    #[doc(hidden)]
    fn fast_distance(&self, _: &Self::Starts, _goals: &Self::Set, _: WhichGoal) -> Option<Answer> {
        None
    }

    /// A shortest path to a goal, likewise. It is empty if there is none.
    #[doc(hidden)]
    fn fast_path(
        &self,
        _: &Self::Starts,
        _is_goal: impl FnMut(&Self::State) -> bool,
    ) -> Option<Vec<Self::State>> {
        None
    }

    /// The distance to every state, likewise.
    #[doc(hidden)]
    fn fast_table(&self, _: &Self::Starts) -> Option<Self::Table> {
        None
    }
}

pub trait Sealed {}

/// Which of the reachable goals a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhichGoal {
    Nearest,
    Farthest,
}

/// The distance to that goal, if one can be reached.
pub type Answer = Option<usize>;

/// How a search keeps its starts until it knows the question.
pub trait Starts<S: Space> {
    fn gather(space: &S, starts: impl States<S>) -> Self;
    fn for_each_start(self, visit: impl FnMut(S::State));
}

impl<S: Space> Starts<S> for Vec<S::State> {
    fn gather(space: &S, starts: impl States<S>) -> Self {
        let mut list = Self::new();
        starts.for_each_state(space, |start| list.push(start));
        list
    }

    fn for_each_start(self, visit: impl FnMut(S::State)) {
        self.into_iter().for_each(visit);
    }
}

/// The starts or the goals of a search: anything that iterates over states, or a `&CellSet`.
///
/// Order and repeats do not matter. Passing a list costs O(its length); passing a
/// [`CellSet`](crate::CellSet) costs O(cells of its shape). The trait is sealed.
///
/// ```
/// use bfs_core::{Dense, Search};
///
/// let ring = Dense::new(10, |n| [(n + 1) % 10]);
/// assert_eq!(Search::new(&ring, 0..3).distance_to([7, 5]), Some(3));
/// ```
pub trait States<S: Space>: StateSource<S> {}

impl<S: Space, T: StateSource<S>> States<S> for T {}

pub trait StateSource<S: Space>: Sized {
    fn for_each_state(self, space: &S, visit: impl FnMut(S::State));

    fn into_set(self, space: &S) -> S::Set {
        let mut set = space.empty_set();
        self.for_each_state(space, |state| {
            set.add(&state);
        });
        set
    }
}

impl<S: Space, I: IntoIterator<Item = S::State>> StateSource<S> for I {
    fn for_each_state(self, _space: &S, visit: impl FnMut(S::State)) {
        self.into_iter().for_each(visit);
    }
}
