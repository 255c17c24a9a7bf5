//! Several solutions in one run.

use crate::support::TestDir;

#[test]
fn the_report_is_a_table_of_solutions_against_cases() {
    let dir = TestDir::new();
    dir.case("small", "1", "1").case("large", "2", "2");
    dir.script("good", "cat").script("bad", "echo 1").write("broken.rs", "fn");
    let args = ["test", "--solution", "good", "--solution", "bad", "--solution", "broken.rs"];
    let judged = dir.judge(&[&args[..], &["--tests", "tests", "--junit", "r.xml"]].concat());
    judged.has_entries(1, &["AC", "WA", "CE"]).says("--solution bad --case large");
    let row = |name: &str| {
        let line = judged.stdout.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace()
            .filter(|word| word.parse::<f64>().is_err())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(row("tests"), "tests good bad broken.rs");
    assert_eq!(row("large"), "large AC ms WA ms SKIPPED");
    assert_eq!(row("small"), "small AC ms AC ms SKIPPED");
    assert_eq!(judged.json["problems"][1]["solution"], "bad");
    assert!(dir.read("r.xml").contains("classname=\"tests, bad\""));
}

#[test]
fn the_rerun_line_repeats_a_failure_on_the_first_solutions_tests() {
    let dir = TestDir::new();
    dir.write("p/1.in", "7").write("p/1.out", "7").write("q/1.in", "1").write("q/1.out", "1");
    dir.script("p/a", "cat").script("q/b", "echo 1");
    let judged = dir.judge(&["test", "p/a", "q/b"]);
    judged.has_entries(1, &["AC", "WA"]).says("q/b has tests of its own");
    dir.follow(&judged, "rerun", "").exits(1).says("expected 7, got 1");
}
