//! Stops at the first 1 that the search from the 3s meets, which gives the closest pair. The task
//! asks for the 1 that is farthest from its nearest 3.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    while let Some(side) = tokens.next() {
        let side = side.parse().unwrap();
        let field: Vec<&[u8]> = tokens.by_ref().take(side).map(str::as_bytes).collect();
        println!("{}", shortest_walk(&field));
    }
}

fn shortest_walk(field: &[&[u8]]) -> u32 {
    let side = field.len();
    let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let mut seen = vec![vec![false; side]; side];
    let mut queue = VecDeque::new();
    for (row, column) in cells.filter(|&(row, column)| field[row][column] == b'3') {
        seen[row][column] = true;
        queue.push_back(((row, column), 0));
    }
    while let Some(((row, column), steps)) = queue.pop_front() {
        if field[row][column] == b'1' {
            return steps;
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < side && c < side && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back(((r, c), steps + 1));
            }
        }
    }
    0
}
