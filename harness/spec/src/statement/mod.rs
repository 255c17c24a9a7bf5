//! Reads a problem's statement: how it describes the input, and what it guarantees.
//!
//! ```text
//! markup -> sections -> synonyms -> tokens -> sentence -> comparisons, phrases -> unread
//! ```
//!
//! A rule marks the words that it has understood. `unread.rs` judges the rest, so a sentence that
//! was read only in part is still reported. A new wording is a new rule in `phrases/`, or
//! a line in `synonyms.rs` if a rule reads its like.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the patterns are constant")
        });
        &*REGEX
    }};
}

/// The same for a pattern over the outline of a sentence.
macro_rules! pattern {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| crate::statement::sentence::outline_pattern($pattern));
        &*REGEX
    }};
}

mod chain;
mod comparisons;
mod conditions;
mod facts;
mod formula;
mod markup;
mod numerals;
mod phrases;
mod reader;
mod samples;
mod sections;
mod sentence;
mod suggestions;
mod synonyms;
#[cfg(test)]
mod tests;
mod tokens;
mod unnamed;
mod unread;

use std::fmt;

pub use conditions::mirrored;
pub use facts::{Bound, Constraint, Fact, Position, Reading, Side, Spelling, Suggestion, Variable};
pub use numerals::cardinal;
use sections::Sections;
pub use unnamed::Unnamed;

/// The most bytes that a statement may have. A saved page is mostly markup.
pub const LARGEST_STATEMENT: usize = 4_000_000;
/// The most bytes of its story, constraints, input and output together.
const LONGEST_PROSE: usize = 40_000;

#[derive(Debug, PartialEq, Eq)]
pub struct TooLong {
    limit: usize,
    part: &'static str,
}

/// Reads Markdown, LaTeX, HTML, or text copied from a rendered page.
pub fn read(source: &str) -> Result<Reading, TooLong> {
    if source.len() > LARGEST_STATEMENT {
        return Err(TooLong { limit: LARGEST_STATEMENT, part: "text and markup" });
    }
    let plain = markup::plain(source)?;
    let sections = Sections::of(&plain.text);
    if sections.size() > LONGEST_PROSE {
        return Err(TooLong { limit: LONGEST_PROSE, part: "text outside its samples" });
    }
    Ok(Reading {
        samples: samples::find(&plain.verbatim),
        ..reader::read(sections, plain.was_flat)
    })
}

impl fmt::Display for TooLong {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { limit, part } = self;
        write!(out, "the statement has more than {limit} bytes of {part}; give only one problem")
    }
}

impl std::error::Error for TooLong {}
