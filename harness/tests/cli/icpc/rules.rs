//! The rules of ICPC's format of 2025-09, and DOMjudge's tags.

use super::{package, submit, test};
use crate::support::{PUPPET, TestDir, has_tools};

const FORMAT: &str = "problem_format_version: 2025-09\n";
const NEW: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 5, output: 1}\n";
const VERIFY: &[&str] = &["verify", "p"];

fn validate_with(dir: &TestDir, script: &str) {
    dir.write("p/output_validator/v.sh", format!("#!/bin/sh\n{script}\n"));
}

#[test]
fn a_score_that_the_format_forbids_is_a_judge_error() {
    let dir = package(&format!("{NEW}type: scoring"), &["sample/s", "secret/a"]);
    let (unbounded, half) = ("max_score: unbounded", "echo 0.5 >$3/score_multiplier.txt; exit 42");
    for (config, script, cause) in [
        ("score_aggregation: pass-fail", half, "the case's group is pass-fail"),
        (unbounded, half, "the case has no highest score"),
        (unbounded, "exit 42", "wrote no score.txt"),
        (unbounded, "echo -1 >$3/score.txt; exit 42", "in place of a score"),
        ("", "echo 0 >$3/score.txt; grep -q s && exit 42; exit 43", "yet gave it a score"),
    ] {
        dir.write("p/data/secret/test_group.yaml", config);
        validate_with(&dir, script);
        test(&dir, "cat").is(2, &["AC", "JE"]).says(cause);
    }
    dir.write("p/problem.yaml", NEW);
    test(&dir, "cat").is(2, &["JE", "JE"]).says("the problem is pass-fail");
}

#[test]
fn groups_that_do_not_fit_together_are_a_judge_error() {
    let dir = package(&format!("{NEW}type: scoring"), &["secret/g1/a", "secret/g2/b"]);
    dir.write("p/data/secret/g1/test_group.yaml", "max_score: 70");
    let sum = "score_aggregation: sum";
    for (secret, group, cause) in [
        ("", "max_score: 70", "the score 140 is outside its range, 0 to 100"),
        ("", sum, "so secret/g2 needs one too"),
        ("max_score: unbounded", "", "a pass-fail group needs a `max_score`"),
        ("max_score: unbounded", sum, "needs an output validator"),
        ("score_aggregation: pass-fail", &format!("{sum}\nmax_score: 5"), "all its groups must be"),
    ] {
        dir.write("p/data/secret/test_group.yaml", secret);
        dir.write("p/data/secret/g2/test_group.yaml", group);
        test(&dir, "cat").has_entries(2, &["JE"]).says(cause);
    }
}

#[test]
fn a_message_is_sought_in_all_of_the_judges_message_and_only_there() {
    let dir = package(&format!("{NEW}constants: {{k: 1}}"), &["secret/1"]);
    submit(&dir, "accepted/a", "echo {{k.value}}");
    dir.write("p/submissions/submissions.yaml", "accepted/a.sh: {message: needle 1}");
    validate_with(&dir, "(seq 999; echo needle $(cat); seq 999) >$3/judgemessage.txt; exit 42");
    dir.judge(VERIFY).exits(0);
    validate_with(&dir, "echo needle 1 | tee $3/teammessage.txt >&2; exit 42");
    dir.judge(VERIFY).exits(1).says("expected the message");
}

#[test]
fn stderr_counts_towards_the_output_limit() {
    let dir = package(NEW, &["secret/1"]);
    let noisy = "cat; yes '' | head -c 600000; yes | head -c 600000 >&2";
    test(&dir, noisy).is(1, &["OLE"]).says("stdout and stderr together");
    dir.write("p/problem.yaml", "limits: {time_limit: 5, output: 1}");
    test(&dir, noisy).is(0, &["AC"]);
}

#[test]
fn an_input_validator_finds_its_own_files_and_the_cases() {
    let dir = package(NEW, &["secret/1"]);
    dir.write("p/input_validators/v/run", "#!/bin/sh\ncmp own extra && exit 42")
        .write("p/input_validators/v/own", "7")
        .write("p/data/secret/1.files/extra", "7");
    dir.judge(VERIFY).exits(0);
    dir.write("p/data/secret/1.files/own", "7").judge(VERIFY).exits(2).says("both have own");
}

#[test]
fn a_rule_for_some_cases_bounds_the_time_limit_by_those_alone() {
    let limits = "limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 4}}";
    let dir = package(&format!("{FORMAT}{limits}"), &["secret/130", "secret/260"]);
    submit(&dir, "accepted/a", "echo $x");
    submit(&dir, "slow/b", &format!("{} \"spin $x\"; echo $x", *PUPPET));
    let verify = |rule: &str| {
        let rules = format!("slow/b.sh: {{secret/130: {{{rule}}}}}");
        dir.write("p/submissions/submissions.yaml", rules).judge(VERIFY)
    };
    verify("permitted: [AC]").exits(0).says("the time limit is 1 s");
    verify("permitted: [AC], use_for_time_limit: false").says("the time limit is 500 ms");
    verify("use_for_time_limit: upper").exits(1).says("expected TLE in secret/130");
    verify("use_for_time_limit: often").exits(2).says("cannot be `often`");
}

#[test]
fn a_time_limit_with_too_little_margin_gets_a_warning() {
    let multipliers = "time_multipliers: {ac_to_time_limit: 30, time_limit_to_tle: 30}";
    let dir =
        package(&format!("{FORMAT}limits: {{time_limit: 0.2, {multipliers}}}"), &["secret/1"]);
    submit(&dir, "accepted/a", &format!("{} 'spin 10'; echo $x", *PUPPET));
    submit(&dir, "time_limit_exceeded/b", &format!("{} 'spin 250'; echo $x", *PUPPET));
    let judged = dir.judge(VERIFY);
    judged.has_entries(0, &["AC", "TLE"]).says("should be 30 times that").says("b.sh takes only");
}

#[test]
fn tags_count_in_every_folder_and_every_file() {
    let dir = package("type: scoring\nlimits: {time_limit: 5}", &["secret/1"]);
    let verify = |name: &str, script: &str| {
        submit(&dir, name, script);
        dir.judge(VERIFY)
    };
    verify("accepted/a", "echo $x # @EXPECTED_RESULTS@: WRONG-ANSWER").exits(1).says("expected WA");
    verify("accepted/a", "echo $x # @EXPECTED_SCORE@: 2").exits(1).says("expected a score of 2");
    verify("accepted/a", "echo $x # @EXPECTED_SCORE@: 1").exits(0);
    verify("accepted/a", "echo $x # @EXPECTED_RESULTS@: FINE")
        .exits(0)
        .says("FINE` in submissions");
    verify("other/b", "echo no # @EXPECTED_SCORE@: CORRECT").has_entries(1, &["AC", "WA"]);

    if !has_tools(&["python3"]) {
        return;
    }
    let dir = package("limits: {time_limit: 5}", &["secret/1"]);
    dir.write("p/submissions/wrong_answer/two/main.py", "print('no')");
    dir.write("p/submissions/wrong_answer/two/notes", "@expected_results@: timelimit\r\n");
    dir.judge(VERIFY).has_entries(1, &["WA"]).says("expected TLE");
}
