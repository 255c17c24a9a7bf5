//! Reference for `maze-multi`: Dijkstra's algorithm, backwards from all the exits.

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

fn fewest_steps(grid: &[&[u8]]) -> Option<u32> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut settled = vec![vec![false; columns]; rows];
    let mut heap: BinaryHeap<_> = (0..rows)
        .flat_map(|row| (0..columns).map(move |column| (row, column)))
        .filter(|&(row, column)| grid[row][column] == b'E')
        .map(|exit| Reverse((0, exit)))
        .collect();
    while let Some(Reverse((steps, (row, column)))) = heap.pop() {
        if grid[row][column] == b'S' {
            return Some(steps);
        }
        if settled[row][column] {
            continue;
        }
        settled[row][column] = true;
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < rows && c < columns && grid[r][c] != b'#' && !settled[r][c] {
                heap.push(Reverse((steps + 1, (r, c))));
            }
        }
    }
    None
}
