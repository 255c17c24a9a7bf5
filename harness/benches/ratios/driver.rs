//! Runs `cpjudge` on the repository's solutions, and checks the cases that it saves.

use std::fs;
use std::path::{Path, PathBuf};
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

pub fn on_solution(bench: &Bench, subcommand: &str, solution: &Solution) -> Command {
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

/// The saved input, once `verify` has found it valid and `test` has seen the solution fail on it.
pub fn confirmed_input(bench: &Bench, bug: &Solution, hunt: &Report) -> Result<String, String> {
    let saved = hunt.json["hunt"]["saved"].as_str().map(PathBuf::from);
    let saved = saved.ok_or_else(|| format!("no case was saved: {}", hunt.verdict()))?;
    let folder = saved.parent().unwrap();
    let judged = Report::of(on_solution(bench, "test", bug).arg("--tests").arg(folder));
    if !judged.is_failure() || judged.json["problems"][0]["cases"].as_array().unwrap().len() != 1 {
        return Err(format!("the saved case gets {}", judged.verdict()));
    }
    fs::copy(bug.problem.folder.join("input.spec"), folder.join("input.spec")).unwrap();
    fs::write(folder.join("problem.toml"), "title = \"saved\"").unwrap();
    let verified = Report::of(cpjudge(bench, "verify").arg(folder)).json;
    if verified["passed"] != true || verified["validations"][0]["checked"] != 1 {
        return Err(format!("the saved case is not valid: {verified}"));
    }
    Ok(fs::read_to_string(saved).unwrap())
}
