//! Runs a search from every 1. The answers are right, but a field of side M costs up to M^4 steps,
//! where one search from all the 3s costs M^2.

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
    let ones = cells.filter(|&(row, column)| field[row][column] == b'1');
    ones.filter_map(|one| steps_to_a_three(field, one)).max().unwrap_or(0)
}

fn steps_to_a_three(field: &[&[u8]], start: (usize, usize)) -> Option<u32> {
    let side = field.len();
    let mut seen = vec![vec![false; side]; side];
    seen[start.0][start.1] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((row, column), steps)) = queue.pop_front() {
        if field[row][column] == b'3' {
            return Some(steps);
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < side && c < side && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back(((r, c), steps + 1));
            }
        }
    }
    None
}
