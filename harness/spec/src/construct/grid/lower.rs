//! The lowered form of a grid or a string.

use crate::error::Result;
use crate::expr::{Expr, Extent, Range};
use crate::limits::LARGEST_INPUT;
use crate::lower::{Lowerer, Purpose, characters};
use crate::syntax::{self, Count};

#[derive(Debug)]
pub struct Grid {
    /// The outermost first. A string has one.
    pub sides: Vec<Extent>,
    /// The characters that may occur any number of times, the plainest first.
    pub alphabet: Vec<u8>,
    pub marks: Vec<Mark>,
    pub is_spaced: bool,
}

/// A character with a count.
#[derive(Debug)]
pub struct Mark {
    pub byte: u8,
    pub count: Range,
}

impl Grid {
    pub fn lower(grid: &syntax::Grid, lowerer: &mut Lowerer) -> Result<Self> {
        let sides = grid.sides.iter().map(|side| lowerer.names.integer(side).map(Extent::Exactly));
        Self::new(sides.collect::<Result<_>>()?, grid.is_spaced, &grid.cells, lowerer)
    }

    pub fn string(
        length: &syntax::Range,
        cells: &syntax::Cells,
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let low = lowerer.names.integer(&length.low)?;
        let extent = match &length.high {
            Some(high) => Extent::Between(Range::integers(low, lowerer.names.integer(high)?)),
            None => Extent::Exactly(low),
        };
        Self::new(vec![extent], false, cells, lowerer)
    }

    fn new(
        sides: Vec<Extent>,
        is_spaced: bool,
        cells: &syntax::Cells,
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let mut alphabet = cells.alphabet.as_ref().map_or(Ok(Vec::new()), characters)?;
        let mut marks: Vec<Mark> = Vec::new();
        for syntax::Mark { count, characters: set } in &cells.marks {
            let names = &lowerer.names;
            let count = match count {
                Count::Within(syntax::Range { low, high }) => Range::integers(
                    names.integer(low)?,
                    names.integer(high.as_ref().unwrap_or(low))?,
                ),
                Count::AtLeast(low) => {
                    Range::integers(names.integer(low)?, Expr::Constant(LARGEST_INPUT as i128))
                }
            };
            for byte in characters(set)? {
                if marks.iter().any(|mark| mark.byte == byte) {
                    let message = format!("`{}` has a count already", char::from(byte));
                    return Err(set.span.start.error(message));
                }
                alphabet.retain(|&free| free != byte);
                marks.push(Mark { byte, count: count.clone() });
            }
        }
        for side in &sides {
            lowerer.check_extent(side, Purpose::Size)?;
        }
        for mark in &marks {
            lowerer.check_range(&mark.count)?;
            lowerer.give_purpose(&mark.count.low, Purpose::Size);
        }
        Ok(Self { sides, alphabet, marks, is_spaced })
    }
}
