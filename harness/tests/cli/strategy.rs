//! Which inputs `stress` tries: on bugs that chance alone would not find.

use crate::support::{Judged, TestDir};

/// The reference prints 0, and the solution does too unless `condition` holds after `read`.
fn dir_with(spec: &str, read: &str, condition: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", spec).script("brute.sh", "echo 0");
    dir.script("a.sh", &format!("{read}; if {condition}; then echo 1; else echo 0; fi"));
    dir
}

fn stress(dir: &TestDir, runs: &str) -> Judged {
    dir.judge(&["stress", "a.sh", "--runs", runs, "--jobs", "1"])
}

fn saved(dir: &TestDir, judged: &Judged) -> String {
    dir.read(judged.is(1, &["WA"]).json["hunt"]["saved"].as_str().unwrap())
}

#[test]
fn a_constant_of_the_source_is_tried() {
    let dir = dir_with("x in 1..1e18", "read x", "[ $x = $((7654321 * 1000 + 9)) ]");
    let judged = stress(&dir, "1000");
    assert_eq!(saved(&dir, judged.says("found with a mutation")), "7654321009\n");
}

#[test]
fn a_test_is_tried_and_then_its_neighbours() {
    // The number is spelled in letters, so that only the test can give it away.
    let spelled = "read x; x=$(echo $x | tr 0-9 a-j)";
    for (letters, origin) in [("ihdcegfjibcd", "the test sample"), ("ihdcegfjibce", "a mutation")] {
        let dir = dir_with("x in 1..1e18", spelled, &format!("[ $x = {letters} ]"));
        dir.case("sample", "873246598123\n", "0\n").case("invalid", "0\n", "0\n");
        stress(&dir, "1000").is(1, &["WA"]).says(&format!("found with {origin}"));
    }
}

#[test]
fn a_small_space_is_covered_before_any_input_is_repeated() {
    for last in [17, 33, 40] {
        // Letters, so that the source holds no number to try.
        let marks = "x".repeat(last);
        let dir = dir_with("n in 1..40", &format!("read n; s={marks}"), "[ $n = ${#s} ]");
        assert_eq!(saved(&dir, &stress(&dir, "44")), format!("{last}\n"));
    }
}

#[test]
fn an_input_of_many_cases_is_made_again_from_its_recipe() {
    let dir = dir_with("t in 1..1000\ncases t: x in 1..3", "read t", "[ $t -gt 30 ]");
    let judged = dir.judge(&["stress", "a.sh", "--jobs", "1", "--shrink-time", "1ms"]);
    let recipe = judged.stdout.split(['(', ')']).find(|part| part.starts_with("gen ")).unwrap();
    assert!(recipe.contains("--cases"), "{recipe}");
    assert_eq!(dir.run(&recipe.split(' ').collect::<Vec<_>>()).stdout, saved(&dir, &judged));
}

#[test]
fn a_failure_that_no_cut_keeps_is_replaced_by_a_smaller_one() {
    let dir = dir_with(
        "n in 1..99\na[n] in 1..2",
        "read n; read a",
        "[ $n = 9 ] || [ \"${a#*2}\" != \"$a\" ]",
    );
    dir.write("big.in", format!("9\n{}\n", "1 ".repeat(9)));
    assert_eq!(saved(&dir, &dir.judge(&["shrink", "a.sh", "--input", "big.in"])), "1\n2\n");
}
