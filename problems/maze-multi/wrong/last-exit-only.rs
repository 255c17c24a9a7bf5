//! Remembers one exit, which each later `E` overwrites. The search then walks through nearer exits
//! on its way to the last.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", fewest_steps(&grid).unwrap_or(-1));
}

fn fewest_steps(grid: &[&[u8]]) -> Option<i32> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let (mut starts, mut exit) = (Vec::new(), (0, 0));
    for (row, column) in cells {
        match grid[row][column] {
            b'S' => starts.push((row, column)),
            b'E' => exit = (row, column),
            _ => {}
        }
    }
    let mut seen = vec![vec![false; columns]; rows];
    let mut queue = VecDeque::new();
    for (row, column) in starts {
        seen[row][column] = true;
        queue.push_back(((row, column), 0));
    }
    while let Some(((row, column), steps)) = queue.pop_front() {
        if (row, column) == exit {
            return Some(steps);
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < rows && c < columns && grid[r][c] != b'#' && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back(((r, c), steps + 1));
            }
        }
    }
    None
}
