//! The inputs from which `shrink` starts: as large as the spec allows, up to 8 MB.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::catalog::Problem;
use crate::driver;
use crate::race::Bench;

const MOST_BYTES: usize = 8_000_000;
/// More would only make the references and the slower bugs time out.
const MOST_CASES: usize = 300;
const SHAPES: [&str; 5] = ["random", "long", "crowded", "extreme", "flat"];
/// Above every bound, so that the spec's own bounds decide.
const SIZE: usize = 1_000_000;

pub struct Input {
    pub file: PathBuf,
    pub bytes: usize,
    pub recipe: String,
}

/// First each shape, in which every case has the largest size. Then sizes that vary by the seed,
/// for the bugs that only a small case shows. Each input replaces the file of the one before.
pub fn of<'a>(bench: &'a Bench, problem: &'a Problem) -> impl Iterator<Item = Input> + 'a {
    let shaped = SHAPES.iter().map(|shape| format!("--shape {shape}"));
    shaped.chain((1..=100).map(|seed| format!("--seed {seed}"))).filter_map(move |kind| {
        let generate = |cases: usize| {
            let recipe = format!("{kind} --size {SIZE} --cases {cases}");
            let mut command = driver::cpjudge(bench, "gen");
            command.arg(problem.argument()).args(recipe.split(' ')).stdout(Stdio::piped());
            let output = command.output().unwrap();
            assert!(output.status.success(), "{command:?} failed");
            (recipe, output.stdout)
        };
        let mut cases = (MOST_BYTES / generate(1).1.len()).min(MOST_CASES);
        while cases > 0 {
            let (recipe, text) = generate(cases);
            if text.len() <= MOST_BYTES {
                let file = bench.empty_folder("large").join("large.in");
                fs::write(&file, &text).unwrap();
                return Some(Input { file, bytes: text.len(), recipe });
            }
            cases = cases * MOST_BYTES / text.len();
        }
        None
    })
}
