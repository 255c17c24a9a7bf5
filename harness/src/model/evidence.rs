//! The small parts of large files that explain a verdict.

use super::CompareMode;

/// The two ends of a file. A short file is all `head`.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub head: Vec<u8>,
    /// The number of bytes between `head` and `tail`.
    pub hidden: u64,
    pub tail: Vec<u8>,
}

/// The first place where an output differs from its answer.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub mode: CompareMode,
    pub expected: Window,
    pub actual: Window,
}

/// A few lines round one place in a file.
#[derive(Clone, Debug)]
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

/// One line without its newline, clipped if it is long.
#[derive(Clone, Debug)]
pub struct Line {
    pub hidden_before: u64,
    pub bytes: Vec<u8>,
    pub hidden_after: u64,
    pub has_newline: bool,
}

impl Excerpt {
    pub fn whole(bytes: impl Into<Vec<u8>>) -> Self {
        Self { head: bytes.into(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.size() == 0
    }

    /// The size of the whole file.
    pub fn size(&self) -> u64 {
        (self.head.len() + self.tail.len()) as u64 + self.hidden
    }

    /// Both ends, with a line in between that says how much is left out.
    pub fn joined(&self) -> Vec<u8> {
        if self.hidden == 0 {
            return self.head.clone();
        }
        let gap = format!("\n[{} bytes hidden]\n", self.hidden);
        [&self.head, gap.as_bytes(), &self.tail].concat()
    }
}
