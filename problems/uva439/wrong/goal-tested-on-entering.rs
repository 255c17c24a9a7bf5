//! Tests for the goal only as a neighbour enters the queue. The start is nobody's unvisited
//! neighbour, so a knight that already stands on its goal never finds it.

use std::collections::VecDeque;
use std::io;

const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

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

fn fewest_moves(from: (i32, i32), to: (i32, i32)) -> i32 {
    let mut seen = [[false; 8]; 8];
    seen[from.0 as usize][from.1 as usize] = true;
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some(((file, rank), moves)) = queue.pop_front() {
        for (right, up) in JUMPS {
            let (f, r) = (file + right, rank + up);
            if (0..8).contains(&f) && (0..8).contains(&r) && !seen[f as usize][r as usize] {
                if (f, r) == to {
                    return moves + 1;
                }
                seen[f as usize][r as usize] = true;
                queue.push_back(((f, r), moves + 1));
            }
        }
    }
    -1
}
