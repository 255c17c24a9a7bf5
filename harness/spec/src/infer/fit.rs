//! Reads a sample by a layout, which may be unfinished.

use super::layout::{BlockId, Count, FieldId, Layout, Node, ROOT, Room, Shape, Size};
use super::sample::{Sample, Token};

/// Why the reading ended early.
pub enum Stop {
    Mismatch,
    Gap(Gap),
}

/// A place that the sample reached and the layout does not describe yet.
pub struct Gap {
    pub block: BlockId,
    /// The block's `Either` has no branch for the line.
    pub is_branch: bool,
    /// The index of the next line of the sample.
    pub line: usize,
    pub scope: Scope,
}

#[derive(Clone)]
pub struct Scope {
    /// The value of each integer that a bound could name here.
    pub values: Vec<Option<i64>>,
    /// The latest elements of each array.
    elements: Vec<Vec<Option<i64>>>,
    /// The number of the row in each open repetition.
    pub positions: Vec<i64>,
}

/// What a sample shows.
pub enum Sighting<'s, 'a> {
    Field(FieldId, &'s [Token<'a>], &'s Scope),
    /// A row of a block starts at the line with this index.
    Row(BlockId, usize),
    /// How often a block was repeated.
    Rows(BlockId, i64),
}

struct Reader<'s, 'a, F> {
    layout: &'s Layout,
    lines: &'s [Vec<Token<'a>>],
    next: usize,
    scope: Scope,
    observe: F,
}

pub fn read<'a>(
    layout: &Layout,
    sample: &Sample<'a>,
    observe: impl FnMut(Sighting<'_, 'a>),
) -> Result<(), Stop> {
    let count = layout.fields.len();
    let scope = Scope {
        values: vec![None; count],
        elements: vec![Vec::new(); count],
        positions: Vec::new(),
    };
    let mut reader = Reader { layout, lines: &sample.lines, next: 0, scope, observe };
    reader.block(ROOT)?;
    if reader.is_at_end() { Ok(()) } else { Err(Stop::Mismatch) }
}

impl Scope {
    pub fn size(&self, size: &Size) -> Option<usize> {
        let position = self.positions.last().copied();
        let variable = |variable: &Size| match *variable {
            Size::Field(field) => *self.values.get(field)?,
            Size::Element(field) => *self.elements.get(field)?.get(position? as usize - 1)?,
            _ => position,
        };
        size.value(&variable)?.try_into().ok()
    }
}

impl<'a, F: FnMut(Sighting<'_, 'a>)> Reader<'_, 'a, F> {
    fn is_at_end(&self) -> bool {
        self.next == self.lines.len()
    }

    fn gap(&self, block: BlockId, is_branch: bool) -> Stop {
        Stop::Gap(Gap { block, is_branch, line: self.next, scope: self.scope.clone() })
    }

    fn block(&mut self, id: BlockId) -> Result<(), Stop> {
        let block = &self.layout.blocks[id];
        for node in &block.nodes {
            match node {
                Node::Line(fields) => self.line(fields).ok_or(Stop::Mismatch)?,
                Node::Repeat(count, body) => self.repeat(count, *body)?,
                Node::Either(branches) => {
                    let first = self.lines.get(self.next).ok_or(Stop::Mismatch)?[0].text;
                    let branch = branches.iter().find(|&&id| self.layout.tag(id) == Some(first));
                    self.block(*branch.ok_or_else(|| self.gap(id, true))?)?;
                }
            }
        }
        if block.room != Room::Full && !(id == ROOT && self.is_at_end()) {
            return Err(self.gap(id, false));
        }
        for node in &block.nodes {
            if let Node::Line(fields) = node {
                for &field in fields {
                    self.scope.values[field] = None;
                    self.scope.elements[field].clear();
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, count: &Count, body: BlockId) -> Result<(), Stop> {
        let rows = match count {
            Count::Exactly(size) => Some(self.scope.size(size).ok_or(Stop::Mismatch)?),
            Count::Until(_) => None,
        };
        let mut row = 0;
        while match count {
            Count::Exactly(_) => Some(row) < rows,
            Count::Until(None) => !self.is_at_end(),
            Count::Until(Some(terminator)) => !self.eat(terminator),
        } {
            let start = self.next;
            row += 1;
            (self.observe)(Sighting::Row(body, start));
            self.scope.positions.push(row as i64);
            self.block(body)?;
            self.scope.positions.pop();
            // Only a last row may be empty, as in a triangle. Others could go on for ever.
            if self.next == start && Some(row) != rows {
                return Err(Stop::Mismatch);
            }
        }
        (self.observe)(Sighting::Rows(body, row as i64));
        Ok(())
    }

    fn eat(&mut self, text: &str) -> bool {
        let line = self.lines.get(self.next);
        let is_next = line.is_some_and(|line| line.iter().map(|t| t.text).eq(text.split(' ')));
        self.next += usize::from(is_next);
        is_next
    }

    fn line(&mut self, fields: &[FieldId]) -> Option<()> {
        let line = self.lines.get(self.next).map_or(&[][..], Vec::as_slice);
        let mut rest = line;
        for &field in fields {
            let shape = &self.layout.fields[field].shape;
            let count = match shape {
                Shape::Array(size) => self.scope.size(size)?,
                Shape::RestOfLine => rest.len().max(1),
                _ => 1,
            };
            let tokens = rest.split_off(..count)?;
            if let Shape::Joined(size) = shape
                && self.scope.size(size)? != tokens[0].text.len()
            {
                return None;
            }
            (self.observe)(Sighting::Field(field, tokens, &self.scope));
            if *shape == Shape::Token {
                self.scope.values[field] = tokens[0].integer;
            } else {
                self.scope.elements[field].splice(.., tokens.iter().map(|token| token.integer));
            }
        }
        // An empty array leaves a blank line, which the sample does not keep.
        if rest.len() == line.len() {
            return Some(());
        }
        self.next += 1;
        rest.is_empty().then_some(())
    }
}
