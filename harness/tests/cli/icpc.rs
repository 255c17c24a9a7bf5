//! ICPC packages.

mod grading;
mod rules;

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::{Judged, TestDir, has_tools};

pub const NEW: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}\n";

/// A package `p` in which each case's answer is its input.
pub fn package(config: &str, cases: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", config);
    for case in cases {
        let text = format!("{}\n", case.rsplit('/').next().unwrap());
        dir.write(&format!("p/data/{case}.in"), &text).write(&format!("p/data/{case}.ans"), &text);
    }
    dir
}

pub fn test(dir: &TestDir, script: &str) -> Judged {
    dir.script("a", script).judge(&["test", "p", "--solution", "a"])
}

pub fn submit(dir: &TestDir, name: &str, script: &str) {
    dir.write(&format!("p/submissions/{name}.sh"), format!("#!/bin/sh\nread x\n{script}\n"));
}

/// Fails the cases that match a shell pattern.
pub fn failing(pattern: &str) -> String {
    format!("read x; case $x in {pattern}) echo no;; *) echo $x;; esac")
}

pub fn group_scores(judged: &Judged) -> Vec<f64> {
    let groups = judged.json["problems"][0]["groups"].as_array().unwrap();
    groups.iter().map(|group| group["score"].as_f64().unwrap()).collect()
}

fn passed(judged: &Judged) -> Vec<&Value> {
    judged.json["problems"].as_array().unwrap().iter().map(|entry| &entry["passed"]).collect()
}

#[test]
fn cases_are_in_lexicographic_order_and_inputs_stay_as_they_are() {
    let dir = package(NEW, &["secret/2", "secret/10", "sample/1", "other/x", "secret/.hidden"]);
    dir.write("p/data/secret/2.out", "an example").write("p/data/sample/1.in.download", "");
    symlink("2.in", dir.path("p/data/secret/3.in")).unwrap();
    symlink("2.ans", dir.path("p/data/secret/3.ans")).unwrap();
    let judged = test(&dir, "cat");
    assert_eq!(judged.is(0, &["AC"; 4]).names(), ["sample/1", "secret/10", "secret/2", "secret/3"]);
    dir.write("p/data/secret/2.in", "a\r\n").write("p/data/secret/2.ans", "3");
    test(&dir, "wc -c").is(1, &["WA", "WA", "AC", "AC"]);
    dir.judge(&["test", "p", "a", "--bless"]).exits(2).says("never writes into a package");
}

#[test]
fn the_default_validator_obeys_its_flags() {
    for (flags, answer, output, verdict) in [
        ("", "Yes 1\n2", "yes\n1 2", "AC"),
        ("", "1.0", "1", "WA"),
        ("case_sensitive", "Yes", "yes", "WA"),
        ("space_change_sensitive", "1\n", "1", "WA"),
        ("float_tolerance 1e-6", "1000000000", "1000000001", "AC"),
        ("float_absolute_tolerance 0.5", "100", "101", "WA"),
        ("float_absolute_tolerance 0.5", "0", ".5", "AC"),
        ("float_relative_tolerance 0.1", "0", "0.01", "WA"),
        ("float_relative_tolerance 0.1", "100", "1.09e2", "AC"),
        ("float_tolerance 0.1", "inf", "1e308", "WA"),
    ] {
        let dir =
            package(&format!("validator_flags: {flags}\nlimits: {{time_limit: 5}}"), &["secret/1"]);
        dir.write("p/data/secret/1.in", output).write("p/data/secret/1.ans", answer);
        test(&dir, "cat").is(i32::from(verdict != "AC"), &[verdict]);
    }
    let dir = package(NEW, &["secret/a", "secret/b"]);
    dir.write("p/data/secret/b.yaml", "output_validator_args: [case_sensitive]");
    test(&dir, "tr a-z A-Z").is(1, &["AC", "WA"]);
    dir.write("p/data/test_group.yaml", "output_validator_args: [fuzzy]");
    test(&dir, "cat").has_entries(2, &["JE"]).says("no flag `fuzzy`");
}

#[test]
fn custom_validators_are_built_from_copies_and_all_must_accept() {
    let dir =
        package("validation: custom\nvalidator_flags: one\nlimits: {time_limit: 5}", &["secret/1"]);
    dir.write("p/data/testdata.yaml", "output_validator_flags: two")
        .write("p/output_validators/a/build", "#!/bin/sh\r\ncp check run\r\n")
        .write("p/output_validators/a/check", "#!/bin/sh\n[ \"$4 $5\" = 'one two' ] && exit 42")
        .write(
            "p/output_validators/b.sh",
            "#!/bin/sh\ngrep -q good && exit 42; echo bad >$3/judgemessage.txt; exit 43",
        );
    test(&dir, "echo good").is(0, &["AC"]);
    test(&dir, "cat").is(1, &["WA"]).says("bad");
    assert!(!dir.path("p/output_validators/a/run").exists());
}

