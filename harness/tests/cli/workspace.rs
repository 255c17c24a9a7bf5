//! Workspaces: building the solvers, and a verdict per problem.

use std::fs;

use crate::support::{PUPPET, TestDir};

/// Problems `one` and `two`, whose solvers print their number through a shared library.
pub fn workspace() -> TestDir {
    let dir = TestDir::new();
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    dir.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['solvers/*']")
        .write("solvers/shared/Cargo.toml", package("shared"))
        .write("solvers/shared/src/lib.rs", "pub fn say(n: u8) { println!(\"{n}\") }");
    for (number, id) in [(1, "one"), (2, "two")] {
        let manifest = package(id) + "[dependencies]\nshared.path = '../shared'";
        dir.write(&format!("solvers/{id}/Cargo.toml"), manifest)
            .write(&format!("problems/{id}/problem.toml"), format!("title = 'Say {number}'"))
            .write(&format!("fixtures/{id}/sample.in"), "print 2")
            .write(&format!("fixtures/{id}/sample.out"), number.to_string());
        solver(&dir, id, &format!("shared::say({number})"));
    }
    dir
}

pub fn solver(dir: &TestDir, id: &str, body: &str) {
    dir.write(&format!("solvers/{id}/src/main.rs"), format!("fn main() {{ {body} }}"));
}

#[test]
fn a_planted_bug_fails_its_own_problem_only() {
    let dir = workspace();
    dir.judge(&["test"]).has_entries(0, &["AC", "AC"]).says("PASS  one").says("PASS  two");
    solver(&dir, "one", "let unused = 0; shared::say(7)");
    let judged = dir.judge(&["test"]);
    judged.has_entries(1, &["WA", "AC"]).says("expected 1, got 7").says("test one --case sample");
    dir.judge(&["test", "two"]).has_entries(0, &["AC"]);
    dir.judge(&["test", "--fail-fast"]).has_entries(1, &["WA", "SKIPPED"]);
}

#[test]
fn a_solver_that_does_not_compile_is_ce_although_its_old_binary_is_there() {
    let dir = workspace();
    dir.judge(&["test"]).exits(0);
    solver(&dir, "one", "no_such_function()");
    dir.judge(&["test"]).has_entries(1, &["CE", "AC"]).says("cannot find function");
    dir.write("solvers/shared/src/lib.rs", "pub fn say(n: u8) { oops }");
    dir.judge(&["test"]).has_entries(1, &["CE", "CE"]).says("cannot find value `oops`");
}

#[test]
fn a_broken_problem_is_je_and_the_others_are_still_judged() {
    let dir = workspace();
    dir.write("problems/one/problem.toml", "title = 'A'\nsolver = 'onee'");
    dir.judge(&["test"]).has_entries(2, &["JE", "AC"]).says("no binary `onee`");
    dir.write("problems/one/problem.toml", "titel = 'A'");
    dir.judge(&["test"]).has_entries(2, &["JE", "AC"]).says("problems/one/problem.toml:1:1");
    dir.run(&["list"]).exits(2).says("did you mean `title`?").says("Say 2");
    dir.write("problems/one/problem.toml", "title = 'A'");
    fs::remove_dir_all(dir.path("fixtures/one")).unwrap();
    dir.judge(&["test"]).has_entries(2, &["JE", "AC"]).says("fixtures/one");
}

#[test]
fn a_workspace_that_cargo_cannot_read_is_an_error() {
    let dir = workspace();
    dir.write("solvers/one/Cargo.toml", "[package");
    dir.judge(&["test"]).exits(2).says("solvers/one/Cargo.toml");
}

#[test]
fn commands_work_from_any_folder_inside() {
    let dir = workspace();
    let inside = dir.path("solvers/one/src");
    let judged = dir.finish(dir.judge_command(&["test"]).current_dir(&inside));
    judged.has_entries(0, &["AC", "AC"]);
    let listed = dir.finish(dir.command(crate::support::CPJUDGE).arg("list").current_dir(&inside));
    listed.exits(0).says("one      1      2 s   256 MiB  Say 1");
}

