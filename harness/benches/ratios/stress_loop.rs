//! What `stress` does with a right solution: it stays quiet, and costs little.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::catalog;
use crate::driver::{self, Report};
use crate::race::{Bench, race, tally, time};

/// An input holds up to 100 cases.
const QUIET_RUNS: u64 = 1000;
const RACED_RUNS: &str = "2000";
/// Bare interpreters are slow, so they get this many times fewer runs, and their time is scaled up.
const FEWER_RUNS: u32 = 10;
const WARM_RUNS: u32 = 4000;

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
    write_inputs(bench);
    let mut ours = bench.cpjudge();
    ours.args(["stress", "--spec", "input.spec", "--jobs", "2", "--runs", RACED_RUNS]);
    ours.args(["--save", "saved", "--solution"]).arg(&sum).arg("--reference").arg(&sum);
    let mut theirs = bench.command(pair);
    theirs.args([&sum, &sum]).args(["inputs", "2", RACED_RUNS]);
    race(7, 1.0 / 0.8, || time(&mut ours), ("bare spawning", || time(&mut theirs)))
}

/// The same with Python and Java, which `stress` keeps started.
pub fn warm_rates(bench: &Bench) -> bool {
    let pair = bench.program("pair");
    write_inputs(bench);
    for name in ["sum.cpp", "sum.py", "Sum.java"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs").join(name);
        fs::copy(source, bench.path(name)).unwrap();
    }
    fs::copy(bench.path("sum.py"), bench.path("brute.py")).unwrap();
    time(bench.command("g++").args(["-O2", "-o", "sum", "sum.cpp"]));
    time(bench.command("javac").arg("Sum.java"));
    // A version manager's shim would slow down only the other side.
    let mut locate = bench.command("python3");
    locate.args(["-c", "import sys; print(sys.executable)"]).stdout(Stdio::piped());
    let python = String::from_utf8(locate.output().unwrap().stdout).unwrap() + "-B\nsum.py";
    let java = "java\n-XX:+UseSerialGC\n-XX:-UsePerfData\n-cp\n.\nSum";
    let rows = [
        (["sum.cpp", "brute.py"], ["./sum", &python], 8.0),
        (["sum.py", "brute.py"], [&python, &python], 8.0),
        (["Sum.java", "sum.cpp"], [java, "./sum"], 3.0),
    ];
    tally(rows.into_iter().map(|([solution, reference], commands, gain)| {
        println!("  {solution} against {reference}");
        let mut ours = bench.cpjudge();
        ours.args(["stress", solution, "--reference", reference, "--spec", "input.spec"]);
        ours.args(["--jobs", "2", "--save", "saved", "--runs", &WARM_RUNS.to_string()]);
        let mut theirs = bench.command(&pair);
        theirs.args(commands).args(["inputs", "2", &(WARM_RUNS / FEWER_RUNS).to_string()]);
        let bare = ("bare spawning", || time(&mut theirs) * FEWER_RUNS);
        race(3, 1.0 / gain, || time(&mut ours), bare)
    }))
}

fn write_inputs(bench: &Bench) {
    bench.write("input.spec", "n in 1..20\na[n] in 0..1e9\n");
    for seed in 1..=100 {
        let mut generate = bench.cpjudge();
        generate.args(["gen", "--seed", &seed.to_string()]).stdout(Stdio::piped());
        let output = generate.output().unwrap();
        assert!(output.status.success(), "{generate:?} failed");
        bench.write(&format!("inputs/{seed}"), output.stdout);
    }
}
