//! The tests that other tools have saved are found where they are.

use serde_json::json;

use crate::support::{CPJUDGE, TestDir};

const SOLUTION: &str = "src/bin/a.sh";
const SUITE: &str = "testcases/a.yml";
const EXTEND: &str =
    "extend:\n  - type: Text\n    path: \"./a\"\n    in: /in/*.txt\n    out: /out/*.txt\n";

/// A contest of cargo-compete whose solutions print their input.
fn contest(suite: &str) -> TestDir {
    let dir = TestDir::new();
    dir.script(SOLUTION, "cat").script("src/bin/b.sh", "cat");
    dir.write(SUITE, format!("---\ntype: Batch\n{suite}"));
    dir.write("testcases/b.yml", "type: Batch\nmatch: Lines\ncases:\n  - {in: b, out: b}\n");
    dir
}

#[test]
fn plain_files_of_each_tool_are_found() {
    for (tool, solution, input, answer) in [
        ("oj", "a.sh", "test/sample-1.in", "test/sample-1.out"),
        ("atcoder-cli", "a/main.sh", "a/tests/sample-1.in", "a/tests/sample-1.out"),
        ("atcoder-tools", "A/main.sh", "A/in_1.txt", "A/out_1.txt"),
        ("cf-tool", "1136/a/a.sh", "1136/a/in1.txt", "1136/a/ans1.txt"),
        ("competitest", "a.sh", "a_input0.txt", "a_output0.txt"),
        ("competitest", "C. In or Out.sh", "C. In or Out_input0.txt", "C. In or Out_output0.txt"),
        ("CP Editor", "a.sh", "a_1.in", "a_1.ans"),
        ("cpbooster", "A.Sum.sh", "A.Sum.in1", "A.Sum.ans1"),
        ("kitty", "hello/hello.sh", "hello/test/1.in", "hello/test/1.ans"),
    ] {
        let dir = TestDir::new();
        dir.script(solution, "cat").write(input, tool).write(answer, tool);
        dir.judge(&["test", solution]).is(0, &["AC"]).never_says("warning");
        dir.write(answer, "other").judge(&["test", solution]).is(1, &["WA"]);
    }
}

