//! Where a search keeps its marks and distances, and the flat arrays that serve numbered states.

use crate::bitmap::words_for;

pub trait StateSet<T> {
    /// Returns whether the state is new.
    fn add(&mut self, state: &T) -> bool;
    fn has(&self, state: &T) -> bool;
}

pub trait DistanceTable<T> {
    fn record(&mut self, state: &T, distance: usize);
    fn lookup(&self, state: &T) -> Option<usize>;
}

#[inline]
pub fn check_index(index: usize, count: usize) {
    #[cold]
    fn outside(index: usize, count: usize) -> ! {
        panic!("state {index} is outside 0..{count}")
    }
    if index >= count {
        outside(index, count);
    }
}

/// A set of the numbers `0..count`, one bit each.
pub struct IndexSet {
    words: Vec<u64>,
    count: usize,
}

impl IndexSet {
    pub fn new(count: usize) -> Self {
        Self { words: vec![0; words_for(count)], count }
    }
}

impl StateSet<usize> for IndexSet {
    #[inline]
    fn add(&mut self, &index: &usize) -> bool {
        let is_new = !self.has(&index);
        if is_new {
            self.words[index / 64] |= 1 << (index % 64);
        }
        is_new
    }

    #[inline]
    fn has(&self, &index: &usize) -> bool {
        check_index(index, self.count);
        self.words[index / 64] & (1 << (index % 64)) != 0
    }
}

/// Distances of the numbers `0..count`, stored plus one so that zeroed memory means "not reached".
pub struct FlatTable(Vec<u32>);

impl FlatTable {
    pub fn new(count: usize) -> Self {
        Self(vec![0; count])
    }
}

impl DistanceTable<usize> for FlatTable {
    #[inline]
    fn record(&mut self, &index: &usize, distance: usize) {
        self.0[index] = u32::try_from(distance + 1).expect("a distance must be below u32::MAX");
    }

    #[inline]
    fn lookup(&self, &index: &usize) -> Option<usize> {
        check_index(index, self.0.len());
        (self.0[index] as usize).checked_sub(1)
    }
}
