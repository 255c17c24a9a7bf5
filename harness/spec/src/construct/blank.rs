//! `blank`: an empty line.

use crate::document::Value;
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Step};

#[derive(Debug)]
pub struct Blank;

impl Construct for Blank {
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        reader.cursor.end_line()?;
        Ok(Value::Nothing)
    }

    fn generate(&self, _: &Step, _: &mut Generator) -> Result<Value, Failure> {
        Ok(Value::Nothing)
    }

    fn write(&self, _: &Value, text: &mut Vec<u8>) {
        text.push(b'\n');
    }
}
