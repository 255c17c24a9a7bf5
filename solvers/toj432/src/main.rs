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
    let [x, y] = [("an x coordinate", 1..rows + 1), ("a y coordinate", 1..cols + 1)];
    let cell = |x: usize, y: usize| Cell::new(x - 1, y - 1);
    let mut read_cell = || Ok(cell(input.number(x.0, 1..=rows)?, input.number(y.0, 1..=cols)?));
    let (person, door) = (read_cell()?, read_cell()?);

    let mut fires = CellSet::new(Shape::new(rows, cols));
    let count = input.number("the number of burning cells", 0..)?;
    input.pairs(count, [x, y], |x, y| {
        if cell(x, y) == person || cell(x, y) == door {
            return Err("neither the person's cell nor the door may burn");
        }
        fires.insert(cell(x, y));
        Ok(())
    })?;

    let room = Grid::new(fires, Move::ORTHOGONAL);
    viewer.show(output, &room, [person], [door])?;
    let escapes = Search::new(&room, [person]).distance_to([door]).is_some();

    writeln!(output, "{}", if escapes { "Cool!" } else { "Harakiri!" })
}
