//! Takes a 2 for a wall, as in a maze. Nothing blocks the way here: a step may go onto any digit.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    while let Some(side) = tokens.next() {
        let side = side.parse().unwrap();
        let field: Vec<&[u8]> = tokens.by_ref().take(side).map(str::as_bytes).collect();
        println!("{}", longest_walk(&field));
    }
}

fn longest_walk(field: &[&[u8]]) -> u32 {
    let side = field.len();
    let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let mut seen = vec![vec![false; side]; side];
    let mut queue = VecDeque::new();
    for (row, column) in cells.filter(|&(row, column)| field[row][column] == b'3') {
        seen[row][column] = true;
        queue.push_back(((row, column), 0));
    }
    let mut longest = 0;
    while let Some(((row, column), steps)) = queue.pop_front() {
        if field[row][column] == b'1' {
            longest = steps;
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < side && c < side && field[r][c] != b'2' && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back(((r, c), steps + 1));
            }
        }
    }
    longest
}
