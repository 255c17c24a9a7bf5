//! `cpjudge`, a local judge for competitive programming.
//!
//! This crate reads the arguments and shows the results. The work is done by `cpjudge-core`.

#![forbid(unsafe_code)]

mod cli;
mod report;

use std::process::ExitCode;

fn main() -> ExitCode {
    // First of all, so that a launcher touches as little memory as it can.
    cpjudge_exec::serve_if_launcher()
        .or_else(cpjudge_exec::misbehave_if_asked)
        .or_else(cpjudge_course::programs::run_if_asked)
        .or_else(cpjudge_core::build::precompile_if_asked)
        .unwrap_or_else(cli::main)
}
