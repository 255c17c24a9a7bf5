//! The solvers against textbook C++, as whole processes that read a file on stdin.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::bfs_inputs as inputs;
use crate::catalog::root;
use crate::driver::Report;
use crate::race::{Bench, race, tally, time};

/// A name, the maze of a given side, and how many times faster than the textbook we must be.
type MazeKind = (&'static str, fn(usize) -> String, f64);

const MAZES: [MazeKind; 7] = [
    ("open", inputs::open, 10.0),
    ("25% walls", inputs::random_walls, 10.0),
    ("25% walls, no path", inputs::no_path, 5.0),
    ("36% walls", inputs::dense_walls::<36>, 15.0),
    ("39% walls", inputs::dense_walls::<39>, 15.0),
    ("winding corridor", inputs::corridor, 2.0),
    ("perfect maze", inputs::perfect, 2.0),
];

pub fn mazes(bench: &Bench) -> bool {
    let (ours, theirs) = (build(bench, "maze"), textbook(bench, "maze"));
    tally(MAZES.into_iter().map(|(name, maze, speedup)| {
        let answer = prepare(bench, name, &maze(4096), &ours, &theirs);
        assert_eq!(answer == "-1\n", name.ends_with("no path"), "{name} gives {answer}");
        compare(bench, 9, speedup, &ours, &theirs)
    }))
}

pub fn solvers(bench: &Bench) -> bool {
    // The textbook would take half a minute for all 1000 cases.
    let puzzles = fs::read_to_string(root().join("fixtures/puzzle8/most-cases-hard.in")).unwrap();
    let tiles: Vec<_> = puzzles.split_whitespace().skip(1).take(50 * 18).collect();
    let puzzles: String = tiles.chunks(3).map(|row| row.join(" ") + "\n").collect();
    // Where start-up and parsing are all the work, a solver need only not be slower.
    let races = [
        ("toj432", "a quarter burns", inputs::toj432(4), 21, 1.0),
        ("toj432", "all burns", inputs::toj432(1), 21, 1.0),
        ("uva439", "10,000 queries", inputs::uva439(), 21, 1.0),
        ("uva532", "300 dungeons", inputs::uva532(), 9, 3.0),
        ("uva10102", "800 fields", inputs::uva10102(), 9, 3.0),
        ("uva10959", "2 full parties", inputs::uva10959(), 21, 1.0),
        ("uva11352", "100 boards", inputs::uva11352(), 21, 1.0),
        ("puzzle8", "50 hard cases", format!("50\n{puzzles}"), 3, 3.0),
    ];
    tally(races.into_iter().map(|(solver, name, input, rounds, speedup)| {
        let (ours, theirs) = (build(bench, solver), textbook(bench, solver));
        prepare(bench, &format!("{solver}, {name}"), &input, &ours, &theirs);
        compare(bench, rounds, speedup, &ours, &theirs)
    }))
}

pub fn hashed(bench: &Bench) -> bool {
    let program = build(bench, "hashed-race");
    let with = |library| {
        let mut command = bench.command(&program);
        command.arg(library);
        command
    };
    for library in ["bfs-core", "pathfinding"] {
        assert_eq!(stdout_of(&mut with(library)), "Some(31)\n".repeat(20), "{library}");
    }
    race(9, 0.5, || time(&mut with("bfs-core")), ("pathfinding", || time(&mut with("pathfinding"))))
}

/// Time and memory per cell may be a quarter above those at a side of 1024.
pub fn growth(bench: &Bench) -> bool {
    let ours = build(bench, "maze");
    let run = |input| time(&mut fed(bench, &ours, input));
    tally(MAZES.into_iter().flat_map(|(name, maze, _)| {
        // How much of a perfect maze comes before its exit is chance, so have it all searched.
        let exit = if name == "perfect maze" { "#E" } else { ".E" };
        let maze = |side| maze(side).replace(".E", exit);
        bench.write("small.in", maze(1024));
        let base = peak_mib(bench, &ours, "small.in");
        [2048, 4096, 8192].map(|side| {
            bench.write("large.in", maze(side));
            let (mib, most) =
                (peak_mib(bench, &ours, "large.in"), (side as f64 / 1024.0).powi(2) * 1.25);
            println!("  {name}, side {side}: {mib:.1} MiB against {base:.1} MiB");
            race(9, most, || run("large.in"), ("side 1024", || run("small.in")))
                && mib <= most * base
        })
    }))
}

/// Writes `race.in`, checks that both programs give one answer, and returns it.
fn prepare(bench: &Bench, name: &str, input: &str, ours: &Path, theirs: &Path) -> String {
    bench.write("race.in", input);
    let [answer, their_answer] =
        [ours, theirs].map(|program| stdout_of(&mut fed(bench, program, "race.in")));
    // Several sequences of moves are right for an 8-puzzle; the fixtures check ours.
    let without_moves = |text: &str| text.replace(['U', 'D', 'L', 'R'], "");
    assert!(without_moves(&answer) == without_moves(&their_answer), "{name}: the answers differ");
    let [mib, their_mib] = [ours, theirs].map(|program| peak_mib(bench, program, "race.in"));
    println!("  {name}: {mib:.1} MiB against {their_mib:.1} MiB");
    answer
}

fn compare(bench: &Bench, rounds: usize, speedup: f64, ours: &Path, theirs: &Path) -> bool {
    let run = |program| -> Duration { time(&mut fed(bench, program, "race.in")) };
    let target = (1000.0 / speedup).floor() / 1000.0;
    race(rounds, target, || run(ours), ("the textbook", || run(theirs)))
}

/// Measured by the judge, since a child of this process would start from its footprint.
fn peak_mib(bench: &Bench, program: &Path, input: &str) -> f64 {
    let folder = bench.empty_folder("measured");
    fs::hard_link(bench.path(input), folder.join("1.in")).unwrap();
    let mut command = bench.cpjudge();
    command.args(["test", "--allow-unchecked", "--time-limit", "100", "--memory-limit", "2048"]);
    let report = Report::of(command.arg("--tests").arg(folder).arg("--solution").arg(program));
    assert_eq!(report.verdict(), "UNCHECKED");
    report.json["problems"][0]["cases"][0]["memory_kib"].as_f64().unwrap() / 1024.0
}

fn fed(bench: &Bench, program: &Path, input: &str) -> Command {
    let mut command = bench.command(program);
    command.stdin(File::open(bench.path(input)).unwrap());
    command
}

fn stdout_of(command: &mut Command) -> String {
    let output = command.stdout(Stdio::piped()).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// The binary of a package of the workspace.
fn build(bench: &Bench, package: &str) -> PathBuf {
    let mut cargo = bench.command(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "-q", "--release", "--message-format=json", "-p"]);
    let messages = stdout_of(cargo.arg(package));
    let mut messages = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    messages.find_map(|message| message["executable"].as_str().map(PathBuf::from)).unwrap()
}

fn textbook(bench: &Bench, solver: &str) -> PathBuf {
    let source = root().join(format!("harness/benches/textbook/{solver}.cpp"));
    time(bench.command("g++").arg("-O2").arg(source).args(["-o", solver]));
    bench.path(solver)
}
