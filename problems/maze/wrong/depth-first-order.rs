//! Takes the newest cell from the queue, not the oldest. That makes it a stack and the search
//! depth-first: it finds a way whenever there is one, but not always the shortest.

use std::collections::VecDeque;
use std::io;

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
    seen[start.0][start.1] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((row, column), steps)) = queue.pop_back() {
        if grid[row][column] == b'E' {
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
