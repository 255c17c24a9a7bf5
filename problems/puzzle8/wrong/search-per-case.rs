//! Searches afresh for every case. The answers are right, but a hard or unreachable goal costs all
//! 181,440 boards, and there may be a thousand of them.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};
use std::io;

type Board = [u8; 9];

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let [start, goal] = [(); 2].map(|()| [(); 9].map(|()| next() as u8));
        match shortest_path(start, goal) {
            None => println!("-1"),
            Some(path) if path.is_empty() => println!("0"),
            Some(path) => println!("{} {path}", path.len()),
        }
    }
}

fn moves(blank: usize) -> impl Iterator<Item = (char, usize)> {
    let up = (blank >= 3).then(|| ('U', blank - 3));
    let down = (blank < 6).then(|| ('D', blank + 3));
    let left = (!matches!(blank, 0 | 3 | 6)).then(|| ('L', blank - 1));
    let right = (!matches!(blank, 2 | 5 | 8)).then(|| ('R', blank + 1));
    [up, down, left, right].into_iter().flatten()
}

fn shortest_path(start: Board, goal: Board) -> Option<String> {
    let mut came_from = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(mut board) = queue.pop_front() {
        if board == goal {
            let mut letters = Vec::new();
            while let Some((previous, letter)) = came_from[&board] {
                letters.push(letter);
                board = previous;
            }
            return Some(letters.into_iter().rev().collect());
        }
        let blank = board.iter().position(|&tile| tile == 0)?;
        for (letter, cell) in moves(blank) {
            let mut moved = board;
            moved.swap(blank, cell);
            if let Entry::Vacant(entry) = came_from.entry(moved) {
                entry.insert(Some((board, letter)));
                queue.push_back(moved);
            }
        }
    }
    None
}
