//! What the judge costs beyond spawning the solution.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::race::{Bench, race, tally, time, time_to_exit};
use crate::stamina::status_kib;
use crate::{catalog, driver};

const SUM_IN_CPP: &str = "#include <bits/stdc++.h>
int main() { long a, b; scanf(\"%ld%ld\", &a, &b); printf(\"%ld\\n\", a + b); }";

pub fn tiny_cases(bench: &Bench) -> bool {
    let (floor, solution) = (bench.program("floor"), bench.program("sum"));
    write_tiny_cases(bench, "tests", 1000);
    let ours = || time(&mut test(bench, "tests", &solution));
    let theirs = || time(bench.command(&floor).arg(&solution).args(["tests", "2"]));
    race(15, 1.05, ours, ("the floor", theirs))
}

pub fn against_oj(bench: &Bench) -> bool {
    if bench.command("oj").arg("--version").status().is_err() {
        println!("  MISSED: `oj` is not on PATH; pip install online-judge-tools");
        return false;
    }
    let solution = bench.program("sum");
    write_tiny_cases(bench, "tests", 1000);
    let ours = || time(&mut test(bench, "tests", &solution));
    let args = ["test", "-j", "2", "-d", "tests", "-c"];
    let theirs = || time(bench.command("oj").args(args).arg(&solution).stderr(Stdio::null()));
    race(5, 0.1, ours, ("oj test", theirs))
}

pub fn sandbox(bench: &Bench) -> bool {
    let solution = bench.program("sum");
    write_tiny_cases(bench, "tests", 1000);
    let under = |mode| time(test(bench, "tests", &solution).args(["--sandbox", mode]));
    race(21, 1.1, || under("standard"), ("--sandbox off", || under("off")))
}

pub fn one_case(bench: &Bench) -> bool {
    let floor = bench.program("floor");
    write_tiny_cases(bench, "tests", 1);
    bench.write("a.cpp", SUM_IN_CPP);
    bench.write("a.rs", include_str!("../programs/sum.rs"));
    time(bench.command("g++").args(["-O2", "-w", "-o", "sum-in-cpp", "a.cpp"]));
    let built = [("a.cpp", Path::new("./sum-in-cpp").into()), ("a.rs", bench.program("sum"))];
    tally(built.into_iter().map(|(source, built)| {
        println!("  {source}");
        let ours = || time(bench.cpjudge().args(["test", source]).stderr(Stdio::null()));
        let theirs = || time(bench.command(&floor).arg(&built).args(["tests", "2"]));
        race(101, 5.0, ours, ("the floor", theirs))
    }))
}

pub fn large_output(bench: &Bench) -> bool {
    let (floor, solution) = (bench.program("floor"), bench.program("lines"));
    bench.write("tests/1.in", "1000");
    let mut answer = ("123456789 ".repeat(4) + "123456789\n").repeat(1_000_000).into_bytes();
    tally([("right", b'9', 0), ("wrong in its last line", b'0', 1)].into_iter().map(
        |(what, digit, code)| {
            answer[50_000_000 - 2] = digit;
            bench.write("tests/1.out", &answer);
            let peak = peak_kib(&mut test(bench, "tests", &solution));
            println!("  {what}; {:.1} MiB in the harness, target 32", peak as f64 / 1024.0);
            let ours = || time_to_exit(&mut test(bench, "tests", &solution), code);
            let theirs =
                || time_to_exit(bench.command(&floor).arg(&solution).args(["tests", "2"]), code);
            race(21, 1.25, ours, ("the floor", theirs)) && peak < 32 << 10
        },
    ))
}

pub fn many_cases(bench: &Bench) -> bool {
    let solution = bench.program("sum");
    write_tiny_cases(bench, "many", 100_000);
    write_tiny_cases(bench, "few", 10_000);
    let on = |folder| time(&mut test(bench, folder, &solution));
    race(1, 11.0, || on("many"), ("10,000 cases", || on("few")))
}

pub fn workspace(bench: &Bench) -> bool {
    let (floor, root) = (bench.program("floor"), catalog::root());
    let solver_of = |problem: &str| {
        let manifest = fs::read_to_string(root.join("problems").join(problem).join("problem.toml"));
        let manifest: toml::Table = manifest.unwrap().parse().unwrap();
        manifest.get("solver").map_or(problem, |it| it.as_str().unwrap()).to_owned()
    };
    let problems = fs::read_dir(root.join("problems")).unwrap();
    let problems = problems.map(|it| it.unwrap().file_name().into_string().unwrap());
    let problems: Vec<(String, String)> = problems.map(|it| (solver_of(&it), it)).collect();
    let built = Path::new(env!("CARGO_BIN_EXE_cpjudge")).parent().unwrap();
    let ours = || time(driver::cpjudge(bench, "test").args(["--jobs", "2"]));
    let theirs = || {
        let mut cargo = bench.command(env!("CARGO"));
        cargo.current_dir(root).args(["build", "--quiet", "--release", "--workspace"]);
        let mut total = time(cargo.args(problems.iter().map(|it| format!("--bin={}", it.0))));
        for (solver, problem) in &problems {
            let (mut command, started) = (bench.command(&floor), Instant::now());
            command.arg(built.join(solver)).arg(root.join("fixtures").join(problem)).arg("2");
            // The floor has no checker, and so may reject a right answer.
            assert!(matches!(command.status().unwrap().code(), Some(0 | 1)));
            total += started.elapsed();
        }
        total
    };
    race(15, 1.2, ours, ("cargo build plus the floor", theirs))
}

/// The solution is a script, so that there is no compile, and its run takes next to nothing.
pub fn watch(bench: &Bench) -> bool {
    write_tiny_cases(bench, "tests", 1);
    bench.write("a.sh", "echo 0");
    let mut command = bench.cpjudge();
    command.args(["test", "--watch", "--command", "sh a.sh"]).stderr(Stdio::null());
    let mut judge = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut delays: Vec<Duration> = (0..21)
        .map(|round| {
            lines.find(|line| line.starts_with("watching")).unwrap();
            thread::sleep(Duration::from_millis(50));
            let saved = Instant::now();
            bench.write("a.sh", format!("echo 0 # {round}"));
            lines.find(|line| line.contains("WA")).unwrap();
            saved.elapsed()
        })
        .collect();
    judge.kill().unwrap();
    judge.wait().unwrap();
    delays.sort();
    println!(
        "  {:.0?} from save to verdict, and {:.0?} at worst; target 100 ms",
        delays[10], delays[20]
    );
    delays[20] < Duration::from_millis(100)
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

/// The last peak that the process was seen with.
fn peak_kib(command: &mut Command) -> usize {
    let mut process = command.spawn().unwrap();
    let mut peak = None;
    while process.try_wait().unwrap().is_none() {
        peak = status_kib(process.id(), "VmHWM:").or(peak);
    }
    peak.unwrap()
}
