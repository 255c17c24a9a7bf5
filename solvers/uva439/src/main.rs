//! UVa 439, Knight Moves: the fewest knight moves between two squares of a chessboard.
//!
//! The board is a grid with no walls, in which a square's neighbours are a knight's move away.
//! Nothing else differs from a maze. With only 64 squares, one search from each answers every
//! query, however many there are.

use std::process::ExitCode;

use bfs_core::{Cell, CellSet, Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    let chessboard = Grid::new(CellSet::new(Shape::new(8, 8)), Move::KNIGHT);
    let from_square = |square: usize| Search::new(&chessboard, [Cell::new(square / 8, square % 8)]);
    let distances: Vec<_> = (0..64).map(|square| from_square(square).distances()).collect();
    while input.has_more() {
        let from = input.token("a square (a1 to h8)", parse_square)?;
        let to = input.token("a square (a1 to h8)", parse_square)?;

        viewer.show(output, &chessboard, [from], [to])?;
        let moves = distances[from.row * 8 + from.col].get(&to).expect("a knight gets everywhere");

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

fn square_name(square: Cell) -> &'static str {
    const NAMES: [&str; 8] = [
        "a8b8c8d8e8f8g8h8",
        "a7b7c7d7e7f7g7h7",
        "a6b6c6d6e6f6g6h6",
        "a5b5c5d5e5f5g5h5",
        "a4b4c4d4e4f4g4h4",
        "a3b3c3d3e3f3g3h3",
        "a2b2c2d2e2f2g2h2",
        "a1b1c1d1e1f1g1h1",
    ];
    &NAMES[square.row][2 * square.col..][..2]
}
