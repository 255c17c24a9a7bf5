//! `--changed`.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{CPJUDGE, Desk, has_tools};
use crate::workspace::{solver, workspace};

fn git(desk: &Desk, args: &[&str]) {
    let mut git = desk.command("git");
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").args(["-c", "user.name=A", "-c", "user.email=a@b"]);
    let output = git.args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(desk: &Desk) {
    git(desk, &["add", "--all"]);
    git(desk, &["commit", "--message", "Change"]);
}

/// Problem `three` shares the solver of `one`.
fn repository() -> Option<Desk> {
    let desk = has_tools(&["git"]).then(workspace)?;
    desk.write(".gitignore", "/target\nCargo.lock")
        .write("problems/three/problem.toml", "title = 'C'\nsolver = 'one'")
        .write("fixtures/three/sample.in", "")
        .write("fixtures/three/sample.out", "1")
        .write("fixtures/two/extra.in", "")
        .write("fixtures/two/extra.out", "2");
    git(&desk, &["init"]);
    commit(&desk);
    Some(desk)
}

fn affected(desk: &Desk, args: &[&str]) -> String {
    let judged = desk.judge(args);
    let problems = judged.exits(0).json["problems"].as_array().unwrap().iter();
    problems.map(|it| it["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// What the changes since the last commit affect. They are then undone.
fn affected_by_edits(desk: &Desk) -> String {
    let ids = affected(desk, &["test", "--changed", "HEAD"]);
    git(desk, &["reset", "--hard"]);
    git(desk, &["clean", "-fd"]);
    ids
}

#[test]
fn every_kind_of_change_counts() {
    let Some(desk) = repository() else { return };
    desk.write("fixtures/two/sample.in", "unstaged");
    assert_eq!(affected_by_edits(&desk), "two");
    desk.write("fixtures/one/né w.in", "").write("fixtures/one/né w.out", "1");
    assert_eq!(affected_by_edits(&desk), "one");
    fs::remove_file(desk.path("fixtures/two/extra.in")).unwrap();
    fs::remove_file(desk.path("fixtures/two/extra.out")).unwrap();
    assert_eq!(affected_by_edits(&desk), "two");
    git(&desk, &["mv", "fixtures/two/extra.in", "fixtures/two/extra.out", "problems/one"]);
    assert_eq!(affected_by_edits(&desk), "one two");

    desk.write("fixtures/three/sample.in", "committed");
    commit(&desk);
    assert_eq!(affected(&desk, &["verify", "--changed", "HEAD~1"]), "three");
    assert_eq!(affected(&desk, &["test", "one", "--changed", "HEAD~1"]), "");
    let mut from_below = desk.judge_command(&["test", "--changed", "HEAD~1"]);
    desk.finish(from_below.current_dir(desk.path("solvers"))).has_entries(0, &["AC"]).says("three");
}

#[test]
fn a_solver_affects_its_problems_and_anything_shared_or_unknown_affects_all() {
    let Some(desk) = repository() else { return };
    solver(&desk, "one", "shared::say(2 - 1)");
    assert_eq!(affected_by_edits(&desk), "one three");
    for file in ["solvers/shared/src/new.rs", "harness/a.rs", "problems/two/cpjudge.toml", "odd"] {
        desk.write(file, "");
        assert_eq!(affected_by_edits(&desk), "one three two", "{file}");
    }
    desk.write("Cargo.toml", desk.read("Cargo.toml") + "\n");
    assert_eq!(affected_by_edits(&desk), "one three two");
}

#[test]
fn a_borrowed_checker_affects_the_problem_that_borrows_it() {
    let Some(desk) = repository() else { return };
    desk.write("problems/two/problem.toml", "title = 'B'\nchecker = '../one/check.sh'");
    desk.script("problems/one/check.sh", "cmp $2 $3");
    commit(&desk);
    desk.script("problems/one/check.sh", "diff -w $2 $3");
    assert_eq!(affected_by_edits(&desk), "one two");
}

#[test]
fn a_file_that_is_included_from_another_problem_affects_the_one_that_includes_it() {
    let Some(desk) = repository() else { return };
    solver(&desk, "two", "shared::say(include!(\"near/answer.rs\"))");
    desk.write("solvers/two/src/near/answer.rs", "include!(\"../../../../problems/one/a.rs\")")
        .write("problems/one/a.rs", "include!(\"b.rs\") + include!(\"../three/c.rs\")")
        .write("problems/one/b.rs", "1")
        .write("problems/three/c.rs", "1");
    commit(&desk);
    for (file, ids) in [("one/a", "one two"), ("one/b", "one two"), ("three/c", "three two")] {
        let file = format!("problems/{file}.rs");
        desk.write(&file, format!("0 + {}", desk.read(&file)));
        assert_eq!(affected_by_edits(&desk), ids, "{file}");
    }
    desk.write("fixtures/one/sample.in", "other");
    assert_eq!(affected_by_edits(&desk), "one");
    for file in ["problems/one/b.rs", "problems/three/c.rs"] {
        fs::remove_file(desk.path(file)).unwrap();
        desk.judge(&["test", "two", "--changed", "HEAD"]).has_entries(1, &["CE"]);
        git(&desk, &["reset", "--hard"]);
    }
}

#[test]
fn modules_that_are_named_without_a_path_are_followed() {
    let Some(desk) = repository() else { return };
    let listing = "title = 'B'\n[[solution]]\npath = 'a.rs'\nexpect = ['AC']";
    desk.write("problems/two/problem.toml", listing)
        .write("problems/two/a.rs", "mod near; fn main() { print!(\"{}\", near::far::own::N) }")
        .write("problems/two/near.rs", "#[path = \"../one/far/mod.rs\"] pub mod far;")
        .write("problems/one/far/mod.rs", "pub mod own;")
        .write("problems/one/far/own.rs", "pub const N: u8 = 2;");
    commit(&desk);
    desk.write("problems/one/far/own.rs", "pub const N: u8 = 3;");
    desk.judge(&["verify", "two", "--changed", "HEAD"]).has_entries(1, &["AC", "WA"]);
}

#[test]
fn what_a_flag_leads_to_is_followed() {
    let Some(desk) = repository() else { return };
    let listing = "title = 'B'\n[[solution]]\npath = 'a.toy'\nexpect = ['AC']";
    let language = "[language.toy]\nextensions = 'toy'\nrun = 'cat {config_dir}/../one/n.txt'";
    desk.write("problems/two/problem.toml", listing).write("problems/two/cpjudge.toml", language);
    commit(desk.write("problems/two/a.toy", "").write("problems/one/n.txt", "2"));
    desk.write("problems/one/n.txt", "3");
    desk.judge(&["verify", "two", "--changed", "HEAD"]).has_entries(1, &["AC", "WA"]);
}

#[test]
fn what_a_library_includes_affects_every_solver() {
    let Some(desk) = repository() else { return };
    let library = desk.read("solvers/shared/src/lib.rs");
    let include = "include!(\"../../../problems/one/a.rs\");";
    desk.write("solvers/shared/src/lib.rs", library + include).write("problems/one/a.rs", "");
    commit(&desk);
    desk.write("problems/one/a.rs", "\n");
    assert_eq!(affected_by_edits(&desk), "one three two");
}

#[test]
fn removing_what_a_problem_borrows_affects_it() {
    let Some(desk) = repository() else { return };
    desk.write("problems/two/problem.toml", "title = 'B'\nchecker = '../one/check.sh'");
    desk.script("problems/one/check.sh", "exit 0");
    commit(&desk);
    fs::remove_file(desk.path("problems/one/check.sh")).unwrap();
    desk.judge(&["test", "two", "--changed", "HEAD"]).has_entries(2, &["JE"]);
}

/// A repository that is no workspace, with a solution in a folder of its own.
fn plain_repository() -> Option<Desk> {
    let desk = has_tools(&["git"]).then(Desk::new)?;
    git(desk.script("src/a.sh", "cat"), &["init"]);
    Some(desk)
}

#[test]
fn tests_are_judged_wherever_they_or_their_settings_lie() {
    let Some(desk) = plain_repository() else { return };
    desk.write(".gitignore", "/fetched").write("problems/a/problem.toml", "title = 'A'");
    let folders = ["docs/example", "fetched/b", "problems/a/tests"];
    for folder in folders {
        desk.write(&format!("{folder}/1.in"), "1").write(&format!("{folder}/1.out"), "1");
    }
    commit(&desk);
    let judged = |folder| affected(&desk, &["test", "src/a.sh", folder, "--changed", "HEAD"]);
    assert_eq!(folders.map(judged), ["", "b", ""]);
    desk.write("docs/example/1.out", "1\n");
    assert_eq!(folders.map(judged), ["example", "b", ""]);
    desk.write("problems/a/problem.toml", "title = 'A'\ntime_limit = '9s'");
    assert_eq!(judged("problems/a/tests"), "tests");
}

#[test]
fn a_link_into_another_package_counts() {
    let Some(desk) = plain_repository() else { return };
    for id in ["a", "b", "c"] {
        desk.write(&format!("contest/{id}/problem.yaml"), "limits: {time_limit: 5}");
        desk.write(&format!("contest/{id}/data/secret/1.in"), "1");
        desk.write(&format!("contest/{id}/data/secret/1.ans"), "1");
    }
    desk.write("contest/a/data/testdata.yaml", "");
    symlink("../../a/data/testdata.yaml", desk.path("contest/b/data/testdata.yaml")).unwrap();
    commit(&desk);
    let args = ["test", "src/a.sh", "contest", "--changed", "HEAD"];
    desk.write("contest/a/data/testdata.yaml", "output_validator_flags: case_sensitive");
    assert_eq!(affected(&desk, &args), "a b");
    fs::remove_file(desk.path("contest/a/data/testdata.yaml")).unwrap();
    desk.judge(&args).has_entries(2, &["AC", "JE"]);
}

#[test]
fn docs_and_earlier_reports_affect_nothing_and_that_is_a_pass() {
    let Some(desk) = repository() else { return };
    desk.write("README.md", "").write("docs/a.svg", "").write("problems/one/statement.md", "");
    for command in ["test", "verify"] {
        let judged = desk.judge(&[command, "--changed", "HEAD", "--junit", "r.xml"]);
        judged.has_entries(0, &[]).says("no problem is affected");
        assert_eq!(judged.json["passed"], true);
        assert!(roxmltree::Document::parse(&desk.read("r.xml")).is_ok());
    }
}

#[test]
fn a_bad_revision_is_an_error_and_never_an_option() {
    let Some(desk) = repository() else { return };
    for revision in ["nowhere", "", "--output=made", "^HEAD", "HEAD..HEAD", "HEAD:Cargo.toml"] {
        desk.judge(&["test", &format!("--changed={revision}")]).exits(2).says("--changed: ");
    }
    assert!(!desk.path("made").exists());
    fs::remove_dir_all(desk.path(".git")).unwrap();
    let mut command = desk.command(CPJUDGE);
    command.args(["test", "--changed", "HEAD"]).env("GIT_CEILING_DIRECTORIES", desk.path(".."));
    desk.finish(&mut command).exits(2).says("`git rev-parse` failed");
}
