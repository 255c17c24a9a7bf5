//! The graders of groups in legacy ICPC packages.

use super::{failing, group_scores, package, submit, test};
use crate::shards::merged_like_whole;
use crate::support::TestDir;

const SCORED: &str = "type: scoring\nlimits: {time_limit: 5}\n";
const CASES: &[&str] = &["secret/g1/a1", "secret/g1/a2", "secret/g2/b1", "secret/g2/b2"];
const VERIFY: &[&str] = &["verify", "p"];

fn configure(dir: &TestDir, group: &str, config: &str) {
    dir.write(&format!("p/data/{group}/testdata.yaml"), config);
}

/// Each of two groups is worth 50, and one of them is enough.
fn subtasks() -> TestDir {
    let dir = package(SCORED, CASES);
    configure(&dir, "secret", "on_reject: continue\ngrader_flags: accept_if_any_accepted");
    for group in ["secret/g1", "secret/g2"] {
        configure(&dir, group, "on_reject: break\ngrader_flags: min\naccept_score: 50");
    }
    dir
}

fn with_grader(script: &str) -> TestDir {
    let dir = subtasks();
    configure(&dir, "secret/g2", "grading: custom\ngrader_flags: 7\nrange: 0 50");
    dir.write("p/graders/g.sh", format!("#!/bin/sh\n{script}\n"));
    dir
}

#[test]
fn a_group_stops_at_its_first_failure() {
    let dir = subtasks();
    let judged = test(&dir, &failing("a1"));
    assert_eq!(group_scores(judged.is(1, &["WA", "SKIPPED", "AC", "AC"])), [50.0, 0.0, 50.0]);
    assert_eq!(judged.cases()[1]["message"], "not judged, as secret/g1/a1 failed");
    // The events tell what ran, and not only what counted. The first is the plan.
    let alone = dir.run(&["test", "p", "a", "--jobs", "1", "--events", "-"]);
    let event = alone.stdout.lines().filter(|line| line.contains("secret/g1/a2")).nth(1).unwrap();
    assert!(event.contains("SKIPPED"), "{event}");

    configure(&dir, "secret", "");
    test(&dir, &failing("a2")).is(1, &["AC", "WA", "SKIPPED", "SKIPPED"]).says("needs secret/g1");
    submit(&dir, "wrong_answer/a", "echo a1");
    dir.judge(VERIFY).is(0, &["AC", "WA", "SKIPPED", "SKIPPED"]);
    merged_like_whole(&dir, VERIFY, 3).0.exits(0);
    // A rule about single cases needs them all.
    dir.write("p/submissions/submissions.yaml", "'*/a.sh': {secret/g2: {permitted: [AC]}}");
    dir.judge(VERIFY).is(1, &["AC", "WA", "WA", "WA"]);
}

#[test]
fn a_folder_speaks_of_the_root_graders_verdict() {
    let dir = subtasks();
    submit(&dir, "accepted/half", "[ $x = a1 ] || echo $x");
    let judged = dir.judge(VERIFY);
    judged.has_entries(0, &["WA"]).says("although it gets WA on secret/g1/a1").says("graded AC");
    assert_eq!(judged.json["problems"][0]["graded_verdict"], "AC");
    submit(&dir, "wrong_answer/half", "[ $x = a1 ] || echo $x");
    dir.judge(VERIFY).exits(1).says("expected WA, but the grader gives AC");

    let dir = package(SCORED, &["sample/s", "secret/a", "secret/b"]);
    submit(&dir, "partially_accepted/a", "[ $x = b ] || echo $x");
    dir.judge(VERIFY).exits(1).says("expected AC, but the grader gives WA");
    configure(&dir, "", "on_reject: continue\ngrader_flags: ignore_sample");
    configure(&dir, "secret", "grader_flags: always_accept");
    submit(&dir, "accepted/a", "[ $x = s ] || echo $x");
    dir.judge(VERIFY).has_entries(0, &["WA", "WA"]).says("score 2/2").says("score 1/2");
}

