//! Flags and `problem.toml`.

use crate::support::TestDir;

#[test]
fn case_takes_names_and_globs() {
    let dir = TestDir::new();
    for name in ["a[1]", "a1", "big-1", "big-2"] {
        dir.case(name, "", "");
    }
    assert_eq!(dir.puppet(&["--case", "big-*"]).names(), ["big-1", "big-2"]);
    assert_eq!(dir.puppet(&["--case", "a[1]"]).names(), ["a[1]"]);
    assert_eq!(dir.puppet(&["--case", "a1", "--case", "*2"]).names(), ["a1", "big-2"]);
    dir.puppet(&["--case", "a["]).exits(2).says("--case");
}

#[test]
fn fail_fast_skips_all_after_the_first_failure() {
    let dir = TestDir::new();
    dir.case("1", "sleep 100", "")
        .case("2", "exit 1", "")
        .case("3", "", "")
        .case("4", "exit 1", "");
    for jobs in ["1", "4"] {
        dir.puppet(&["--fail-fast", "--jobs", jobs]).is(1, &["AC", "RE", "SKIPPED", "SKIPPED"]);
    }
}

#[test]
fn values_that_make_no_sense_are_refused() {
    let dir = TestDir::with_case("", "");
    for (flag, values) in [
        ("--time-limit", &["0", "-1", "nan", "2h", ""][..]),
        ("--memory-limit", &["0", "-5", "lots", "1e30"]),
        ("--output-limit", &["0", "inf"]),
        ("--tolerance", &["-1e-6", "nan", "inf", "small"]),
        ("--jobs", &["0", "100000", "two"]),
        ("--compare", &["fuzzy"]),
    ] {
        for value in values {
            dir.puppet(&[flag, value]).exits(2).says(flag);
        }
    }
}

#[test]
fn likely_slips_get_a_warning() {
    let dir = TestDir::with_case("", "");
    dir.puppet(&["--tolerance", "1e6"]).exits(0).says("warning").says("did you mean 1e-6?");
    dir.puppet(&["--tolerance", "9"]).says("did you mean 1e-9?");
    dir.puppet(&["--time-limit", "2000"]).says("did you mean 2000ms?");
    dir.puppet(&["--memory-limit", "262144"]).says("did you mean 262144KiB?");
    dir.puppet(&["--tolerance", "1e-2", "--time-limit", "10"]).never_says("warning");
    dir.write("tests/problem.toml", "title = 'A'\ntolerance = 1e6");
    dir.puppet(&[]).says("warning: tests/problem.toml: a tolerance of 1000000");
}

#[test]
fn a_flag_beats_problem_toml_which_beats_the_default() {
    let dir = TestDir::new();
    dir.case("1", "print 1|2", "1 2").case("2", "touch 40", "").case(
        "3",
        "print YES 0.51",
        "yes 0.5",
    );
    dir.puppet(&[]).is(1, &["PE", "AC", "WA"]);
    dir.write(
        "tests/problem.toml",
        "title = 'A'\ncompare = 'tokens'\nmemory_limit = 32\nignore_case = true\ntolerance = 0.02",
    );
    dir.puppet(&[]).is(1, &["AC", "MLE", "AC"]);
    let flags = ["--compare", "lines", "--memory-limit", "64", "--tolerance", "0"];
    dir.puppet(&flags).is(1, &["PE", "AC", "WA"]);
}

#[test]
fn a_bad_problem_toml_names_the_file_and_the_cause() {
    let dir = TestDir::with_case("", "");
    let deep = format!("title = {}", "[".repeat(100_000));
    let large = "#".repeat(2 << 20);
    for (manifest, complaint) in [
        ("title = 'A'\ntime_limt = 1", "2:1: unknown key `time_limt`; did you mean `time_limit`?"),
        ("title = 'A'\ntime_limit = 'soon'", "2:14: invalid value `soon`: expected a time"),
        ("title = 'A'\ncompare = 'token'", "did you mean `tokens`?"),
        ("title = 'A'\n[[solution]]\npath = 'a'\nexpect = ['WRONG']", "expected one of AC"),
        ("[[solution]]\npath = 'a'", "missing key `expect`"),
        ("title = ", "1:9"),
        (&deep, "recurs"),
        (&large, "larger than the limit"),
    ] {
        dir.write("tests/problem.toml", manifest);
        dir.puppet(&[]).has_entries(2, &["JE"]).says("tests/problem.toml:").says(complaint);
    }
}

#[test]
fn fail_fast_cancels_later_cases_that_are_running() {
    let dir = TestDir::new();
    let marker = dir.path("finished");
    dir.case("1", "sleep 100\nexit 1", "").case(
        "2",
        format!("sleep 20000\ncreate {}", marker.display()),
        "",
    );
    dir.puppet(&["--fail-fast", "--jobs", "2", "--time-limit", "30", "--sandbox", "off"])
        .is(1, &["RE", "SKIPPED"]);
    assert!(!marker.exists());
}

#[test]
fn the_largest_inputs_start_first_and_the_report_keeps_its_order() {
    let dir = TestDir::new();
    let log = dir.path("started").display().to_string();
    // Each waits until two have started, so the first two lines are the first two cases.
    let script = |name| {
        format!("echo {name} >>{log}; until [ $(wc -l <{log}) -ge 2 ]; do sleep 0.01; done #")
    };
    for (name, size) in [("1", 10), ("2", 20), ("3", 500), ("4", 30), ("5", 900)] {
        dir.case(name, script(name) + &"#".repeat(size), "");
    }
    let judged = dir.judge(&["test", "--command", "sh", "--jobs", "2", "--sandbox", "off"]);
    assert_eq!(judged.is(0, &["AC"; 5]).names(), ["1", "2", "3", "4", "5"]);
    assert!(["5\n3\n", "3\n5\n"].contains(&&dir.read("started")[..4]));
}
