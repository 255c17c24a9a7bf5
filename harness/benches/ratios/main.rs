//! The benchmarks. Each figure is a ratio between two sides that take turns in one run.
//!
//! `cargo bench -p cpjudge` runs them all, and `cargo bench -p cpjudge -- NAME` those whose name
//! holds NAME. The exit code is 1 if a target is missed.

mod compiling;
mod overhead;
mod race;

use std::env;
use std::process::ExitCode;

use race::Bench;

/// Says whether it met its targets.
type Benchmark = fn(&Bench) -> bool;

const BENCHMARKS: &[(&str, Benchmark)] =
    &[("tiny-cases", overhead::tiny_cases), ("edit-and-rerun", compiling::edit_and_rerun)];

fn main() -> ExitCode {
    let filters: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut all_met = true;
    for (name, benchmark) in BENCHMARKS {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            println!("{name}");
            all_met &= benchmark(&Bench::new());
        }
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
