//! How soon `stress` and `shrink` end with a small failing input, for every declared bug.

use std::path::Path;
use std::time::Duration;

use crate::catalog::{self, Solution};
use crate::driver::{self, Report};
use crate::large_inputs;
use crate::race::{Bench, tally};

const FEW_LINES: usize = 10;
/// The bugs that no input of `FEW_LINES` can show, with the fewest lines that may.
const LEAST_LINES: &[(&str, usize)] = &[
    // A row overflows 64 bits from 20 digits on, and the field is square.
    ("uva10102/row-read-as-a-number", 21),
    // One person must dance 1001 times, and three lines come first.
    ("uva10959/fixed-neighbour-list", 1004),
    // A lower bound. A shortest way fills at most three cells of any 2 by 2, so 257 cells need 12
    // rows of 30; three more lines frame them.
    ("uva532/minutes-in-a-byte", 15),
];

pub fn stress(bench: &Bench) -> bool {
    tally(catalog::bugs(&catalog::problems()).iter().map(|bug| {
        driver::compile(bench, bug, None);
        let report = Report::of(&mut driver::hunt(bench, "stress", bug));
        let origin = format!("after {} runs", report.json["hunt"]["runs"]);
        grade(bench, bug, &report, Duration::from_secs(5), &origin)
    }))
}

pub fn shrink(bench: &Bench) -> bool {
    tally(catalog::bugs(&catalog::problems()).iter().map(|bug| shrink_one(bench, bug)))
}

/// Starts from the first large input on which the solution fails.
fn shrink_one(bench: &Bench, bug: &Solution) -> bool {
    // An example's brute force is quadratic, and cannot answer at the largest size.
    let reference = bug.problem.declared(&["AC"]).find_map(|right| right.file);
    driver::compile(bench, bug, reference.as_deref());
    let shrink = |input: &Path, flags: &[&str]| {
        let mut command = driver::hunt(bench, "shrink", bug);
        command.args(reference.iter().flat_map(|file| [Path::new("--reference"), file]));
        Report::of(command.arg("--input").arg(input).args(flags))
    };
    let judge = |input: &Path| shrink(input, &["--shrink-time", "1ms"]);
    let Some(input) = large_inputs::first_failing(bench, bug.problem, judge) else {
        println!("  MISSED {}: it fails on none of the large inputs", bug.name);
        return false;
    };
    let origin = format!("from {} B (gen {})", input.bytes, input.recipe);
    grade(bench, bug, &shrink(&input.file, &[]), Duration::from_secs(20), &origin)
}

fn grade(bench: &Bench, bug: &Solution, report: &Report, limit: Duration, origin: &str) -> bool {
    let allowed = LEAST_LINES.iter().find(|it| it.0 == bug.name).map_or(FEW_LINES, |it| it.1);
    let (is_met, result) = match driver::confirmed_input(bench, bug, report) {
        Ok(input) => {
            let (lines, verdict) = (input.lines().count(), report.verdict());
            let result = format!("{verdict} {lines:4} lines of {allowed:4} {:5} B", input.len());
            (lines <= allowed && report.time <= limit, result)
        }
        Err(reason) => (false, reason),
    };
    let (word, seconds) = (if is_met { "met" } else { "MISSED" }, report.time.as_secs_f64());
    println!("  {word:6} {:44} {seconds:5.2} s  {result}  {origin}", bug.name);
    is_met
}
