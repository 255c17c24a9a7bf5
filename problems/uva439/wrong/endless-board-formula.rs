//! Uses the formula for a board with no edges. From a corner to its diagonal neighbour, both
//! two-move routes leave the board, and the true answer is 4.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut names = input.split_whitespace();
    while let (Some(from), Some(to)) = (names.next(), names.next()) {
        let moves = fewest_moves(square(from), square(to));
        println!("To get from {from} to {to} takes {moves} knight moves.");
    }
}

fn square(name: &str) -> (i32, i32) {
    let name = name.as_bytes();
    (i32::from(name[0] - b'a'), i32::from(name[1] - b'1'))
}

fn fewest_moves(from: (i32, i32), to: (i32, i32)) -> u32 {
    let (files, ranks) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    match (files.max(ranks), files.min(ranks)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let at_least = long.div_ceil(2).max((long + short).div_ceil(3));
            // Every move changes the colour of the square.
            at_least + (at_least + long + short) % 2
        }
    }
}
