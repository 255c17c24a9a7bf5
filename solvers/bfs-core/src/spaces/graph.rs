//! Graphs: adjacency lists, or an adjacency matrix for a small one.

use crate::fast::bit_matrix::BitMatrix;
use crate::space::{Sealed, Space};
use crate::storage::{FlatTable, IndexSet, check_index};

/// The nodes `0..count` and the links between them. Loops and repeated links change no answer.
///
/// It takes O(nodes + links) memory, or up to 128 KiB for at most 1024 nodes. A search spends one
/// bit per node on marks, and four bytes per node on [`Distances`](crate::Distances).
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
    count: usize,
    links: Links,
}

#[derive(Clone, Debug)]
enum Links {
    Matrix(BitMatrix),
    Lists(Vec<Vec<u32>>),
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
        let links = if count <= BitMatrix::MAX_NODES {
            Links::Matrix(BitMatrix::new(count))
        } else {
            Links::Lists(vec![Vec::new(); count])
        };
        Self { count, links }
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
        check_index(one.max(other), self.count);
        self.link(one, other);
        self.link(other, one);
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
        check_index(from.max(to), self.count);
        self.link(from, to);
    }

    #[inline]
    fn link(&mut self, from: usize, to: usize) {
        match &mut self.links {
            Links::Matrix(matrix) => matrix.insert(from, to),
            Links::Lists(lists) => lists[from].push(to as u32),
        }
    }
}

impl Sealed for Graph {}

impl Space for Graph {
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

    fn for_each_successor(&self, &node: &usize, mut visit: impl FnMut(usize)) {
        match &self.links {
            Links::Matrix(matrix) => matrix.for_each_successor(node, visit),
            Links::Lists(lists) => lists[node].iter().for_each(|&next| visit(next as usize)),
        }
    }

    fn fast_table(&self, starts: &Vec<usize>) -> Option<FlatTable> {
        let Links::Matrix(matrix) = &self.links else { return None };
        Some(matrix.distances(starts))
    }
}
