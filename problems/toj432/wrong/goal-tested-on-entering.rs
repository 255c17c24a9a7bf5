//! Tests for the door only as a neighbour enters the queue, and so misses a person who already
//! stands at it.

use std::collections::VecDeque;
use std::io;

type Cell = (usize, usize);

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
    let escapes = reaches(&mut closed, (n, m), person, door);
    println!("{}", if escapes { "Cool!" } else { "Harakiri!" });
}

fn reaches(closed: &mut [Vec<bool>], (n, m): Cell, person: Cell, door: Cell) -> bool {
    closed[person.0][person.1] = true;
    let mut queue = VecDeque::from([person]);
    while let Some((x, y)) = queue.pop_front() {
        for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            if (1..=n).contains(&x) && (1..=m).contains(&y) && !closed[x][y] {
                if (x, y) == door {
                    return true;
                }
                closed[x][y] = true;
                queue.push_back((x, y));
            }
        }
    }
    false
}