#[test]
fn cargo_competes_file_gives_cases_and_a_limit() {
    let cases = "cases:\n  - name: sample1\n    in: |\n      4\n    out: |\n      4\n  \
                 - {in: 01.50, out: 1.5}\n  - {name: sample1, in: x}\n  \
                 - {name: ../b1, in: no, out: no}\n";
    let dir = contest(&format!("timelimit: 1s 500ms\nmatch: Lines\n\n{cases}\n{EXTEND}"));
    let verdicts = ["AC", "WA", "UNCHECKED", "AC"];
    let judged = dir.judge(&["test", SOLUTION]);
    judged.is(2, &verdicts).says("using the 4 cases in testcases/a.yml").never_says("warning");
    assert_eq!(judged.names(), ["sample1", "2", "sample1-3", "../b1"]);
    dir.follow(&judged, "rerun", "").exits(1).says("0/1 passed");
    dir.judge(&["test", "src/bin/b.sh"]).is(0, &["AC"]);
    dir.judge(&["test", "src/bin/b.sh", "--tests", SUITE]).is(2, &verdicts);

    let saved = format!("\u{feff}{}", dir.read(SUITE).replace('\n', "\r\n"));
    dir.write(SUITE, saved).judge(&["test", SOLUTION]).is(2, &verdicts);
    dir.write(SUITE, dir.read(SUITE).replace("1s 500ms", "100ms")).script(SOLUTION, "sleep 2; cat");
    dir.judge(&["test", SOLUTION, "--case", "sample1"]).is(1, &["TLE"]);
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn cargo_competes_match_decides() {
    let cases = "cases:\n  - {in: '1  2', out: '1 2'}\n  - {in: '1 ', out: '1'}\n  \
                 - {in: '1000.05', out: '1000.0'}\n  - {in: '0.00005', out: '0.0'}\n  \
                 - {in: '1  2', out: '1 2', match: SplitWhitespace}\n";
    for (matching, verdicts) in [
        ("Lines", ["PE", "AC", "WA", "WA", "AC"]),
        ("Exact", ["PE", "PE", "WA", "WA", "AC"]),
        ("SplitWhitespace", ["AC", "AC", "WA", "WA", "AC"]),
        (
            "\n  Float:\n    relative_error: 1e-4\n    absolute_error: ~",
            ["PE", "AC", "AC", "WA", "AC"],
        ),
        ("\n  Float:\n    absolute_error: 1e-4", ["PE", "AC", "WA", "AC", "AC"]),
    ] {
        contest(&format!("match: {matching}\n{cases}")).judge(&["test", SOLUTION]).is(1, &verdicts);
    }
}

#[test]
fn extended_and_saved_cases_join_those_of_the_file() {
    let float = "match:\n  Float: {absolute_error: 0.1}\ncases:\n  - {in: 1, out: 1}\n";
    let more = "  - {type: Text, path: ../more, in: '*.q', out: '*.r', match: Exact}\n";
    let dir = contest(&format!("{float}{EXTEND}{more}"));
    dir.write("more/deep/x.q", "1.01").write("more/x.r", "1.0");
    dir.write("../answer", "2.0");
    let mut add = dir.command(CPJUDGE);
    let added = dir.feed(add.args(["add", SOLUTION, "--answer", "../answer"]), "2.01");
    added.exits(0).says("testcases/a/case-1.in");
    dir.write("testcases/a/in/big.txt", "3.01").write("testcases/a/out/big.txt", "3.0");
    let judged = dir.judge(&["test", SOLUTION]);
    assert_eq!(judged.is(1, &["AC", "AC", "WA", "AC"]).names(), ["1", "big", "x", "case-1"]);
    dir.script("src/bin/ex.sh", "cat").write("testcases/ex.yml", dir.read("testcases/b.yml"));
    for other in ["src/bin/b.sh", "src/bin/ex.sh"] {
        dir.judge(&["test", other]).is(0, &["AC"]).never_says("named for other");
    }

    dir.write("testcases/a/in/new.txt", "5\n").run(&["test", SOLUTION, "--bless", "--case", "new"]);
    assert_eq!(dir.read("testcases/a/out/new.txt"), "5\n");
}

#[test]
fn stress_compares_as_the_file_says_and_its_find_joins_the_cases() {
    let dir = contest("match:\n  Float: {absolute_error: 0.1}\ncases:\n  - {in: 1, out: 1.0}\n");
    dir.write("input.spec", "n in 1..9\n").script("right.sh", "read n; echo $n.0");
    let stress = || dir.run(&["stress", SOLUTION, "--reference", "right.sh", "--runs", "20"]);
    dir.script(SOLUTION, "read n; echo $n.01");
    stress().exits(0);
    dir.script(SOLUTION, "read n; echo 1.01");
    stress().exits(1).says("testcases/a/stress-");
    dir.judge(&["test", SOLUTION]).is(1, &["AC", "WA"]);
}

#[test]
fn what_a_file_asks_for_in_vain_is_told() {
    let case = "cases:\n  - {in: 1, out: 1}\n";
    for (suite, warning) in [
        ("match:\n  Checker: {cmd: 'exit 1', shell: Bash}\n", "has a Checker command, which"),
        ("extend:\n  - type: SystemTestCases\n", "asks for SystemTestCases, which are not run"),
    ] {
        contest(&format!("{suite}{case}")).judge(&["test", SOLUTION]).is(0, &["AC"]).says(warning);
    }
    let dir = contest("cases:\n  - {name: x, in: 1, out: 1, timelimit: 10ms}\n");
    dir.judge(&["test", SOLUTION]).says("a.yml has a timelimit of 10 ms for case x, which is not");
    for (suite, error) in [
        ("type: Interactive\ntimelimit: 2s", "--interactor"),
        ("type: Unsubmittable", "a.yml: no cases"),
        ("type: Batch\ncases: [", "a.yml: not tests of cargo-compete"),
        ("type: Batch\nextends: []", "extends"),
        ("type: Batch\nmatch: Fuzzy", "Fuzzy"),
        ("type: Batch\nmatch: {Float: {absolute_error: -1}}", "a.yml: the errors of Float"),
        ("type: Batch\ntimelimit: soon", "a.yml: timelimit `soon`"),
        ("type: Batch\nextend: [{type: Text, path: gone, in: x, out: y}]", "testcases/gone"),
    ] {
        dir.write(SUITE, suite).run(&["test", SOLUTION]).exits(2).says(error);
    }
}

#[test]
fn fast_olympic_codings_files_are_read() {
    let tests = json!([
        {"test": "1\n", "correct_answers": ["1"]},
        {"test": "2\n", "correct_answers": ["3", "2"]},
        {"test": "4\n", "uncorrect_answers": ["4"]},
        "5\n",
    ]);
    for name in ["1a.sh:tests", "1a.sh__tests", "tests/1a.sh:tests"] {
        let dir = TestDir::new();
        dir.script("1a.sh", "cat").write(name, tests.to_string());
        let judged = dir.judge(&["test", "1a.sh"]);
        judged.is(2, &["AC", "WA", "UNCHECKED", "UNCHECKED"]).never_says("is not used");
        judged.says(&format!("{name} accepts 2 answers to case 2"));
        dir.write(name, "[1]").run(&["test", "1a.sh"]).exits(2).says("not tests of FastOlympic");
    }
}

#[test]
fn a_tools_file_joins_the_usual_folder_but_not_a_scratch_pad() {
    let dir = TestDir::new();
    dir.script("a.sh", "cat").write("a.sh:tests", r#"[{"test": "1", "correct_answers": ["1"]}]"#);
    dir.write("input.txt", "1").write("output.txt", "stale");
    dir.judge(&["test", "a.sh"]).is(0, &["AC"]).says("also tests in this folder");
    dir.case("x", "1", "2").judge(&["test", "a.sh"]).is(1, &["AC", "WA"]);
    dir.write("a.sh:tests", "[]").judge(&["test", "a.sh"]).is(1, &["WA"]);
}

#[test]
fn competitests_single_file_is_read() {
    let right: &[u8] = b"\x82\xa5input\xa21\n\xa6output\xc4\x021\n";
    let wrong: &[u8] = b"\x81\xa6output\xa12";
    let dir = TestDir::new();
    dir.script("a.sh", "cat").write("a.testcases", [b"\x82\x07", wrong, b"\x00", right].concat());
    assert_eq!(dir.judge(&["test", "a.sh"]).is(1, &["AC", "WA"]).names(), ["0", "7"]);
    let list = [b"\x92", wrong, right].concat();
    dir.write("a.testcases", &list).write("a_input5.txt", "5").write("a_output5.txt", "5");
    assert_eq!(dir.judge(&["test", "a.sh"]).is(1, &["WA", "AC", "AC"]).names(), ["1", "2", "a-5"]);
    for broken in [&list[..list.len() - 1], b"\xdd\xff\xff\xff\xff", b"\x90 more", b""] {
        let refused = dir.write("a.testcases", broken).run(&["test", "a.sh"]);
        refused.exits(2).says("a.testcases: not tests of competitest.nvim");
    }
}

#[test]
fn atcoder_tools_metadata_gives_the_limit_and_the_margin() {
    let dir = TestDir::new();
    dir.script("main.sh", "cat").write("in_1.txt", "1000.05").write("out_1.txt", "1000");
    let judge = |error_type: &str, timeout: u32| {
        let judge = json!({"judge_type": "decimal", "error_type": error_type, "diff": 1e-4});
        let file = json!({"sample_in_pattern": "in_*.txt", "judge": judge, "timeout_ms": timeout});
        dir.write("metadata.json", file.to_string()).judge(&["test", "main.sh"])
    };
    judge("relative", 5000).is(0, &["AC"]).says("using the settings in metadata.json");
    judge("absolute", 5000).is(1, &["WA"]);
    judge("near", 5000).exits(2).says("metadata.json: error_type");
    dir.script("main.sh", "sleep 2; cat");
    judge("relative", 100).is(1, &["TLE"]);
    dir.script("main.sh", "echo 1000").write("metadata.json", "some other program's");
    dir.judge(&["test", "main.sh"]).is(0, &["AC"]).never_says("metadata");
}

#[test]
fn a_tools_file_is_never_written() {
    let dir = contest("cases:\n  - {in: 1}\n  - {in: 1, out: 2}\n");
    dir.script("c.sh", "cat").write("c.sh:tests", r#"["1"]"#);
    dir.script("d.sh", "cat").write("d.testcases", b"\x91\x81\xa5input\xa11");
    for (solution, file) in [(SOLUTION, SUITE), ("c.sh", "c.sh:tests"), ("d.sh", "d.testcases")] {
        let before = std::fs::read(dir.path(file)).unwrap();
        dir.run(&["test", solution, "--bless", "--overwrite"]).exits(2).says("--bless cannot");
        dir.run(&["test", solution, "--json", file]).exits(2).says("another tool's tests");
        assert_eq!(std::fs::read(dir.path(file)).unwrap(), before);
    }
}

#[test]
fn a_source_that_has_moved_into_src_keeps_its_file() {
    let (dir, prob) = (TestDir::with_case("", ""), r#"{"tests": [{"input": "1", "output": "2"}]}"#);
    dir.script("src/a.sh", "cat").write(".cph/.a.sh_0.prob", prob);
    dir.judge(&["test", "src/a.sh"]).exits(1).says("WA");
}

#[test]
fn the_file_of_a_renamed_source_is_named() {
    let (dir, prob) = (TestDir::new(), r#"{"tests": [{"input": "1", "output": "1"}]}"#);
    dir.script("new.sh", "cat").write(".cph/.old.sh_0.prob", prob);
    let warning = ".cph/.old.sh_0.prob has the tests of old.sh, which is gone";
    dir.run(&["test", "new.sh"]).exits(2).says(warning);
    dir.case("1", "", "").judge(&["test", "new.sh"]).is(0, &["AC"]).says(warning);
    dir.script("old.sh", "").run(&["test", "new.sh"]).exits(0).never_says("is gone");
}

#[test]
fn a_file_outside_its_default_place_is_named() {
    for folder in [".cph", "a", "a/cph", "a/tests", "a/tests/.cph"] {
        let (dir, prob) = (TestDir::new(), r#"{"tests": [{"input": "1", "output": "2"}]}"#);
        dir.script("a/a.sh", "cat").write("a/1.in", "").write("a/1.out", "");
        let file = format!("{folder}/.a.sh_0.prob");
        let judged = dir.write(&file, prob).judge(&["test", "a/a.sh"]);
        judged.is(0, &["AC"]).says(&format!("also tests in {file}"));
        dir.judge(&["test", "a/a.sh", "--tests", &file]).is(1, &["WA"]);
        let judged = dir.script("a.sh", "cat").judge(&["test", "a/a.sh"]);
        assert_eq!(judged.all().contains("also tests"), folder != ".cph");
    }
}

#[test]
fn a_cph_file_with_no_cases_still_gives_its_settings() {
    let dir = TestDir::with_case("", "");
    dir.script("a.sh", "sleep 2").write(".cph/.a.sh_0.prob", r#"{"timeLimit": 100, "tests": []}"#);
    dir.judge(&["test", "a.sh"]).is(1, &["TLE"]);
}

#[test]
fn the_tests_of_a_program_behind_a_command_or_a_link_are_named() {
    let (dir, prob) = (TestDir::with_case("", ""), r#"{"tests": [{"input": "1", "output": "2"}]}"#);
    let command = || dir.script("a.py", "cat").run(&["test", "--command", "sh a.py"]);
    command().exits(0).never_says("warning");
    dir.write(".cph/.a.py_0.prob", prob);
    command().exits(0).says("a.py has tests that are not used, such as .cph/.a.py_0.prob");

    dir.write("b/sol.py", "").write("b/tests/1.in", "1").write("b/tests/1.out", "2");
    std::os::unix::fs::symlink("b/sol.py", dir.path("main.py")).unwrap();
    dir.run(&["test", "main.py"]).says("b/sol.py has tests that are not used");
}

#[test]
fn a_misplaced_file_of_cargo_compete_is_named() {
    let suite = "type: Batch\ncases:\n  - in: x\n    out: y\n";
    for (file, text) in [("tests/a.yml", suite), ("a.yml", suite), ("a.yml", "on: push")] {
        let dir = TestDir::with_case("", "");
        let judged =
            dir.script("src/bin/a.sh", "").write(file, text).judge(&["test", "src/bin/a.sh"]);
        assert_eq!(judged.is(0, &["AC"]).stderr.contains(file), text == suite, "{file}");
    }
}
