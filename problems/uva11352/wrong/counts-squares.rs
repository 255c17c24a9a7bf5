//! Takes the length of a trip to be the squares on it, the first included. It is the number of
//! moves, which is one less.

use std::collections::VecDeque;
use std::io;

type Square = (usize, usize);

const JUMPS: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut next = || tokens.next().unwrap();
    for _ in 0..next().parse().unwrap() {
        let (rows, columns): (usize, usize) = (next().parse().unwrap(), next().parse().unwrap());
        let mut board: Vec<Vec<u8>> =
            (0..rows).map(|_| next().as_bytes()[..columns].to_vec()).collect();
        mark_attacks(&mut board);
        match fewest_moves(&board) {
            Some(moves) => println!("Minimal possible length of a trip is {moves}"),
            None => println!("King Peter, you can't go now!"),
        }
    }
}

fn mark_attacks(board: &mut [Vec<u8>]) {
    for knight in squares(board) {
        if board[knight.0][knight.1] != b'Z' {
            continue;
        }
        for jump in JUMPS {
            let Some((r, c)) = shifted(board, knight, jump) else { continue };
            if board[r][c] == b'.' {
                board[r][c] = b'x';
            }
        }
    }
}

fn fewest_moves(board: &[Vec<u8>]) -> Option<u32> {
    let start = squares(board).find(|&(r, c)| board[r][c] == b'A')?;
    let mut seen = vec![vec![false; board[0].len()]; board.len()];
    let mut queue = VecDeque::from([(start, 1)]);
    while let Some((king, moves)) = queue.pop_front() {
        if board[king.0][king.1] == b'B' {
            return Some(moves);
        }
        for step in STEPS {
            let Some((r, c)) = shifted(board, king, step) else { continue };
            if matches!(board[r][c], b'.' | b'B') && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back(((r, c), moves + 1));
            }
        }
    }
    None
}

fn squares(board: &[Vec<u8>]) -> impl Iterator<Item = Square> {
    let columns = board[0].len();
    (0..board.len()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

fn shifted(board: &[Vec<u8>], from: Square, by: (isize, isize)) -> Option<Square> {
    let (row, column) = (from.0.checked_add_signed(by.0)?, from.1.checked_add_signed(by.1)?);
    (row < board.len() && column < board[0].len()).then_some((row, column))
}
