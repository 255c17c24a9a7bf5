//! UVa 11352, Crazy King: the fewest king moves from `A` to `B` past enemy knights.
//!
//! The knights never move, so work out the forbidden squares first: each knight, and each square
//! that one attacks, except `A` and `B`. What is left is a maze with eight moves. Keeping the
//! knights and the walls in separate sets means that an attacked knight still attacks.

use std::process::ExitCode;

use bfs_core::{Grid, Input, Move, Output, Result, Search, Shape, Viewer};

fn main() -> ExitCode {
    Viewer::run(solve)
}

fn solve(input: &mut Input, output: &mut Output, viewer: &mut Viewer) -> Result<()> {
    for _ in 0..input.number("the number of cases", 0..)? {
        let rows = input.number("the number of rows", 1..)?;
        let cols = input.number("the number of columns", 1..)?;
        let board = input.board(Shape::new(rows, cols), b".ZAB")?;
        let (start, goal) = (board.exactly_one(b'A')?, board.exactly_one(b'B')?);

        let knights = board.cells(b'Z');
        let mut walls = knights.moved_by(Move::KNIGHT).union(&knights);
        walls.remove(start);
        walls.remove(goal);

        let kingdom = Grid::new(walls, Move::KING);
        viewer.show(output, &kingdom, [start], [goal])?;
        match Search::new(&kingdom, [start]).distance_to([goal]) {
            Some(moves) => writeln!(output, "Minimal possible length of a trip is {moves}")?,
            None => writeln!(output, "King Peter, you can't go now!")?,
        }
    }
    Ok(())
}
