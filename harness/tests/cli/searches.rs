//! `stress`, `shrink`, and the failing case inside a fixture.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Judged, TestDir, wait_until};

const SPEC: &str = "t in 1..100\ncases t:\n    n in 1..1000\n    a[n] in 0..100";

/// A program that prints each case's sum. `each` runs for every element `$x`.
fn summing(reset: &str, each: &str) -> String {
    format!(
        "read t; while read n && read a; do {reset}; for x in $a; do {each}; done; echo $s; done"
    )
}

fn dir_with(reset: &str, each: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", SPEC).script("brute.sh", &summing("s=0", "s=$((s + x))"));
    dir.script("a.sh", &summing(reset, each));
    dir
}

/// Wrong only if an element is 50 or more.
fn capping() -> TestDir {
    dir_with("s=0", "s=$((s + x % 50))")
}

/// The input and the answer of the case that was saved.
pub fn saved(dir: &TestDir, judged: &Judged) -> (String, Option<String>) {
    let input = judged.json["hunt"]["saved"].as_str().unwrap_or_else(|| panic!("{}", judged.all()));
    let answer = input.replace(".in", ".out");
    (dir.read(input), dir.path(&answer).exists().then(|| dir.read(&answer)))
}

/// Three cases, of which the second holds `odd` among many ones.
fn large_input(odd: u32) -> String {
    let ones = "1 ".repeat(150);
    format!("3\n151\n{ones}1\n301\n{ones}{odd} {}\n1\n1\n", ones.trim_end())
}

#[test]
fn stress_finds_the_least_input_and_saves_it_where_test_looks() {
    let dir = capping();
    let judged = dir.judge(&["stress", "a.sh"]);
    judged.is(1, &["WA"]).says("expected\n    │ 50\n  output\n    │ 0\n");
    assert_eq!(saved(&dir, &judged), ("1\n1\n50\n".into(), Some("50\n".into())));
    dir.judge(&["test", "a.sh"]).is(1, &["WA"]);

    let recipe = judged.stdout.split(['(', ')']).find(|part| part.starts_with("gen ")).unwrap();
    let again = dir.run(&recipe.split(' ').collect::<Vec<_>>()).stdout;
    dir.write("again.in", again).judge(&["shrink", "a.sh", "--input", "again.in"]).is(1, &["WA"]);
}

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    let dir = dir_with("s=0", "s=$((x + s))");
    let judged = dir.judge(&["stress", "--solution", "a.sh", "--runs", "100"]);
    assert_eq!(
        judged.is(0, &["AC"]).json["hunt"],
        serde_json::json!({"runs": 100, "unchecked_runs": 0})
    );
    dir.judge(&["stress", "a.sh", "--time", "200ms"]).is(0, &["AC"]);
    dir.write("x.in", "1\n1\n1\n").judge(&["shrink", "a.sh", "--input", "x.in"]).is(0, &["AC"]);
    assert!(!dir.path("tests").exists());
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn crashes_and_time_outs_are_found_without_a_reference() {
    for (fault, verdict) in [("exit 3", "RE"), ("sleep 30", "TLE")] {
        let dir = TestDir::new();
        dir.write("input.spec", "n in 1..3")
            .script("a.sh", &format!("read n; [ $n -lt 2 ] || {fault}"));
        let judged = dir.judge(&["stress", "a.sh", "--time-limit", "50ms", "--save", "out"]);
        judged.is(1, &[verdict]).says("there is no reference");
        assert_eq!(saved(&dir, &judged), ("2\n".into(), None));
    }
}

#[test]
fn large_inputs_get_their_turn() {
    let dir = TestDir::new();
    dir.write("input.spec", "n in 1..1000\ns[n] in \"a\"").script("a.sh", "read n; [ $n -lt 876 ]");
    let judged = dir.judge(&["stress", "a.sh", "--runs", "100"]);
    assert!(saved(&dir, judged.is(1, &["RE"])).0.starts_with("876\n"));
}

#[test]
fn the_problems_checker_decides() {
    let dir = capping();
    dir.write("problem.toml", "title = 'A'\nchecker = 'any'");
    dir.script("any", "! grep -qE '[0-9]{9}' $2");
    let judged = dir.judge(&["stress", "a.sh", "--runs", "60"]);
    judged.is(0, &["AC"]).says("checked by the reference brute.sh and the checker any");
}

#[test]
fn shrinking_keeps_two_cases_for_state_that_is_left_over() {
    let dir = dir_with(":", "s=$((s + x))");
    let judged =
        dir.write("big.in", large_input(9)).judge(&["shrink", "a.sh", "--input", "big.in"]);
    assert_eq!(saved(&dir, judged.is(1, &["WA"])).0, "2\n1\n1\n1\n0\n");
}

