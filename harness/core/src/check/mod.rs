//! Decides whether an output is right.
//!
//! Outputs are read in pieces, and never held whole. One linear pass gives the verdict for all
//! comparisons; a diff is made only of the few lines round the first mismatch.

mod assertion;
mod compare;
mod cursor;
mod describe;
mod external;
mod number;
pub mod probe;
pub mod protocol;
mod score_file;
pub mod score_line;
mod tester;
#[cfg(test)]
mod tests;
mod window;

use std::io;

use crate::model::{Award, CompareMode, Comparison, Line, Mismatch, Verdict, Window};
use compare::Kind;
use cpjudge_exec::Blob;
pub use external::ExternalJudge;
pub use protocol::{ensure_no_rejection, may_accept};

/// What a check says of one output.
pub struct CheckResult {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub mismatch: Option<Box<Mismatch>>,
    pub score: Option<Award>,
}

impl CheckResult {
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

/// [`compare`], without the evidence.
pub fn is_match(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<bool> {
    Ok(compare::first_difference(answer, output, comparison)?.is_none())
}

/// Compares in linear time and constant memory.
pub fn compare(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<CheckResult> {
    let Some(difference) = compare::first_difference(answer, output, comparison)? else {
        return Ok(CheckResult::accepted());
    };
    let expected = window::around(answer, difference.in_answer)?;
    let actual = window::around(output, difference.in_output)?;
    let alike = lines_alike(&expected, &actual, comparison)?;
    Ok(CheckResult {
        verdict: match difference.kind {
            Kind::Layout if !comparison.is_layout_wrong => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
        },
        message: Some(describe::difference(answer, output, &difference, comparison)?),
        score: None,
        mismatch: Some(Box::new(Mismatch { mode: comparison.mode, expected, actual, alike })),
    })
}

/// For each line of the output's window, the nearest in the answer's that it would pass for.
fn lines_alike(
    expected: &Window,
    actual: &Window,
    comparison: Comparison,
) -> io::Result<Vec<Option<usize>>> {
    if matches!(comparison.mode, CompareMode::Lines | CompareMode::Exact)
        && !comparison.ignore_case
        && comparison.margin.is_none()
    {
        return Ok(Vec::new());
    }
    let whole = |line: &Line| {
        let is_whole = line.hidden_before + line.hidden_after == 0;
        is_whole.then(|| Blob::from_bytes(&line.bytes)).transpose()
    };
    let answers = expected.lines.iter().map(whole).collect::<io::Result<Vec<_>>>()?;
    let nearest = |(index, line): (usize, &Line)| {
        let Some(output) = whole(line)? else { return Ok(None) };
        let passes = |answer: &Blob| is_match(answer, &output, comparison).unwrap_or(false);
        let alike = (0..answers.len()).filter(|&at| answers[at].as_ref().is_some_and(passes));
        Ok(alike.min_by_key(|at| at.abs_diff(index)))
    };
    actual.lines.iter().enumerate().map(nearest).collect()
}

/// Whether a file holds nothing but whitespace.
pub fn is_blank(file: &Blob) -> io::Result<bool> {
    const LONGEST_BLANK: u64 = 4096;
    Ok(file.size() <= LONGEST_BLANK
        && file.read(0..LONGEST_BLANK)?.into_iter().all(cursor::is_space))
}
