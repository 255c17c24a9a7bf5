//! Reads each row as a number and then splits it into digits. A row of more than 20 digits never
//! fits in 64 bits, and the parse fails.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    while let Some(side) = tokens.next() {
        let side = side.parse().unwrap();
        let rows = tokens.by_ref().take(side).map(|row| row.parse().unwrap());
        let field: Vec<Vec<u64>> = rows.map(|row| digits(row, side)).collect();
        println!("{}", longest_walk(&field));
    }
}

fn digits(row: u64, count: usize) -> Vec<u64> {
    (0..count as u32).rev().map(|place| row / 10_u64.pow(place) % 10).collect()
}

fn longest_walk(field: &[Vec<u64>]) -> u32 {
    let side = field.len();
    let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let mut seen = vec![vec![false; side]; side];
    let mut queue = VecDeque::new();
    for (row, column) in cells.filter(|&(row, column)| field[row][column] == 3) {
        seen[row][column] = true;
        queue.push_back(((row, column), 0));
    }
    let mut longest = 0;
    while let Some(((row, column), steps)) = queue.pop_front() {
        if field[row][column] == 1 {
            longest = steps;
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < side && c < side && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back(((r, c), steps + 1));
            }
        }
    }
    longest
}
