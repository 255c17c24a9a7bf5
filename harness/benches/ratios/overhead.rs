//! What the judge costs beyond spawning the solution.

use crate::race::{Bench, race, time};

pub fn tiny_cases(bench: &Bench) -> bool {
    let (floor, solution) = (bench.program("floor"), bench.program("sum"));
    for number in 0..1000 {
        bench.write(&format!("tests/{number}.in"), format!("{number} 1\n"));
        bench.write(&format!("tests/{number}.out"), format!("{}\n", number + 1));
    }
    let args = ["test", "--tests", "tests", "--jobs", "2", "--solution"];
    let ours = || time(bench.cpjudge().args(args).arg(&solution));
    let theirs = || time(bench.command(&floor).arg(&solution).args(["tests", "2"]));
    race(15, 1.5, ours, ("the floor", theirs))
}
