//! TOJ 432, Akechi's wise choice: can a person reach the door without entering a burning cell?
//!
//! The fire does not spread, so burning cells are plain walls. Only reachability is asked, which
//! any search can answer; but a recursive one could go a million calls deep, and a queue cannot.

use std::process::ExitCode;

use bfs_core::{Cell, CellSet, Grid, Input, Move, Output, Result, Search, Shape, Viewer};

/// The statement allows 1000. Without some limit, a short input could ask for all the memory.
const MAX_SIDE: usize = 10_000;

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    solve_room(input, output, viewer)?;
    while input.has_more() {
        solve_room(input, output, viewer)?;
    }
    Ok(())
}

fn solve_room(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    let rows = input.number("the number of rows", 1..=MAX_SIDE)?;
    let cols = input.number("the number of columns", 1..=MAX_SIDE)?;
    let shape = Shape::new(rows, cols);
    let person = read_cell(input, shape)?;
    let door = read_cell(input, shape)?;

    let fire_count = input.number("the number of burning cells", 0..)?;
    let coordinates = [("an x coordinate", 1..rows + 1), ("a y coordinate", 1..cols + 1)];
    let mut fires = CellSet::new(shape);
    input.pairs(fire_count, coordinates, |x, y| {
        let fire = cell_at(x, y);
        if fire == person || fire == door {
            return Err("neither the person's cell nor the door may burn");
        }
        fires.insert(fire);
        Ok(())
    })?;

    let room = Grid::new(fires, Move::ORTHOGONAL);
    viewer.show(output, &room, [person], [door])?;
    match Search::new(&room, [person]).distance_to([door]) {
        Some(_) => writeln!(output, "Cool!"),
        None => writeln!(output, "Harakiri!"),
    }
}

fn read_cell(input: &mut Input, shape: Shape) -> Result<Cell> {
    let x = input.number("an x coordinate", 1..=shape.rows)?;
    let y = input.number("a y coordinate", 1..=shape.cols)?;
    Ok(cell_at(x, y))
}

/// The statement counts from 1, and its x is the row.
fn cell_at(x: usize, y: usize) -> Cell {
    Cell::new(x - 1, y - 1)
}
