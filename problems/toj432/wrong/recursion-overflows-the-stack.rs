//! Searches by recursion, which goes a million calls deep on an open board and overflows a stack of
//! the usual 8 MiB. It sets that size itself, because `cpjudge` lets the main thread's stack grow
//! to the memory limit, as not every judge does.

use std::{io, thread};

type Cell = (usize, usize);

const STACK_BYTES: usize = 8 << 20;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m) = (next(), next());
    let (person, door) = ((next(), next()), (next(), next()));
    let mut closed = vec![vec![false; m + 1]; n + 1];
    for _ in 0..next() {
        let (x, y) = (next(), next());
        closed[x][y] = true;
    }
    let search = move || reaches(&mut closed, (n, m), person, door);
    let escapes =
        thread::Builder::new().stack_size(STACK_BYTES).spawn(search).unwrap().join().unwrap();
    println!("{}", if escapes { "Cool!" } else { "Harakiri!" });
}

fn reaches(closed: &mut [Vec<bool>], (n, m): Cell, (x, y): Cell, door: Cell) -> bool {
    if !(1..=n).contains(&x) || !(1..=m).contains(&y) || closed[x][y] {
        return false;
    }
    closed[x][y] = true;
    let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    (x, y) == door || neighbours.into_iter().any(|cell| reaches(closed, (n, m), cell, door))
}
