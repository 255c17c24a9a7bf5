//! All that cpjudge does, apart from reading arguments and showing results.
//!
//! An operation in `ops` goes `load` → `build` → `judge`, and tells what happens through events.

#![forbid(unsafe_code)]
#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    clippy::return_self_not_must_use,
    reason = "the crate is no public API"
)]

mod bests;
pub mod build;
pub mod check;
pub mod debugger;
pub mod judge;
pub mod load;
mod locate;
pub mod model;
pub mod ops;
pub mod practice;
mod search;
pub mod shell;
pub mod store;
pub mod text;
mod workers;
