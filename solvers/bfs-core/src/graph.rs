//! Graphs: a matrix of bits for a small one, adjacency lists for a large one.

use std::collections::VecDeque;

use crate::space::{Sealed, Space};
use crate::span::{ones_of, words_for};
use crate::store::{Bits, DistanceTable, FlatTable, check_index};

/// Up to this many nodes, a bit for each pair takes at most 128 KiB.
const MOST_IN_MATRIX: usize = 1024;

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
    Matrix(Vec<[u64; MOST_IN_MATRIX / 64]>),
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
        let links = if count <= MOST_IN_MATRIX {
            Links::Matrix(vec![[0; MOST_IN_MATRIX / 64]; count])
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
        if let Links::Matrix(rows) = &mut self.links {
            rows[one][other % MOST_IN_MATRIX / 64] |= 1 << (other % 64);
            rows[other][one % MOST_IN_MATRIX / 64] |= 1 << (one % 64);
        } else {
            self.add_arc(one, other);
            self.add_arc(other, one);
        }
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
        match &mut self.links {
            Links::Matrix(rows) => rows[from][to / 64] |= 1 << (to % 64),
            Links::Lists(lists) => lists[from].push(to as u32),
        }
    }
}

impl Sealed for Graph {}

impl Space for Graph {
    type State = usize;
    type Set = Bits;
    type Table = FlatTable;
    type Starts = Vec<usize>;

    fn empty_set(&self) -> Bits {
        Bits::new(self.count)
    }

    fn empty_table(&self) -> FlatTable {
        FlatTable::new(self.count)
    }

    fn for_each_successor(&self, &node: &usize, mut visit: impl FnMut(usize)) {
        match &self.links {
            Links::Matrix(rows) => {
                for (number, &word) in rows[node].iter().enumerate() {
                    ones_of(word).for_each(|bit| visit(number * 64 + bit));
                }
            }
            Links::Lists(lists) => lists[node].iter().for_each(|&next| visit(next as usize)),
        }
    }

    /// The queue's loop, but 64 links are tested against the marks at once.
    fn fast_table(&self, starts: &Vec<usize>) -> Option<FlatTable> {
        let Links::Matrix(rows) = &self.links else { return None };
        let (mut table, mut marked) = (self.empty_table(), vec![0_u64; words_for(self.count)]);
        let mut queue = VecDeque::new();
        for &start in starts {
            check_index(start, self.count);
            marked[start / 64] |= 1 << (start % 64);
            queue.push_back((start, 0));
        }
        while let Some((node, distance)) = queue.pop_front() {
            table.record(&node, distance);
            for (number, (marks, links)) in marked.iter_mut().zip(&rows[node]).enumerate() {
                for bit in ones_of(links & !*marks) {
                    queue.push_back((number * 64 + bit, distance + 1));
                }
                *marks |= links;
            }
        }
        Some(table)
    }
}
