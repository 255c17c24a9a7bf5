//! What the judge costs beyond spawning the solution.

use std::path::Path;
use std::process::Command;

use crate::race::{Bench, race, time};

pub fn tiny_cases(bench: &Bench) -> bool {
    let (floor, solution) = (bench.program("floor"), bench.program("sum"));
    write_tiny_cases(bench, "tests", 1000);
    let ours = || time(&mut test(bench, "tests", &solution));
    let theirs = || time(bench.command(&floor).arg(&solution).args(["tests", "2"]));
    race(15, 1.5, ours, ("the floor", theirs))
}

pub fn sandbox(bench: &Bench) -> bool {
    let solution = bench.program("sum");
    write_tiny_cases(bench, "tests", 1000);
    let under = |mode| time(test(bench, "tests", &solution).args(["--sandbox", mode]));
    race(21, 1.1, || under("standard"), ("--sandbox off", || under("off")))
}

fn write_tiny_cases(bench: &Bench, folder: &str, count: usize) {
    for number in 0..count {
        bench.write(&format!("{folder}/{number}.in"), format!("{number} 1\n"));
        bench.write(&format!("{folder}/{number}.out"), format!("{}\n", number + 1));
    }
}

fn test(bench: &Bench, folder: &str, solution: &Path) -> Command {
    let mut command = bench.cpjudge();
    command.args(["test", "--tests", folder, "--jobs", "2", "--solution"]).arg(solution);
    command
}
