//! A rectangle of characters, and the shapes that several problems share.

use super::random::Random;

pub const OPEN: u8 = b'.';
pub const WALL: u8 = b'#';

/// Row and column, from 0.
pub type Cell = (usize, usize);

#[derive(Clone)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    marks: Vec<u8>,
}

impl Grid {
    pub fn from_fn(rows: usize, columns: usize, mark_at: impl FnMut(Cell) -> u8) -> Self {
        Self { rows, columns, marks: cells(rows, columns).map(mark_at).collect() }
    }

    pub fn filled(rows: usize, columns: usize, mark: u8) -> Self {
        Self::from_fn(rows, columns, |_| mark)
    }

    /// One corridor along every other row, turning at alternate ends; and the cell where it ends,
    /// having begun at the top left.
    pub fn serpentine(rows: usize, columns: usize) -> (Self, Cell) {
        let last_row = (rows - 1) / 2 * 2;
        let turn = |row: usize| if row % 4 < 2 { columns - 1 } else { 0 };
        let grid = Self::from_fn(rows, columns, |(row, column)| {
            if row % 2 == 0 || (row < last_row && column == turn(row)) { OPEN } else { WALL }
        });
        (grid, (last_row, turn(last_row)))
    }

    /// Twisting passages that join all the cells with an even row and column, with no loops.
    pub fn labyrinth(random: &mut Random, rows: usize, columns: usize) -> Self {
        let mut grid = Self::filled(rows, columns, WALL).with((0, 0), OPEN);
        let mut trail: Vec<Cell> = vec![(0, 0)];
        while let Some(&(row, column)) = trail.last() {
            let (up, left) = (row.wrapping_sub(2), column.wrapping_sub(2));
            let uncarved: Vec<Cell> =
                [(up, column), (row + 2, column), (row, left), (row, column + 2)]
                    .into_iter()
                    .filter(|&(r, c)| r < rows && c < columns && grid.at((r, c)) == WALL)
                    .collect();
            if uncarved.is_empty() {
                trail.pop();
            } else {
                let (r, c) = random.pick(&uncarved);
                grid = grid.with((row.midpoint(r), column.midpoint(c)), OPEN).with((r, c), OPEN);
                trail.push((r, c));
            }
        }
        grid
    }

    pub fn with(mut self, (row, column): Cell, mark: u8) -> Self {
        assert!(row < self.rows && column < self.columns, "({row}, {column}) is off the grid");
        self.marks[row * self.columns + column] = mark;
        self
    }

    /// Puts `first` at the top left and `last` at the bottom right.
    pub fn with_corners(self, first: u8, last: u8) -> Self {
        let bottom_right = (self.rows - 1, self.columns - 1);
        self.with((0, 0), first).with(bottom_right, last)
    }

    /// Overwrites about `percent` of the cells with `mark`.
    pub fn sprinkled(mut self, random: &mut Random, mark: u8, percent: usize) -> Self {
        for cell in &mut self.marks {
            if random.chance(percent) {
                *cell = mark;
            }
        }
        self
    }

    /// Puts each of `marks` on a different cell.
    pub fn with_anywhere(mut self, random: &mut Random, marks: &[u8]) -> Self {
        assert!(marks.len() <= self.marks.len(), "more marks than cells");
        let mut places: Vec<usize> = (0..self.marks.len()).collect();
        random.shuffle(&mut places);
        for (place, &mark) in places.into_iter().zip(marks) {
            self.marks[place] = mark;
        }
        self
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |(row, column)| self.at((column, row)))
    }

    pub fn cells_with(&self, mark: u8) -> Vec<Cell> {
        cells(self.rows, self.columns).filter(|&cell| self.at(cell) == mark).collect()
    }

    /// Each row as text, with its line ending.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.marks.chunks(self.columns).map(|row| format!("{}\n", String::from_utf8_lossy(row)))
    }

    /// The line `rows columns`, then the rows.
    pub fn sized_text(&self) -> String {
        format!("{} {}\n{}", self.rows, self.columns, self.lines().collect::<String>())
    }

    pub fn at(&self, (row, column): Cell) -> u8 {
        self.marks[row * self.columns + column]
    }
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
