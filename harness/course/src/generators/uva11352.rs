//! Generated inputs for `uva11352`.

use std::ops::RangeInclusive;

use super::Shape;
use super::grid::{Grid, OPEN};
use super::random::Random;

const MAX_CASES: usize = 100;
const MAX_SIDE: usize = 100;
const KNIGHT: u8 = b'Z';

pub const SHAPES: &[Shape] = &[
    ("longest-row-and-column", |_| {
        let row = Grid::filled(1, MAX_SIDE, OPEN).with_corners(b'A', b'B');
        input([row.transposed(), row])
    }),
    ("open-board-floods-the-queue", |_| {
        input([Grid::filled(30, MAX_SIDE, OPEN).with_corners(b'A', b'B')])
    }),
    ("winding-corridor", |_| input([winding_corridor(), winding_corridor().transposed()])),
    ("many-small-boards", |random| input((0..MAX_CASES).map(|_| board(random, 3..=7, 12)))),
    ("many-medium-boards", |random| input((0..MAX_CASES).map(|_| board(random, 8..=20, 7)))),
    ("largest-most-cases", |random| input((0..MAX_CASES).map(|case| largest(random, case % 10)))),
];

fn input(boards: impl IntoIterator<Item = Grid>) -> String {
    let cases: Vec<String> = boards.into_iter().map(|board| board.sized_text()).collect();
    format!("{}\n{}", cases.len(), cases.concat())
}

fn board(random: &mut Random, sides: RangeInclusive<usize>, knight_percent: usize) -> Grid {
    Grid::filled(random.within(sides.clone()), random.within(sides), OPEN)
        .sprinkled(random, KNIGHT, knight_percent)
        .with_anywhere(random, b"AB")
}

fn largest(random: &mut Random, knight_percent: usize) -> Grid {
    Grid::filled(MAX_SIDE, MAX_SIDE, OPEN)
        .sprinkled(random, KNIGHT, knight_percent)
        .with_corners(b'A', b'B')
}

/// A row of knights closes two rows on either side and two squares past its end, so every sixth
/// row is a corridor, and a gap of three squares lets the king through.
fn winding_corridor() -> Grid {
    const GAP: usize = 3;
    let board = Grid::from_fn(MAX_SIDE, MAX_SIDE, |(row, column)| match row % 12 {
        3 if column < MAX_SIDE - GAP => KNIGHT,
        9 if column >= GAP => KNIGHT,
        _ => OPEN,
    });
    board.with_corners(b'A', b'B')
}
