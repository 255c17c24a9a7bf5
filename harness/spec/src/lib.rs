//! `input.spec`: one description of an input gives its validator, its generator and its shrinker.
//!
//! Nothing here knows a problem, runs a process or touches a file. The validator has the last word:
//! whatever is generated or shrunk goes through it before anybody else sees it.

#![forbid(unsafe_code)]
#![allow(
    clippy::missing_errors_doc,
    clippy::must_use_candidate,
    reason = "only cpjudge calls this"
)]

mod components;
mod document;
mod expr;
mod generate;
mod parse;
mod random;
mod read;
mod reduce;
mod spec;
#[cfg(test)]
mod tests;
pub mod text;
mod write;

use std::fmt;

pub use document::Document;
pub use generate::{Generated, Request, SHAPES, Shape};
pub use reduce::Reply;
pub use spec::Spec;

/// The most bytes that an input may have.
pub const LARGEST_INPUT: usize = 64 << 20;
/// The most elements that one array, string, repetition or side of a grid may have.
const LONGEST: i128 = 20_000_000;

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
    fn error(self, message: impl Into<String>) -> SpecError {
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
