//! Reference for `uva439`: Floyd-Warshall over the 64 squares.

use std::io;

const SQUARES: usize = 64;
/// More than any real distance, and small enough that the sum of two fits in a byte.
const FAR: u8 = 100;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let names: Vec<&str> = input.split_whitespace().collect();
    let distance = all_distances();
    for query in names.chunks(2) {
        let (from, to) = (query[0], query[1]);
        let moves = distance[square(from)][square(to)];
        println!("To get from {from} to {to} takes {moves} knight moves.");
    }
}

fn square(name: &str) -> usize {
    let name = name.as_bytes();
    usize::from(name[0] - b'a') * 8 + usize::from(name[1] - b'1')
}

fn all_distances() -> [[u8; SQUARES]; SQUARES] {
    let mut distance = [[FAR; SQUARES]; SQUARES];
    for (from, row) in distance.iter_mut().enumerate() {
        for (to, moves) in row.iter_mut().enumerate() {
            *moves = match ((from / 8).abs_diff(to / 8), (from % 8).abs_diff(to % 8)) {
                (0, 0) => 0,
                (1, 2) | (2, 1) => 1,
                _ => FAR,
            };
        }
    }
    for via in 0..SQUARES {
        let onward = distance[via];
        for row in &mut distance {
            let to_via = row[via];
            for (moves, from_via) in row.iter_mut().zip(onward) {
                *moves = (*moves).min(to_via + from_via);
            }
        }
    }
    distance
}
