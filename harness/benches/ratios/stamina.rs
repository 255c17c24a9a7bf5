//! Whether verdicts stay right on a busy machine, and over a very long run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::driver::Report;
use crate::race::{Bench, tally, time};

const CASES: usize = 100_000;
const MOST_BYTES_A_CASE: usize = 1024;

/// What a solution may do, how often, and the verdict that it must get.
const MISDEEDS: &[(&str, usize, &str)] = &[
    ("print 2", 101, "WA"),
    ("abort", 211, "RE"),
    ("create litter\nprint 1", 103, "AC"),
    ("leak LABEL,sleep 30000\nprint 1", 107, "AC"),
    ("daemon LABEL,sleep 30000\nprint 1", 109, "AC"),
    ("flood", 1009, "OLE"),
    ("touch 100", 1013, "MLE"),
    ("spin 30000", 2003, "TLE"),
    ("threads 600\nsleep 30000", 5003, "RE"),
    ("sleep 30000", 20_011, "TLE"),
];

pub fn under_load(bench: &Bench) -> bool {
    let puppet = bench.program_at("tests/programs/puppet.rs");
    let is_done = AtomicBool::new(false);
    let keep_busy = || {
        while !is_done.load(Ordering::Relaxed) {
            time(bench.command(&puppet).arg("spin 2000"));
        }
    };
    let trial = |(what, script, count, flags, verdict): (&str, &str, usize, &str, &str)| {
        bench.empty_folder("tests");
        for number in 0..count {
            bench.write(&format!("tests/{number}.in"), script);
            bench.write(&format!("tests/{number}.out"), "");
        }
        let mut command = bench.cpjudge();
        command.args(["test", "--tests", "tests", "--solution"]).arg(&puppet);
        let report = Report::of(command.args(flags.split(' ')));
        let right = verdicts(&report.json).values().filter(|&&it| it == verdict).count();
        println!("  {what}: {verdict} {right} times of {count}");
        right == count
    };
    thread::scope(|scope| {
        (0..2 * num_cpus::get()).for_each(|_| drop(scope.spawn(keep_busy)));
        let trials = [
            ("70% of 300 ms", "spin 210", 100, "--time-limit 300ms", "AC"),
            ("130% of 300 ms", "spin 390", 100, "--time-limit 300ms", "TLE"),
            ("70% of 3 s, 8 jobs", "spin 2100", 8, "--time-limit 3s --jobs 8", "AC"),
            ("70% of 100 MiB", "touch 68", 100, "--memory-limit 100", "AC"),
            ("130% of 100 MiB", "touch 128", 100, "--memory-limit 100", "MLE"),
        ];
        let results = std::panic::catch_unwind(|| tally(trials.into_iter().map(trial)));
        is_done.store(true, Ordering::Relaxed);
        results.unwrap()
    })
}

pub fn endurance(bench: &Bench) -> bool {
    let puppet = bench.program_at("tests/programs/puppet.rs");
    let temporary = bench.empty_folder("tmp");
    let label = format!("label {}", temporary.display());
    let deed = |number: usize| {
        let misdeed = MISDEEDS.iter().find(|it| number % it.1 == it.1 - 1);
        misdeed.map_or(("print 1", "AC"), |it| (it.0, it.2))
    };
    for number in 0..CASES {
        bench.write(&format!("tests/{number}.in"), deed(number).0.replace("LABEL", &label));
        bench.write(&format!("tests/{number}.out"), "1");
    }
    let report = bench.empty_folder("reports").join("report.json");
    let mut command = bench.cpjudge();
    command.env("TMPDIR", &temporary).args(["test", "--tests", "tests", "--solution"]).arg(&puppet);
    command
        .args("--time-limit 300ms --memory-limit 64 --output-limit 1 --jobs 2 --json".split(' '));
    let mut judge = command.arg(&report).spawn().unwrap();
    let mut samples = Vec::new();
    while judge.try_wait().unwrap().is_none() {
        samples.extend(Sample::of(judge.id()));
        thread::sleep(Duration::from_millis(20));
    }

    let report: Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    let verdicts = verdicts(&report);
    let right = (0..CASES).filter(|number| verdicts.get(number) == Some(&deed(*number).1)).count();
    let misbehaving = (0..CASES).filter(|&number| deed(number).0 != "print 1").count();
    println!("  {right} of {CASES} verdicts are right; {misbehaving} cases misbehave");
    let left = (processes_with(&label), temporary.read_dir().unwrap().count());
    println!("  left behind: {} processes, {} files", left.0, left.1);
    let tenth = samples.len() / 10;
    let span = |what: &str, percentile: usize, figure: fn(&Sample) -> usize| {
        let of = |samples: &[Sample]| {
            let mut figures: Vec<usize> = samples.iter().map(figure).collect();
            figures.sort_unstable();
            figures[(figures.len() - 1) * percentile / 100]
        };
        let (first, last) = (of(&samples[..tenth]), of(&samples[samples.len() - tenth..]));
        println!("  {what}: {first} in the first tenth, {last} in the last");
        last.saturating_sub(first)
    };
    tally(
        [
            right == CASES,
            left == (0, 0),
            // The count swings by half with the step that each worker is at; a leak lifts the peak.
            span("most descriptors", 100, |it| it.descriptors) <= 8,
            span("KiB in the launchers", 50, |it| it.launchers_kib) <= 1024,
            span("KiB in the harness", 50, |it| it.harness_kib) * 1024 <= CASES * MOST_BYTES_A_CASE,
        ]
        .into_iter(),
    )
}

struct Sample {
    descriptors: usize,
    harness_kib: usize,
    launchers_kib: usize,
}

impl Sample {
    /// `None` unless it is judging.
    fn of(judge: u32) -> Option<Self> {
        let threads = fs::read_dir(format!("/proc/{judge}/task")).ok()?.flatten();
        let lists = threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok());
        let lists: String = lists.collect();
        let launchers: Vec<u32> = lists.split_whitespace().map(|it| it.parse().unwrap()).collect();
        let descriptors = |pid: &u32| Some(fs::read_dir(format!("/proc/{pid}/fd")).ok()?.count());
        Some(Self {
            descriptors: launchers.iter().chain([&judge]).map(descriptors).sum::<Option<_>>()?,
            harness_kib: status_kib(judge, "VmRSS:")?,
            launchers_kib: launchers
                .iter()
                .map(|&it| status_kib(it, "VmRSS:"))
                .sum::<Option<_>>()?,
        })
        .filter(|_| !launchers.is_empty())
    }
}

pub fn status_kib(pid: u32, label: &str) -> Option<usize> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|row| row.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

fn verdicts(report: &Value) -> BTreeMap<usize, &str> {
    let cases = report["problems"][0]["cases"].as_array().unwrap().iter();
    cases
        .map(|it| (it["name"].as_str().unwrap().parse().unwrap(), it["verdict"].as_str().unwrap()))
        .collect()
}

fn processes_with(word: &str) -> usize {
    let processes = Path::new("/proc").read_dir().unwrap().flatten();
    let lines = processes.filter_map(|it| fs::read(it.path().join("cmdline")).ok());
    lines.filter(|line| line.split(|&byte| byte == 0).any(|it| it == word.as_bytes())).count()
}
