//! `input.spec`: one description of an input gives its validator, generator, mutator and shrinker.
//!
//! Text is parsed into a [`syntax::Tree`], which keeps names and comments and can be printed. The
//! tree is lowered to a [`Spec`]: a block of steps in which names are resolved and sizes are known.
//! Each step holds a construct, such as an array or a graph. `validate/`, `generate/` and `shrink/`
//! drive the steps through the trait `Construct` in `step.rs`, and know none of them by name.
//!
//! A new construct gets a node in `syntax/tree.rs`, a rule in `syntax/parse/` and its text in
//! `syntax/print.rs`. All that it does goes in one new module of `construct/`, which
//! `construct/mod.rs` lowers the node to. A new shape of value also goes in `document.rs`.
//!
//! A condition on elements is evaluated by `query.rs`, over the views in `sequence.rs`, and is met
//! by `repair/`, which changes what was generated or shrunk until it holds.
//!
//! Nothing here knows a problem, runs a process or touches a file. The validator has the last word:
//! whatever is generated, mutated or shrunk goes through it before anybody else sees it.

#![forbid(unsafe_code)]
#![allow(
    clippy::missing_errors_doc,
    clippy::must_use_candidate,
    reason = "only cpjudge calls this"
)]

mod cases;
mod construct;
mod document;
mod doubts;
mod error;
mod expr;
mod generate;
mod geometry;
mod habits;
pub mod infer;
mod limits;
mod lower;
mod mutate;
mod notes;
mod query;
mod random;
mod repair;
mod scope;
mod sequence;
mod shrink;
mod spec;
pub mod statement;
mod step;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod text;
mod validate;
mod values;
mod wide;
mod write;

pub use document::Document;
pub use doubts::Doubts;
pub use error::{Place, SpecError, Violation};
pub use generate::Generated;
pub use generate::request::Request;
pub use generate::shape::{SHAPES, Shape, VALUES};
pub use habits::Habit;
pub use limits::LARGEST_INPUT;
pub use mutate::constants::Constants;
pub use notes::Note;
pub use shrink::shrinker::Reply;
pub use spec::Spec;
