//! Packages with slips that could give away a pass or points.

use std::fs;
use std::os::unix::fs::symlink;

use crate::icpc::{NEW, failing, group_scores, package, submit, test};
use crate::packages::{polygon, toj};
use crate::support::TestDir;

const GROUPED: &[&str] = &["sample/s", "secret/g1/a", "secret/g2/b"];

fn scored() -> TestDir {
    let dir = package(&format!("{NEW}type: scoring"), GROUPED);
    dir.write("p/data/secret/g1/test_group.yaml", "max_score: 40");
    dir.write("p/data/secret/g2/test_group.yaml", "max_score: 60");
    dir
}

fn edit(dir: &TestDir, file: &str, from: &str, to: &str) {
    assert!(dir.read(file).contains(from), "{from}");
    dir.write(file, dir.read(file).replace(from, to));
}

#[test]
fn a_group_without_cases_or_with_an_unknown_requirement_is_refused() {
    let dir = scored();
    for required in ["g3", "g2", "g1"] {
        let config = format!("max_score: 40\nrequire_pass: {required}");
        dir.write("p/data/secret/g1/test_group.yaml", config);
        test(&dir, "cat").has_entries(2, &["JE"]).says("which is no earlier group");
    }
    dir.write("p/data/secret/g1/test_group.yaml", "");
    test(&dir, "cat").exits(2).says("secret/g1 needs one too");
    edit(&dir, "p/problem.yaml", "2025-09", "2023-07-draft");
    test(&dir, "cat").exits(0).says("g1: it has no `max_score`");
    dir.write("p/data/secret/g3/test_group.yaml", "max_score: 5");
    test(&dir, "cat").has_entries(2, &["JE"]).says("`secret/g3` has points, but no cases");
}

#[test]
fn a_validator_cannot_give_more_than_a_case_is_worth() {
    let dir = scored();
    dir.write("p/data/secret/g2/test_group.yaml", "max_score: 60\nscore_aggregation: sum");
    let awarding = |command: &str| {
        dir.write("p/output_validator/v.sh", format!("#!/bin/sh\n{command}; exit 42"));
        test(&dir, "cat")
    };
    assert_eq!(
        group_scores(&awarding("grep -q b && echo 60 >$3/score.txt"))[1..],
        [100., 40., 60.]
    );
    awarding("grep -q b && echo 61 >$3/score.txt").exits(2).says("the most for this case is 60");
    edit(&dir, "p/problem.yaml", "2025-09", "2023-07-draft");
    let halves = awarding("echo 0.5 >$3/score_multiplier.txt");
    assert_eq!(group_scores(&halves)[1..], [30.0, 0.0, 30.0]);
}

#[test]
fn full_marks_are_not_partial_even_without_a_range() {
    let dir = package("type: scoring\nlimits: {time_limit: 5}", &["secret/a", "secret/b"]);
    submit(&dir, "partially_accepted/a", "echo $x");
    dir.judge(&["verify", "p"]).exits(1).says("score 2/2").says("expected a partial score");
    submit(&dir, "partially_accepted/a", "echo a");
    dir.write("p/data/testdata.yaml", "grader_flags: accept_if_any_accepted");
    dir.judge(&["verify", "p"]).exits(0).says("score 1/2");
}

#[test]
fn every_declared_expectation_holds_and_none_replaces_another() {
    let dir = package("limits: {time_limit: 5}", &["secret/1"]);
    let verify = || dir.judge(&["verify", "p"]);
    submit(&dir, "rejected/a", "echo no # @EXPECTED_RESULTS@: TIMELIMIT");
    verify().has_entries(1, &["WA"]).says("expected TLE");
    submit(&dir, "rejected/a", "echo $x # @EXPECTED_RESULTS@: CORRECT");
    verify().has_entries(1, &["AC"]);
    submit(&dir, "rejected/a", "echo no # @EXPECTED_RESULTS@: WRONG-ANSWER");
    submit(&dir, "wrong_answer/b", "echo no");
    verify().has_entries(0, &["WA", "WA"]);
    dir.write("p/submissions/submissions.yaml", "wrong_answer: {message: elsewhere}");
    verify().exits(1).says("expected the message");
}

#[test]
fn a_rule_that_cannot_be_understood_is_an_error_and_a_score_is_for_each_matching_group() {
    let dir = scored();
    submit(&dir, "accepted/a", "echo $x");
    let verify =
        |rules: &str| dir.write("p/submissions/submissions.yaml", rules).judge(&["verify", "p"]);
    verify("accepted/a.sh: {secret: {requierd: [WA]}}").exits(2).says("did you mean `required`");
    verify("accepted/a.sh: {secret: WA}").exits(2).says("`secret` must hold keys");
    verify("accepted/a.sh: WA").exits(2).says("must hold keys");
    verify("accepted/a.sh: {secret/g*: {score: [40, 60]}}").exits(0);
    verify("accepted/a.sh: {secret/g*: {score: 40}}").exits(1).says("of 40 in secret/g2");
}

