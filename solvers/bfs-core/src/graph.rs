//! Adjacency lists.

use crate::space::{Sealed, Space};
use crate::store::{Bits, FlatTable, check_index};

/// The nodes `0..count` and the links between them. Loops and repeated links change no answer.
///
/// It takes O(nodes + links) memory. A search spends one bit per node on marks, and four bytes per
/// node on [`Distances`](crate::Distances).
///
/// ```
/// use bfs_core::{Graph, Search};
///
/// let mut graph = Graph::new(3);
/// graph.add_edge(0, 2);
/// graph.add_edge(1, 2);
/// assert_eq!(Search::new(&graph, [0]).path_to([1]), Some(vec![0, 2, 1]));
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    successors: Vec<Vec<u32>>,
}

impl Graph {
    /// A graph of `count` nodes with no links. Costs O(count).
    ///
    /// ```
    /// # use bfs_core::{Graph, Search};
    /// assert_eq!(Search::new(&Graph::new(2), [0]).distance_to([1]), None);
    /// ```
    ///
    /// # Panics
    ///
    /// If `count` exceeds `u32::MAX`.
    #[must_use]
    pub fn new(count: usize) -> Self {
        assert!(u32::try_from(count).is_ok(), "a graph cannot have {count} nodes");
        Self { successors: vec![Vec::new(); count] }
    }

    /// Links two nodes both ways. Costs O(1), amortised.
    ///
    /// ```
    /// # use bfs_core::{Graph, Search};
    /// let mut graph = Graph::new(2);
    /// graph.add_edge(0, 1);
    /// assert_eq!(Search::new(&graph, [1]).distance_to([0]), Some(1));
    /// ```
    ///
    /// # Panics
    ///
    /// If either is not a node of the graph.
    #[inline]
    pub fn add_edge(&mut self, one: usize, other: usize) {
        self.add_arc(one, other);
        self.add_arc(other, one);
    }

    /// Links two nodes one way. Costs O(1), amortised.
    ///
    /// ```
    /// # use bfs_core::{Graph, Search};
    /// let mut graph = Graph::new(2);
    /// graph.add_arc(0, 1);
    /// assert_eq!(Search::new(&graph, [0]).distance_to([1]), Some(1));
    /// assert_eq!(Search::new(&graph, [1]).distance_to([0]), None);
    /// ```
    ///
    /// # Panics
    ///
    /// If either is not a node of the graph.
    #[inline]
    pub fn add_arc(&mut self, from: usize, to: usize) {
        check_index(from.max(to), self.successors.len());
        self.successors[from].push(to as u32);
    }
}

impl Sealed for Graph {}

impl Space for Graph {
    type State = usize;
    type Set = Bits;
    type Table = FlatTable;

    fn empty_set(&self) -> Bits {
        Bits::new(self.successors.len())
    }

    fn empty_table(&self) -> FlatTable {
        FlatTable::new(self.successors.len())
    }

    fn for_each_successor(&self, &node: &usize, visit: impl FnMut(usize)) {
        self.successors[node].iter().map(|&next| next as usize).for_each(visit);
    }
}
