//! UVa 439, Knight Moves: the fewest knight moves between two squares of a chessboard.
//!
//! The board is a grid with no walls, in which a square's neighbours are a knight's move away.
//! Nothing else differs from a maze. With only 64 squares, one search per query is plenty fast.

use std::process::ExitCode;

use bfs_core::{Cell, CellSet, Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    let chessboard = Grid::new(CellSet::new(Shape::new(8, 8)), Move::KNIGHT);
    while input.has_more() {
        let from = input.token("a square (a1 to h8)", parse_square)?;
        let to = input.token("a square (a1 to h8)", parse_square)?;

        viewer.show(output, &chessboard, [from], [to])?;
        let search = Search::new(&chessboard, [from]);
        let moves = search.distance_to([to]).expect("a knight can reach every square");

        let (from, to) = (square_name(from), square_name(to));
        writeln!(output, "To get from {from} to {to} takes {moves} knight moves.")?;
    }
    Ok(())
}

/// Rank 8 is the top row, as in a chess diagram.
fn parse_square(name: &[u8]) -> Option<Cell> {
    let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = name else { return None };
    Some(Cell::new(usize::from(b'8' - rank), usize::from(file - b'a')))
}

fn square_name(square: Cell) -> String {
    format!("{}{}", char::from(b'a' + square.col as u8), 8 - square.row)
}
