//! What only Windows has.

use crate::support::{CPJUDGE, ECHO, TestDir, has_cpp, has_python, python, zip_of};

#[test]
fn crashes_are_named_in_words() {
    if !has_cpp() {
        return;
    }
    let source = r"
        #include <cassert>
        #include <cstdio>
        int main() {
            volatile int zero = 0, kind = std::getchar();
            if (kind == 'p') *(volatile int*)nullptr = 1;
            if (kind == 'd') return kind / zero;
            if (kind == 't') __builtin_trap();
            assert(kind != 'a');
            throw 1;
        }";
    let dir = TestDir::with_case("p", "");
    dir.case("2", "d", "")
        .case("3", "t", "")
        .case("4", "e", "")
        .case("0", "a", "")
        .write("a.cpp", source);
    let judged = dir.judge(&["test", "a.cpp"]);
    let names = [
        "Assertion failed",
        "an access violation",
        "division by zero",
        "a trap",
        "an uncaught exception",
    ];
    for (case, name) in judged.is(1, &["RE"; 5]).cases().iter().zip(names) {
        assert!(case["message"].as_str().unwrap().contains(name), "{case}");
    }
    judged.says("at a.cpp:9");
}

#[test]
fn a_rerun_line_is_written_for_powershell() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    dir.case("it's", "1", "2").write("my a.py", ECHO);
    let judge = dir.path("../my judge.exe");
    std::fs::copy(CPJUDGE, &judge).unwrap();
    let judged = dir.finish(dir.command(judge.to_str().unwrap()).args(["test", r".\my a.py"]));
    let line = judged.exits(1).command("rerun");
    assert!(line.starts_with("& '"), "{line}");
    assert!(line.ends_with(r"\my judge.exe' test --solution '.\my a.py' --case 'it''s'"), "{line}");
}

#[test]
fn wildcards_are_expanded_in_paths_but_not_in_case_names() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    dir.case("ab", "2", "2").write("a[1].py", ECHO).write("a[2].py", "print(0)");
    let judged = dir.judge(&["test", "A[?].py", "--case", "a*"]);
    assert_eq!(judged.has_entries(1, &["AC", "WA"]).names(), ["ab"]);
    dir.run(&["test", "z*.py"]).exits(2).says("z*.py: no such file");
}

#[test]
fn a_batch_file_can_be_a_solution_or_a_runtime() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    dir.write("a.bat", "@echo 1\r\n").judge(&["test", "a.bat"]).is(0, &["AC"]);
    dir.write("my tools/snake.bat", format!("@{} %*\r\n", python().unwrap()))
        .write("a.snake", ECHO);
    let table = r"extensions = ['snake'], runtime = 'my tools\snake', run = '{runtime} {source}'";
    dir.write("cpjudge.toml", format!("language.snake = {{ {table} }}"));
    dir.judge(&["test", "a.snake"]).is(0, &["AC"]);
}

#[test]
fn names_of_devices_and_streams_are_refused() {
    let dir = TestDir::with_case("1", "1");
    dir.write("a.py", ECHO);
    for name in ["aux.in", "1.in:stream", "1.in."] {
        dir.write("t.zip", zip_of(&[(name, "1")]));
        dir.run(&["test", "a.py", "--tests", "t.zip"]).exits(2).says("no file can be named");
    }
    dir.run(&["test", "a.py", "--output-file", r"..\x"]).exits(2).says("with no folder");
    dir.run(&["add", "--name", "nul", "--input", "a.py"]).exits(2).says("reserves `nul`");
    dir.run(&["test", "a.py", "--json", "a.py."]).exits(2).says("a name of its own");
    dir.write("a.viva", "<n>;").run(&["test", "a.viva"]).says("needs /dev/stdin");
}
