//! Finds a longest shortest path of the 8-puzzle 20 times, with the library that the argument
//! names. Both get the same states and the same successor function.

use std::hint::black_box;
use std::process::ExitCode;

use bfs_core::{Hashed, Search};

/// The tile in each place; 0 is the blank.
type Board = [u8; 9];

const START: Board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const NEIGHBOURS: [&[usize]; 9] = [
    &[1, 3],
    &[0, 2, 4],
    &[1, 5],
    &[0, 4, 6],
    &[1, 3, 5, 7],
    &[2, 4, 8],
    &[3, 7],
    &[4, 6, 8],
    &[5, 7],
];

fn successors(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    let blank = board.iter().position(|&tile| tile == 0).expect("every board has a blank");
    NEIGHBOURS[blank].iter().map(move |&place| {
        let mut next = board;
        next.swap(blank, place);
        next
    })
}

fn main() -> ExitCode {
    let solve: fn(Board) -> Option<Vec<Board>> = match std::env::args().nth(1).as_deref() {
        Some("bfs-core") => |start| {
            Search::new(&Hashed::new(successors), [start]).path_where(|board| *board == GOAL)
        },
        Some("pathfinding") => {
            |start| pathfinding::prelude::bfs(&start, successors, |board| *board == GOAL)
        }
        _ => {
            eprintln!("usage: hashed-race bfs-core|pathfinding");
            return ExitCode::from(2);
        }
    };
    for _ in 0..20 {
        println!("{:?}", solve(black_box(START)).map(|path| path.len() - 1));
    }
    ExitCode::SUCCESS
}
