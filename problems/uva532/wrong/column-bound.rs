//! Checks the column against the number of rows. Square levels hide it; a wide level loses its last
//! columns, and a tall one gains a free passage beyond its edge.

use std::collections::VecDeque;
use std::io;

type Dungeon = [[[u8; 30]; 30]; 30];

const STEPS: [[isize; 3]; 6] =
    [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    loop {
        let size = [(); 3].map(|()| tokens.next().unwrap().parse().unwrap());
        if size == [0; 3] {
            break;
        }
        let mut dungeon: Dungeon = [[[0; 30]; 30]; 30];
        let mut start = [0; 3];
        for (level, floor) in dungeon.iter_mut().enumerate().take(size[0]) {
            for (row, line) in tokens.by_ref().take(size[1]).enumerate() {
                floor[row][..size[2]].copy_from_slice(line.as_bytes());
                if let Some(column) = line.find('S') {
                    start = [level, row, column];
                }
            }
        }
        match escape(&dungeon, size, start) {
            Some(minutes) => println!("Escaped in {minutes} minute(s)."),
            None => println!("Trapped!"),
        }
    }
}

fn escape(dungeon: &Dungeon, size: [usize; 3], start: [usize; 3]) -> Option<u32> {
    let [levels, rows, _] = size;
    let mut seen = [[[false; 30]; 30]; 30];
    seen[start[0]][start[1]][start[2]] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, minutes)) = queue.pop_front() {
        if dungeon[cell[0]][cell[1]][cell[2]] == b'E' {
            return Some(minutes);
        }
        for step in STEPS {
            let [l, r, c] = [0, 1, 2].map(|axis| cell[axis].wrapping_add_signed(step[axis]));
            if l < levels && r < rows && c < rows && dungeon[l][r][c] != b'#' && !seen[l][r][c] {
                seen[l][r][c] = true;
                queue.push_back(([l, r, c], minutes + 1));
            }
        }
    }
    None
}
