//! Grids of characters, as they stand in the input.

use super::reader::Input;
use crate::cell_set::CellSet;
use crate::error::{Error, Result, quote};
use crate::fast::board_parser::{BACKGROUND, BoardParser};
use crate::geometry::{Cell, Shape};

/// A grid of symbols from [`Input::board`]. It takes at most a bit per cell and symbol.
///
/// ```
/// use bfs_core::{Cell, Input, Shape};
///
/// let board = Input::new("#.\n.S\n").board(Shape::new(2, 2), b"#.S")?;
/// assert!(board.cells(b'#').contains(Cell::new(0, 0)));
/// # Ok::<(), bfs_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    /// The cells of each symbol but the background.
    sets: Vec<(u8, CellSet)>,
    has_background: bool,
    first_line: usize,
    row_lines: Vec<usize>,
}

impl Input {
    /// Reads the rows of every level of `shape`, one byte of `alphabet` per cell.
    ///
    /// A row is one token, or several on one line, so `1 2 3` reads as `123`. A shape with no
    /// cells reads nothing. Time and memory are O(bytes read), however large `shape` claims to be.
    ///
    /// ```
    /// # use bfs_core::{Input, Shape};
    /// let error = Input::new("...\n..\n").board(Shape::new(2, 3), b"#.").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2: expected a row of length 3, found length 2");
    /// ```
    ///
    /// # Errors
    ///
    /// If a row is missing, too short or too long, or holds a byte that is not in `alphabet`.
    pub fn board(&mut self, shape: Shape, alphabet: &[u8]) -> Result<Board> {
        let row_count = if shape.is_empty() { 0 } else { shape.levels.saturating_mul(shape.rows) };
        let mut parser = BoardParser::new(self.simd, alphabet, shape.cols);
        let (mut row_lines, mut row) = (Vec::new(), Vec::new());
        for _ in 0..row_count {
            // A row that is one valid token is scanned where it lies.
            let text = self.buffer.peek(shape.cols.saturating_add(64));
            if text.get(shape.cols).is_some_and(u8::is_ascii_whitespace) && parser.add_row(text) {
                self.pass_token(shape.cols);
            } else {
                self.read_row(shape.cols, alphabet, &mut row)?;
                row.extend([0; 64]);
                parser.add_row(&row);
            }
            row_lines.push(self.line);
        }
        let first_line = row_lines.first().copied().unwrap_or(self.line);
        let has_background = alphabet.contains(&BACKGROUND);
        let sets = parser
            .into_bitmaps()
            .map(|(symbol, bitmap)| (symbol, CellSet::shared(shape, bitmap)))
            .collect();
        Ok(Board { shape, sets, has_background, first_line, row_lines })
    }

    /// Joins tokens in `row` until they fill `cols` cells or their line ends, and checks them.
    fn read_row(&mut self, cols: usize, alphabet: &[u8], row: &mut Vec<u8>) -> Result<()> {
        row.clear();
        while row.is_empty() || (row.len() < cols && self.line_has_more()) {
            self.token(format_args!("a row of length {cols}"), |token| {
                row.extend_from_slice(token);
                Some(())
            })?;
        }
        if let Some(col) = row.iter().position(|byte| !alphabet.contains(byte)) {
            let (expected, found, cell) = (quote(alphabet), quote([row[col]]), col + 1);
            return Err(self.error(format_args!(
                "expected one of {expected}, found {found} in cell {cell} of the row"
            )));
        }
        match row.len() {
            found if found == cols => Ok(()),
            found => {
                Err(self
                    .error(format_args!("expected a row of length {cols}, found length {found}")))
            }
        }
    }
}

impl Board {
    /// The cells that show `symbol`, if any do. Costs O(cells).
    ///
    /// ```
    /// # use bfs_core::{Input, Shape};
    /// let board = Input::new("#.#").board(Shape::new(1, 3), b"#.E")?;
    /// assert_eq!(board.cells(b'#').cells().count(), 2);
    /// assert!(board.cells(b'E').is_empty());
    /// # Ok::<(), bfs_core::Error>(())
    /// ```
    #[must_use]
    pub fn cells(&self, symbol: u8) -> CellSet {
        if let Some((_, cells)) = self.sets.iter().find(|(own, _)| *own == symbol) {
            return cells.clone();
        }
        let none = CellSet::new(self.shape);
        if symbol != BACKGROUND || !self.has_background {
            return none;
        }
        self.sets.iter().fold(none, |all, (_, cells)| all.union(cells)).complement()
    }

    /// The cells that show `symbol`, of which there must be one or more. Costs O(cells).
    ///
    /// ```
    /// # use bfs_core::{Input, Shape};
    /// let board = Input::new("..").board(Shape::new(1, 2), b".S")?;
    /// let error = board.at_least_one(b'S').unwrap_err();
    /// assert_eq!(error.to_string(), "line 1: the board that starts here has no \"S\"");
    /// # Ok::<(), bfs_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn at_least_one(&self, symbol: u8) -> Result<CellSet> {
        let cells = self.cells(symbol);
        if cells.is_empty() { Err(self.missing(symbol)) } else { Ok(cells) }
    }

    /// The one cell that shows `symbol`. Costs O(cells).
    ///
    /// ```
    /// # use bfs_core::{Cell, Input, Shape};
    /// let board = Input::new("..S").board(Shape::new(1, 3), b".S")?;
    /// assert_eq!(board.exactly_one(b'S')?, Cell::new(0, 2));
    /// assert!(board.exactly_one(b'.').is_err());
    /// # Ok::<(), bfs_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none, or more than one.
    pub fn exactly_one(&self, symbol: u8) -> Result<Cell> {
        let matches = self.cells(symbol);
        let mut cells = matches.cells();
        let first = cells.next().ok_or_else(|| self.missing(symbol))?;
        let Some(second) = cells.next() else { return Ok(first) };
        let line = self.row_lines[second.level * self.shape.rows + second.row];
        Err(Error::on_line(line, format_args!("the board has a second {}", quote([symbol]))))
    }

    fn missing(&self, symbol: u8) -> Error {
        let cause = format!("the board that starts here has no {}", quote([symbol]));
        Error::on_line(self.first_line, cause)
    }
}
