//! Marks a cell when it leaves the queue, and does not check the mark then. Until that moment every
//! neighbour queues the cell again, so it gets one entry for each shortest path to it: in an open
//! room, exponentially many.

use std::io;

/// Three times the memory limit: it only stops a run outside the judge from filling the machine.
const MAX_QUEUE: usize = 1 << 25;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", fewest_steps(&grid).unwrap_or(-1));
}

fn fewest_steps(grid: &[&[u8]]) -> Option<i32> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let start = cells.find(|&(row, column)| grid[row][column] == b'S')?;
    let mut seen = vec![vec![false; columns]; rows];
    let mut queue = vec![(start, 0)];
    let mut head = 0;
    while let Some(&((row, column), steps)) = queue.get(head) {
        assert!(queue.len() < MAX_QUEUE, "the queue has flooded");
        head += 1;
        seen[row][column] = true;
        if grid[row][column] == b'E' {
            return Some(steps);
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < rows && c < columns && grid[r][c] != b'#' && !seen[r][c] {
                queue.push(((r, c), steps + 1));
            }
        }
    }
    None
}
