//! `cpjudge`, a local judge for competitive programming.
//!
//! Data flows one way: `cli` → `load` → `build` → `judge` (with `check`) → `report`.
//! `model`, `text` and `exec` lie below them all.

mod build;
mod bundle;
mod check;
mod cli;
mod exec;
mod hunt;
mod judge;
mod load;
mod model;
mod practice;
mod report;
mod store;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    // First of all, so that a launcher touches as little memory as it can.
    exec::serve_if_launcher().unwrap_or_else(cli::main)
}
