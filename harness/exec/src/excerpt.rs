//! The small parts of a program's long output that are kept.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// The two ends of a file. A short file is all `head`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Excerpt {
    #[serde(with = "super::lossless::bytes")]
    pub head: Vec<u8>,
    /// The number of bytes between `head` and `tail`.
    pub hidden: u64,
    #[serde(with = "super::lossless::bytes")]
    pub tail: Vec<u8>,
}

/// One line without its newline, clipped if it is long.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Line {
    pub hidden_before: u64,
    #[serde(with = "super::lossless::bytes")]
    pub bytes: Vec<u8>,
    pub hidden_after: u64,
    pub has_newline: bool,
}

/// The last lines that a solution and an interactor sent each other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversation {
    pub hidden_lines: u64,
    pub lines: VecDeque<(Speaker, Line)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
    /// One of several processes of a solution, by its index.
    Process(usize),
    ManagerTo(usize),
}

impl Speaker {
    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Process(_))
    }

    pub fn name(self) -> String {
        match self {
            Self::Solution => "solution".into(),
            Self::Interactor => "interactor".into(),
            Self::Process(index) => format!("process {index}"),
            Self::ManagerTo(index) => format!("to {index}"),
        }
    }
}

impl Conversation {
    const LINES: usize = 16;
    const WIDTH: usize = 100;

    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on =
                |(last, line): &mut (Speaker, Line)| *last == speaker && !line.has_newline;
            let mut line = self.lines.pop_back_if(goes_on).map(|last| last.1).unwrap_or_default();
            line.has_newline = piece.ends_with(b"\n");
            let text = &piece[..piece.len() - usize::from(line.has_newline)];
            let kept = text.len().min(Self::WIDTH - line.bytes.len());
            line.bytes.extend(&text[..kept]);
            line.hidden_after += (text.len() - kept) as u64;
            self.lines.push_back((speaker, line));
            if self.lines.len() > Self::LINES {
                self.lines.pop_front();
                self.hidden_lines += 1;
            }
        }
    }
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
