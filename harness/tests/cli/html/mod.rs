//! `--html`: what the file says. `in_chromium` tests how it behaves.

mod browser;
mod in_chromium;

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::icpc::{failing, package};
use crate::support::{CPJUDGE, TestDir, puppet_args, wait_until};

const HTML: [&str; 2] = ["--html", "r.html"];

/// Runs `cpjudge` with the report going to `r.html`.
#[track_caller]
fn report(dir: &TestDir, args: &[&str], code: i32) {
    dir.run(&[args, &HTML].concat()).exits(code);
}

/// The page without its tags.
fn text(dir: &TestDir) -> String {
    let page = dir.read("r.html");
    let body = page.split_once("<body>").unwrap().1;
    body.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
}

#[track_caller]
fn shows(dir: &TestDir, phrases: &[&str]) {
    let text = text(dir);
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is missing from\n{text}");
    }
}

#[test]
fn an_error_or_an_interrupt_replaces_an_earlier_pass() {
    let dir = TestDir::with_case("print 1", "1");
    report(&dir, &puppet_args(&["--sandbox", "off"]), 0);
    shows(&dir, &["Passed", "1/1 passed", "sandbox: off"]);
    report(&dir, &["test", "gone.cpp", "--tests", "tests"], 2);
    shows(&dir, &["Could not be judged", "gone.cpp"]);
    assert!(!text(&dir).contains("Passed") && !text(&dir).contains("Nothing failed"));

    dir.case("2", format!("daemon {},sleep 60000\nsleep 60000", dir.label()), "");
    let mut command = dir.command(CPJUDGE);
    command.args(puppet_args(&["--jobs", "1", "--time-limit", "50"])).args(HTML);
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the second case runs", || dir.labelled_processes() == 1);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    dir.collect(&judge.wait_with_output().unwrap()).exits(130);
    shows(&dir, &["Interrupted", "this run is incomplete", "1/2 passed", "SKIPPED2"]);
}

#[test]
fn the_page_has_a_place_of_its_own() {
    let dir = TestDir::with_case("print ##[error]|::stop|", "1");
    let same = puppet_args(&["--json", "r", "--html", "./r"]);
    dir.run(&same).exits(2).says("--json and --html cannot go to the same place");
    dir.run(&puppet_args(&["--html", "tests"])).exits(2).says("it is a folder");
    let mut command = dir.command(CPJUDGE);
    command.args(puppet_args(&["--html", "-"])).env("GITHUB_ACTIONS", "true");
    let page = dir.finish(&mut command).exits(1).stdout.clone();
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert!(page.contains("##&#91;error]") && !page.contains("##["));
}

#[test]
fn a_compile_error_is_shown_with_its_log() {
    let dir = TestDir::with_case("", "");
    dir.write("a.rs", "fn main() { let _: Vec<u8> = 1; }");
    report(&dir, &["test", "a.rs"], 1);
    shows(&dir, &["CE 0/1 passed", "a.rs does not compile", "mismatched types", "Vec&lt;u8&gt;"]);
}

#[test]
fn verify_shows_scores_groups_expectations_and_validators() {
    let config = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\ntype: scoring";
    let dir = package(config, &["secret/g1/a", "secret/g2/b"]);
    dir.write("p/data/secret/g1/test_group.yaml", "max_score: 40")
        .write("p/data/secret/g2/test_group.yaml", "max_score: 60\nrequire_pass: secret/g1")
        .script("p/submissions/accepted/bad.sh", &failing("a"))
        .script("p/submissions/wrong_answer/lucky.sh", "cat")
        .script("p/input_validators/v.sh", "grep -q a && exit 42; echo no a >&2; exit 43");
    report(&dir, &["verify", "p"], 2);
    shows(&dir, &["score 0/100", "secret/g2 0/60 needs secret/g1", "score 100/100"]);
    shows(&dir, &["expected AC", "no case catches it", "1/2 inputs are valid", "no a"]);
}

#[test]
fn a_validator_that_cannot_run_calls_no_input_valid() {
    let dir = package("problem_format_version: 2025-09\nlimits: {time_limit: 5}", &["secret/a"]);
    dir.script("p/submissions/accepted/good.sh", "cat").write("p/input_validators/v.rs", "oops");
    report(&dir, &["verify", "p"], 2);
    shows(&dir, &["not run"]);
    assert!(!text(&dir).contains("inputs are valid"));
}

#[test]
fn a_hunt_shows_its_input_and_how_it_was_found() {
    let dir = TestDir::new();
    dir.write("input.spec", "n in 1..100").write("big.in", "99\n");
    dir.script("brute.sh", "cat").script("a.sh", "read n; echo $((n % 50))");
    report(&dir, &["stress", "a.sh"], 1);
    shows(&dir, &["Failed", "found with ", "saved ", "input50\nexpected50\noutput0\n"]);
    report(&dir, &["shrink", "a.sh", "--input", "big.in"], 1);
    shows(&dir, &["input50\nexpected50\noutput0\n"]);
    report(&dir, &["stress", "brute.sh", "--reference", "brute.sh", "--runs", "5"], 0);
    shows(&dir, &["Passed", "no failure on 5 inputs"]);
}

#[test]
fn merge_shows_the_limits_under_which_the_shards_ran() {
    let dir = TestDir::with_case("print 1", "1");
    dir.case("2", "print 3", "2");
    for (shard, file, code) in [("1/2", "1.json", 0), ("2/2", "2.json", 1)] {
        let flags = ["--shard", shard, "--json", file, "--time-limit", "7", "--memory-limit", "99"];
        report(&dir, &puppet_args(&flags), code);
        shows(&dir, &[&format!("shard {shard}")]);
    }
    report(&dir, &["merge", "1.json", "2.json"], 1);
    shows(&dir, &["1/2 passed", "CPU, of 7", "memory, of 99", "expected 2, got 3"]);
}

#[test]
fn evidence_is_bounded_and_each_verdict_keeps_some() {
    const CASES: usize = 400;
    let dir = TestDir::new();
    for number in 0..CASES {
        dir.case(&number.to_string(), format!("eprint {}", "<".repeat(4000)), "1");
    }
    dir.case("last", "eprint the rare one\nexit 3", "1");
    report(&dir, &puppet_args(&[]), 1);
    let page = dir.read("r.html");
    let kept = page.matches("class=\"evidence\"").count();
    assert!(page.len() < 5 << 19 && kept > 50, "{} bytes for {kept} cases", page.len());
    assert_eq!(page.matches("class=\"case").count(), CASES + 1);
    let left_out = format!("the details of {} cases are left out", CASES + 1 - kept);
    shows(&dir, &[&left_out, "stderrthe rare one"]);
}
