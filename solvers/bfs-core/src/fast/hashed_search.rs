//! The fast search for hashed states: one list is the queue, the marks and the tree of paths.

use std::hash::{BuildHasher, Hash, Hasher};

use super::hasher::FoldHasher;
use crate::space::Space;

/// So many states are expanded before any successor is looked up, so that the lookups, which miss
/// the cache, do not wait for each other.
const BATCH: usize = 64;

pub fn shortest_path<S: Space>(
    space: &S,
    starts: &[S::State],
    mut is_goal: impl FnMut(&S::State) -> bool,
) -> Option<Vec<S::State>>
where
    S::State: Eq + Hash,
{
    let (states, parents, slots) = (Vec::new(), Vec::new(), vec![0; 128]);
    let mut table = StateTable { states, parents, slots, hasher: FoldHasher::default() };
    // A start is its own parent.
    for start in starts {
        table.add_all(&mut vec![(start.clone(), table.states.len() as u32, 0)]);
    }
    let (mut first, mut batch) = (0, Vec::new());
    while first < table.states.len() {
        let end = table.states.len();
        if let Some(goal) = (first..end).find(|&index| is_goal(&table.states[index])) {
            let parent = |&index: &usize| {
                Some(table.parents[index] as usize).filter(|&parent| parent != index)
            };
            let indices: Vec<_> = std::iter::successors(Some(goal), parent).collect();
            return Some(indices.iter().rev().map(|&index| table.states[index].clone()).collect());
        }
        for from in (first..end).step_by(BATCH) {
            for (state, index) in table.states[from..end.min(from + BATCH)].iter().zip(from..) {
                space.for_each_successor(state, |next| batch.push((next, index as u32, 0)));
            }
            table.add_all(&mut batch);
        }
        first = end;
    }
    None
}

struct StateTable<T> {
    states: Vec<T>,
    parents: Vec<u32>,
    /// A hash table with linear probing, at most half full. A slot is 0, or has a state's index plus
    /// one in the bits that number the slots, and part of its hash in the others.
    slots: Vec<u32>,
    hasher: FoldHasher,
}

impl<T: Eq + Hash> StateTable<T> {
    #[inline]
    fn hash(&self, state: &T) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        state.hash(&mut hasher);
        (hasher.finish() >> 32) as u32
    }

    /// Takes each state with its parent and room for its hash, and keeps those that are new.
    fn add_all(&mut self, batch: &mut Vec<(T, u32, u32)>) {
        while 2 * (self.states.len() + batch.len()) > self.slots.len() {
            self.grow();
        }
        let (mask, mut touched) = ((self.slots.len() - 1) as u32, 0);
        for (state, _, hash) in &mut *batch {
            *hash = self.hash(state);
            touched |= self.slots[(*hash & mask) as usize];
        }
        std::hint::black_box(touched);
        for (state, parent, hash) in batch.drain(..) {
            let mut place = hash & mask;
            loop {
                let slot = self.slots[place as usize];
                if slot == 0 {
                    self.states.push(state);
                    self.parents.push(parent);
                    self.slots[place as usize] = (hash & !mask) | self.states.len() as u32;
                    break;
                }
                if (slot ^ hash) & !mask == 0 && self.states[(slot & mask) as usize - 1] == state {
                    break;
                }
                place = place.wrapping_add(1) & mask;
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len() * if self.slots.len() < 1 << 21 { 4 } else { 2 };
        let mask = u32::try_from(size - 1).expect("a search holds at most 2^31 states");
        self.slots.clear();
        self.slots.resize(size, 0);
        for (state, number) in self.states.iter().zip(1..) {
            let hash = self.hash(state);
            let mut place = hash & mask;
            while self.slots[place as usize] != 0 {
                place = place.wrapping_add(1) & mask;
            }
            self.slots[place as usize] = (hash & !mask) | number;
        }
    }
}
