//! Which failure a search reports if the spec may allow more than the statement does.

use crate::support::TestDir;

const UNREAD: &str = "# unread: The goat likes the input.\n";
const STRESS: [&str; 8] = ["stress", "a.sh", "--runs", "40", "--jobs", "1", "--save", "found"];

/// The sum of two numbers. The statement forbids `a < 3`, where the reference does `forbidden` and
/// the solution prints 0. The solution also prints 0 if `bug` holds.
fn sum(forbidden: &str, bug: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", format!("a, b in 1..9\n{UNREAD}"));
    dir.write("tests/1.in", "5 3\n").write("tests/1.out", "8\n");
    let reference =
        format!("read a b; if [ $a -lt 3 ]; then {forbidden}; else echo $((a + b)); fi");
    dir.script("brute.sh", &reference);
    dir.script("a.sh", &format!("read a b; echo $((a < 3 || {bug} ? 0 : a + b))"));
    dir
}

fn found(dir: &TestDir) -> String {
    let names = dir.names_in("found");
    dir.read(&format!("found/{}", names.iter().find(|name| name.contains(".in")).unwrap()))
}

#[test]
fn an_input_that_upsets_the_reference_is_set_aside_and_not_shrunk_to() {
    for forbidden in ["exit 3", "true", "echo -1"] {
        let dir = sum(forbidden, "b > 6");
        dir.judge(&STRESS).is(1, &["WA"]).says("in doubt").never_says("may well forbid");
        assert_eq!(found(&dir), "3 7\n", "{forbidden}");
    }
}

#[test]
fn a_failure_that_was_set_aside_is_reported_if_there_is_no_other() {
    sum("exit 3", "0").judge(&STRESS).is(2, &["JE"]).says("may well forbid");
    sum("true", "0").judge(&STRESS).is(1, &["WA"]).says("prints nothing on this input");
    sum("echo -1", "0").judge(&STRESS).is(1, &["WA"]).says("in doubt");
}

#[test]
fn nothing_is_set_aside_under_a_spec_with_no_doubt() {
    let dir = sum("exit 3", "b > 6");
    dir.write("input.spec", "a, b in 1..9\n");
    dir.judge(&STRESS).is(2, &["JE"]).never_says("may well forbid");
}

#[test]
fn a_reference_that_is_stuck_on_a_small_input_does_not_end_the_search() {
    let dir = sum("i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done", "0");
    dir.write("input.spec", format!("a in 2 | 5, b in 3..3\n{UNREAD}"));
    let judged = dir.judge(&["stress", "a.sh", "--runs", "2", "--jobs", "1"]);
    judged.exits(0).says("no answer to 1 input no larger than a test").says("may be wrong");
}

#[test]
fn a_failure_that_keeps_the_habits_of_the_tests_is_preferred() {
    let dir = TestDir::new();
    dir.write("input.spec", format!("s[1..6] in \"a-c@\"\n{UNREAD}"));
    dir.write("tests/1.in", "@ab@@c\n").write("tests/1.out", "6\n");
    dir.script("brute.sh", "read s; echo ${#s}").script("a.sh", "echo 6");
    dir.judge(&STRESS).is(1, &["WA"]);
    assert_eq!(found(&dir), "@a\n");
}

#[test]
fn a_failure_that_keeps_what_an_unread_sentence_may_demand_is_preferred() {
    let dir = TestDir::new();
    let spec = "q in 1..5\nrepeat q:\n  either: 1, x in 3..5\n  or: 2, x in 3..5\n";
    dir.write("input.spec", format!("{spec}# unread: A query removes only what is there.\n"));
    dir.write("tests/1.in", "2\n1 4\n2 4\n").write("tests/1.out", "0\n");
    dir.script("brute.sh", "grep -c '2 5'; true").script("a.sh", "echo 0");
    dir.judge(&["stress", "a.sh", "--runs", "200", "--jobs", "1", "--save", "found"])
        .is(1, &["WA"]);
    assert_eq!(found(&dir), "2\n1 5\n2 5\n");
}
