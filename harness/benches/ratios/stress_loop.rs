//! What `stress` does with a right solution: it stays quiet, and costs little.

use std::process::Stdio;

use crate::catalog;
use crate::driver::{self, Report};
use crate::race::{Bench, race, tally, time};

/// An input holds up to 100 cases.
const QUIET_RUNS: u64 = 1000;
const RACED_RUNS: &str = "2000";

pub fn false_alarms(bench: &Bench) -> bool {
    tally(catalog::right_solutions(&catalog::problems()).iter().map(|solution| {
        let mut command = driver::hunt(bench, "stress", solution);
        let report = Report::of(command.args(["--runs", &QUIET_RUNS.to_string()]));
        let hunt = &report.json["hunt"];
        let is_met = report.json["passed"] == true && hunt["runs"] == QUIET_RUNS;
        println!(
            "  {:6} {:28} {} in {} runs, of which {} were too large for the reference",
            if is_met { "met" } else { "MISSED" },
            solution.name,
            report.verdict(),
            hunt["runs"],
            hunt["unchecked_runs"],
        );
        is_met
    }))
}

/// We also generate, validate, limit and measure. The other side reads inputs that `gen` made
/// beforehand from the same spec, whose sizes are too small for the programs' work to count.
pub fn rate(bench: &Bench) -> bool {
    let (pair, sum) = (bench.program("pair"), bench.program("sum"));
    bench.write("input.spec", "n in 1..20\na[n] in 0..1e9\n");
    for seed in 1..=100 {
        let mut generate = bench.cpjudge();
        generate.args(["gen", "--seed", &seed.to_string()]).stdout(Stdio::piped());
        let output = generate.output().unwrap();
        assert!(output.status.success(), "{generate:?} failed");
        bench.write(&format!("inputs/{seed}"), output.stdout);
    }
    let mut ours = bench.cpjudge();
    ours.args(["stress", "--spec", "input.spec", "--jobs", "2", "--runs", RACED_RUNS]);
    ours.args(["--save", "saved", "--solution"]).arg(&sum).arg("--reference").arg(&sum);
    let mut theirs = bench.command(pair);
    theirs.args([&sum, &sum]).args(["inputs", "2", RACED_RUNS]);
    race(7, 1.0 / 0.8, || time(&mut ours), ("bare spawning", || time(&mut theirs)))
}
