//! Stores the grid in one flat array and checks only the array's bounds. A step right from the end
//! of a row lands at the start of the next, and a step left does the reverse.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let rows: Vec<&str> = input.split_whitespace().skip(2).collect();
    println!("{}", fewest_steps(rows.concat().as_bytes(), rows[0].len()).unwrap_or(-1));
}

fn fewest_steps(cells: &[u8], columns: usize) -> Option<i32> {
    let start = cells.iter().position(|&cell| cell == b'S')?;
    let mut seen = vec![false; cells.len()];
    seen[start] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if cells[cell] == b'E' {
            return Some(steps);
        }
        for next in [cell.wrapping_sub(columns), cell + columns, cell.wrapping_sub(1), cell + 1] {
            if next < cells.len() && cells[next] != b'#' && !seen[next] {
                seen[next] = true;
                queue.push_back((next, steps + 1));
            }
        }
    }
    None
}
