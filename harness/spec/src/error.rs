//! What can be wrong with a spec, and with an input.

use std::fmt;

pub type Result<T, E = SpecError> = std::result::Result<T, E>;

/// A line and a column of a spec, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// A spec that cannot be read, or cannot be satisfied.
#[derive(Clone, Debug)]
pub struct SpecError {
    pub place: Place,
    pub message: String,
}

/// An input that breaks its spec.
#[derive(Clone, Debug)]
pub struct Violation {
    /// In the input.
    pub line: usize,
    pub message: String,
    /// The broken constraint, and where it stands in the spec.
    pub constraint: Option<(Place, String)>,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    pub(crate) fn error(self, message: impl Into<String>) -> SpecError {
        SpecError { place: self, message: message.into() }
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.place.line, self.place.column, self.message)
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)?;
        match &self.constraint {
            Some((place, text)) => write!(formatter, " (line {} of the spec: {text})", place.line),
            None => Ok(()),
        }
    }
}
