//! Reference for `uva11352`: Dijkstra's algorithm. The board is never marked: each square looks
//! for the knights that attack it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

type Square = (i32, i32);

const KNIGHT_MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let mut tokens = input.split_whitespace();
    let mut token = || tokens.next().expect("more input");
    for _ in 0..token().parse().expect("a number of cases") {
        let [rows, _columns] = [(); 2].map(|()| token().parse::<usize>().expect("a size"));
        let board: Vec<&[u8]> = (0..rows).map(|_| token().as_bytes()).collect();
        match shortest_trip(&board) {
            Some(moves) => println!("Minimal possible length of a trip is {moves}"),
            None => println!("King Peter, you can't go now!"),
        }
    }
}

fn shortest_trip(board: &[&[u8]]) -> Option<u32> {
    let start = (0..)
        .zip(board)
        .find_map(|(row, line)| Some((row, line.iter().position(|&cell| cell == b'A')? as i32)))
        .expect("a square A");
    let mut settled = vec![vec![false; board[0].len()]; board.len()];
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((moves, (row, column)))) = heap.pop() {
        if at(board, (row, column)) == Some(b'B') {
            return Some(moves);
        }
        if settled[row as usize][column as usize] {
            continue;
        }
        settled[row as usize][column as usize] = true;
        for r in row - 1..=row + 1 {
            for c in column - 1..=column + 1 {
                if is_safe(board, (r, c)) && !settled[r as usize][c as usize] {
                    heap.push(Reverse((moves + 1, (r, c))));
                }
            }
        }
    }
    None
}

fn is_safe(board: &[&[u8]], (row, column): Square) -> bool {
    match at(board, (row, column)) {
        Some(b'A' | b'B') => true,
        Some(b'.') => {
            KNIGHT_MOVES.iter().all(|(r, c)| at(board, (row + r, column + c)) != Some(b'Z'))
        }
        _ => false,
    }
}

fn at(board: &[&[u8]], (row, column): Square) -> Option<u8> {
    board.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}
