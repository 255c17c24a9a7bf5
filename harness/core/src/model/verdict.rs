//! What the judge says of a case or a solution.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::setting_values::choose;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    JudgeError,
    Unchecked,
    Skipped,
}

impl Verdict {
    const ALL: [Self; 11] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::PresentationError,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::JudgeError,
        Self::Unchecked,
        Self::Skipped,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
            Self::Unchecked => "UNCHECKED",
            Self::Skipped => "SKIPPED",
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::OutputLimit => "output limit exceeded",
            Self::RuntimeError => "runtime error",
            Self::CompileError => "compile error",
            Self::JudgeError => "judge error",
            Self::Unchecked => "not checked",
            Self::Skipped => "not run",
        }
    }

    /// Whether something went wrong, through the solution's fault or the judge's.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked | Self::Skipped)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl FromStr for Verdict {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &Self::ALL, Self::code)
    }
}
