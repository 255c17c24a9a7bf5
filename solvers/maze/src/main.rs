//! Maze: the fewest steps from any `S` to any `E`.
//!
//! Breadth-first search visits the cells one step away, then those two steps away, and so on, so
//! the first exit that it meets is the nearest. Several starts need no second search: put them all
//! in the queue at distance 0. Each cell is queued once, which makes the cost O(rows × columns).

use std::process::ExitCode;

use bfs_core::{Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    let rows = input.number("the number of rows", 1..)?;
    let cols = input.number("the number of columns", 1..)?;
    let board = input.board(Shape::new(rows, cols), b"#.SE")?;
    input.end()?;
    let starts = board.at_least_one(b'S')?;
    let exits = board.at_least_one(b'E')?;

    let maze = Grid::new(board.cells(b'#'), Move::ORTHOGONAL);
    viewer.show(output, &maze, &starts, &exits)?;
    match Search::new(&maze, &starts).distance_to(&exits) {
        Some(steps) => writeln!(output, "{steps}"),
        None => writeln!(output, "-1"),
    }
}
