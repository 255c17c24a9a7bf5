//! UVa 10102, The path in the colored field: how far can a 1 be from its nearest 3?
//!
//! A search from each 1 would cost O(M⁴). Turn the question round: one search that starts from all
//! the 3s at once reaches each 1 from its nearest 3, in O(M²). Nothing is a wall.

use std::process::ExitCode;

use bfs_core::{CellSet, Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    while input.has_more() {
        let side = input.number("the side of the field", 1..)?;
        let shape = Shape::new(side, side);
        let board = input.board(shape, b"123")?;
        let ones = board.cells(b'1');
        // With no 1 the answer is 0, whether or not there is a 3.
        let threes = if ones.is_empty() { board.cells(b'3') } else { board.at_least_one(b'3')? };

        let field = Grid::new(CellSet::new(shape), Move::ORTHOGONAL);
        let farthest = Search::new(&field, &threes).distance_to_farthest(&ones).unwrap_or(0);

        // Layers are lazy, so this search runs only if there is something to show.
        let last_layer = Search::new(&field, &threes).layers().skip(farthest).take(1);
        let farthest_ones = last_layer.flatten().filter(|&cell| ones.contains(cell));
        viewer.show(output, &field, &threes, farthest_ones)?;
        writeln!(output, "{farthest}")?;
    }
    Ok(())
}
