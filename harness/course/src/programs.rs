//! This binary in a hidden mode, as the problems' references and checkers. So a learner needs no
//! Rust compiler, and is shown no solution.

use std::env;
use std::process::ExitCode;

/// Names the program to be. The arguments are left to that program.
pub const VARIABLE: &str = "CPJUDGE_BUILT_IN";

type Main = fn() -> ExitCode;

#[allow(
    clippy::all,
    clippy::pedantic,
    reason = "they are linted as the single files that they are"
)]
mod compiled {
    include!(concat!(env!("OUT_DIR"), "/programs.rs"));
}

/// Such as `maze/brute`, for `problems/maze/brute.rs`.
pub fn names() -> impl Iterator<Item = &'static str> {
    compiled::ALL.iter().map(|(name, _)| *name)
}

pub fn run_if_asked() -> Option<ExitCode> {
    let asked = env::var_os(VARIABLE)?;
    compiled::ALL.iter().find(|(name, _)| asked == *name).map(|(_, main)| main())
}
