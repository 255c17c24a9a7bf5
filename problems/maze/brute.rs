//! Reference for `maze`: A* search. The Manhattan distance to the exit never overestimates and
//! changes by one a step, so a cell first leaves the heap with its true distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let grid: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    match fewest_steps(&grid) {
        Some(steps) => println!("{steps}"),
        None => println!("-1"),
    }
}

fn fewest_steps(grid: &[&[u8]]) -> Option<usize> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let (start, exit) = (find(grid, b'S'), find(grid, b'E'));
    let mut settled = vec![vec![false; columns]; rows];
    let mut heap = BinaryHeap::from([Reverse((0, 0, start))]);
    while let Some(Reverse((_, steps, (row, column)))) = heap.pop() {
        if (row, column) == exit {
            return Some(steps);
        }
        if settled[row][column] {
            continue;
        }
        settled[row][column] = true;
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < rows && c < columns && grid[r][c] != b'#' && !settled[r][c] {
                let estimate = steps + 1 + r.abs_diff(exit.0) + c.abs_diff(exit.1);
                heap.push(Reverse((estimate, steps + 1, (r, c))));
            }
        }
    }
    None
}

fn find(grid: &[&[u8]], wanted: u8) -> (usize, usize) {
    grid.iter()
        .enumerate()
        .find_map(|(row, line)| Some((row, line.iter().position(|&cell| cell == wanted)?)))
        .expect("a start and an exit")
}
