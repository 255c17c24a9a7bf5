//! `cpjudge verify`.

use serde_json::json;

use crate::support::TestDir;
use crate::workspace::{solver, workspace};

/// Problem `one` gets a reference, and a wrong solution that this verdict is declared for.
fn declaring(verdicts: &str) -> TestDir {
    let dir = workspace();
    let listing = format!("[[solution]]\npath = 'wrong/echo.sh'\nexpect = [{verdicts}]");
    dir.write("problems/one/problem.toml", format!("title = 'A'\ntime_limit = '100ms'\n{listing}"))
        .write("fixtures/one/lucky.in", "1")
        .write("fixtures/one/lucky.out", "1")
        .script("problems/one/brute.sh", "echo 1")
        .script("problems/one/wrong/echo.sh", "cat");
    dir
}

#[test]
fn each_solution_gets_its_declared_verdict_and_the_catching_fixtures_are_named() {
    let dir = declaring("'TLE', 'WA'");
    let judged = dir.judge(&["verify", "--junit", "r.xml"]);
    judged.has_entries(0, &["AC", "AC", "WA", "AC"]).says("caught by sample\n").never_says("rerun");
    let wrong = &judged.json["problems"][2];
    assert_eq!(wrong["solution"], "wrong/echo.sh");
    assert_eq!((&wrong["passed"], &wrong["expected"]), (&json!(true), &json!(["TLE", "WA"])));
    assert!(!dir.read("r.xml").contains("<failure"));
}

#[test]
fn an_unmet_expectation_is_exit_code_1() {
    let dir = declaring("'RE'");
    let verify = || dir.judge(&["verify", "one", "--junit", "r.xml"]);
    assert_eq!(
        verify().has_entries(1, &["AC", "AC", "WA"]).says("expected RE").json["passed"],
        false
    );
    assert!(dir.read("r.xml").contains("<failure"));
    dir.script("problems/one/wrong/echo.sh", "echo 1");
    verify().has_entries(1, &["AC", "AC", "AC"]).says("no case catches it");
    dir.script("problems/one/wrong/echo.sh", "exit 1").script("problems/one/brute.sh", "echo 5");
    verify().has_entries(1, &["AC", "WA", "RE"]).says("expected 1, got 5");
    dir.script("problems/one/brute.sh", "echo 1");
    solver(&dir, "one", "");
    verify().has_entries(1, &["WA", "AC", "RE"]);
}

#[test]
fn the_reference_gets_more_time() {
    let dir = declaring("'TLE'");
    let slow = format!("{} 'spin 250' 'print 1'", *crate::support::PUPPET);
    dir.script("problems/one/brute.sh", &slow).script("problems/one/wrong/echo.sh", &slow);
    dir.judge(&["verify", "one"]).has_entries(0, &["AC", "AC", "TLE"]);
}

#[test]
fn a_missing_compiler_is_a_skip_that_must_be_allowed() {
    let dir = declaring("'WA'");
    dir.write(
        "cpjudge.toml",
        "[language.toy]\nextensions = 'toy'\ncompiler = 'no-such-toy'\nrun = 'x'",
    );
    dir.write(
        "problems/one/problem.toml",
        "title = 'A'\n[[solution]]\npath = 'a.toy'\nexpect = ['AC']",
    );
    dir.write("problems/one/a.toy", "");
    let judged = dir.judge(&["verify", "one"]);
    judged
        .has_entries(2, &["AC", "AC", "SKIPPED"])
        .says("no-such-toy")
        .says("wrong/echo.sh has no [[solution]]");
    let judged = dir.judge(&["verify", "one", "--allow-skipped"]);
    assert_eq!(
        judged.has_entries(0, &["AC", "AC", "SKIPPED"]).json["problems"][2]["passed"],
        false
    );
}

#[test]
fn what_cannot_be_judged_never_meets_an_expectation() {
    let dir = declaring("'JE'");
    dir.judge(&["verify", "one"]).has_entries(2, &["JE"]).says("`expect` of wrong/echo.sh");
    let dir = TestDir::with_case("", "");
    dir.judge(&["verify", "tests"]).has_entries(2, &["JE"]).says("nothing to verify");
    dir.write("tests/problem.toml", "title = 'A'\n[[solution]]\npath = 'gone.rs'\nexpect = ['CE']");
    dir.judge(&["verify", "tests"]).has_entries(2, &["JE"]).says("gone.rs: No such file");
    dir.write("tests/gone.rs", "fn").judge(&["verify", "tests"]).has_entries(0, &["CE"]);
}

#[test]
fn a_spec_under_another_name_and_an_unlisted_solution_are_named() {
    let dir = TestDir::with_case("1", "1");
    dir.write("tests/problem.toml", "").script("tests/brute.sh", "cat");
    dir.write("tests/a.spec", "n in 5..9").run(&["verify", "tests"]).says("a.spec is not used");
    std::fs::remove_file(dir.path("tests/problem.toml")).unwrap();
    dir.write("tests/main.py", "pass").run(&["verify", "tests"]).says("main.py is not judged");
}
