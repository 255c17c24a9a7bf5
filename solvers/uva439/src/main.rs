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

        // Filling in a template is faster than formatting. No trip takes over 6 moves.
        let mut line = *b"To get from a1 to a1 takes 0 knight moves.\n";
        line[12..14].copy_from_slice(&square_name(from));
        line[18..20].copy_from_slice(&square_name(to));
        line[27] += moves as u8;
        write!(output, "{}", std::str::from_utf8(&line).expect("the line is ASCII"))?;
    }
    Ok(())
}

/// Rank 8 is the top row, as in a chess diagram.
fn parse_square(name: &[u8]) -> Option<Cell> {
    let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = name else { return None };
    Some(Cell::new(usize::from(b'8' - rank), usize::from(file - b'a')))
}

fn square_name(square: Cell) -> [u8; 2] {
    [b'a' + square.col as u8, b'8' - square.row as u8]
}
