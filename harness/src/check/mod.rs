//! Decides whether an output is right.

mod compare;
mod cursor;
mod describe;
mod jury;
mod number;
mod protocol;
#[cfg(test)]
mod tests;
mod window;

use std::io;

use crate::exec::Blob;
use crate::model::{Comparison, Mismatch, Verdict};
use compare::Kind;
pub use jury::Jury;
pub use protocol::may_accept;

/// What a check says of one output.
pub struct Ruling {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub mismatch: Option<Box<Mismatch>>,
    pub score: Option<f64>,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: Some(message.into()), mismatch: None, score: None }
    }

    pub fn accepted() -> Self {
        Self { verdict: Verdict::Accepted, message: None, mismatch: None, score: None }
    }
}

/// Compares in linear time and constant memory.
pub fn compare(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<Ruling> {
    let Some(difference) = compare::first_difference(answer, output, comparison)? else {
        return Ok(Ruling::accepted());
    };
    Ok(Ruling {
        verdict: match difference.kind {
            Kind::Token => Verdict::WrongAnswer,
            Kind::Layout => Verdict::PresentationError,
        },
        message: Some(describe::difference(answer, output, &difference, comparison)?),
        score: None,
        mismatch: Some(Box::new(Mismatch {
            mode: comparison.mode,
            expected: window::around(answer, difference.in_answer)?,
            actual: window::around(output, difference.in_output)?,
        })),
    })
}
