//! Generated inputs for `toj432`, drawn as grids and then listed as coordinates.

use super::grid::{Grid, OPEN, WALL};
use super::random::Random;
use super::{Shape, pair_lines};

const MAX_SIDE: usize = 1000;
const PERSON: u8 = b'P';
const DOOR: u8 = b'D';

pub const SHAPES: &[Shape] = &[
    ("everything-else-burns", |random| across(random, Grid::filled(40, 60, WALL))),
    ("labyrinth", |random| {
        let labyrinth = Grid::labyrinth(random, 61, 101);
        across(random, labyrinth)
    }),
    ("winding-corridor-cut-near-the-door", |random| {
        let (corridor, (row, column)) = Grid::serpentine(101, 61);
        across(random, corridor.with((row, column / 2), WALL))
    }),
    ("largest-diagonal-wall", |random| across(random, diagonal_wall())),
    ("largest-diagonal-wall-with-a-gap", |random| {
        across(random, diagonal_wall().with((MAX_SIDE - 1, 0), OPEN))
    }),
    ("largest-winding-many-fires", |random| across(random, diagonal_corridor())),
];

/// The input for going from the top left to the bottom right, where walls burn.
fn across(random: &mut Random, board: Grid) -> String {
    let board = board.with_corners(PERSON, DOOR);
    let (rows, columns) = (board.rows, board.columns);
    let mut fires = board.cells_with(WALL);
    random.shuffle(&mut fires);
    let lines = pair_lines(fires.iter().map(|&(row, column)| (row + 1, column + 1)));
    format!("{rows} {columns}\n1 1\n{rows} {columns}\n{}\n{lines}", fires.len())
}

fn diagonal_wall() -> Grid {
    let on_wall = |(row, column)| if row + column == MAX_SIDE - 1 { WALL } else { OPEN };
    Grid::from_fn(MAX_SIDE, MAX_SIDE, on_wall)
}

/// Diagonal walls with a gap at alternate ends. They make a longer walk for each fire than straight
/// ones, and every fire costs a line of input.
fn diagonal_corridor() -> Grid {
    const SPACING: usize = 5;
    Grid::from_fn(MAX_SIDE, MAX_SIDE, |(row, column)| {
        let diagonal = row + column;
        let at_gap = if (diagonal / SPACING).is_multiple_of(2) {
            row == 0 || column == MAX_SIDE - 1
        } else {
            column == 0 || row == MAX_SIDE - 1
        };
        if diagonal.is_multiple_of(SPACING) && !at_gap { WALL } else { OPEN }
    })
}
