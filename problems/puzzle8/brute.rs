//! Reference for `puzzle8`: a parity test, then IDA*. The tiles' Manhattan distances never add up
//! to more than the moves left, so the first bound that admits a path is the least length.

use std::io;

type Board = [usize; 9];

const MOVES: [(char, isize, isize); 4] = [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)];

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let mut numbers = input.split_whitespace().map(|token| token.parse().expect("a number"));
    let mut next = || numbers.next().expect("more input");
    for _ in 0..next() {
        let start: Board = std::array::from_fn(|_| next());
        let goal: Board = std::array::from_fn(|_| next());
        if start == goal {
            println!("0");
        } else if inversions(&start) % 2 != inversions(&goal) % 2 {
            println!("-1");
        } else {
            let path = shortest_path(start, &goal);
            println!("{} {path}", path.len());
        }
    }
}

/// A move takes one tile past two others or none, so it keeps this count even or odd.
fn inversions(board: &Board) -> usize {
    let pairs = (0..9).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    pairs.filter(|&(earlier, later)| board[later] != 0 && board[earlier] > board[later]).count()
}

fn shortest_path(start: Board, goal: &Board) -> String {
    let mut distance = [[0; 9]; 9];
    for (home, &tile) in goal.iter().enumerate().filter(|&(_, &tile)| tile != 0) {
        distance[tile] = std::array::from_fn(|cell| {
            (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)
        });
    }
    let estimate = (0..9).map(|cell| distance[start[cell]][cell]).sum();
    let blank = start.iter().position(|&tile| tile == 0).expect("a blank");
    let mut search = Search { board: start, distance, path: String::new() };
    // A move changes the estimate by exactly one, so every path's length has the estimate's parity.
    let mut bound = estimate;
    while !search.reaches_goal(blank, blank, estimate, bound) {
        bound += 2;
    }
    search.path
}

struct Search {
    board: Board,
    /// By tile and cell: how far that cell is from the tile's place in the goal.
    distance: [[usize; 9]; 9],
    path: String,
}

impl Search {
    fn reaches_goal(&mut self, blank: usize, last: usize, estimate: usize, left: usize) -> bool {
        if estimate == 0 {
            return true;
        }
        for (letter, down, right) in MOVES {
            let row = (blank / 3).wrapping_add_signed(down);
            let column = (blank % 3).wrapping_add_signed(right);
            if row >= 3 || column >= 3 || row * 3 + column == last {
                continue;
            }
            let cell = row * 3 + column;
            let distance = &self.distance[self.board[cell]];
            let estimate = estimate + distance[blank] - distance[cell];
            if estimate >= left {
                continue;
            }
            self.board.swap(blank, cell);
            self.path.push(letter);
            if self.reaches_goal(cell, blank, estimate, left - 1) {
                return true;
            }
            self.path.pop();
            self.board.swap(blank, cell);
        }
        false
    }
}
