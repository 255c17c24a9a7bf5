//! The breadth-first loop itself: one queue, and a mark on every state that has ever been in it.
//!
//! It can answer every question in every space, and the searches in `fast/` are tested against it.

use std::collections::VecDeque;

use crate::space::{Space, Starts};
use crate::storage::StateSet;

/// Between calls, the queue holds exactly the states that are `distance` moves from the starts.
///
/// States are numbered from 0 in the order in which they enter the queue.
pub struct Queue<'a, S: Space> {
    pub space: &'a S,
    pub layer: VecDeque<S::State>,
    pub distance: usize,
    marked: S::Set,
    expanded: usize,
}

impl<'a, S: Space> Queue<'a, S> {
    pub fn new(space: &'a S, starts: S::Starts) -> Self {
        // Walls begin marked, so one test rejects both them and the states already seen.
        let mut marked = space.forbidden();
        let mut layer = VecDeque::new();
        starts.for_each_start(|start| {
            if marked.add(&start) {
                layer.push_back(start);
            }
        });
        Self { space, layer, distance: 0, marked, expanded: 0 }
    }

    /// Replaces the layer with the next one. For each state queued, `on_queued` gets that state
    /// and its parent's number.
    #[inline]
    pub fn advance(&mut self, mut on_queued: impl FnMut(&S::State, usize)) {
        for _ in 0..self.layer.len() {
            let Some(state) = self.layer.pop_front() else { break };
            self.space.for_each_successor(&state, |next| {
                // Marking on entry, not on leaving, is what keeps a state from being queued twice.
                if self.marked.add(&next) {
                    on_queued(&next, self.expanded);
                    self.layer.push_back(next);
                }
            });
            self.expanded += 1;
        }
        self.distance += 1;
    }

    /// Advances until the layer holds a goal, and returns its number. A layer is tested
    /// before it is expanded, so a start that is a goal is found at distance 0.
    #[inline]
    pub fn find(
        &mut self,
        mut is_goal: impl FnMut(&S::State) -> bool,
        mut on_queued: impl FnMut(&S::State, usize),
    ) -> Option<usize> {
        while !self.layer.is_empty() {
            if let Some(position) = self.layer.iter().position(&mut is_goal) {
                return Some(self.expanded + position);
            }
            self.advance(&mut on_queued);
        }
        None
    }
}
