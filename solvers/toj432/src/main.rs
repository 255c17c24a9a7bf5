//! TOJ 432, Akechi's wise choice: can a person reach the door without entering a burning cell?
//!
//! The fire does not spread, so burning cells are plain walls. Only reachability is asked, which
//! any search can answer; but a recursive one could go a million calls deep, and a queue cannot.

use std::process::ExitCode;

use bfs_core::{Cell, CellSet, Grid, Input, Move, Output, Result, Search, Shape, Viewer};

/// The statement allows 1000. No data backs the size up, so it needs a bound of its own.
const MAX_SIDE: usize = 10_000;

fn main() -> ExitCode {
    Viewer::run(|input, output, viewer| {
        solve(input, output, viewer)?;
        while input.has_more() {
            solve(input, output, viewer)?;
        }
        Ok(())
    })
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    let rows = input.number("the number of rows", 1..=MAX_SIDE)?;
    let cols = input.number("the number of columns", 1..=MAX_SIDE)?;
    let shape = Shape::new(rows, cols);
    let person = read_cell(input, shape)?;
    let door = read_cell(input, shape)?;
    let mut fires = CellSet::new(shape);
    for _ in 0..input.number("the number of burning cells", 0..)? {
        let fire = read_cell(input, shape)?;
        if fire == person || fire == door {
            return Err(input.error("neither the person's cell nor the door may burn"));
        }
        fires.insert(fire);
    }

    let room = Grid::new(fires, Move::ORTHOGONAL);
    viewer.show(output, &room, [person], [door])?;
    let escapes = Search::new(&room, [person]).distance_to([door]).is_some();

    writeln!(output, "{}", if escapes { "Cool!" } else { "Harakiri!" })
}

fn read_cell(input: &mut Input, shape: Shape) -> Result<Cell> {
    let x = input.number("an x coordinate", 1..=shape.rows)?;
    let y = input.number("a y coordinate", 1..=shape.cols)?;
    Ok(Cell::new(x - 1, y - 1))
}