#[test]
fn any_executable_can_take_the_solvers_place() {
    let dir = workspace();
    dir.judge(&["test", "one", "two", "--solution", &PUPPET]).has_entries(1, &["WA", "AC"]);
    assert!(!dir.path("target").exists());
}

#[test]
fn a_wrong_name_or_place_is_explained() {
    workspace().run(&["test", "twoo"]).exits(2).says("did you mean `two`?");
    TestDir::new().run(&["list"]).exits(2).says("not inside a workspace");
}

#[test]
fn tests_and_settings_outside_the_fixtures_are_named() {
    for (files, named) in [
        ("problems/one/tests/x.in problems/one/tests/x.out", "x.in is not used: move it into"),
        ("solvers/one/x.in solvers/one/x.out", "x.in is not used: move it into fixtures/one/"),
        ("tests/case-1.in tests/case-1.out", "naming one leaves out 1 case in tests/"),
        ("samples/one/x.in samples/one/x.out", "samples/one/x.in is not used"),
        ("fixtures/one-2.in", "one-2.in is not used: move it into fixtures/one/"),
        ("fixtures/one/problem.toml", "the settings come from problems/one/problem.toml"),
        ("solvers/one/problem.toml", "the settings come from problems/one/problem.toml"),
        ("problem.toml", "the settings come from problems/one/problem.toml"),
    ] {
        let dir = workspace();
        dir.script("a.sh", "echo 1").write("tests/two/x.in", "").write("tests/two/x.out", "");
        let judge = || dir.judge(&["test", "one", "--solution", "a.sh"]);
        judge().is(0, &["AC"]).never_says("warning").never_says("leaves out");
        for file in files.split(' ') {
            dir.write(file, "");
        }
        judge().is(0, &["AC"]).says(named);
    }
}

#[test]
fn a_case_in_the_solutions_folder_for_the_problem_joins_the_fixtures() {
    let dir = workspace();
    dir.script("a.sh", "echo 1").write("tests/one/big.in", "").write("tests/one/big.out", "2");
    dir.judge(&["test", "one", "--solution", "a.sh"]).is(1, &["AC", "WA"]);
    dir.judge(&["test", "one"]).is(0, &["AC"]).says("tests/one/big.in is not used");
}

#[test]
fn a_source_in_a_problems_folder_is_told_of_the_fixtures() {
    let dir = workspace();
    dir.script("problems/one/a.sh", "cat").write("problems/one/1.in", "");
    let judged = dir.write("problems/one/1.out", "").judge(&["test", "problems/one/a.sh"]);
    judged.is(0, &["AC"]).says("`cpjudge test one --solution FILE`");
}

#[test]
fn the_fixtures_keep_their_problems_settings_under_any_name() {
    let dir = workspace();
    dir.write("problems/one/problem.toml", "compare = 'exact'");
    dir.script("a.sh", "echo 1").script("fixtures/one/a.sh", "echo 1");
    dir.judge(&["test", "a.sh", "--tests", "fixtures/one"]).is(1, &["PE"]);
    dir.judge(&["test", "fixtures/one/a.sh"]).is(1, &["PE"]);
}

#[test]
fn a_source_that_a_solver_hides_is_named() {
    let dir = workspace();
    dir.write("other.py", "pass").run(&["test", "one"]).exits(0).never_says("warning");
    for file in ["one.py", "1-one/main.py"] {
        dir.write(file, "pass").run(&["test", "one"]).exits(0).says(&format!("and not {file}"));
    }
    dir.write("problems/one/sol.py", "pass").run(&["verify", "one"]).says("sol.py is not judged");
}

#[test]
fn each_solutions_own_tests_are_counted_beside_the_fixtures() {
    let dir = workspace();
    for (solution, case) in [("one.sh", "tests/1"), ("me/b.sh", "me/tests/1")] {
        dir.script(solution, "echo 1").write(&format!("{case}.in"), "");
        dir.write(&format!("{case}.out"), "2");
    }
    let judged = dir.run(&["test", "one", "--solution", "one.sh", "--solution", "me/b.sh"]);
    judged.exits(0).says("leaves out 1 case in tests/").says("leaves out 1 case in me/tests/");
}
