//! A board of the 8-puzzle: its moves, and its number among all boards.

use std::fmt;

use bfs_core::{Input, Result, Shape};

/// 9!, the number of ways to arrange the tiles and the blank.
pub const BOARD_COUNT: usize = 362_880;

/// The tiles in reading order; 0 is the blank.
#[derive(Clone, Copy)]
pub struct Tiles(pub [u8; 9]);

impl Tiles {
    pub fn read(input: &mut Input) -> Result<Self> {
        let board = input.board(Shape::new(3, 3), b"012345678")?;
        let mut tiles = [0; 9];
        for tile in 0..9 {
            let cell = board.exactly_one(b'0' + tile)?;
            tiles[cell.row * 3 + cell.col] = tile;
        }
        Ok(Self(tiles))
    }

    pub fn blank(self) -> usize {
        self.0.iter().position(|&tile| tile == 0).expect("every board has a blank")
    }

    /// Each move of the blank, as its letter and the board that it makes.
    pub fn moves(self) -> impl Iterator<Item = (char, Self)> {
        let blank = self.blank();
        let targets = [
            (blank >= 3).then(|| ('U', blank - 3)),
            (blank < 6).then_some(('D', blank + 3)),
            (blank % 3 > 0).then(|| ('L', blank - 1)),
            (blank % 3 < 2).then_some(('R', blank + 1)),
        ];
        targets.into_iter().flatten().map(move |(letter, target)| {
            let mut tiles = self.0;
            tiles.swap(blank, target);
            (letter, Self(tiles))
        })
    }

    /// The board after a quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self([6, 3, 0, 7, 4, 1, 8, 5, 2].map(|place| self.0[place]))
    }

    /// The number of pairs of tiles that are out of order, modulo 2. A tile that slides passes none
    /// or two in reading order, so no move changes this; and boards that share it are connected.
    pub fn parity(self) -> usize {
        let smaller_after = |place: usize| {
            self.0[place..].iter().filter(|&&tile| tile != 0 && tile < self.0[place]).count()
        };
        (0..9).map(smaller_after).sum::<usize>() % 2
    }

    /// The board's place in dictionary order, below `BOARD_COUNT`.
    pub fn rank(self) -> usize {
        // Hex digit t counts the unused tiles below t.
        let mut unused_below = 0x8_7654_3210_u64;
        self.0.iter().enumerate().fold(0, |rank, (place, tile)| {
            let digit = (unused_below >> (4 * tile)) & 15;
            unused_below -= (0x1_1111_1110 << (4 * tile)) & 0xF_FFFF_FFFF;
            rank * (9 - place) + digit as usize
        })
    }

    pub fn from_rank(rank: usize) -> Self {
        // The unused tiles as hex digits, the smallest on the right.
        let mut unused = 0x8_7654_3210_u64;
        let mut tiles = [0; 9];
        let mut boards_per_choice = BOARD_COUNT;
        for (place, tile) in tiles.iter_mut().enumerate() {
            boards_per_choice /= 9 - place;
            let shift = 4 * (rank / boards_per_choice % (9 - place));
            *tile = (unused >> shift) as u8 & 15;
            let smaller = (1 << shift) - 1;
            unused = (unused & smaller) | ((unused >> 4) & !smaller);
        }
        Self(tiles)
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunks(3).try_for_each(|row| writeln!(f, "{} {} {}", row[0], row[1], row[2]))
    }
}
