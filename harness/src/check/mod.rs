//! Decides whether an output is right.

mod compare;
mod cursor;
mod describe;
mod jury;
mod number;
pub mod protocol;
#[cfg(test)]
mod tests;
mod window;

use std::io;

use crate::exec::Blob;
use crate::model::{Award, CompareMode, Comparison, Mismatch, Verdict};
use compare::Kind;
pub use jury::Jury;
pub use protocol::may_accept;

/// What a check says of one output.
pub struct Ruling {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub mismatch: Option<Box<Mismatch>>,
    pub score: Option<Award>,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: Some(message.into()), mismatch: None, score: None }
    }

    pub fn accepted() -> Self {
        Self { verdict: Verdict::Accepted, message: None, mismatch: None, score: None }
    }
}

/// Whether all of the output's tokens are the first of the answer's.
pub fn is_beginning_of(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<bool> {
    let comparison = Comparison { mode: CompareMode::Tokens, ..comparison };
    let Some(difference) = compare::first_difference(answer, output, comparison)? else {
        return Ok(true);
    };
    // A token that merely ends early has the answer going on without a space.
    let before = answer.read(difference.in_answer.saturating_sub(1)..difference.in_answer)?;
    let rest = output.read(difference.in_output..difference.in_output + 4096)?;
    Ok(before.iter().chain(&rest).all(|&byte| cursor::is_space(byte)))
}

/// Compares in linear time and constant memory.
pub fn compare(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<Ruling> {
    let Some(difference) = compare::first_difference(answer, output, comparison)? else {
        return Ok(Ruling::accepted());
    };
    Ok(Ruling {
        verdict: match difference.kind {
            Kind::Layout if !comparison.is_layout_wrong => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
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
