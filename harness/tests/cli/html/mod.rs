//! `--html`: what the file says. `in_chromium` tests how it behaves.

mod browser;
mod in_chromium;

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::icpc::{failing, package};
use crate::support::{CPJUDGE, Desk, puppet_args, wait_until};

const HTML: [&str; 2] = ["--html", "r.html"];

/// Runs `cpjudge` with the report going to `r.html`.
#[track_caller]
fn report(desk: &Desk, args: &[&str], code: i32) {
    desk.run(&[args, &HTML].concat()).exits(code);
}

/// The page without its tags.
fn text(desk: &Desk) -> String {
    let page = desk.read("r.html");
    let body = page.split_once("<body>").unwrap().1;
    body.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
}

#[track_caller]
fn shows(desk: &Desk, phrases: &[&str]) {
    let text = text(desk);
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is missing from\n{text}");
    }
}

#[test]
fn an_error_or_an_interrupt_replaces_an_earlier_pass() {
    let desk = Desk::with_case("print 1", "1");
    report(&desk, &puppet_args(&["--sandbox", "off"]), 0);
    shows(&desk, &["Passed", "1/1 passed", "sandbox: off"]);
    report(&desk, &["test", "gone.cpp", "--tests", "tests"], 2);
    shows(&desk, &["Could not be judged", "gone.cpp"]);
    assert!(!text(&desk).contains("Passed") && !text(&desk).contains("Nothing failed"));

    desk.case("2", format!("daemon {},sleep 60000\nsleep 60000", desk.label()), "");
    let mut command = desk.command(CPJUDGE);
    command.args(puppet_args(&["--jobs", "1", "--time-limit", "50"])).args(HTML);
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the second case runs", || desk.labelled_processes() == 1);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    desk.collect(&judge.wait_with_output().unwrap()).exits(130);
    shows(&desk, &["Interrupted", "this run is incomplete", "1/2 passed", "SKIPPED2"]);
}

#[test]
fn the_page_has_a_place_of_its_own() {
    let desk = Desk::with_case("print ##[error]|::stop|", "1");
    let same = puppet_args(&["--json", "r", "--html", "./r"]);
    desk.run(&same).exits(2).says("--json and --html cannot go to the same place");
    desk.run(&puppet_args(&["--html", "tests"])).exits(2).says("it is a folder");
    let mut command = desk.command(CPJUDGE);
    command.args(puppet_args(&["--html", "-"])).env("GITHUB_ACTIONS", "true");
    let page = desk.finish(&mut command).exits(1).stdout.clone();
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert!(page.contains("##&#91;error]") && !page.contains("##["));
}

#[test]
fn a_compile_error_is_shown_with_its_log() {
    let desk = Desk::with_case("", "");
    desk.write("a.rs", "fn main() { let _: Vec<u8> = 1; }");
    report(&desk, &["test", "a.rs"], 1);
    shows(&desk, &["CE 0/1 passed", "a.rs does not compile", "mismatched types", "Vec&lt;u8&gt;"]);
}

#[test]
fn verify_shows_scores_groups_expectations_and_validators() {
    let config = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\ntype: scoring";
    let desk = package(config, &["secret/g1/a", "secret/g2/b"]);
    desk.write("p/data/secret/g1/test_group.yaml", "max_score: 40")
        .write("p/data/secret/g2/test_group.yaml", "max_score: 60\nrequire_pass: secret/g1")
        .script("p/submissions/accepted/bad.sh", &failing("a"))
        .script("p/submissions/wrong_answer/lucky.sh", "cat")
        .script("p/input_validators/v.sh", "grep -q a && exit 42; echo no a >&2; exit 43");
    report(&desk, &["verify", "p"], 2);
    shows(&desk, &["score 0/100", "secret/g2 0/60 needs secret/g1", "score 100/100"]);
    shows(&desk, &["expected AC", "no case catches it", "1/2 inputs are valid", "no a"]);
}

#[test]
fn a_validator_that_cannot_run_calls_no_input_valid() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_limit: 5}", &["secret/a"]);
    desk.script("p/submissions/accepted/good.sh", "cat").write("p/input_validators/v.rs", "oops");
    report(&desk, &["verify", "p"], 2);
    shows(&desk, &["not run"]);
    assert!(!text(&desk).contains("inputs are valid"));
}

#[test]
fn a_hunt_shows_its_input_and_how_it_was_found() {
    let desk = Desk::new();
    desk.write("input.spec", "n in 1..100").write("big.in", "99\n");
    desk.script("brute.sh", "cat").script("a.sh", "read n; echo $((n % 50))");
    report(&desk, &["stress", "a.sh"], 1);
    shows(&desk, &["Failed", "found with seed", "saved ", "input50\nexpected50\noutput0\n"]);
    report(&desk, &["shrink", "a.sh", "--input", "big.in"], 1);
    shows(&desk, &["input50\nexpected50\noutput0\n"]);
    report(&desk, &["stress", "brute.sh", "--reference", "brute.sh", "--runs", "5"], 0);
    shows(&desk, &["Passed", "no failure on 5 inputs"]);
}

#[test]
fn merge_shows_the_limits_under_which_the_shards_ran() {
    let desk = Desk::with_case("print 1", "1");
    desk.case("2", "print 3", "2");
    for (shard, file, code) in [("1/2", "1.json", 0), ("2/2", "2.json", 1)] {
        let flags = ["--shard", shard, "--json", file, "--time-limit", "7", "--memory-limit", "99"];
        report(&desk, &puppet_args(&flags), code);
        shows(&desk, &[&format!("shard {shard}")]);
    }
    report(&desk, &["merge", "1.json", "2.json"], 1);
    shows(&desk, &["1/2 passed", "CPU, of 7", "memory, of 99", "expected 2, got 3"]);
}

#[test]
fn evidence_is_bounded_and_each_verdict_keeps_some() {
    const CASES: usize = 400;
    let desk = Desk::new();
    for number in 0..CASES {
        desk.case(&number.to_string(), format!("eprint {}", "<".repeat(4000)), "1");
    }
    desk.case("last", "eprint the rare one\nexit 3", "1");
    report(&desk, &puppet_args(&[]), 1);
    let page = desk.read("r.html");
    let kept = page.matches("class=\"evidence\"").count();
    assert!(page.len() < 5 << 19 && kept > 50, "{} bytes for {kept} cases", page.len());
    assert_eq!(page.matches("class=\"case").count(), CASES + 1);
    let left_out = format!("the details of {} cases are left out", CASES + 1 - kept);
    shows(&desk, &[&left_out, "stderrthe rare one"]);
}