#[test]
fn what_an_icpc_package_holds_in_vain_is_named() {
    let dir = package("languages: [c]\nlimits: {time_limit: 5, code: 1}", &["sample/1"]);
    dir.write("p/data/testdata.yaml", "output_validator_flag: case_sensitive")
        .write("p/output_validators/v.sh", "")
        .write("p/submissions/loose.sh", "");
    let judged = test(&dir, "cat");
    judged.exits(2).says("did you mean `output_validator_flags`").says("v.sh: it is not used");
    let unsupported = judged.json["problems"][0]["unsupported"].to_string();
    for named in ["`languages`, `code`", "only the samples", "loose.sh"] {
        assert!(unsupported.contains(named), "{unsupported}");
    }
    dir.write("p/data/testdata.yaml", "grading: custom");
    test(&dir, "cat").has_entries(2, &["JE"]).says("a custom grader");
    dir.write("p/problem.yaml", "limits: time_limit 1");
    test(&dir, "cat").has_entries(2, &["JE"]).says("`limits` must hold keys");
}

#[test]
fn a_link_to_data_that_is_lost_or_outside_is_refused() {
    for (link, target, cause) in [
        ("data/secret/group", "gone", "data/secret/group"),
        ("data/sample", "../../private", "leads outside"),
        ("data/secret/1.files", "../../../private", "leads outside"),
    ] {
        let dir = package(NEW, &["secret/1"]);
        dir.write("private/2.in", "2").write("private/2.ans", "2");
        symlink(target, dir.path(&format!("p/{link}"))).unwrap();
        test(&dir, "cat").has_entries(2, &["JE"]).says(cause);
    }
    let dir = polygon();
    symlink(dir.write("private", "a").path("private"), dir.path("p/tests/02")).unwrap();
    test(&dir, "cat").has_entries(2, &["JE"]).says("leads outside");
}

#[test]
fn polygon_points_may_be_per_cent_and_no_test_or_dependency_is_dropped() {
    let dir = polygon();
    edit(&dir, "p/problem.xml", "<judging", "<judging treat-points-from-checker-as-percent='true'");
    dir.script("p/check.sh", "cmp -s $2 $3 && p=100 || p=50; echo points $p >&2; exit 7");
    let judged = test(&dir, &failing("d"));
    assert_eq!(group_scores(judged.is(1, &["AC", "AC", "AC", "WA"])), [40.0, 30.0]);

    edit(&dir, "p/problem.xml", "dependency group='1'", "dependency group='0'");
    test(&dir, "cat").exits(2).says("requires `0`");
    edit(&dir, "p/problem.xml", "<groups>", "<groups><group name='0'/>");
    test(&dir, "cat").exits(0);
    edit(&dir, "p/problem.xml", "<test-count>4", "<test-count>3");
    test(&dir, "cat").exits(2).says("it lists 4 tests, but test-count is 3");
}

#[test]
fn words_and_numbers_keep_their_meaning_however_they_are_written() {
    let dir = package(NEW, &["secret/1"]);
    dir.write("p/data/secret/1.yaml", "args: [n, y, off, 010, 7]");
    dir.write("p/data/secret/1.ans", "n y off 010 7");
    test(&dir, "echo $@").is(0, &["AC"]);

    let dir = TestDir::new();
    toj(&dir, "p");
    edit(&dir, "p/conf.json", "[2, 3]", "[2.0, 3.0]");
    assert_eq!(test(&dir, "cat").exits(0).names(), ["1", "2", "3"]);
}

#[test]
fn a_validator_that_cannot_run_claims_no_valid_input() {
    let dir = package(NEW, &["secret/1"]);
    dir.write("p/input_validators/v.zig", "");
    dir.judge(&["verify", "p"]).exits(2).says("v.zig: not run").never_says("are valid");
}

#[test]
fn a_contest_names_what_it_leaves_out() {
    let dir = TestDir::new();
    toj(&dir, "p/a");
    toj(&dir, "p/b");
    fs::remove_file(dir.path("p/b/conf.json")).unwrap();
    edit(&dir, "p/a/conf.json", "timelimit", "time_limit");
    test(&dir, "cat").has_entries(0, &["AC"]).says("p/b is left out").says("no `timelimit`");
}