#[test]
fn the_last_verdict_mode_decides_even_in_a_pass_fail_problem() {
    let dir = package("limits: {time_limit: 5}", &["secret/a", "secret/b"]);
    submit(&dir, "wrong_answer/a", "[ $x = a ]");
    dir.judge(VERIFY).is(0, &["WA", "RE"]);
    for (flags, code, verdict) in [
        ("", 1, "RE"),
        ("always_accept first_error", 0, "WA"),
        ("first_error always_accept", 1, "AC"),
    ] {
        configure(&dir, "", &format!("on_reject: continue\ngrader_flags: {flags}"));
        let judged = dir.judge(VERIFY);
        let entry = &judged.is(code, &["WA", "RE"]).json["problems"][0];
        assert!(entry["graded_verdict"] == verdict && entry["score"].is_null(), "{entry}");
    }
}

#[test]
fn a_custom_grader_gives_the_verdict_and_the_score() {
    let dir = with_grader("echo AC $(($1 * $(grep -c '^AC 1$')))");
    assert_eq!(group_scores(test(&dir, "cat").exits(0)), [64.0, 50.0, 14.0]);
    assert_eq!(group_scores(test(&dir, &failing("b1")).exits(1)), [57.0, 50.0, 7.0]);
    submit(&dir, "accepted/a", "echo $x");
    submit(&dir, "partially_accepted/b", "echo b2");
    merged_like_whole(&dir, VERIFY, 3).0.exits(0).says("score 7/100").says("not the best possible");

    let dir = with_grader("echo TLE 0");
    configure(&dir, "secret", "");
    test(&dir, "cat").is(1, &["AC"; 4]).has_entries(1, &["TLE"]).says("grader rejects it");
    merged_like_whole(&dir, &["test", "p", "a"], 2).0.exits(1);
}

#[test]
fn a_faulty_grader_or_group_is_a_judge_error() {
    for (script, cause) in [
        ("echo oops >&2; exit 3", "data/secret/g2: the grader exited with code 3\n  oops"),
        ("echo AC", "printed `AC` in place of a verdict and a score"),
        ("echo JE 0", "the grader gave JE"),
        ("echo AC 51", "the score 51 is outside its range, 0 to 50"),
    ] {
        test(&with_grader(script), "cat").has_entries(2, &["JE"]).says(cause);
    }
    let dir = subtasks();
    for (config, cause) in [
        ("grading: custom", "needs a custom grader in graders/"),
        ("on_reject: stop", "secret/g1/testdata.yaml: `on_reject` must be"),
        ("range: 5 1", "`range` must be two numbers"),
        ("range: 0 1", "outside its range"),
    ] {
        configure(&dir, "secret/g1", config);
        test(&dir, "cat").has_entries(2, &["JE"]).says(cause);
    }
}

#[test]
fn a_validator_gives_scores_if_and_only_if_the_package_says_so() {
    let dir = package(&format!("{SCORED}validation: custom score"), &["secret/a b"]);
    let validator = |script: &str| {
        dir.write("p/output_validators/v.sh", format!("#!/bin/sh\n{script}"));
        test(&dir, "cat")
    };
    configure(&dir, "", "output_validator_flags: {name: v, flags: -3}\nrange: -3 inf");
    validator("echo $4 >$3/score.txt; exit 43").is(2, &["JE"]).says("yet gave it a score");
    validator("exit 42").is(2, &["JE"]).says("wrote no score.txt");
    assert_eq!(validator("echo $4 >$3/score.txt; exit 42").exits(0).first()["score"], -3.0);

    submit(&dir, "partially_accepted/a", "echo $x");
    dir.judge(VERIFY).exits(0);
    let lowest = "validation: custom score\ngrading: {objective: min}";
    dir.write("p/problem.yaml", format!("{SCORED}{lowest}"));
    dir.judge(VERIFY).exits(1).says("expected a partial score");
    dir.write("p/problem.yaml", format!("{SCORED}validation: custom"));
    test(&dir, "cat").is(2, &["JE"]).says("`validation` does not have `score`");
}
