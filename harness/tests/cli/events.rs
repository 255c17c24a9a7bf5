//! `--events`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Stdio};

use rustix::fs::{CWD, FileType, Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{CPJUDGE, PUPPET, TestDir, puppet_args, wait_until};

/// Without warnings, which depend on the kernel, and without a line that is still being written.
pub fn parse(stream: &str) -> Vec<Value> {
    let whole = stream.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let events = whole.map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.filter(|event| event["type"] != "warning").collect()
}

fn types(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["type"].as_str().unwrap()).collect()
}

fn in_file(dir: &TestDir) -> Vec<Value> {
    parse(&fs::read_to_string(dir.path("e.jsonl")).unwrap_or_default())
}

/// A judge that a failed test does not leave behind.
struct Running(Child);

impl Running {
    fn start(dir: &TestDir, args: &[&str], stdout: impl Into<Stdio>) -> Self {
        Self(dir.command(CPJUDGE).args(args).stdout(stdout).stderr(Stdio::null()).spawn().unwrap())
    }

    fn interrupt(mut self) {
        kill_process(Pid::from_child(&self.0), Signal::INT).unwrap();
        assert_eq!(self.code(), 130);
    }

    fn code(&mut self) -> i32 {
        wait_until("the judge ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn stdout_holds_only_events_with_the_fields_of_the_json_report() {
    let dir = TestDir::with_case("print 12|\neprint %1b[2J%ff|x", "13\n");
    let judged = dir.puppet(&["--events", "-"]);
    assert!(judged.exits(1).stderr.contains("expected 13, got 12"));
    let about = |kind: &str, mut fields: Value| {
        (fields["type"], fields["run"]) = (kind.into(), 1.into());
        (fields["problem"], fields["solution"]) = ("tests".into(), PUPPET.as_str().into());
        fields
    };
    let mut case = judged.first().clone();
    case["case"] = case.as_object_mut().unwrap().remove("name").unwrap();
    assert_eq!((&case["case"], &case["verdict"]), (&json!("1"), &json!("WA")));
    assert_eq!(
        parse(&judged.stdout),
        [
            json!({"type": "start", "run": 1, "schema": 1, "cpjudge": env!("CARGO_PKG_VERSION")}),
            about("plan", json!({"cases": ["1"]})),
            about("case", case),
            about("result", json!({"passed": false, "verdict": "WA"})),
            json!({"type": "end", "run": 1, "passed": false, "complete": true}),
        ]
    );
}

#[test]
fn a_case_is_told_while_the_next_runs_and_an_interrupt_ends_the_stream() {
    let dir = TestDir::with_case("", "");
    dir.case("2", "sleep 50000", "");
    let args = puppet_args(&["--events", "e.jsonl", "-j1", "--time-limit", "50s"]);
    let judge = Running::start(&dir, &args, Stdio::null());
    wait_until("the first case is told", || types(&in_file(&dir)) == ["start", "plan", "case"]);
    judge.interrupt();
    let end = json!({"type": "end", "run": 1, "passed": false, "complete": false});
    assert_eq!(in_file(&dir).last(), Some(&end));
}

#[test]
fn watched_runs_follow_one_another_and_an_outdated_one_does_not_pass() {
    let dir = TestDir::with_case("", "1\n");
    dir.script("a", "echo 1");
    let args = ["test", "a", "--watch", "--events", "e.jsonl", "--time-limit", "20s"];
    let judge = Running::start(&dir, &args, Stdio::null());
    let last_is = |kind: &str, key: &str, value: Value| {
        in_file(&dir).last().is_some_and(|last| last["type"] == kind && last[key] == value)
    };
    let save = |body: &str| {
        fs::rename(dir.script("../next", body).path("../next"), dir.path("a")).unwrap();
    };
    wait_until("the first run passes", || last_is("end", "passed", json!(true)));
    save("exec sleep 25");
    wait_until("a slow run starts", || last_is("plan", "solution", json!("a")));
    save("echo 2");
    wait_until("the last run ends", || {
        last_is("end", "complete", json!(true)) && last_is("end", "passed", json!(false))
    });
    judge.interrupt();
    let events = in_file(&dir);
    for (number, run) in (1..).zip(events.split_inclusive(|event| event["type"] == "end")) {
        assert_eq!(run[0]["type"], "start");
        assert!(run.iter().all(|event| event["run"] == number), "{run:?}");
    }
    let outdated = json!({"type": "end", "run": 2, "passed": false, "complete": false});
    assert!(events.contains(&outdated), "{events:?}");
}

#[test]
fn a_closed_reader_leaves_the_verdict_alone_and_ends_a_watch() {
    let dir = TestDir::with_case("print 1", "2");
    for (flags, code) in [(&["--events", "-"][..], 1), (&["--events", "-", "--watch"], 2)] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(Running::start(&dir, &puppet_args(flags), writer).code(), code);
    }
}

#[test]
fn a_named_pipe_that_is_not_read_does_not_outlast_an_interrupt() {
    let dir = TestDir::new();
    for number in 0..50 {
        dir.case(&number.to_string(), format!("eprint {}", "x".repeat(4000)), "");
    }
    rustix::fs::mknodat(CWD, dir.path("pipe"), FileType::Fifo, Mode::RWXU, 0).unwrap();
    let flags = OFlags::RDWR | OFlags::CLOEXEC;
    let pipe = File::from(rustix::fs::open(dir.path("pipe"), flags, Mode::empty()).unwrap());
    let args = puppet_args(&["--events", "pipe", "--json", "r.json"]);
    let judge = Running::start(&dir, &args, Stdio::null());
    wait_until("all is judged", || dir.path("r.json").exists());
    judge.interrupt();
    let first = BufReader::new(pipe).lines().next().unwrap().unwrap();
    assert_eq!(types(&parse(&(first + "\n"))), ["start"]);
}

#[test]
fn only_an_earlier_stream_is_replaced() {
    let dir = TestDir::with_case("", "");
    let own = "{\"type\": \"start\", \"run\": 1, \"schema\": 1}\n";
    dir.write("own.jsonl", own);
    for (path, reason) in [
        ("own.jsonl", "not a cpjudge report"),
        ("tests/1.out", "named like a test"),
        ("b.cpp", "named like a source"),
        ("tests", "it is a folder"),
        ("/dev/full", "No space left"),
    ] {
        dir.run(&puppet_args(&["--events", path])).exits(2).says(path).says(reason);
    }
    assert_eq!((dir.read("own.jsonl"), dir.read("tests/1.out")), (own.into(), String::new()));
    dir.write("empty", "").run(&["test", "empty", "--events", "empty"]).exits(2).says("reads it");
    dir.run(&puppet_args(&["--events", "-", "--json", "-"])).exits(2).says("the same place");

    dir.run(&puppet_args(&["--events", "e.jsonl"])).exits(0);
    dir.run(&puppet_args(&["--events", "e.jsonl", "--case", "none"])).exits(2);
    let events = in_file(&dir);
    assert_eq!(types(&events), ["start", "end"]);
    assert_eq!(events[1]["error"], "no case matches `none`");
}

#[test]
fn a_lost_report_is_no_pass() {
    let dir = TestDir::with_case("", "");
    let judged = dir.run(&puppet_args(&["--events", "-", "--json", "/dev/full"]));
    let end = parse(&judged.exits(2).stdout).pop().unwrap();
    assert_eq!(end["passed"], false);
    assert!(end["error"].as_str().unwrap().contains("/dev/full"));
}

#[test]
fn a_merge_and_a_search_tell_their_cases_too() {
    let dir = TestDir::with_case("", "");
    dir.case("2", "", "");
    for (shard, report) in [("1/2", "1.json"), ("2/2", "2.json")] {
        dir.run(&puppet_args(&["--shard", shard, "--json", report])).exits(0);
    }
    let merged = parse(&dir.run(&["merge", "1.json", "2.json", "--events", "-"]).exits(0).stdout);
    assert_eq!(types(&merged), ["start", "plan", "case", "case", "result", "end"]);

    let dir = TestDir::new();
    dir.script("a", "echo 0").script("right", "cat").script("make", "echo 5");
    let args = ["stress", "a", "--reference", "right", "--generator", "make", "--events", "-"];
    let found = parse(&dir.run(&args).exits(1).stdout);
    let [.., case, result, end] = &found[..] else { panic!("{found:?}") };
    assert_eq!((&case["verdict"], &result["verdict"]), (&json!("WA"), &json!("WA")));
    assert_eq!(dir.read(end["hunt"]["saved"].as_str().unwrap()), "5\n");
}

#[test]
fn the_runs_that_prepare_a_package_are_not_told() {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: Copy\n").script("a", "cat");
    dir.write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "1\n");
    dir.script("p/submissions/accepted/copy.sh", "cat");
    let judged = dir.run(&["test", "p", "--solution", "a", "--events", "-"]);
    judged.exits(0).says("derived from");
    let mut events = parse(&judged.stdout);
    events.retain(|event| event["type"] != "note");
    assert_eq!(types(&events), ["start", "plan", "case", "result", "end"]);
}
