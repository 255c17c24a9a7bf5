//! The inputs from which `shrink` starts: as large as the spec allows, up to 8 MB.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::catalog::Problem;
use crate::driver::{self, Report};
use crate::race::Bench;

const MOST_BYTES: usize = 8_000_000;
const MOST_CASES: usize = 1000;
const SHAPES: [&str; 5] = ["random", "long", "crowded", "extreme", "flat"];
/// Above every bound, so that the spec's own bounds decide.
const SIZE: usize = 1_000_000;

pub struct Input {
    pub file: PathBuf,
    pub bytes: usize,
    pub recipe: String,
}

/// The first input on which `judge` reports a failure. Each shape is tried, in which every case has
/// the largest size, and then sizes that vary by the seed, for bugs that only a small case shows.
pub fn first_failing(
    bench: &Bench,
    problem: &Problem,
    judge: impl Fn(&Path) -> Report,
) -> Option<Input> {
    let shaped = SHAPES.iter().map(|shape| format!("--shape {shape}"));
    for kind in shaped.chain((1..=100).map(|seed| format!("--seed {seed}"))) {
        let recipe = |cases: usize| format!("{kind} --size {SIZE} --cases {cases}");
        let mut cases = (MOST_BYTES / generate(bench, problem, &recipe(1)).len()).min(MOST_CASES);
        while cases > 0 {
            let text = generate(bench, problem, &recipe(cases));
            if text.len() > MOST_BYTES {
                cases = cases * MOST_BYTES / text.len();
                continue;
            }
            let file = bench.empty_folder("large").join("large.in");
            fs::write(&file, &text).unwrap();
            match judge(&file) {
                report if report.is_failure() => {
                    return Some(Input { file, bytes: text.len(), recipe: recipe(cases) });
                }
                report if report.verdict() == "AC" => break,
                // The solution or the reference broke a limit, which hides the bug.
                _ => cases /= 4,
            }
        }
    }
    None
}

fn generate(bench: &Bench, problem: &Problem, recipe: &str) -> Vec<u8> {
    let mut command = driver::cpjudge(bench, "gen");
    command.arg(problem.argument()).args(recipe.split(' ')).stdout(Stdio::piped());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    output.stdout
}
