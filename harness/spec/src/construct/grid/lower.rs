//! The lowered form of a grid or a string.

use super::pattern::Automaton;
use crate::error::Result;
use crate::expr::{Expr, Extent, Range};
use crate::limits::LARGEST_INPUT;
use crate::lower::{Lowerer, Purpose, characters};
use crate::syntax::{self, Count, Spanned};

#[derive(Debug)]
pub struct Grid {
    /// The outermost first. A string has one.
    pub sides: Vec<Extent>,
    /// The characters that may occur any number of times, the plainest first.
    pub alphabet: Vec<u8>,
    pub marks: Vec<Mark>,
    pub is_spaced: bool,
    /// Only a string can have one.
    pub pattern: Option<Automaton>,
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
        let mut cells = cells.clone();
        let spaced_set = cells.alphabet.as_mut().filter(|set| set.node.contains(' '));
        let has_spaces =
            spaced_set.map(|set| set.node.retain(|character| character != ' ')).is_some();
        let mut string = Self::new(vec![extent(length, lowerer)?], false, &cells, lowerer)?;
        if has_spaces {
            string.alphabet.push(b' ');
            let all = string.alphabet.iter().chain(string.marks.iter().map(|mark| &mark.byte));
            let class: Vec<String> = all.map(|byte| format!("\\x{byte:02x}")).collect();
            string.pattern =
                Some(Automaton::parse(&format!("[{}]*", class.concat()), lowerer.place)?);
        }
        Ok(string)
    }

    pub fn matching(
        length: Option<&syntax::Range>,
        pattern: &Spanned<String>,
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let place = pattern.span.start;
        let automaton = Automaton::parse(&pattern.node, place)?;
        let extent = match (length, automaton.longest) {
            (Some(length), _) => extent(length, lowerer)?,
            (None, Some(longest)) => {
                let shortest = automaton.length_near(0, (0, longest)).unwrap_or(0);
                let [low, high] = [shortest, longest].map(|length| Expr::Constant(length as i128));
                Extent::Between(Range::integers(low, high))
            }
            (None, None) => {
                return Err(place
                    .error("this pattern has no longest match; give a length, as in `s[1..100]`"));
            }
        };
        lowerer.check_extent(&extent, Purpose::Size)?;
        let (alphabet, pattern) = (automaton.alphabet(), Some(automaton));
        Ok(Self { sides: vec![extent], alphabet, marks: Vec::new(), is_spaced: false, pattern })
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
        Ok(Self { sides, alphabet, marks, is_spaced, pattern: None })
    }
}

fn extent(length: &syntax::Range, lowerer: &Lowerer) -> Result<Extent> {
    let low = lowerer.names.integer(&length.low)?;
    Ok(match &length.high {
        Some(high) => Extent::Between(Range::integers(low, lowerer.names.integer(high)?)),
        None => Extent::Exactly(low),
    })
}
