//! Generated inputs for `uva532`. A dungeon is one grid, with its levels one below another.

use super::Shape;
use super::grid::{Grid, OPEN, WALL};
use super::random::Random;

const MAX_SIDE: usize = 30;

pub const SHAPES: &[Shape] = &[
    ("largest-open-floods-the-queue", |_| input([cube_text(&open_cube())])),
    ("largest-exit-cut-off", |_| input([cube_text(&exit_cut_off())])),
    ("largest-winding-corridor", |_| input([cube_text(&winding_corridor())])),
    ("largest-scattered-rock", |random| {
        input([10, 30, 45, 55, 60, 65].map(|percent| {
            let rocky = empty_cube().sprinkled(random, WALL, percent);
            cube_text(&rocky.with_anywhere(random, b"SE"))
        }))
    }),
    ("many-small-dungeons", |random| input((0..500).map(|_| small_dungeon(random)))),
];

fn input(cases: impl IntoIterator<Item = String>) -> String {
    cases.into_iter().collect::<String>() + "0 0 0\n"
}

fn dungeon_text(levels: usize, dungeon: &Grid) -> String {
    let rows = dungeon.rows / levels;
    let lines: Vec<String> = dungeon.lines().collect();
    let body: String = lines.chunks(rows).map(|level| level.concat() + "\n").collect();
    format!("{levels} {rows} {}\n{body}", dungeon.columns)
}

fn cube_text(cube: &Grid) -> String {
    dungeon_text(MAX_SIDE, cube)
}

fn empty_cube() -> Grid {
    Grid::filled(MAX_SIDE * MAX_SIDE, MAX_SIDE, OPEN)
}

fn open_cube() -> Grid {
    empty_cube().with_corners(b'S', b'E')
}

fn exit_cut_off() -> Grid {
    let (row, column) = (MAX_SIDE * MAX_SIDE - 1, MAX_SIDE - 1);
    let neighbours = [(row, column - 1), (row - 1, column), (row - MAX_SIDE, column)];
    neighbours.into_iter().fold(open_cube(), |cube, cell| cube.with(cell, WALL))
}

/// A serpentine on every other level, joined through one hole at alternate ends.
fn winding_corridor() -> Grid {
    let (serpentine, end) = Grid::serpentine(MAX_SIDE, MAX_SIDE);
    let cube = Grid::from_fn(MAX_SIDE * MAX_SIDE, MAX_SIDE, |(row, column)| {
        let cell = (row % MAX_SIDE, column);
        match row / MAX_SIDE % 4 {
            0 | 2 => serpentine.at(cell),
            1 if cell == end => OPEN,
            3 if cell == (0, 0) => OPEN,
            _ => WALL,
        }
    });
    cube.with((0, 0), b'S').with(((MAX_SIDE - 1) * MAX_SIDE + end.0, end.1), b'E')
}

fn small_dungeon(random: &mut Random) -> String {
    let (levels, rows, columns) =
        (random.within(1..=4), random.within(1..=6), random.within(2..=6));
    let percent = random.within(10..=60);
    let rocky = Grid::filled(levels * rows, columns, OPEN).sprinkled(random, WALL, percent);
    dungeon_text(levels, &rocky.with_anywhere(random, b"SE"))
}
