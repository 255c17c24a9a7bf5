//! The questions that a search can answer.

use std::iter::FusedIterator;

use crate::queue::Queue;
use crate::space::{Space, Starts, States, WhichGoal};
use crate::storage::{DistanceTable, StateSet};

/// A breadth-first search that is ready to answer one question.
///
/// A distance is the number of moves from the nearest start. In the costs below, V is the number of
/// states reached and E the number of moves out of them; each space states what its marks cost.
/// In an endless space, a question ends only if it has an answer.
///
/// Which of several shortest paths is returned, and the order within a layer, are the same on every
/// run but otherwise unspecified.
///
/// ```
/// use bfs_core::{Hashed, Search};
///
/// let numbers = Hashed::new(|&n: &u64| [n + 1, n * 2]);
/// assert_eq!(Search::new(&numbers, [1]).distance_to([10]), Some(4));
/// ```
///
/// # Panics
///
/// Every method panics if a start, a goal or a successor lies outside the space, or if it is given
/// a [`CellSet`](crate::CellSet) of another shape than the grid.
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<'a, S: Space> {
    space: &'a S,
    starts: S::Starts,
}

impl<'a, S: Space> Search<'a, S> {
    /// Starts from all of `starts` at once. A start on a wall is ignored; with no start, nothing
    /// is reached. Costs O(starts), plus the space's marks.
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let ring = Dense::new(10, |n| [(n + 1) % 10]);
    /// assert_eq!(Search::new(&ring, [0, 6]).distance_to([8]), Some(2));
    /// ```
    pub fn new(space: &'a S, starts: impl States<S>) -> Self {
        Self { space, starts: Starts::gather(space, starts) }
    }

    fn into_queue(self) -> Queue<'a, S> {
        Queue::new(self.space, self.starts)
    }

    /// The distance to the nearest of `goals`: 0 if a start is one, `None` if none can be reached.
    /// Costs O(V + E + goals) time, and memory for two layers and a second set of marks.
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let evens = Dense::new(10, |n| [(n + 2) % 10]);
    /// assert_eq!(Search::new(&evens, [4]).distance_to([4]), Some(0));
    /// assert_eq!(Search::new(&evens, [4]).distance_to([5]), None);
    /// ```
    #[must_use]
    pub fn distance_to(self, goals: impl States<S>) -> Option<usize> {
        let goals = goals.into_set(self.space);
        let fast = self.space.fast_distance(&self.starts, &goals, WhichGoal::Nearest);
        fast.unwrap_or_else(|| self.distance_where(|state| goals.has(state)))
    }

    /// The largest distance to any of `goals` that can be reached, or `None` if none can. It visits
    /// all that can be reached, so the space must not be endless. Costs as [`Search::distance_to`].
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let evens = Dense::new(10, |n| [(n + 2) % 10]);
    /// assert_eq!(Search::new(&evens, [4]).distance_to_farthest([2, 5, 6]), Some(4));
    /// ```
    #[must_use]
    pub fn distance_to_farthest(self, goals: impl States<S>) -> Option<usize> {
        let goals = goals.into_set(self.space);
        self.space.fast_distance(&self.starts, &goals, WhichGoal::Farthest).unwrap_or_else(|| {
            let has_goal = |layer: Vec<_>| layer.iter().any(|state| goals.has(state));
            self.layers()
                .zip(0..)
                .filter_map(|(layer, distance)| has_goal(layer).then_some(distance))
                .last()
        })
    }

    /// The distance to the nearest state that passes `is_goal`, which sees each reached state at
    /// most once, nearer ones first. Costs O(V + E) time, and memory for two layers.
    ///
    /// ```
    /// # use bfs_core::{Hashed, Search};
    /// let numbers = Hashed::new(|&n: &u64| [n + 1, n * 2]);
    /// assert_eq!(Search::new(&numbers, [1]).distance_where(|&n| n > 100), Some(7));
    /// ```
    #[must_use]
    pub fn distance_where(self, mut is_goal: impl FnMut(&S::State) -> bool) -> Option<usize> {
        if let Some(path) = self.space.fast_path(&self.starts, &mut is_goal) {
            return path.len().checked_sub(1);
        }
        let mut queue = self.into_queue();
        queue.find(is_goal, |_, _| ())?;
        Some(queue.distance)
    }

    /// A shortest path from a start to one of `goals`, with both ends, so one state longer than
    /// the distance. Costs O(V + E + goals) time, O(V) memory and a second set of marks.
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let ring = Dense::new(10, |n| [(n + 1) % 10]);
    /// assert_eq!(Search::new(&ring, [8]).path_to([1]), Some(vec![8, 9, 0, 1]));
    /// ```
    #[must_use]
    pub fn path_to(self, goals: impl States<S>) -> Option<Vec<S::State>> {
        let goals = goals.into_set(self.space);
        self.path_where(|state| goals.has(state))
    }

    /// A shortest path from a start to a state that passes `is_goal`, with both ends. `is_goal` is
    /// called as in [`Search::distance_where`]. Costs O(V + E) time and O(V) memory.
    ///
    /// ```
    /// # use bfs_core::{Hashed, Search};
    /// let numbers = Hashed::new(|&n: &u64| [n + 1, n * 3]);
    /// assert_eq!(Search::new(&numbers, [1]).path_where(|n| n % 5 == 4), Some(vec![1, 3, 4]));
    /// ```
    #[must_use]
    pub fn path_where(self, mut is_goal: impl FnMut(&S::State) -> bool) -> Option<Vec<S::State>> {
        if let Some(path) = self.space.fast_path(&self.starts, &mut is_goal) {
            return (!path.is_empty()).then_some(path);
        }
        let mut queue = self.into_queue();
        // Every state with its parent's number, in queue order. A start's parent is never read.
        let mut tree: Vec<_> = queue.layer.iter().map(|start| (start.clone(), 0)).collect();
        let goal = queue.find(is_goal, |state, parent| tree.push((state.clone(), parent)))?;
        let mut path: Vec<_> = std::iter::successors(Some(goal), |&number| Some(tree[number].1))
            .take(queue.distance + 1)
            .map(|number| tree[number].0.clone())
            .collect();
        path.reverse();
        Some(path)
    }

    /// The distance to every state. Costs O(V + E) time, and one table entry per state.
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let ring = Dense::new(10, |n| [(n + 1) % 10]);
    /// assert_eq!(Search::new(&ring, [3]).distances().get(&2), Some(9));
    /// ```
    ///
    /// # Panics
    ///
    /// May panic if a distance reaches `u32::MAX`.
    #[must_use]
    pub fn distances(self) -> Distances<S> {
        if let Some(table) = self.space.fast_table(&self.starts) {
            return Distances { table };
        }
        let (mut table, mut queue) = (self.space.empty_table(), self.into_queue());
        while !queue.layer.is_empty() {
            for state in &queue.layer {
                table.record(state, queue.distance);
            }
            queue.advance(|_, _| ());
        }
        Distances { table }
    }

    /// The states at distance 0, then 1, and so on. A layer is computed only when it is asked for.
    /// All layers together cost O(V + E) time, and memory for two of them.
    ///
    /// ```
    /// # use bfs_core::{Dense, Search};
    /// let ring = Dense::new(4, |n| [(n + 1) % 4, (n + 3) % 4]);
    /// let sizes: Vec<_> = Search::new(&ring, [0]).layers().map(|layer| layer.len()).collect();
    /// assert_eq!(sizes, [1, 2, 1]);
    /// ```
    pub fn layers(self) -> Layers<'a, S> {
        Layers { unstarted: Some(self), queue: None }
    }
}

