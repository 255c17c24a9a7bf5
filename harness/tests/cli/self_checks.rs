//! What `stress` finds with no reference, and what `test` then makes of the saved case.

use crate::searches::saved;
use crate::support::{Judged, TestDir, has_tools};

const CASES: &str = "t in 1..20\ncases t:\n    x in 0..9";

/// A program that runs `each` for the `$k`th case `$x`.
fn for_cases(each: &str) -> String {
    format!("read t; k=0; while read x; do k=$((k + 1)); {each}; done")
}

fn dir_with(each: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", CASES).script("a.sh", &for_cases(each));
    dir
}

fn stress(dir: &TestDir, solution: &str) -> Judged {
    dir.judge(&["stress", solution, "--runs", "40"])
}

#[test]
fn overflow_is_found_and_fails_test_until_it_is_fixed() {
    let rust = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
                let n: TYPE = line.parse().unwrap();\nprintln!(\"{}\", n * n); }";
    let c = "#include <stdio.h>\nint main() { long long m; scanf(\"%lld\", &m); TYPE n = m;\n\
             printf(\"%lld\\n\", (long long)(n * n)); }";
    let programs = [("a.rs", rust, "i32", "i64", "rustc"), ("a.c", c, "int", "long long", "gcc")];
    for (file, code, narrow, wide, _) in programs.into_iter().filter(|it| has_tools(&[it.4])) {
        let dir = TestDir::new();
        dir.write("input.spec", "n in 1..1e9").write(file, code.replace("TYPE", narrow));
        let judged = dir.judge(&["stress", file]);
        judged.is(1, &["RE"]).says("overflow").says(&format!("at {file}:3"));
        assert_eq!(judged.json["hunt"]["failed_check"], "debug");
        let least: u32 = saved(&dir, &judged).0.trim().parse().unwrap();
        assert!((46_341..=50_000).contains(&least), "{least}");
        dir.follow(&judged, "rerun", "").exits(1).says("overflow");

        dir.write(file, code.replace("TYPE", wide));
        dir.judge(&["test", file]).is(0, &["AC"]).says("1 saved case with no answer");
        let judged = stress(&dir, file);
        judged.is(0, &["AC"]).says("checked for undefined behaviour and overflow on 40 inputs");
        assert_eq!(judged.json["hunt"]["checks"], serde_json::json!({"debug": 40, "repeat": 40}));
    }
}

/// A language whose debug build is a script that runs `checked` first.
fn with_debug_build(dir: &TestDir, compile: &str, checked: &str) {
    let language = format!(
        "[language.toy]\nextensions = ['toy']\ndebug_flags = '-fsanitize=toy'\n\
         compile = ['sh', '-c', '{compile}', '{{flags}}']\nrun = 'sh {{source}} {{flags}}'"
    );
    dir.write("../config/cpjudge/cpjudge.toml", language).write("input.spec", "n in 1..1000");
    dir.write("a.toy", format!("read n; [ -z \"$1\" ] || {{ {checked}; }}; echo $n"));
}

const OVERFLOW: &str = "[ $n -lt 500 ] || { echo 'runtime error: overflow' >&2; exit 1; }";

#[test]
fn a_debug_build_that_cannot_be_made_or_runs_out_of_room_blames_nobody() {
    let dir = TestDir::new();
    with_debug_build(&dir, "true", "echo 'AddressSanitizer: stack-overflow' >&2; exit 1");
    stress(&dir, "a.toy").is(0, &["AC"]).says("not checked for undefined behaviour");
    with_debug_build(&dir, "true", "while :; do n=$((n + 1)); [ $n -lt 9999999 ] || exit; done");
    dir.judge(&["stress", "a.toy", "--runs", "1", "--time-limit", "200ms"])
        .is(0, &["AC"])
        .says("the debug build is too slow");

    with_debug_build(&dir, "true", OVERFLOW);
    dir.judge(&["stress", "a.toy"]).is(1, &["RE"]);
    with_debug_build(&dir, "[ $0 != -fsanitize=toy ]", OVERFLOW);
    stress(&dir, "a.toy").is(0, &["AC"]).says("if the toolchain has no sanitizers");
    dir.judge(&["test", "a.toy"]).is(2, &["UNCHECKED"]).says("cannot be checked for undefined");
}

#[test]
fn a_solution_with_no_debug_build_says_so_and_does_not_undo_the_saved_check() {
    let dir = TestDir::new();
    with_debug_build(&dir, "true", OVERFLOW);
    dir.judge(&["stress", "a.toy"]).is(1, &["RE"]);
    let warning = "was not checked for undefined behaviour and overflow on 1 saved case";
    dir.judge(&["test", "--command", "cat"]).is(0, &["AC"]).says(warning);

    // It crashes on the very same input.
    dir.script("b.sh", "read n; [ $n -lt 500 ]").judge(&["stress", "b.sh"]).is(1, &["RE"]);
    dir.judge(&["test", "a.toy"]).exits(1).says("overflow").never_says(warning);
}

#[test]
fn a_failed_test_is_told() {
    let dir = dir_with("echo $x");
    dir.case("1", "1\n3\n", "9\n");
    dir.judge(&["stress", "a.sh", "--runs", "2"]).says("the solution gets WA on tests/1.in");
    dir.script("r.sh", "echo 9").script("g.sh", "echo 1; echo 9");
    let flags = ["--runs", "2", "--reference", "r.sh", "--generator", "g.sh"];
    let judged = dir.judge(&[&["stress", "a.sh"], &flags[..]].concat());
    judged.is(1, &["WA"]).says("FAIL the solution fails tests/1.in").never_says("PASS");
    dir.follow(&judged, "rerun", "").exits(1).says("case 1: WA");
}

#[test]
fn the_tests_that_a_search_leaves_out_are_counted() {
    let dir = dir_with("echo $x");
    for number in 1..=10 {
        dir.case(&number.to_string(), "1\n3\n", "3\n");
    }
    let judge = || dir.judge(&["stress", "a.sh", "--runs", "2"]);
    judge().never_says("will not be run");
    dir.case("longest", "2\n3\n4\n", "wrong\n");
    judge().says("1 test of the problem will not be run");
}

#[test]
fn the_debug_build_runs_on_inputs_that_are_too_much_for_the_reference() {
    let dir = TestDir::new();
    with_debug_build(&dir, "true", OVERFLOW);
    dir.script("brute.sh", "read n; [ $n -lt 400 ] || sleep 20; echo $n").write("x.in", "777\n");
    let judged = dir.judge(&["shrink", "a.toy", "--input", "x.in", "--time-limit", "100ms"]);
    assert_eq!(saved(&dir, judged.is(1, &["RE"])), ("500\n".into(), None));
}

#[test]
fn with_a_reference_a_fault_that_leaves_the_output_right_is_no_failure() {
    let dir = TestDir::new();
    with_debug_build(&dir, "true", "echo 'a.toy:1: runtime error: index -1' >&2; exit 1");
    dir.script("brute.sh", "read n; [ $n -lt 400 ] || sleep 20; echo $n");
    let judged = dir.judge(&["stress", "a.toy", "--runs", "60", "--time-limit", "100ms", "-j1"]);
    judged.is(0, &["AC"]).says("stops at a.toy:1 even where the output is right");
}

#[test]
fn state_left_from_an_earlier_case_fails_test_until_it_is_fixed() {
    let dir = dir_with("[ $x -le ${m:-0} ] || m=$x; echo \"Case #$k: ${m:-0}\"");
    let judged = dir.judge(&["stress", "a.sh"]);
    judged.is(1, &["WA"]).says("depends on the cases before it");
    assert_eq!(saved(&dir, &judged), ("2\n1\n0\n".into(), None));
    // `test` needs no spec for it, and the wrong output cannot become the answer.
    std::fs::remove_file(dir.path("input.spec")).unwrap();
    dir.follow(&judged, "rerun", "").exits(1).says("depends on the cases before it");
    dir.judge(&["test", "a.sh", "--bless"]).is(1, &["WA"]).never_says("warning");

    dir.script("a.sh", &for_cases("echo \"Case #$k: $x\""));
    dir.judge(&["test", "a.sh"]).is(0, &["AC"]);
    dir.write(judged.json["hunt"]["saved"].as_str().unwrap(), "1\n5\n");
    dir.judge(&["test", "a.sh"]).is(2, &["UNCHECKED"]);
}

#[test]
fn numbers_and_blank_lines_between_cases_are_no_state() {
    let dir = dir_with("[ $k = 1 ] || echo; echo \"Scenario #$k:\"; echo $x");
    stress(&dir, "a.sh").is(0, &["AC"]).says("checked for state left from one case to the next");
    dir.script("a.sh", &for_cases("echo $k"));
    stress(&dir, "a.sh").is(1, &["WA"]);
}

#[test]
fn a_sample_shows_that_the_cases_are_meant_to_depend_on_one_another() {
    let dir = dir_with("s=$((s + x)); echo $s");
    dir.case("1", "2\n1\n2\n", "1\n3\n");
    stress(&dir, "a.sh").is(0, &["AC"]).says("not checked for state left");
}

#[test]
fn where_several_answers_are_right_only_the_checker_sees_state() {
    // The first word must be right, and the second is free.
    let dir = dir_with("echo $x x$$$k");
    dir.script("checker.sh", "[ \"$(cut -d' ' -f1 $2)\" = \"$(cut -d' ' -f1 $3)\" ]");
    dir.judge(&["stress", "a.sh", "--runs", "16"]).is(0, &["AC"]).says("checked for state left");
    dir.script("a.sh", &for_cases("s=$((s + x)); echo $s x$$"));
    stress(&dir, "a.sh").is(1, &["WA"]).says("depends on the cases before it");
}

#[test]
fn output_that_changes_between_runs_fails_test_until_it_is_fixed() {
    let dir = dir_with("[ $x -lt 5 ] || x=$$; echo $x");
    let judged = dir.judge(&["stress", "a.sh"]);
    judged.is(1, &["WA"]).says("the output changes from run to run");
    assert_eq!(judged.json["hunt"]["deterministic"], false);
    assert_eq!(saved(&dir, &judged), ("1\n5\n".into(), None));
    dir.judge(&["test", "a.sh"]).is(1, &["WA"]);
    dir.script("a.sh", &for_cases("echo $x")).judge(&["test", "a.sh"]).is(0, &["AC"]);
}

#[test]
fn a_crash_fails_test_until_it_is_fixed_but_a_broken_references_input_stays_unchecked() {
    let dir = dir_with("[ $x -lt 5 ] || exit 1; echo $x");
    dir.judge(&["stress", "a.sh"]).is(1, &["RE"]);
    dir.judge(&["test", "a.sh"]).is(1, &["RE"]);
    dir.script("a.sh", &for_cases("echo $x")).judge(&["test", "a.sh"]).is(0, &["AC"]);

    dir.script("brute.sh", "exit 1").judge(&["stress", "a.sh", "--save", "more"]).is(2, &["JE"]);
    dir.judge(&["test", "a.sh", "--tests", "more"]).is(2, &["UNCHECKED"]);
}

#[test]
fn the_users_own_flags_and_commands_do_not_hide_an_overflow() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    let code = r#"#include <stdio.h>
        int main(void) { int a; scanf("%d", &a); printf("%d\n", a + a); }"#;
    dir.write("a.c", code).write("input.spec", "a in 15e8..2e9");
    let stress = |setting: &str| {
        dir.write("cpjudge.toml", format!("[language.c]\n{setting}"));
        dir.judge(&["stress", "a.c", "--runs", "5", "--save", "found"])
    };
    stress("debug_flags = '-fsanitize=undefined'").is(1, &["RE"]);
    stress("debug_flags = '-fsanitize=address'").says("do not detect overflow");
    stress("compile = 'gcc -o {binary} {source}'").says("not checked for undefined");
    let judged = dir.case("1", "1", "2").judge(&["test", "a.c", "--debug", "-D", "X"]);
    judged.says("--debug does not reach").says("-D does not reach");
}

#[test]
fn a_check_that_stops_the_debug_build_in_silence_is_a_failure() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let trap =
        "[language.c]\ndebug_flags = '-fsanitize=undefined -fsanitize-undefined-trap-on-error'";
    let redirection = "freopen(\"err.txt\", \"w\", stderr);";
    for (start, config, hint) in [(redirection, "", "redirects it"), ("", trap, "a trap")] {
        let dir = TestDir::new();
        let body = "int n; scanf(\"%d\", &n); printf(\"%d\", n * n);";
        dir.write("a.c", format!("#include <stdio.h>\nint main() {{ {start} {body} }}"));
        dir.write("cpjudge.toml", config).write("input.spec", "n in 1..1000");
        stress(&dir, "a.c").is(0, &["AC"]);
        let judged = dir.write("input.spec", "n in 1..1e9").judge(&["stress", "a.c"]);
        judged.is(1, &["RE"]).says(hint);
        dir.follow(&judged, "rerun", "").exits(1).says(hint);
    }
}
