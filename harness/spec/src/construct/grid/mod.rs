//! `grid n x m in ".#"`, and the string `s[n] in "a-z"`, which is a grid with one side.

mod generate;
mod lower;
mod pattern;
mod shrink;
mod validate;

use crate::document::{Board, Value};
use crate::expr::{Extent, Range};
use crate::lower::Meaning;
use crate::sequence::{Domain, Elements, Layout};
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::write::separate;
pub use lower::Grid;

impl Construct for Grid {
    fn validate(&self, step: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        Ok(Value::Cells(Box::new(validate::board(reader, self, &step.name)?)))
    }

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        Ok(Value::Cells(Box::new(generate::board(generator, self, step)?)))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        let Value::Cells(board) = value else { return };
        let Board { sides, cells } = &**board;
        let (height, width) = match sides[..] {
            [.., height, width] => (height, width),
            _ if cells.is_empty() => return,
            _ => {
                separate(text);
                return text.extend(cells);
            }
        };
        for (index, row) in cells.chunks(width.max(1)).enumerate() {
            if self.is_spaced {
                text.extend(row.iter().flat_map(|&cell| [b' ', cell]).skip(1));
            } else {
                text.extend(row);
            }
            text.push(b'\n');
            if sides.len() == 3 && (index + 1) % height == 0 {
                text.push(b'\n');
            }
        }
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let Value::Cells(old) = old else { return None };
        let board = shrink::board(rebuilder, self, old)?;
        // What follows may depend on this string's `len()`.
        rebuilder.start_cut();
        Some(Value::Cells(Box::new(board)))
    }

    fn editable(&self, _: &Step, value: &Value, target: Target) -> usize {
        match (target, &self.sides[0], value) {
            (Target::Sizes, Extent::Between(_), Value::Cells(board))
            | (Target::Cells | Target::Structures, _, Value::Cells(board)) => board.cells.len(),
            _ => 0,
        }
    }

    /// A grid has no name of its own, and is called `grid`.
    fn sequences(&self, step: &Step) -> Vec<Elements> {
        let counted: Vec<u8> = self.marks.iter().map(|mark| mark.byte).collect();
        let domain = Domain::Characters { all: [&self.alphabet[..], &counted].concat(), counted };
        match self.sides.len() {
            1 => vec![Elements::new(&step.name, Layout::Line, domain)],
            2 => vec![Elements::new("grid", Layout::Grid, domain)],
            _ => Vec::new(),
        }
    }

    fn meaning(&self) -> Meaning {
        match &self.sides[..] {
            [Extent::Exactly(length)] => Meaning::String(Range::exactly(length.clone())),
            [Extent::Between(range)] => Meaning::String(range.clone()),
            _ => Meaning::Nothing,
        }
    }
}