#[test]
fn shrinking_stays_with_the_same_kind_of_failure() {
    let dir = dir_with("s=0; [ $n -gt 2 ] || [ $t -gt 1 ] || exit 1", "s=$((s + x % 50))");
    let judged =
        dir.write("big.in", large_input(99)).judge(&["shrink", "a.sh", "--input", "big.in"]);
    assert!(saved(&dir, judged.is(1, &["WA"])).0.lines().count() <= 5);
}

#[test]
fn shrink_needs_a_valid_input_and_shrinks_nothing_without_a_spec() {
    let dir = capping();
    let shrink =
        |input: &str| dir.write("x.in", input).judge(&["shrink", "a.sh", "--input", "x.in"]);
    shrink("1\n2\n5\n").exits(2).says("x.in: line 3");
    std::fs::remove_file(dir.path("input.spec")).unwrap();
    // As `x.in` it would be a test, from which a spec could be inferred.
    std::fs::remove_file(dir.path("x.in")).unwrap();
    let shrink =
        |input: String| dir.write("big", input).judge(&["shrink", "a.sh", "--input", "big"]);
    let judged = shrink(large_input(99));
    assert_eq!(
        saved(&dir, judged.is(1, &["WA"]).says("cannot be shrunk safely")).0,
        large_input(99)
    );
    std::fs::remove_file(dir.path("brute.sh")).unwrap();
    shrink(large_input(99)).exits(2).says("--reference");
}

