//! Seeded inputs for the solvers: large mazes, and the largest input of each other problem.

use std::fmt::Write;

/// Xorshift.
struct Random(u64);

impl Random {
    fn new() -> Self {
        Self(0x9E37_79B9_7F4A_7C15)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }

    /// `count` dots, each of which is `symbol` instead with a chance of one in `rarity`.
    fn scatter(&mut self, count: usize, symbol: u8, rarity: usize) -> Vec<u8> {
        (0..count).map(|_| if self.below(rarity) == 0 { symbol } else { b'.' }).collect()
    }

    fn pairs(&mut self, mut pairs: Vec<(usize, usize)>) -> String {
        for last in (1..pairs.len()).rev() {
            pairs.swap(last, self.below(last + 1));
        }
        let mut text = format!("{}\n", pairs.len());
        for (one, other) in pairs {
            writeln!(text, "{one} {other}").unwrap();
        }
        text
    }
}

/// The rows of `cells`, with `ends` in the first and the last cell.
fn rows(mut cells: Vec<u8>, cols: usize, ends: [u8; 2]) -> String {
    let last = cells.len() - 1;
    [cells[0], cells[last]] = ends;
    cells.chunks(cols).flat_map(|row| [str::from_utf8(row).unwrap(), "\n"]).collect()
}

fn maze(cells: Vec<u8>, side: usize) -> String {
    format!("{side} {side}\n{}", rows(cells, side, *b"SE"))
}

pub fn open(side: usize) -> String {
    maze(vec![b'.'; side * side], side)
}

/// Opens a square of `width` cells at each end.
fn with_open_ends(mut cells: Vec<u8>, side: usize, width: usize) -> Vec<u8> {
    for near in (0..width * width).map(|cell| cell / width * side + cell % width) {
        (cells[near], cells[side * side - 1 - near]) = (b'.', b'.');
    }
    cells
}

/// One cell in `rarity` is a wall, but for the 8 x 8 cells at each end.
fn scattered(side: usize, rarity: usize) -> Vec<u8> {
    with_open_ends(Random::new().scatter(side * side, b'#', rarity), side, 8)
}

/// From 41% on, walls cut a large grid apart. Just below that, the shortest path winds.
pub fn dense_walls<const PER_CENT: usize>(side: usize) -> String {
    let mut random = Random::new();
    let cells = (0..side * side).map(|_| if random.below(100) < PER_CENT { b'#' } else { b'.' });
    maze(with_open_ends(cells.collect(), side, 64), side)
}

pub fn random_walls(side: usize) -> String {
    maze(scattered(side, 4), side)
}

/// As `random_walls`, with the exit walled in: the search must visit all that it can reach.
pub fn no_path(side: usize) -> String {
    let mut cells = scattered(side, 4);
    (cells[side * side - 2], cells[side * side - 1 - side]) = (b'#', b'#');
    maze(cells, side)
}

/// Every other row is a wall with a gap, at alternating ends.
pub fn corridor(side: usize) -> String {
    let mut cells = vec![b'.'; side * side];
    for row in (1..side - 1).step_by(2) {
        cells[row * side..][..side].fill(b'#');
        cells[row * side + if row % 4 == 1 { side - 1 } else { 0 }] = b'.';
    }
    maze(cells, side)
}

/// Carved by a random depth-first walk over the even rows and columns. `side` is even.
pub fn perfect(side: usize) -> String {
    let (mut cells, mut random) = (vec![b'#'; side * side], Random::new());
    let mut trail = vec![0];
    while let Some(&at) = trail.last() {
        cells[at] = b'.';
        let (row, col) = (at / side, at % side);
        let neighbours = [
            (row > 0).then(|| at - 2 * side),
            (row + 2 < side).then(|| at + 2 * side),
            (col > 0).then(|| at - 2),
            (col + 2 < side).then(|| at + 2),
        ];
        let fresh: Vec<_> =
            neighbours.into_iter().flatten().filter(|&n| cells[n] == b'#').collect();
        if fresh.is_empty() {
            trail.pop();
        } else {
            let next = fresh[random.below(fresh.len())];
            cells[at.midpoint(next)] = b'.';
            trail.push(next);
        }
    }
    cells[side * side - 2] = b'.';
    maze(cells, side)
}

/// 1000 x 1000, with one cell in `rarity` burning, listed in random order.
pub fn toj432(rarity: usize) -> String {
    let cells = scattered(1000, rarity);
    let fires = (1..999_999).filter(|&at| cells[at] == b'#');
    let fires = fires.map(|at| (at / 1000 + 1, at % 1000 + 1)).collect();
    format!("1000 1000\n1 1\n1000 1000\n{}", Random::new().pairs(fires))
}

pub fn uva439() -> String {
    let mut random = Random::new();
    let mut square =
        || format!("{}{}", char::from(b'a' + random.below(8) as u8), random.below(8) + 1);
    (0..10_000).map(|_| square() + " " + &square() + "\n").collect()
}

/// 300 dungeons of 30 x 30 x 30, a quarter rock.
pub fn uva532() -> String {
    let mut random = Random::new();
    let dungeon = |_| {
        let text = rows(random.scatter(27_000, b'#', 4), 30, *b"SE");
        let levels = (0..30).flat_map(|level| [&text[level * 930..][..930], "\n"]);
        format!("30 30 30\n{}", levels.collect::<String>())
    };
    (0..300).map(dungeon).collect::<String>() + "0 0 0\n"
}

/// 800 fields of 100 x 100, in which from a half to one in 4096 of the cells are 3s.
pub fn uva10102() -> String {
    let mut random = Random::new();
    let field = |case: usize| {
        let mut cells = random.scatter(10_000, b'3', 2 << (case % 12));
        for cell in cells.iter_mut().filter(|cell| **cell == b'.') {
            *cell = b"12"[random.below(2)];
        }
        format!("100\n{}", rows(cells, 100, *b"31"))
    };
    (0..800).map(field).collect()
}

/// Two parties of 1000, at which everyone dances with everyone, in random order.
pub fn uva10959() -> String {
    let mut random = Random::new();
    let dances = || (0..1000).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
    format!("2\n\n1000 {}\n1000 {}", random.pairs(dances()), random.pairs(dances()))
}

/// 100 boards of 100 x 100, with a knight on one square in 25.
pub fn uva11352() -> String {
    let mut random = Random::new();
    let board = |_| format!("100 100\n{}", rows(random.scatter(10_000, b'Z', 25), 100, *b"AB"));
    format!("100\n{}", (0..100).map(board).collect::<String>())
}
