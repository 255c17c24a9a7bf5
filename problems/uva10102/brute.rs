//! Reference for `uva10102`: nothing blocks a step, so take the Manhattan distance from every 1 to
//! every 3.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let mut tokens = input.split_whitespace();
    while let Some(size) = tokens.next() {
        let field: Vec<&str> = tokens.by_ref().take(size.parse().expect("a size")).collect();
        let threes = cells_with(&field, b'3');
        let to_nearest_three = |(row, column): (i32, i32)| {
            threes.iter().map(|(r, c)| (row - r).abs() + (column - c).abs()).min().expect("a 3")
        };
        let worst = cells_with(&field, b'1').into_iter().map(to_nearest_three).max().expect("a 1");
        println!("{worst}");
    }
}

fn cells_with(field: &[&str], wanted: u8) -> Vec<(i32, i32)> {
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(field) {
        for (column, digit) in (0..).zip(line.bytes()) {
            if digit == wanted {
                cells.push((row, column));
            }
        }
    }
    cells
}
