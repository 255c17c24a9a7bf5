//! Generated inputs for `maze-multi`.

use super::Shape;
use super::grid::{Grid, OPEN, WALL};
use super::random::Random;

const MAX_SIDE: usize = 1024;

pub const SHAPES: &[Shape] = &[
    ("all-starts-but-one-exit", |_| Grid::filled(60, 80, b'S').with((59, 79), b'E').sized_text()),
    ("all-exits-but-one-start", |_| Grid::filled(80, 60, b'E').with((40, 30), b'S').sized_text()),
    ("labyrinth-with-loops", |random| {
        let labyrinth = Grid::labyrinth(random, 121, 161).sprinkled(random, OPEN, 3);
        labyrinth.with_anywhere(random, b"SSSSEEEE").sized_text()
    }),
    ("open-room-floods-the-queue", |_| {
        let room = Grid::filled(64, 48, OPEN).with_corners(b'S', b'E');
        room.with((3, 1), b'S').with((60, 45), b'E').sized_text()
    }),
    ("wall-between-starts-and-exits", wall_between),
    ("winding-corridor", winding_corridor),
    ("largest-defeats-a-search-per-start", crowded_corners),
];

fn wall_between(random: &mut Random) -> String {
    let grid = Grid::from_fn(80, 81, |(_, column)| match column {
        40 => WALL,
        _ if random.chance(95) => OPEN,
        ..40 => b'S',
        _ => b'E',
    });
    grid.sized_text()
}

/// More steps than 16 bits can count.
fn winding_corridor(_: &mut Random) -> String {
    let (grid, (row, column)) = Grid::serpentine(369, 369);
    let starts = grid.with((0, 0), b'S').with((0, 200), b'S');
    starts.with((row, column), b'E').with((row, 200), b'E').sized_text()
}

/// Tens of thousands of starts and of exits, so far apart that a search from any one of them covers
/// most of the grid.
fn crowded_corners(random: &mut Random) -> String {
    const CORNER: usize = 400;
    let grid = Grid::from_fn(MAX_SIDE, MAX_SIDE, |(row, column)| {
        if row + column < CORNER && random.chance(40) {
            b'S'
        } else if row + column > 2 * MAX_SIDE - CORNER && random.chance(40) {
            b'E'
        } else {
            OPEN
        }
    });
    grid.sprinkled(random, WALL, 25).sized_text()
}
