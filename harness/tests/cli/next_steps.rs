//! The line that names what to try after a failure, and `--show-output`.

use crate::support::{TestDir, has_tools};

/// The next step for a solution that prints `output`.
fn step(dir: &TestDir, answer: &str, output: &str) -> String {
    dir.case("1", output, answer).case("2", output, answer).script("a", "cat");
    let judged = dir.judge(&["test", "a"]);
    let step = judged.is(1, &["WA", "WA"]).first()["next_step"].as_str().unwrap_or_default();
    assert_eq!(judged.stdout.matches("next: ").count(), usize::from(!step.is_empty()));
    judged.says(step);
    step.into()
}

#[test]
fn the_output_suggests_only_what_would_help() {
    let dir = TestDir::new();
    assert!(step(&dir, "3\n1 2 3", "3\n3 1 2").contains("--checker FILE, or set `checker`"));
    assert!(step(&dir, "0.3333333 2", "0.3333334 2").contains("--tolerance 1e-6"));
    assert!(step(&dir, "7.000000000000", "7").starts_with("the numbers are equal"));
    assert!(step(&dir, "YES\nNO", "Yes\nNo").contains("--ignore-case"));
    for (answer, output) in [
        ("1 2 2", "2 1 1"),
        ("0.3333333 2", "0.3333334 3"),
        ("1000000007", "1000000008"),
        ("YES\nNO", "NO\nYES"),
    ] {
        assert_eq!(step(&dir, answer, output), "", "{output}");
    }
}

#[test]
fn the_suggested_key_alone_is_a_whole_problem_toml() {
    for (answer, output) in [("7.000", "7"), ("YES", "yes")] {
        let dir = TestDir::new();
        let step = step(&dir, answer, output);
        dir.write("problem.toml", step.split('`').nth(1).unwrap());
        dir.judge(&["test", "a"]).is(0, &["AC", "AC"]);
    }
}

#[test]
fn a_possible_checker_is_named_but_never_used() {
    let dir = TestDir::with_case("1", "1");
    dir.script("a", "cat").script("check.sh", "exit 1");
    for args in [&["test", "a"][..], &["stress", "a", "--runs", "2"]] {
        dir.judge(args).is(0, &["AC"]).says("check.sh is not used").says("--checker check.sh");
    }
}

#[test]
fn a_case_with_no_answer_gets_the_advice_that_fits_its_checker() {
    let dir = TestDir::new();
    dir.write("tests/1.in", "5\n").script("a", "cat");
    let test = |checker| dir.script("c", checker).judge(&["test", "a", "--checker", "c"]);
    for scorer in ["echo Score = 3", "grep -qx 5 $2 && echo Score = 3"] {
        let judged = test(scorer);
        judged.is(2, &["UNCHECKED"]).says("--objective").never_says("--bless").never_says("empty");
    }
    test("cmp -s $2 $3").is(2, &["UNCHECKED"]).says("--bless").never_says("empty");
    test("cmp -s $1 $2").is(2, &["UNCHECKED"]).says("an empty tests/1.out lets the checker decide");
    dir.write("tests/1.out", "");
    test("cmp -s $1 $2").is(0, &["AC"]);
}

#[test]
fn sizes_and_times_are_shown_as_one_would_type_them() {
    let dir = TestDir::with_case("1", "1");
    dir.write("problem.toml", "memory_limit = 1024\noutput_limit = '1500B'");
    dir.write("input.spec", "n in 2..3").script("a", "echo 1").script("brute.sh", "cat");
    let judged = dir.judge(&["stress", "a", "--save", "found"]);
    judged.exits(1).says("--memory-limit 1GiB --output-limit 1500B");
    dir.run(&["stress", "-h"]).exits(0).says("[default: 30s]");
}

#[test]
fn the_statement_says_what_is_allowed() {
    let dir = TestDir::new();
    let statement = |text: &str| {
        dir.write("statement.md", format!("# Input\nAn integer n.\n\n# Output\n{text}\n"));
    };
    statement("If there are several paths, print any of them.");
    assert!(step(&dir, "YES\n1 2", "YES\n1 3").starts_with("the statement allows several"));
    assert_eq!(step(&dir, "YES\n1 2", "NO"), "");
    statement("Your answer is correct if its absolute error does not exceed 10^{-5}.");
    assert!(step(&dir, "0.500000", "0.5000001").contains("give --tolerance 1e-5"));
    assert_eq!(step(&dir, "0.5000", "0.5004"), "");
}

#[test]
fn pypy_is_named_for_a_busy_cpython_only() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    dir.write("busy.py", "for _ in range(10**9): pass")
        .write("idle.py", "import time; time.sleep(9)");
    let run = |file| dir.judge(&["test", file, "--time-limit", "300ms"]);
    run("busy.py").is(1, &["TLE"]).says("next: PyPy");
    run("idle.py").is(1, &["TLE"]).never_says("next:");
}

#[test]
fn an_older_standard_is_named_only_if_it_compiles() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = TestDir::with_case("", "");
    let old = "#include <cstddef>\nusing namespace std;\nint byte;\nint main() { return byte; }";
    dir.write("a.cpp", old);
    dir.judge(&["test", "a.cpp"])
        .has_entries(1, &["CE"])
        .says("next: it compiles with -std=gnu++14");
    dir.write("a.cpp", format!("{old} oops"));
    dir.judge(&["test", "a.cpp"]).has_entries(1, &["CE"]).never_says("next:");
    dir.write("a.cpp", old).write("cpjudge.toml", "[language.cpp]\nflags = '-std=gnu++14'");
    dir.judge(&["test", "a.cpp"]).is(0, &["AC"]);
}

#[test]
fn a_passing_cases_output_is_shown_on_request_bounded_and_escaped() {
    let text = format!("a\x1b[2Jb\n{}", "filler\n".repeat(10_000));
    let dir = TestDir::with_case(&text, &text);
    dir.script("a", "cat; echo logged >&2");
    dir.run(&["test", "a", "--verbose"]).exits(0).never_says("filler");
    let shown = dir.run(&["test", "a", "--show-output", "--html", "r.html"]);
    shown.exits(0).says("case 1: AC").says("[2Jb").says("logged").never_says("\x1b");
    assert!(shown.stdout.lines().count() < 70 && dir.read("r.html").contains("filler"));
}
