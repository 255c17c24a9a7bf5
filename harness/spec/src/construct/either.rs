//! `either:` and `or:`: one of several blocks.

use crate::document::Value;
use crate::error::{Result, Violation};
use crate::lower::Lowerer;
use crate::step::{Block, Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step};
use crate::syntax::{Branch, Line};

#[derive(Debug)]
pub struct Either {
    branches: Vec<Block>,
    /// The indices of those that are marked `at least once`.
    required: Vec<usize>,
}

impl Either {
    pub fn lower(
        branches: &[Branch],
        lowerer: &mut Lowerer,
        lower_block: fn(&[Line], &mut Lowerer) -> Result<Block>,
    ) -> Result<Self> {
        let required: Vec<_> =
            (0..branches.len()).filter(|&index| branches[index].is_required).collect();
        if !required.is_empty() && lowerer.names.position_depth != Some(lowerer.depth()) {
            return Err(lowerer.place.error("`at least once` needs a `repeat` directly round it"));
        }
        let branches = branches.iter().map(|branch| lower_block(&branch.body, lowerer));
        Ok(Self { branches: branches.collect::<Result<_>>()?, required })
    }
}

impl Construct for Either {
    /// If no branch fits, the one that got furthest was probably meant.
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        let (cursor, sums, position) =
            (reader.cursor, reader.scope.sums.clone(), reader.scope.position);
        let mut furthest =
            (usize::MAX, Violation { line: cursor.line, message: String::new(), constraint: None });
        for (index, branch) in self.branches.iter().enumerate() {
            (reader.cursor, reader.scope.position) = (cursor, position);
            reader.scope.sums.clone_from(&sums);
            match branch.validate(reader) {
                Ok(frame) => return Ok(Value::Chosen(index, frame)),
                Err(violation) if reader.cursor.remaining() < furthest.0 => {
                    furthest = (reader.cursor.remaining(), violation);
                }
                Err(_) => {}
            }
        }
        Err(furthest.1.into())
    }

    fn generate(&self, _: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        let index = generator.random.below(self.branches.len());
        Ok(Value::Chosen(index, self.branches[index].generate(generator)?))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        if let Value::Chosen(index, row) = value {
            self.branches[*index].write(row, text);
        }
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let Value::Chosen(index, old) = old else { return None };
        let row = rebuilder.enter(0, |rebuilder| self.branches[*index].rebuild(old, rebuilder))?;
        Some(Value::Chosen(*index, row))
    }

    fn required_branches(&self) -> &[usize] {
        &self.required
    }

    fn inner_block(&self, value: &Value) -> Option<&Block> {
        let Value::Chosen(index, _) = value else { return None };
        self.branches.get(*index)
    }
}
