//! Workspaces: building the solvers, and a verdict per problem.

use std::fs;

use crate::support::{Desk, PUPPET};

/// Problems `one` and `two`, whose solvers print their number through a shared library.
pub fn workspace() -> Desk {
    let desk = Desk::new();
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    desk.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['solvers/*']")
        .write("solvers/shared/Cargo.toml", package("shared"))
        .write("solvers/shared/src/lib.rs", "pub fn say(n: u8) { println!(\"{n}\") }");
    for (number, id) in [(1, "one"), (2, "two")] {
        let manifest = package(id) + "[dependencies]\nshared.path = '../shared'";
        desk.write(&format!("solvers/{id}/Cargo.toml"), manifest)
            .write(&format!("problems/{id}/problem.toml"), format!("title = 'Say {number}'"))
            .write(&format!("fixtures/{id}/sample.in"), "print 2")
            .write(&format!("fixtures/{id}/sample.out"), number.to_string());
        solver(&desk, id, &format!("shared::say({number})"));
    }
    desk
}

pub fn solver(desk: &Desk, id: &str, body: &str) {
    desk.write(&format!("solvers/{id}/src/main.rs"), format!("fn main() {{ {body} }}"));
}

#[test]
fn a_planted_bug_fails_its_own_problem_only() {
    let desk = workspace();
    desk.judge(&["test"]).has_entries(0, &["AC", "AC"]).says("PASS  one").says("PASS  two");
    solver(&desk, "one", "let unused = 0; shared::say(7)");
    let judged = desk.judge(&["test"]);
    judged.has_entries(1, &["WA", "AC"]).says("expected 1, got 7").says("test one --case sample");
    desk.judge(&["test", "two"]).has_entries(0, &["AC"]);
    desk.judge(&["test", "--fail-fast"]).has_entries(1, &["WA", "SKIPPED"]);
}

#[test]
fn a_solver_that_does_not_compile_is_ce_although_its_old_binary_is_there() {
    let desk = workspace();
    desk.judge(&["test"]).exits(0);
    solver(&desk, "one", "no_such_function()");
    desk.judge(&["test"]).has_entries(1, &["CE", "AC"]).says("cannot find function");
    desk.write("solvers/shared/src/lib.rs", "pub fn say(n: u8) { oops }");
    desk.judge(&["test"]).has_entries(1, &["CE", "CE"]).says("cannot find value `oops`");
}

#[test]
fn a_broken_problem_is_je_and_the_others_are_still_judged() {
    let desk = workspace();
    desk.write("problems/one/problem.toml", "title = 'A'\nsolver = 'onee'");
    desk.judge(&["test"]).has_entries(2, &["JE", "AC"]).says("no binary `onee`");
    desk.write("problems/one/problem.toml", "titel = 'A'");
    desk.judge(&["test"]).has_entries(2, &["JE", "AC"]).says("problems/one/problem.toml:1:1");
    desk.run(&["list"]).exits(2).says("did you mean `title`?").says("Say 2");
    desk.write("problems/one/problem.toml", "title = 'A'");
    fs::remove_dir_all(desk.path("fixtures/one")).unwrap();
    desk.judge(&["test"]).has_entries(2, &["JE", "AC"]).says("fixtures/one");
}

#[test]
fn a_workspace_that_cargo_cannot_read_is_an_error() {
    let desk = workspace();
    desk.write("solvers/one/Cargo.toml", "[package");
    desk.judge(&["test"]).exits(2).says("solvers/one/Cargo.toml");
}

#[test]
fn commands_work_from_any_folder_inside() {
    let desk = workspace();
    let inside = desk.path("solvers/one/src");
    let judged = desk.finish(desk.judge_command(&["test"]).current_dir(&inside));
    judged.has_entries(0, &["AC", "AC"]);
    let listed =
        desk.finish(desk.command(crate::support::CPJUDGE).arg("list").current_dir(&inside));
    listed.exits(0).says("one      1      2 s   256 MiB  Say 1");
}

#[test]
fn any_executable_can_take_the_solvers_place() {
    let desk = workspace();
    desk.judge(&["test", "one", "two", "--solution", &PUPPET]).has_entries(1, &["WA", "AC"]);
    assert!(!desk.path("target").exists());
}

#[test]
fn a_wrong_name_or_place_is_explained() {
    workspace().run(&["test", "twoo"]).exits(2).says("did you mean `two`?");
    for command in ["test", "list"] {
        Desk::new().run(&[command]).exits(2).says("not inside a workspace");
    }
}