#[test]
fn multi_pass_and_interactive_problems_run() {
    let dir = package(&format!("{NEW}type: multi-pass"), &["secret/1"]);
    let again =
        "read x; [ $x = 3 ] && exit 42; [ $x -gt 3 ] && exit 43; echo $x >$3/nextpass.in; exit 42";
    dir.write("p/output_validator/v.sh", format!("#!/bin/sh\n{again}"));
    test(&dir, "read x; echo $((x + 1))").is(0, &["AC"]);
    test(&dir, "read x; echo $((x * 2))").is(1, &["WA"]).says("pass 2");
    test(&dir, "cat").is(2, &["JE"]).says("more than 2 runs");

    dir.write("p/problem.yaml", format!("{NEW}type: multi-pass interactive"));
    dir.write("p/output_validator/v.sh", format!("#!/bin/sh\ncat $1; {again}"));
    test(&dir, "read x; echo $((x + 1))").is(0, &["AC"]);
}

#[test]
fn included_files_constants_and_case_files_reach_the_solution() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = package(&format!("{NEW}constants: {{step: 4}}"), &["secret/9"]);
    let main = "#include <stdio.h>\nint f(int);\nint main(int c, char **v) { int x; \
                fscanf(fopen(v[1], \"r\"), \"%d\", &x); printf(\"%d\", f(x) + {{step}}); }";
    dir.write("p/include/c/main.c", main)
        .write("p/data/secret/9.files/extra", "5")
        .write("p/data/secret/9.yaml", "args: [extra]")
        .write("p/submissions/accepted/two/f.c", "#include \"g.h\"\nint f(int x) { return G; }")
        .write("p/submissions/accepted/two/g.h", "#define G x");
    dir.judge(&["verify", "p"]).is(0, &["AC"]);
    dir.write("a.c", "int f(int x) { return x; }").judge(&["test", "p", "a.c"]).is(0, &["AC"]);
}

#[test]
fn submissions_must_meet_their_class_and_their_own_rules() {
    let dir = package(NEW, &["sample/1", "secret/2"]);
    submit(&dir, "accepted/right", "echo $x");
    submit(&dir, "rejected/crash", "exit 1");
    submit(&dir, "time_limit_exceeded/late", "[ $x = 1 ] || sleep 30; echo $x");
    submit(&dir, "wrong_answer/one", "echo 1");
    let verify = || dir.judge(&["verify", "p"]);
    verify().has_entries(0, &["AC", "RE", "TLE", "WA"]);

    std::fs::remove_dir_all(dir.path("p/submissions/time_limit_exceeded")).unwrap();
    submit(&dir, "wrong_answer/then-crash", "[ $x = 1 ] && echo no");
    dir.write(
        "p/submissions/submissions.yaml",
        "'*/{crash,right}.sh':\n  sample: {permitted: [AC]}",
    );
    let judged = verify();
    assert_eq!(passed(judged.exits(1).says("but secret/2 is RE")), [true, false, true, false]);
    dir.write("p/submissions/submissions.yaml", "wrong_answer: {permitted: [AC, WA, RTE]}");
    verify().exits(0);
    dir.write("p/submissions/submissions.yaml", "wrong_answer/one.sh: {message: elsewhere}");
    verify().exits(1).says("expected the message");
}

#[test]
fn the_time_limit_is_derived_from_the_accepted_solutions() {
    let spin = |time: u32| format!("{} 'spin {time}'; echo $x", *crate::support::PUPPET);
    let dir =
        package("problem_format_version: 2025-09\nlimits: {time_resolution: 0.5}", &["secret/1"]);
    submit(&dir, "accepted/slow", &spin(300));
    submit(&dir, "time_limit_exceeded/slower", &spin(1300));
    dir.judge(&["verify", "p"]).has_entries(0, &["AC", "TLE"]).says("the time limit is 1 s");
    // On a busy machine, a long run could miss its wall deadline.
    submit(&dir, "time_limit_exceeded/slower", &spin(150));
    dir.write("p/problem.yaml", "")
        .judge(&["verify", "p"])
        .has_entries(1, &["AC", "AC"])
        .says("is 2 s");
    dir.write("p/.timelimit", "0.1\n").judge(&["verify", "p"]).has_entries(1, &["TLE", "TLE"]);
}

