//! Reads a problem's statement: how it describes the input, and what it guarantees.

mod facts;

pub use facts::{Bound, Constraint, Fact, Reading, Side, Suggestion, Variable};
