//! The small parts of large files that explain a verdict.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{CompareMode, Line};

/// The first place where an output differs from its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mismatch {
    pub mode: CompareMode,
    pub expected: Window,
    pub actual: Window,
    /// Under a loose comparison: for each of the output's lines, an expected one that it passes for.
    #[serde(default)]
    pub alike: Vec<Option<usize>>,
}

/// A few lines round one place in a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Window {
    /// The place, counted from 1. Columns count characters.
    pub line: u64,
    pub column: u64,
    pub before: Vec<Line>,
    /// The place's own line and those after it; none if the file ends before that line.
    pub lines: Vec<Line>,
    /// The index of the place in the bytes of the first of `lines`.
    pub focus: usize,
    /// The number of lines after `lines`.
    pub hidden_lines: u64,
}

/// A place in a source file, with its line's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    #[serde(with = "super::lossless::path")]
    pub file: PathBuf,
    pub line: usize,
    /// As the tool counts it, from 1.
    #[serde(default = "first_column")]
    pub column: usize,
    #[serde(with = "super::lossless::bytes")]
    pub text: Vec<u8>,
}

fn first_column() -> usize {
    1
}

/// One error of a compiler.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceError {
    pub location: Location,
    pub message: String,
}
