//! Generated inputs for `maze`.

use super::Shape;
use super::grid::{Grid, OPEN, WALL};
use super::random::Random;

const MAX_SIDE: usize = 1024;

pub const SHAPES: &[Shape] = &[
    ("longest-row", |_| across(Grid::filled(1, MAX_SIDE, OPEN))),
    ("longest-column", |_| across(Grid::filled(MAX_SIDE, 1, OPEN))),
    // Unless cells are marked when queued, the queue gets one entry for each shortest path.
    ("open-room-floods-the-queue", |_| across(Grid::filled(48, 64, OPEN))),
    ("open-room-exit-cut-off", exit_cut_off),
    ("labyrinth", |random| across(Grid::labyrinth(random, 101, 151))),
    ("labyrinth-with-loops", |random| {
        across(Grid::labyrinth(random, 151, 101).sprinkled(random, OPEN, 8))
    }),
    ("largest-scattered-walls", scattered_walls),
    ("largest-winding-corridor", winding_corridor),
];

fn across(grid: Grid) -> String {
    grid.with_corners(b'S', b'E').sized_text()
}

fn exit_cut_off(_: &mut Random) -> String {
    const LAST: usize = 99;
    let room = Grid::filled(LAST + 1, LAST + 1, OPEN);
    across(room.with((LAST - 1, LAST), WALL).with((LAST, LAST - 1), WALL))
}

/// No walls near the start or the exit, where two or three could end the search at once.
fn scattered_walls(random: &mut Random) -> String {
    const CLEARING: usize = 40;
    across(Grid::from_fn(MAX_SIDE, MAX_SIDE, |(row, column)| {
        let between_clearings = (CLEARING..2 * MAX_SIDE - CLEARING).contains(&(row + column));
        if between_clearings && random.chance(33) { WALL } else { OPEN }
    }))
}

/// Half a million steps: deep for recursion, and more than 16 bits can count.
fn winding_corridor(_: &mut Random) -> String {
    let (grid, end) = Grid::serpentine(MAX_SIDE, MAX_SIDE);
    grid.with((0, 0), b'S').with(end, b'E').sized_text()
}
