//! What people see.

use std::fmt::Write;
use std::io::Read;

use crate::support::{CPJUDGE, IS_POSIX, NO_SANDBOX, TestDir, open_terminal, puppet_args};

#[test]
fn a_wrong_answer_shows_the_input_and_a_diff() {
    let dir = TestDir::with_case("cat\n1\n2\n3\n4 55 6\n7\n", "1\n2\n3\n4 56 6\n7\n");
    dir.puppet(&[]).says("FAIL  tests  WA   0/1 passed").never_says("\x1b").says(
        "── tests, case 1: WA (wrong answer)
  expected 56, got 55
  input
    │ cat
    │ 1
    │ 2
    │ 3
    │ 4 55 6
    │ 7
  first difference at line 4, column 4 (- expected, + output)
      │ … 1 matching line above
    2 │ 2
    3 │ 3
  - 4 │ 4 56 6
  + 4 │ 4 55 6
      │    ^
    5 │ 7
",
    );
}

#[test]
fn invisible_differences_are_made_visible() {
    let exact = ["--compare", "exact"];
    TestDir::with_case("print a |", "a\n").puppet(&exact).says("+ 1 │ a·");
    TestDir::with_case("print a%0d|", "a\n").puppet(&exact).says(r"+ 1 │ a\r");
    TestDir::with_case("print a", "a\n").puppet(&exact).says("+ 1 │ a [no newline]");
    TestDir::with_case("print a%09b", "a b").puppet(&[]).says("- 1 │ a·b").says(r"+ 1 │ a\tb");
    TestDir::with_case("print a|b", "a\n\nb").puppet(&[]).says("- 2 │ [empty line]");
    TestDir::with_case("print a%c2%a0b", "a b").puppet(&[]).says(r"a\u{a0}b");
    TestDir::with_case("print can’t", "can't").puppet(&[]).says("U+2019 in place of U+0027");
}

#[test]
fn a_huge_difference_is_a_small_window_that_says_what_it_hides() {
    let numbers = |first: u32| {
        (first..first + 200_000).fold(String::new(), |mut text, number| {
            writeln!(text, "{number}").unwrap();
            text
        })
    };
    let judged = TestDir::with_case(&format!("cat\n{}", numbers(500_000)), &numbers(0)).puppet(&[]);
    judged.is(1, &["WA"]).says("199994 more lines expected");
    assert!(judged.stdout.lines().count() < 50);

    let line = "7 ".repeat(2_500_000);
    let judged = TestDir::with_case(&format!("cat\n{line}8"), &format!("{line}9")).puppet(&[]);
    judged.is(1, &["WA"]).says("column 5000001").says("[4999970 bytes hidden]");
    assert!(judged.stdout.lines().all(|line| line.len() < 300));
}

#[test]
fn the_rerun_command_runs_that_case_alone_with_the_same_rules() {
    let dir = TestDir::new();
    dir.case("-it's $HOME *", "print 1", "1\n").case("other", "exit 1", "");
    let judged = dir.puppet(&["--compare", "exact"]);
    let command = judged.stdout.lines().find_map(|line| line.trim().strip_prefix("rerun: "));
    let script = format!("{} --json {}", command.unwrap(), dir.report().display());
    dir.finish(dir.command("sh").args(["-c", &script])).is(1, &["PE"]);
}

#[test]
fn only_colour_gets_from_a_solution_to_the_terminal() {
    let script = "eprint %1b[31mred%1b[2J%1b]0;title%07%07|\nprint %1b[1Aup";
    let dir = TestDir::new();
    dir.case("a\x1b[2J", script, "x");
    let judged = dir.finish(dir.judge_command(&puppet_args(&[])).env("CLICOLOR_FORCE", "1"));
    judged.says("\x1b[31mred").says(r"\x1b[1Aup");
    judged.never_says("\x1b[2J").never_says("\x1b[1A").never_says("\x1b]").never_says("\x07");
}

/// All that `cpjudge` writes to a real terminal.
fn on_terminal(dir: &TestDir, environment: &[(&str, &str)]) -> String {
    let (mut screen, terminal) = open_terminal();
    let mut judge = (dir.command(CPJUDGE).args(puppet_args(&[])))
        .env("TERM", "xterm")
        .envs(environment.iter().copied())
        .stdout(terminal.try_clone().unwrap())
        .stderr(terminal)
        .spawn()
        .unwrap();
    let mut seen = Vec::new();
    // The read ends in an error when the last writer has gone.
    let _ = screen.read_to_end(&mut seen);
    assert_eq!(judge.wait().unwrap().code(), Some(0));
    String::from_utf8(seen).unwrap()
}

#[test]
fn a_terminal_gets_progress_and_colour_unless_no_color_is_set() {
    let dir = TestDir::with_case("sleep 300", "");
    let seen = on_terminal(&dir, &[]);
    assert!(seen.contains("/1 cases") && seen.contains("\x1b[32m"), "{seen:?}");
    let seen = on_terminal(&dir, &[("NO_COLOR", "1")]);
    assert!(seen.contains("PASS") && !seen.contains("\x1b[32m"), "{seen:?}");
    assert_eq!(dir.puppet(&[]).stderr, if IS_POSIX { NO_SANDBOX } else { "" });
}

#[test]
fn verbose_lists_every_case() {
    let dir = TestDir::new();
    dir.case("first", "", "").case("second", "", "");
    dir.puppet(&[]).never_says("second");
    dir.puppet(&["--verbose"]).says("AC  first").says("AC  second");
}

#[test]
fn a_judge_error_is_named_however_many_cases_fail_before_it() {
    let dir = TestDir::new();
    for number in 1..12 {
        dir.case(&number.to_string(), "", "x");
    }
    std::os::unix::fs::symlink("gone", dir.path("tests/12.in")).unwrap();
    dir.puppet(&[]).exits(2).says("cannot read tests/12.in: No such file");
}