#[test]
fn input_validators_run_and_what_cannot_run_is_named() {
    let dir = package(&format!("{NEW}colour: blue"), &["secret/1", "secret/7"]);
    dir.write(
        "p/input_validators/v.sh",
        "#!/bin/sh\nread x; [ $x -le $1 ] && exit 42; echo too big >&2",
    )
    .write("p/data/test_group.yaml", "input_validator_args: ['9']")
    .write("p/data/invalid_input/a.in", "10");
    submit(&dir, "accepted/right", "echo $x");
    let verify = |flags: &[&str]| dir.judge(&[&["verify", "p"], flags].concat());
    verify(&[]).exits(0).says("unknown key `colour`");
    dir.write("p/data/secret/7.yaml", "input_validator_args: {v: ['5']}");
    verify(&[]).exits(2).says("secret/7.in").says("too big");
    dir.write("p/data/secret/7.yaml", "").write("p/data/invalid_input/a.in", "3");
    verify(&[]).exits(2).says("every validator accepts it");

    dir.write("p/data/invalid_input/a.in", "10").write("p/submissions/accepted/a.zig", "main = ()");
    dir.write("p/submissions/odd/a.sh", "").write("p/static_validator/x", "");
    verify(&[]).has_entries(2, &["SKIPPED", "AC"]).says("a.zig is in no known language");
    let judged = verify(&["--allow-skipped"]);
    assert_eq!(judged.exits(0).json["problems"][0]["unsupported"].as_array().unwrap().len(), 2);
    dir.write("p/problem.yaml", "type: submit-answer");
    verify(&[]).has_entries(2, &["JE"]).says("not supported");
    dir.write("p/problem.yaml", "a: [");
    verify(&[]).has_entries(2, &["JE"]).says("problem.yaml");
}

#[test]
fn legacy_groups_are_scored() {
    let cases = ["sample/s", "secret/g1/a1", "secret/g1/a2", "secret/g2/b1", "secret/g2/b2"];
    let dir = package("type: scoring\nlimits: {time_limit: 5}", &cases);
    dir.write(
        "p/data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
    )
    .write("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted")
    .write("p/data/secret/g1/testdata.yaml", "grader_flags: min\naccept_score: 30")
    .write("p/data/secret/g2/testdata.yaml", "on_reject: break\naccept_score: 35");
    for (pattern, score) in [("none", 100.0), ("a2", 70.0), ("b2", 65.0), ("s|b1", 30.0)] {
        assert_eq!(test(&dir, &failing(pattern)).json["problems"][0]["score"], score, "{pattern}");
    }
    submit(&dir, "partially_accepted/half", "[ $x = a1 ] || echo $x");
    dir.judge(&["verify", "p"]).has_entries(0, &["WA"]).says("score 70/100");
    submit(&dir, "partially_accepted/half", "echo $x");
    dir.judge(&["verify", "p"]).exits(1).says("expected a partial score");
}

#[test]
fn new_groups_are_scored_with_multipliers_and_dependencies() {
    let cases = ["sample/s", "secret/g1/a1", "secret/g1/a2", "secret/g2/b1", "secret/g2/b2"];
    let dir = package(&format!("{NEW}type: scoring"), &cases);
    dir.write("p/data/secret/g1/test_group.yaml", "max_score: 40").write(
        "p/data/secret/g2/test_group.yaml",
        "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/g1",
    );
    assert_eq!(group_scores(&test(&dir, &failing("b1"))), [0.0, 70.0, 40.0, 30.0]);
    let judged = test(&dir, &failing("a2"));
    assert_eq!(group_scores(judged.says("needs secret/g1")), [0.0; 4]);

    let half = "#!/bin/sh\ngrep -q b && echo 0.5 >$3/score_multiplier.txt; exit 42";
    dir.write("p/output_validator/v.sh", half)
        .write("p/submissions/submissions.yaml", "accepted/a.sh: {score: 70}");
    submit(&dir, "accepted/a", "echo $x");
    assert_eq!(dir.judge(&["verify", "p"]).exits(0).json["problems"][0]["score"], json!(70.0));
    dir.write("p/submissions/submissions.yaml", "accepted/a.sh: {secret/g2: {score: [31, 60]}}");
    dir.judge(&["verify", "p"]).exits(1).says("expected a score of 31 to 60 in secret/g2");
}

#[test]
fn a_package_that_lacks_its_validator_cannot_be_judged() {
    let dir = package("validation: custom\n", &["secret/1"]);
    test(&dir, "cat").has_entries(2, &["JE"]).says("no output validator");
}

#[test]
fn a_groups_settings_that_would_be_lost_are_named() {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: p\ntype: scoring").write("p/.timelimit", "9");
    dir.write("p/data/secret/1.in", "1").write("p/data/secret/1.ans", "1");
    dir.write("p/data/testdata.yaml", "grader_flags: minimum");
    dir.write("p/data/secret/testdata.yml", "accept_score: 5");
    test(&dir, "cat").says("unknown grader flag `minimum`").says("testdata.yml is not used");
}

#[test]
fn a_folder_that_lacks_its_plural_is_named() {
    let dir = package(NEW, &["secret/1"]);
    dir.write("p/submission/accepted/a.py", "").write("p/input_validator/v.py", "");
    test(&dir, "cat").says("did you mean submissions/?").says("did you mean input_validators/?");
}
