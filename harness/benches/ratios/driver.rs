//! Runs `cpjudge` on the catalog's solutions.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::catalog::{self, FAILURES, Solution};
use crate::race::Bench;

pub struct Report {
    pub json: Value,
    pub time: Duration,
}

impl Report {
    pub fn of(command: &mut Command) -> Self {
        let started = Instant::now();
        let output = command.args(["--json", "-"]).stdout(Stdio::piped()).output().unwrap();
        let time = started.elapsed();
        let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
            panic!("{command:?} gave no report: {}", String::from_utf8_lossy(&output.stderr))
        });
        Self { json, time }
    }

    /// Or the error, if nothing was judged.
    pub fn verdict(&self) -> &str {
        self.json["problems"][0]["verdict"].as_str().or(self.json["error"].as_str()).unwrap()
    }

    pub fn is_failure(&self) -> bool {
        FAILURES.contains(&self.verdict())
    }
}

/// `cpjudge SUBCOMMAND` in the repository's root. Compiled programs are kept from run to run.
pub fn cpjudge(bench: &Bench, subcommand: &str) -> Command {
    let mut command = bench.cpjudge();
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("RUST_BACKTRACE");
    command.current_dir(catalog::root()).arg(subcommand);
    command
}

fn on_solution(bench: &Bench, subcommand: &str, solution: &Solution) -> Command {
    let mut command = cpjudge(bench, subcommand);
    command.arg(solution.problem.argument());
    if let Some(file) = &solution.file {
        command.arg("--solution").arg(file);
    }
    command
}

/// `stress` or `shrink`, saving into an empty temporary folder.
pub fn hunt(bench: &Bench, subcommand: &str, solution: &Solution) -> Command {
    let mut command = on_solution(bench, subcommand, solution);
    command.arg("--save").arg(bench.empty_folder("saved"));
    command
}

/// Tries one input, so that all is compiled before the clock starts.
pub fn compile(bench: &Bench, solution: &Solution, reference: Option<&Path>) {
    let mut command = hunt(bench, "stress", solution);
    command.args(reference.iter().flat_map(|file| [Path::new("--reference"), file]));
    Report::of(command.args(["--runs", "1", "--shrink-time", "1ms"]));
}
