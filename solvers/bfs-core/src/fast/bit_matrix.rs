//! The adjacency matrix of a small graph, at one bit per pair of nodes.

use std::collections::VecDeque;

use crate::bitmap::{ones_of, words_for};
use crate::storage::{DistanceTable, FlatTable, check_index};

#[derive(Clone, Debug)]
pub struct BitMatrix {
    rows: Vec<[u64; BitMatrix::MAX_NODES / 64]>,
}

impl BitMatrix {
    /// Up to this many nodes, the matrix takes at most 128 KiB.
    pub const MAX_NODES: usize = 1024;

    pub fn new(count: usize) -> Self {
        Self { rows: vec![[0; Self::MAX_NODES / 64]; count] }
    }

    #[inline]
    pub fn insert(&mut self, from: usize, to: usize) {
        // The remainder changes nothing, but saves a bounds check.
        self.rows[from][to % Self::MAX_NODES / 64] |= 1 << (to % 64);
    }

    pub fn for_each_successor(&self, node: usize, mut visit: impl FnMut(usize)) {
        for (number, &word) in self.rows[node].iter().enumerate() {
            ones_of(word).for_each(|bit| visit(number * 64 + bit));
        }
    }

    /// The plain search, except that 64 links are tested against the marks at once.
    pub fn distances(&self, starts: &[usize]) -> FlatTable {
        let count = self.rows.len();
        let (mut table, mut marked) = (FlatTable::new(count), vec![0_u64; words_for(count)]);
        let mut queue = VecDeque::new();
        for &start in starts {
            check_index(start, count);
            marked[start / 64] |= 1 << (start % 64);
            queue.push_back((start, 0));
        }
        while let Some((node, distance)) = queue.pop_front() {
            table.record(&node, distance);
            for (number, (marks, links)) in marked.iter_mut().zip(&self.rows[node]).enumerate() {
                for bit in ones_of(links & !*marks) {
                    queue.push_back((number * 64 + bit, distance + 1));
                }
                *marks |= links;
            }
        }
        table
    }
}
