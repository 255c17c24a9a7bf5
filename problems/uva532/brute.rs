//! Reference for `uva532`: Dijkstra's algorithm over the set of cells that are not rock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::io;

/// Level, row and column.
type Position = [i32; 3];

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let mut tokens = input.split_whitespace();
    let mut token = || tokens.next().expect("more input");
    loop {
        let [levels, rows, _columns] = [(); 3].map(|()| token().parse::<i32>().expect("a size"));
        if levels == 0 {
            break;
        }
        let mut free = BTreeMap::new();
        for level in 0..levels {
            for row in 0..rows {
                let cells = (0..).zip(token().bytes()).filter(|&(_, cell)| cell != b'#');
                free.extend(cells.map(|(column, cell)| ([level, row, column], cell)));
            }
        }
        match escape_time(free) {
            Some(minutes) => println!("Escaped in {minutes} minute(s)."),
            None => println!("Trapped!"),
        }
    }
}

fn escape_time(mut unsettled: BTreeMap<Position, u8>) -> Option<u32> {
    let (&start, _) = unsettled.iter().find(|&(_, &cell)| cell == b'S').expect("a start");
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((minutes, position))) = heap.pop() {
        let Some(cell) = unsettled.remove(&position) else { continue };
        if cell == b'E' {
            return Some(minutes);
        }
        for axis in 0..3 {
            for step in [-1, 1] {
                let mut next = position;
                next[axis] += step;
                heap.push(Reverse((minutes + 1, next)));
            }
        }
    }
    None
}
