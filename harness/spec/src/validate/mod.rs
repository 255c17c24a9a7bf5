//! The validator: reads an input as its spec describes it, or says where it does not fit.

pub mod cursor;
pub mod reader;

use crate::document::Document;
use crate::error::Violation;
use crate::limits::LARGEST_INPUT;
use crate::spec::Spec;
use cursor::quote;
use reader::Reader;

impl Spec {
    pub fn validate(&self, text: &[u8]) -> Result<Document, Violation> {
        let violation = |line, message| Violation { line, message, constraint: None };
        if text.len() > LARGEST_INPUT {
            return Err(violation(
                1,
                format!("the input is larger than the limit of {} MiB", LARGEST_INPUT >> 20),
            ));
        }
        let mut reader = Reader::new(text, self.summary.sum_count);
        let frame = self.root.validate(&mut reader)?;
        match reader.cursor.try_token() {
            None => Ok(Document(frame)),
            Some(token) => Err(violation(
                reader.cursor.line,
                format!("expected the end of the input, found {}", quote(token)),
            )),
        }
    }
}
