//! The benchmarks. A speed is a ratio between two sides that take turns in one run.
//!
//! `cargo bench -p cpjudge` runs them all, and `cargo bench -p cpjudge -- NAME` those whose name
//! holds NAME. `--only=TEXT` keeps the solutions whose `PROBLEM/STEM` holds TEXT.
//! `--problems=DIR` takes them from DIR, and `--no-reference` makes `find-bugs` do without one.
//! With `--infer=statement` or `--infer=samples`, it does without the spec.
//! The exit code is 1 if a target is missed.

mod audit;
mod bfs;
mod bfs_inputs;
mod bugs;
mod catalog;
mod compiling;
mod driver;
mod html_page;
mod large_inputs;
mod overhead;
mod race;
mod stamina;
mod stress_loop;
mod user_folder;

use std::env;
use std::process::ExitCode;

use race::Bench;

/// Says whether it met its targets.
type Benchmark = fn(&Bench) -> bool;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("tiny-cases", overhead::tiny_cases),
    ("against-oj", overhead::against_oj),
    ("one-case", overhead::one_case),
    ("large-output", overhead::large_output),
    ("many-cases", overhead::many_cases),
    ("workspace", overhead::workspace),
    ("watch", overhead::watch),
    ("sandbox-cost", overhead::sandbox),
    ("html-page", html_page::all_failing),
    ("under-load", stamina::under_load),
    ("endurance", stamina::endurance),
    ("edit-and-rerun", compiling::edit_and_rerun),
    ("first-verdict", compiling::first_verdict),
    ("find-bugs", bugs::stress),
    ("shrink-bugs", bugs::shrink),
    ("false-alarms", stress_loop::false_alarms),
    ("stress-rate", stress_loop::rate),
    ("warm-stress", stress_loop::warm_rates),
    ("bfs-mazes", bfs::mazes),
    ("bfs-solvers", bfs::solvers),
    ("bfs-hashed", bfs::hashed),
    ("bfs-growth", bfs::growth),
];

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
