//! `either:` and `or:`: one of several blocks.

use crate::document::Value;
use crate::error::Violation;
use crate::step::{Block, Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step};

#[derive(Debug)]
pub struct Either(pub Vec<Block>);

impl Construct for Either {
    /// If no branch fits, the one that got furthest was probably meant.
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        let (cursor, sums, position) =
            (reader.cursor, reader.scope.sums.clone(), reader.scope.position);
        let mut furthest =
            (usize::MAX, Violation { line: cursor.line, message: String::new(), constraint: None });
        for (index, branch) in self.0.iter().enumerate() {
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
        let index = generator.random.below(self.0.len());
        Ok(Value::Chosen(index, self.0[index].generate(generator)?))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        if let Value::Chosen(index, row) = value {
            self.0[*index].write(row, text);
        }
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let Value::Chosen(index, old) = old else { return None };
        let row = rebuilder.enter(0, |rebuilder| self.0[*index].rebuild(old, rebuilder))?;
        Some(Value::Chosen(*index, row))
    }

    fn inner_block(&self, value: &Value) -> Option<&Block> {
        let Value::Chosen(index, _) = value else { return None };
        self.0.get(*index)
    }
}
