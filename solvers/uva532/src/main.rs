//! UVa 532, Dungeon Master: the fewest steps from `S` to `E` in a dungeon of several levels.
//!
//! This is a maze with a third coordinate: a cell has six neighbours in place of four, and the
//! search does not change. It costs O(levels × rows × columns).

use std::process::ExitCode;

use bfs_core::{Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    while let Some(shape) = read_shape(input)? {
        let board = input.board(shape, b"#.SE")?;
        let starts = board.at_least_one(b'S')?;
        let exits = board.cells(b'E');

        let dungeon = Grid::new(board.cells(b'#'), Move::ORTHOGONAL_3D);
        viewer.show(output, &dungeon, &starts, &exits)?;
        match Search::new(&dungeon, &starts).distance_to(&exits) {
            Some(minutes) => writeln!(output, "Escaped in {minutes} minute(s).")?,
            None => writeln!(output, "Trapped!")?,
        }
    }
    Ok(())
}

/// The size of the next dungeon, or `None` at `0 0 0` or at the end of the input.
fn read_shape(input: &mut Input) -> Result<Option<Shape>> {
    if !input.has_more() {
        return Ok(None);
    }
    let levels = input.number("the number of levels", 0..)?;
    let rows = input.number("the number of rows", 0..)?;
    let cols = input.number("the number of columns", 0..)?;
    match (levels, rows, cols) {
        (0, 0, 0) => Ok(None),
        (1.., 1.., 1..) => Ok(Some(Shape { levels, rows, cols })),
        _ => Err(input.error("a size may be 0 only in the closing \"0 0 0\"")),
    }
}
