//! Which files are cases, and in what order.

use crate::support::{PUPPET, TestDir};

#[test]
fn a_missing_answer_is_unchecked_and_an_empty_one_is_compared() {
    let dir = TestDir::new();
    dir.write("tests/3.in", "print 7").case("4", "", "");
    dir.puppet(&[]).is(2, &["UNCHECKED", "AC"]).says("3.in has no answer");
    dir.puppet(&["--allow-unchecked"]).is(0, &["UNCHECKED", "AC"]).has_entries(0, &["UNCHECKED"]);
    dir.case("4", "print 7", "");
    dir.puppet(&[]).is(2, &["UNCHECKED", "WA"]);
    dir.puppet(&["--allow-unchecked"]).has_entries(1, &["WA"]);
}

#[test]
fn a_crash_needs_no_answer() {
    TestDir::new().write("tests/1.in", "exit 3").puppet(&["--allow-unchecked"]).is(1, &["RE"]);
}

#[test]
fn no_cases_is_never_a_pass() {
    let dir = TestDir::new();
    dir.puppet(&[]).exits(2).says("tests: No such file");
    dir.write("tests/notes.md", "").puppet(&[]).has_entries(2, &["JE"]).says("tests: no cases");
    dir.case("sample", "", "");
    dir.puppet(&["--case", "smaple"]).exits(2).says("did you mean `sample`?");
    dir.run(&["test", "--solution", &PUPPET, "--tests", "tests/notes.md"]).exits(2);
}

#[test]
fn cases_are_reported_in_natural_order_however_they_finish() {
    let dir = TestDir::new();
    dir.case("1", "sleep 200", "").case("2", "sleep 100\nexit 1", "").case("10", "print x", "");
    let judged = dir.puppet(&["--jobs", "3"]);
    assert_eq!(judged.is(1, &["AC", "RE", "WA"]).has_entries(1, &["RE"]).names(), ["1", "2", "10"]);
}

#[test]
fn answers_may_be_named_ans() {
    let dir = TestDir::new();
    dir.write("tests/a.in", "print 1").write("tests/a.ans", "1");
    dir.write("tests/b.c.in", "print 1").write("tests/b.c.ans", "2");
    assert_eq!(dir.puppet(&[]).is(1, &["AC", "WA"]).names(), ["a", "b.c"]);
}

#[test]
fn an_answer_without_an_input_gets_a_warning() {
    let dir = TestDir::with_case("", "");
    dir.write("tests/2.out", "").puppet(&[]).is(0, &["AC"]).says("warning: tests/2.out");
}

#[test]
fn a_fixture_that_cannot_be_read_is_je() {
    let dir = TestDir::with_case("", "");
    dir.write("tests/2.in", "").write("tests/3.out", "");
    std::os::unix::fs::symlink("gone", dir.path("tests/2.out")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, dir.path("tests/3.in"), 0o600.into()).unwrap();
    let judged = dir.puppet(&[]);
    judged.is(2, &["AC", "JE", "JE"]).says("cannot read tests/2.out").says("not a regular file");
}
