//! Checks a move left or right only against the ends of the flat array. The blank slips from the
//! end of one row to the start of the next, which is not a legal move.

use std::io;

type Board = [u8; 9];

const MOST_MOVES: usize = 31;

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
    let left = (blank > 0).then(|| ('L', blank - 1));
    let right = (blank < 8).then(|| ('R', blank + 1));
    [up, down, left, right].into_iter().flatten()
}

fn is_odd(board: Board) -> bool {
    let smaller_after =
        |cell: usize| board[cell..].iter().filter(|&&tile| tile != 0 && tile < board[cell]).count();
    (0..9).map(smaller_after).sum::<usize>() % 2 == 1
}

fn shortest_path(start: Board, goal: Board) -> Option<String> {
    if is_odd(start) != is_odd(goal) {
        return None;
    }
    let mut homes = [0; 9];
    for (cell, tile) in goal.into_iter().enumerate() {
        homes[usize::from(tile)] = cell;
    }
    let blank = start.iter().position(|&tile| tile == 0)?;
    (0..=MOST_MOVES).find_map(|bound| path_within(start, &homes, blank, blank, bound))
}

fn path_within(
    board: Board,
    homes: &[usize; 9],
    blank: usize,
    last: usize,
    bound: usize,
) -> Option<String> {
    let distance = |cell: usize| {
        let home = homes[usize::from(board[cell])];
        (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)
    };
    match (0..9).filter(|&cell| cell != blank).map(distance).sum::<usize>() {
        0 => Some(String::new()),
        estimate if estimate > bound => None,
        _ => moves(blank).filter(|&(_, cell)| cell != last).find_map(|(letter, cell)| {
            let mut moved = board;
            moved.swap(blank, cell);
            Some(format!("{letter}{}", path_within(moved, homes, cell, blank, bound - 1)?))
        }),
    }
}