/// The distance to every state, from [`Search::distances`]. It does not borrow the space.
///
/// ```
/// # use bfs_core::{Distances, Graph, Search};
/// let distances: Distances<Graph> = Search::new(&Graph::new(2), [0]).distances();
/// assert_eq!(distances.get(&0), Some(0));
/// ```
pub struct Distances<S: Space> {
    table: S::Table,
}

impl<S: Space> Distances<S> {
    /// The distance to `state`, or `None` if it cannot be reached. Costs O(1).
    ///
    /// ```
    /// # use bfs_core::{Graph, Search};
    /// assert_eq!(Search::new(&Graph::new(2), [0]).distances().get(&1), None);
    /// ```
    ///
    /// # Panics
    ///
    /// If `state` lies outside the space.
    #[must_use]
    pub fn get(&self, state: &S::State) -> Option<usize> {
        self.table.lookup(state)
    }
}

/// The iterator of [`Search::layers`]. No layer is empty, and no state appears twice.
/// Each step costs O(moves out of the previous layer).
///
/// ```
/// # use bfs_core::{Hashed, Search};
/// let endless = Hashed::new(|&n: &u64| [n + 1]);
/// assert_eq!(Search::new(&endless, [0]).layers().nth(5), Some(vec![5]));
/// ```
#[must_use = "layers are computed only when they are asked for"]
pub struct Layers<'a, S: Space> {
    unstarted: Option<Search<'a, S>>,
    queue: Option<Queue<'a, S>>,
}

impl<S: Space> Iterator for Layers<'_, S> {
    type Item = Vec<S::State>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.queue {
            Some(queue) => queue.advance(|_, _| ()),
            None => self.queue = self.unstarted.take().map(Search::into_queue),
        }
        let layer = &self.queue.as_ref()?.layer;
        (!layer.is_empty()).then(|| layer.iter().cloned().collect())
    }
}

impl<S: Space> FusedIterator for Layers<'_, S> {}
