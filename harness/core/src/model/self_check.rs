//! The checks of a solution that need no answer.

use serde::{Deserialize, Serialize};

/// Why [`SelfCheck::Debug`] is not made.
pub const NO_DEBUG_BUILD: &str =
    "that needs a source in C, C++ or Rust, and a command that takes {flags}";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SelfCheck {
    /// It ends well, and within its limits.
    Limits,
    /// A checker does not reject its output.
    Checker,
    /// Its debug build finds no fault.
    Debug,
    /// It prints the same when it is run again.
    Repeat,
    /// It prints the same for a case, whichever cases come before it.
    State,
}

/// Some consecutive cases of an input, as an input of their own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputPart {
    pub cases: usize,
    pub input: String,
}

/// The check that a saved input failed, which `test` makes again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCheck {
    pub check: SelfCheck,
    /// For [`SelfCheck::State`]. They are stored because `test` may have no spec.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<InputPart>,
}

impl SelfCheck {
    pub fn looks_for(self) -> &'static str {
        match self {
            Self::Limits => "crashes and limits",
            Self::Checker => "output that the checker rejects",
            Self::Debug => "undefined behaviour and overflow",
            Self::Repeat => "output that changes between runs",
            Self::State => "state left from one case to the next",
        }
    }
}

impl From<SelfCheck> for FailedCheck {
    fn from(check: SelfCheck) -> Self {
        Self { check, parts: Vec::new() }
    }
}