#[test]
fn a_budget_or_an_interrupt_keeps_the_best_so_far() {
    let dir = capping();
    dir.write("big.in", large_input(99));
    let args = ["shrink", "a.sh", "--input", "big.in", "--time-limit", "50"];
    let judged = dir.judge(&[&args[..], &["--shrink-time", "1ms"]].concat());
    assert_eq!(saved(&dir, judged.is(1, &["WA"]).says("--shrink-time ran out")).0, large_input(99));

    // The reference stalls once the input has become small.
    let stall = format!(
        "[ $t -gt 1 ] || [ $n -gt 9 ] || {} '{}' 'sleep 30000'",
        *crate::support::PUPPET,
        dir.label()
    );
    dir.script("brute.sh", &summing(&format!("s=0; {stall}"), "s=$((s + x))"));
    let shrinker =
        dir.judge_command(&args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the reference stalls", || dir.labelled_processes() > 0);
    kill_process(Pid::from_child(&shrinker), Signal::INT).unwrap();
    let judged = dir.collect(&shrinker.wait_with_output().unwrap());
    let (input, answer) = saved(&dir, judged.exits(130).says("interrupted"));
    assert!(input.len() < large_input(99).len() && input.contains("99") && answer.is_some());
}

#[test]
fn a_solution_that_is_not_deterministic_is_reported() {
    let dir = capping();
    dir.script("a.sh", "od -An -N8 -tu8 /dev/urandom");
    let judged = dir.judge(&["stress", "a.sh"]);
    assert_eq!(
        judged.is(1, &["WA"]).says("not deterministic").json["hunt"]["deterministic"],
        false
    );
}

#[test]
fn a_generator_gets_the_seed_and_its_shortest_failure_is_kept() {
    let dir = capping();
    dir.script(
        "gen.sh",
        "echo 1; if [ $1 = 47 ]; then echo 1; echo 60; else echo 2; echo $1 60; fi",
    );
    let args = ["stress", "a.sh", "--generator", "gen.sh", "--seed", "40", "--runs", "20"];
    assert_eq!(saved(&dir, &dir.judge(&args)).0, "1\n1\n50\n");
    std::fs::remove_file(dir.path("input.spec")).unwrap();
    let judged = dir.judge(&args);
    assert_eq!(saved(&dir, judged.says("seed 47").says("cannot be shrunk")).0, "1\n1\n60\n");
}

#[test]
fn a_broken_generator_or_reference_is_named() {
    let dir = capping();
    let stress = |script: &str| {
        dir.script("gen.sh", script).judge(&[
            "stress",
            "a.sh",
            "--generator",
            "gen.sh",
            "--runs",
            "20",
            "--jobs",
            "1",
        ])
    };
    stress("echo 1; echo 1; echo 1").exits(0).says("inputs are repeated: only 1 of 20");
    stress("echo oops >&2; exit 4")
        .exits(2)
        .says("the generator gen.sh failed with seed 1")
        .says("oops");
    stress("echo 0").exits(2).says("breaks the spec");

    let judged = dir.script("brute.sh", "exit 1").judge(&["stress", "a.sh", "--seed", "9"]);
    judged.is(2, &["JE"]).says("the reference brute.sh failed with RE").says("seed 9");
    assert_eq!(saved(&dir, &judged).1, None);
    dir.write("a.rs", "fn").judge(&["stress", "a.rs"]).has_entries(1, &["CE"]);
}

#[test]
fn test_names_the_first_failing_case_with_or_without_a_reference() {
    let dir = capping();
    let elements = (1..=100).map(|case| if case == 37 || case == 80 { 77 } else { 7 });
    let cases: Vec<String> = elements.clone().map(|x| format!("1\n{x}\n")).collect();
    let answers: Vec<String> = elements.map(|x| format!("{x}\n")).collect();
    dir.case("many", format!("100\n{}", cases.concat()), answers.concat());
    for _ in ["with", "without"] {
        let judged = dir.judge(&["test", "a.sh"]);
        judged
            .is(1, &["WA"])
            .says("case 37 of 100")
            .says("that case alone\n    │ 1\n    │ 1\n    │ 77\n");
        judged.says("shrink --solution a.sh --input tests/many.in");
        let _ = std::fs::remove_file(dir.path("brute.sh"));
    }
    dir.script("a.sh", &summing("s=0", "[ $x -lt 50 ] || exit 1; s=$x"));
    assert_eq!(dir.judge(&["test", "a.sh"]).is(1, &["RE"]).first()["first_failing"]["case"], 37);
}

/// Stops by itself, but not within any limit that is set here.
const STALL: &str = "sleep 20";

#[test]
fn a_reference_that_is_slow_for_large_values_raises_no_alarm_and_hides_no_bug() {
    let dir = TestDir::new();
    dir.write("input.spec", "x in 1..1e9\nn in 1..20\ns[n] in \"a\"");
    dir.script("brute.sh", &format!("read x; read n; [ $x -lt 1000 ] || {STALL}; echo $n"));
    let args = ["stress", "a.sh", "--runs", "300", "--time-limit", "100ms"];
    let judged = dir.script("a.sh", "read x; read n; echo $n").judge(&args);
    judged.is(0, &["AC"]).says("had no answer from a reference");
    let judged = dir.script("a.sh", "read x; read n; echo $((n % 12))").judge(&args);
    assert!(saved(&dir, judged.is(1, &["WA"])).0.starts_with("1\n12\n"));
}

#[test]
fn a_reference_that_is_too_slow_for_the_whole_input_is_not_needed_for_it() {
    let dir = dir_with("s=0", "[ $x -lt 50 ] || exit 1; s=$((s + x))");
    dir.script("brute.sh", &summing(&format!("s=0; [ $n -lt 99 ] || {STALL}"), "s=$((s + x))"));
    dir.case("big", large_input(99), "151\n399\n1\n");
    let shrink = ["shrink", "a.sh", "--input", "tests/big.in"];
    let judged = dir.judge(&shrink);
    assert_eq!(saved(&dir, judged.is(1, &["RE"])), ("1\n1\n50\n".into(), Some("50\n".into())));

    dir.script("a.sh", &summing("s=0", "s=$((s + x % 50))"));
    dir.judge(&["test", "a.sh", "--time-limit", "200ms"]).is(1, &["WA", "WA"]).says("case 2 of 3");
    let judged = dir.judge(&[&shrink[..], &["--time-limit", "50ms"]].concat());
    judged.exits(2).says("the reference brute.sh runs out of time or memory on tests/big.in");

    dir.write("tests/big.in", large_input(1).replace("\n1\n1\n", "\n2\n3 77\n"));
    let judged = dir.judge(&[&shrink[..], &["--time-limit", "200ms"]].concat());
    assert_eq!(saved(&dir, judged.is(1, &["WA"])).0, "1\n1\n50\n");
}

#[test]
fn an_input_on_which_the_solution_is_only_slow_stays_large() {
    let dir = TestDir::new();
    let input = format!("2000\n{}\n", "a".repeat(2000));
    dir.write("input.spec", "n in 1..2000\ns[n] in \"a\"").write("big.in", &input);
    // Past the wall deadline of a hurried run from 1000 on, and past the real one only at 2000.
    dir.script(
        "a.sh",
        &format!("read n; [ $n -lt 2000 ] || {STALL}; [ $n -lt 1000 ] || sleep 1.4"),
    );
    let flags = ["--input", "big.in", "--time-limit", "800ms", "--shrink-time", "12s"];
    let judged = dir.judge(&[&["shrink", "a.sh"], &flags[..]].concat());
    assert_eq!(saved(&dir, judged.is(1, &["TLE"]).says("slow rather than stuck")).0, input);
}
