//! What the modes come to on the POSIX back end, in the place of the tests of the sandbox.

use serde_json::json;

use crate::support::{NO_SANDBOX, TestDir};

#[test]
fn standard_warns_once_and_the_report_lists_every_gap() {
    let dir = TestDir::with_case("", "");
    let judged = dir.case("2", "", "").puppet(&[]);
    assert_eq!(judged.is(0, &["AC", "AC"]).stderr, NO_SANDBOX);
    let gaps = ["files", "truncation", "signals", "metadata", "network"];
    assert_eq!(judged.json["sandbox"], json!({ "mode": "standard", "not_enforced": gaps }));
    assert_eq!(dir.puppet(&["--sandbox", "off"]).exits(0).stderr, "");
}

#[test]
fn strict_refuses_before_anything_runs() {
    let dir = TestDir::with_case("", "");
    dir.script("a", &format!("touch '{}'", dir.path("ran").display()));
    dir.judge(&["test", "a", "--sandbox", "strict"]).exits(2).says("this system has no sandbox");
    assert!(!dir.path("ran").exists());
}

#[test]
fn standard_still_hides_variables_and_clears_what_lies_round_the_scratch_folder() {
    let dir = TestDir::with_case("", "0");
    dir.case("2", "", "0").script("a", "test ! -e ../mark && touch ../mark && echo ${SECRET:-0}");
    let mut command = dir.judge_command(&["test", "a", "--jobs", "1"]);
    dir.finish(command.env("SECRET", "1")).is(0, &["AC", "AC"]);
}

#[test]
fn no_failure_is_blamed_on_the_sandbox() {
    let judged = TestDir::with_case("eprint Permission denied\nexit 1", "").puppet(&[]);
    judged.is(1, &["RE"]).never_says("likely cause");
}
