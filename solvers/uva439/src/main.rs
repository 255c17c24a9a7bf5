//! UVa 439, Knight Moves: the fewest knight moves between two squares of a chessboard.
//!
//! The board is a grid with no walls, in which a square's neighbours are a knight's move away.
//! Nothing else differs from a maze. One search finds the distance from a start to every square, so
//! keep its result: there are only 64 starts, however many queries there are.

use std::collections::HashMap;
use std::fmt;
use std::process::ExitCode;

use bfs_core::{Cell, CellSet, Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    let chessboard = Grid::new(CellSet::new(Shape::new(8, 8)), Move::KNIGHT);
    let mut distances_from = HashMap::new();
    while input.has_more() {
        let from = input.token("a square (a1 to h8)", Square::parse)?;
        let to = input.token("a square (a1 to h8)", Square::parse)?;
        let (start, goal) = (from.cell(), to.cell());

        viewer.show(output, &chessboard, [start], [goal])?;
        let distances = distances_from
            .entry(start)
            .or_insert_with(|| Search::new(&chessboard, [start]).distances());
        let moves = distances.get(&goal).expect("a knight can reach every square");
        writeln!(output, "To get from {from} to {to} takes {moves} knight moves.")?;
    }
    Ok(())
}

/// A square by its name, such as `e4`.
struct Square {
    file: u8,
    rank: u8,
}

impl Square {
    fn parse(name: &[u8]) -> Option<Self> {
        match *name {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self { file, rank }),
            _ => None,
        }
    }

    /// Rank 8 is the top row, as in a chess diagram.
    fn cell(&self) -> Cell {
        Cell::new(usize::from(b'8' - self.rank), usize::from(self.file - b'a'))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.file), char::from(self.rank))
    }
}
