//! Reference for `toj432`: union-find over neighbouring cells that do not burn.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let mut tokens = input.split_whitespace();
    let mut number = || tokens.next().expect("more input").parse::<usize>().expect("a number");
    let (rows, columns) = (number(), number());
    let cell_at = |x: usize, y: usize| (x - 1) * columns + (y - 1);
    let person = cell_at(number(), number());
    let door = cell_at(number(), number());
    let mut burning = vec![false; rows * columns];
    for _ in 0..number() {
        burning[cell_at(number(), number())] = true;
    }

    let mut parent: Vec<usize> = (0..rows * columns).collect();
    let mut join = |a: usize, b: usize| {
        if !burning[a] && !burning[b] {
            let (a, b) = (root(&mut parent, a), root(&mut parent, b));
            parent[a.max(b)] = a.min(b);
        }
    };
    for x in 1..=rows {
        for y in 1..=columns {
            if x < rows {
                join(cell_at(x, y), cell_at(x + 1, y));
            }
            if y < columns {
                join(cell_at(x, y), cell_at(x, y + 1));
            }
        }
    }
    let escapes = root(&mut parent, person) == root(&mut parent, door);
    println!("{}", if escapes { "Cool!" } else { "Harakiri!" });
}

fn root(parent: &mut [usize], mut cell: usize) -> usize {
    while parent[cell] != cell {
        parent[cell] = parent[parent[cell]];
        cell = parent[cell];
    }
    cell
}
