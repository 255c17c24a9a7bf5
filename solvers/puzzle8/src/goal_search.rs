//! A search outwards from a standard goal, which serves every goal of the same kind.

use std::fmt;

use crate::tiles::{BOARD_COUNT, Tiles};

/// A case's goal, as the turns and the renaming that make it a standard one.
pub struct Goal {
    /// The index of that goal in `STANDARD`.
    pub kind: usize,
    turns: usize,
    new_names: [u8; 9],
}

impl Goal {
    /// The blank in a corner, on an edge and in the centre.
    pub const STANDARD: [Tiles; 3] = [
        Tiles([0, 1, 2, 3, 4, 5, 6, 7, 8]),
        Tiles([1, 0, 2, 3, 4, 5, 6, 7, 8]),
        Tiles([1, 2, 3, 4, 0, 5, 6, 7, 8]),
    ];

    pub fn new(mut tiles: Tiles) -> Self {
        let mut turns = 0;
        let kind = loop {
            if let Some(kind) = Self::STANDARD.iter().position(|goal| goal.blank() == tiles.blank())
            {
                break kind;
            }
            tiles = tiles.turned();
            turns += 1;
        };
        let mut new_names = [0; 9];
        for (tile, name) in tiles.0.into_iter().zip(Self::STANDARD[kind].0) {
            new_names[usize::from(tile)] = name;
        }
        Self { kind, turns, new_names }
    }

    /// The board that is as far from the standard goal as `tiles` is from this one.
    fn standardise(&self, tiles: Tiles) -> Tiles {
        let turned = (0..self.turns).fold(tiles, |tiles, _| tiles.turned());
        Tiles(turned.0.map(|tile| self.new_names[usize::from(tile)]))
    }
}

/// Takes one layer at a time from `layers`, and keeps each board's distance for later cases.
/// The boards of the newest layer are open; those before it, whose moves are tried, are closed.
pub struct GoalSearch<L> {
    layers: L,
    /// By rank: the distance plus one, or 0 for a board not yet reached.
    layer_numbers: Vec<u8>,
    layer_count: u8,
    open: usize,
    closed: usize,
}

impl<L: Iterator<Item = Vec<usize>>> GoalSearch<L> {
    pub fn new(layers: L) -> Self {
        let layer_numbers = vec![0; BOARD_COUNT];
        let mut search = Self { layers, layer_numbers, layer_count: 0, open: 0, closed: 0 };
        search.advance();
        search
    }

    /// Closes the open boards, which opens the next layer.
    pub fn advance(&mut self) {
        let layer = self.layers.next().expect("a board of the goal's parity is in some layer");
        self.layer_count += 1;
        self.closed += self.open;
        self.open = layer.len();
        for rank in layer {
            self.layer_numbers[rank] = self.layer_count;
        }
    }

    pub fn reached(&self) -> usize {
        self.closed + self.open
    }

    pub fn distance(&self, goal: &Goal, tiles: Tiles) -> Option<u8> {
        self.layer_numbers[goal.standardise(tiles).rank()].checked_sub(1)
    }

    /// The moves from `start`, which must have been reached, to `goal`. Every move can be undone,
    /// so each board but the goal has a move into the layer before its own.
    pub fn path(&self, goal: &Goal, start: Tiles) -> Vec<(char, Tiles)> {
        let step_nearer = |tiles: Tiles| {
            let nearer = self.distance(goal, tiles)?.checked_sub(1)?;
            tiles.moves().find(|&(_, next)| self.distance(goal, next) == Some(nearer))
        };
        std::iter::successors(step_nearer(start), |&(_, tiles)| step_nearer(tiles)).collect()
    }
}

impl<L> fmt::Display for GoalSearch<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "layer {}, open {}, closed {}", self.layer_count - 1, self.open, self.closed)
    }
}
