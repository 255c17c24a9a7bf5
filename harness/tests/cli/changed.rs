//! `--changed`.

mod unseen;

use std::fs;
use std::os::unix::fs::symlink;

use crate::cargo_projects;
use crate::support::{CPJUDGE, TestDir, has_tools};
use crate::workspace::{solver, workspace};

fn git(dir: &TestDir, args: &[&str]) {
    let mut git = dir.command("git");
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").args(["-c", "user.name=A", "-c", "user.email=a@b"]);
    let output = git.args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(dir: &TestDir) {
    git(dir, &["add", "--all"]);
    git(dir, &["commit", "--message", "Change"]);
}

/// Problem `three` shares the solver of `one`.
fn repository() -> Option<TestDir> {
    let dir = has_tools(&["git"]).then(workspace)?;
    dir.write(".gitignore", "/target\nCargo.lock")
        .write("problems/three/problem.toml", "title = 'C'\nsolver = 'one'")
        .write("fixtures/three/sample.in", "")
        .write("fixtures/three/sample.out", "1")
        .write("fixtures/two/extra.in", "")
        .write("fixtures/two/extra.out", "2");
    git(&dir, &["init"]);
    commit(&dir);
    Some(dir)
}

fn affected(dir: &TestDir, args: &[&str]) -> String {
    let judged = dir.judge(args);
    let problems = judged.exits(0).json["problems"].as_array().unwrap().iter();
    problems.map(|it| it["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// What the changes since the last commit affect. They are then undone.
fn affected_by_edits(dir: &TestDir) -> String {
    let ids = affected(dir, &["test", "--changed", "HEAD"]);
    git(dir, &["reset", "--hard"]);
    git(dir, &["clean", "-fd"]);
    ids
}

#[test]
fn a_cargo_library_outside_the_repository_always_counts() {
    if has_tools(&["git"]) {
        let dir = cargo_projects::contest();
        dir.write("src/alone.rs", "fn main() { println!(\"4\"); }");
        git(&dir, &["init"]);
        commit(&dir);
        let of = |file| affected(&dir, &["test", "tests", "--solution", file, "--changed", "HEAD"]);
        assert_eq!(of("src/alone.rs"), "");
        assert_ne!(of("src/bin/a.rs"), "");
    }
}

#[test]
fn every_kind_of_change_counts() {
    let Some(dir) = repository() else { return };
    dir.write("fixtures/two/sample.in", "unstaged");
    assert_eq!(affected_by_edits(&dir), "two");
    dir.write("fixtures/one/né w.in", "").write("fixtures/one/né w.out", "1");
    assert_eq!(affected_by_edits(&dir), "one");
    fs::remove_file(dir.path("fixtures/two/extra.in")).unwrap();
    fs::remove_file(dir.path("fixtures/two/extra.out")).unwrap();
    assert_eq!(affected_by_edits(&dir), "two");
    git(&dir, &["mv", "fixtures/two/extra.in", "fixtures/two/extra.out", "problems/one"]);
    assert_eq!(affected_by_edits(&dir), "one two");

    dir.write("fixtures/three/sample.in", "committed");
    commit(&dir);
    assert_eq!(affected(&dir, &["verify", "--changed", "HEAD~1"]), "three");
    assert_eq!(affected(&dir, &["test", "one", "--changed", "HEAD~1"]), "");
    let mut from_below = dir.judge_command(&["test", "--changed", "HEAD~1"]);
    dir.finish(from_below.current_dir(dir.path("solvers"))).has_entries(0, &["AC"]).says("three");
}

#[test]
fn a_solver_affects_its_problems_and_anything_shared_or_unknown_affects_all() {
    let Some(dir) = repository() else { return };
    solver(&dir, "one", "shared::say(2 - 1)");
    assert_eq!(affected_by_edits(&dir), "one three");
    for file in ["solvers/shared/src/new.rs", "harness/a.rs", "problems/two/cpjudge.toml", "odd"] {
        dir.write(file, "");
        assert_eq!(affected_by_edits(&dir), "one three two", "{file}");
    }
    dir.write("Cargo.toml", dir.read("Cargo.toml") + "\n");
    assert_eq!(affected_by_edits(&dir), "one three two");
}

#[test]
fn a_borrowed_checker_affects_the_problem_that_borrows_it() {
    let Some(dir) = repository() else { return };
    dir.write("problems/two/problem.toml", "title = 'B'\nchecker = '../one/check.sh'");
    dir.script("problems/one/check.sh", "cmp $2 $3");
    commit(&dir);
    dir.script("problems/one/check.sh", "diff -w $2 $3");
    assert_eq!(affected_by_edits(&dir), "one two");
}

#[test]
fn a_file_that_is_included_from_another_problem_affects_the_one_that_includes_it() {
    let Some(dir) = repository() else { return };
    solver(&dir, "two", "shared::say(include!(\"near/answer.rs\"))");
    dir.write("solvers/two/src/near/answer.rs", "include!(\"../../../../problems/one/a.rs\")")
        .write("problems/one/a.rs", "include!(\"b.rs\") + include!(\"../three/c.rs\")")
        .write("problems/one/b.rs", "1")
        .write("problems/three/c.rs", "1");
    commit(&dir);
    for (file, ids) in [("one/a", "one two"), ("one/b", "one two"), ("three/c", "three two")] {
        let file = format!("problems/{file}.rs");
        dir.write(&file, format!("0 + {}", dir.read(&file)));
        assert_eq!(affected_by_edits(&dir), ids, "{file}");
    }
    dir.write("fixtures/one/sample.in", "other");
    assert_eq!(affected_by_edits(&dir), "one");
    for file in ["problems/one/b.rs", "problems/three/c.rs"] {
        fs::remove_file(dir.path(file)).unwrap();
        dir.judge(&["test", "two", "--changed", "HEAD"]).has_entries(1, &["CE"]);
        git(&dir, &["reset", "--hard"]);
    }
}

#[test]
fn modules_that_are_named_without_a_path_are_followed() {
    let Some(dir) = repository() else { return };
    let listing = "title = 'B'\n[[solution]]\npath = 'a.rs'\nexpect = ['AC']";
    dir.write("problems/two/problem.toml", listing)
        .write("problems/two/a.rs", "mod near; fn main() { print!(\"{}\", near::far::own::N) }")
        .write("problems/two/near.rs", "#[path = \"../one/far/mod.rs\"] pub mod far;")
        .write("problems/one/far/mod.rs", "pub mod own;")
        .write("problems/one/far/own.rs", "pub const N: u8 = 2;");
    commit(&dir);
    dir.write("problems/one/far/own.rs", "pub const N: u8 = 3;");
    dir.judge(&["verify", "two", "--changed", "HEAD"]).has_entries(1, &["AC", "WA"]);
}

#[test]
fn what_a_flag_leads_to_is_followed() {
    let Some(dir) = repository() else { return };
    let listing = "title = 'B'\n[[solution]]\npath = 'a.toy'\nexpect = ['AC']";
    let language = "[language.toy]\nextensions = 'toy'\nrun = 'cat {config_dir}/../one/n.txt'";
    dir.write("problems/two/problem.toml", listing).write("problems/two/cpjudge.toml", language);
    commit(dir.write("problems/two/a.toy", "").write("problems/one/n.txt", "2"));
    dir.write("problems/one/n.txt", "3");
    dir.judge(&["verify", "two", "--changed", "HEAD"]).has_entries(1, &["AC", "WA"]);
}

#[test]
fn what_a_library_includes_affects_every_solver() {
    let Some(dir) = repository() else { return };
    let library = dir.read("solvers/shared/src/lib.rs");
    let include = "include!(\"../../../problems/one/a.rs\");";
    dir.write("solvers/shared/src/lib.rs", library + include).write("problems/one/a.rs", "");
    commit(&dir);
    dir.write("problems/one/a.rs", "\n");
    assert_eq!(affected_by_edits(&dir), "one three two");
}

#[test]
fn removing_what_a_problem_borrows_affects_it() {
    let Some(dir) = repository() else { return };
    dir.write("problems/two/problem.toml", "title = 'B'\nchecker = '../one/check.sh'");
    dir.script("problems/one/check.sh", "exit 0");
    commit(&dir);
    fs::remove_file(dir.path("problems/one/check.sh")).unwrap();
    dir.judge(&["test", "two", "--changed", "HEAD"]).has_entries(2, &["JE"]);
}

/// A repository that is no workspace, with a solution in a folder of its own.
fn plain_repository() -> Option<TestDir> {
    let dir = has_tools(&["git"]).then(TestDir::new)?;
    git(dir.script("src/a.sh", "cat"), &["init"]);
    Some(dir)
}

#[test]
fn tests_are_judged_wherever_they_or_their_settings_lie() {
    let Some(dir) = plain_repository() else { return };
    dir.write(".gitignore", "/fetched").write("problems/a/problem.toml", "title = 'A'");
    let folders = ["docs/example", "fetched/b", "problems/a/tests"];
    for folder in folders {
        dir.write(&format!("{folder}/1.in"), "1").write(&format!("{folder}/1.out"), "1");
    }
    commit(&dir);
    let judged = |folder| affected(&dir, &["test", "src/a.sh", folder, "--changed", "HEAD"]);
    assert_eq!(folders.map(judged), ["", "b", ""]);
    dir.write("docs/example/1.out", "1\n");
    assert_eq!(folders.map(judged), ["example", "b", ""]);
    dir.write("problems/a/problem.toml", "title = 'A'\ntime_limit = '9s'");
    assert_eq!(judged("problems/a/tests"), "tests");
}

#[test]
fn a_link_into_another_package_counts() {
    let Some(dir) = plain_repository() else { return };
    for id in ["a", "b", "c"] {
        dir.write(&format!("contest/{id}/problem.yaml"), "limits: {time_limit: 5}");
        dir.write(&format!("contest/{id}/data/secret/1.in"), "1");
        dir.write(&format!("contest/{id}/data/secret/1.ans"), "1");
    }
    dir.write("contest/a/data/testdata.yaml", "");
    symlink("../../a/data/testdata.yaml", dir.path("contest/b/data/testdata.yaml")).unwrap();
    commit(&dir);
    let args = ["test", "src/a.sh", "contest", "--changed", "HEAD"];
    dir.write("contest/a/data/testdata.yaml", "output_validator_flags: case_sensitive");
    assert_eq!(affected(&dir, &args), "a b");
    fs::remove_file(dir.path("contest/a/data/testdata.yaml")).unwrap();
    dir.judge(&args).has_entries(2, &["AC", "JE"]);
}

#[test]
fn docs_and_earlier_reports_affect_nothing_and_that_is_a_pass() {
    let Some(dir) = repository() else { return };
    dir.write("README.md", "").write("docs/a.svg", "").write("problems/one/statement.md", "");
    for command in ["test", "verify"] {
        let judged = dir.judge(&[command, "--changed", "HEAD", "--junit", "r.xml"]);
        judged.has_entries(0, &[]).says("no problem is affected");
        assert_eq!(judged.json["passed"], true);
        assert!(roxmltree::Document::parse(&dir.read("r.xml")).is_ok());
    }
}

#[test]
fn a_bad_revision_is_an_error_and_never_an_option() {
    let Some(dir) = repository() else { return };
    for revision in ["nowhere", "", "--output=made", "^HEAD", "HEAD..HEAD", "HEAD:Cargo.toml"] {
        dir.judge(&["test", &format!("--changed={revision}")]).exits(2).says("--changed: ");
    }
    assert!(!dir.path("made").exists());
    fs::remove_dir_all(dir.path(".git")).unwrap();
    let mut command = dir.command(CPJUDGE);
    command.args(["test", "--changed", "HEAD"]).env("GIT_CEILING_DIRECTORIES", dir.path(".."));
    dir.finish(&mut command).exits(2).says("`git rev-parse` failed");
}

#[test]
fn a_solution_that_includes_a_library_from_outside_is_always_judged() {
    if !has_tools(&["git", "gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "");
    dir.write("../lib/v.h", "#define V 0").write("cpjudge.toml", "include_paths = ['../lib']");
    dir.write("main.c", "#include \"v.h\"\nint main() { return V; }")
        .write("alt.c", "int main() {}");
    git(&dir, &["init"]);
    commit(&dir);
    assert_eq!(affected(&dir, &["test", "alt.c", "--changed", "HEAD"]), "");
    dir.write("../lib/v.h", "#define V 1");
    dir.judge(&["test", "main.c", "--changed", "HEAD"]).is(1, &["RE"]);
}

#[test]
fn a_solution_whose_module_git_does_not_see_is_always_judged() {
    if !has_tools(&["git", "python3"]) {
        return;
    }
    for folder in [".", "../lib"] {
        let dir = TestDir::with_case("", "1");
        let (module, folder) = (format!("{folder}/m.py"), dir.path(folder));
        dir.write(".gitignore", "m.py").write(&module, "print(1)");
        dir.write("a.py", format!("import sys\nsys.path.append('{}')\nimport m", folder.display()));
        git(&dir, &["init"]);
        commit(&dir);
        dir.write(&module, "print(2)").judge(&["test", "a.py", "--changed", "HEAD"]).is(1, &["WA"]);
    }
}

#[test]
fn a_command_is_always_judged() {
    if !has_tools(&["git"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    git(dir.write(".gitignore", "a.sh").write("a.sh", "echo 1"), &["init"]);
    commit(&dir);
    let args = ["test", "--command", "sh a.sh", "--tests", "tests", "--changed", "HEAD"];
    dir.write("a.sh", "echo 2").judge(&args).is(1, &["WA"]);
}

#[test]
fn the_end_of_a_computed_path_is_not_taken_for_a_folder_of_the_system() {
    if !has_tools(&["git", "python3"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    let main = "import sys,os;sys.path.append(os.path.dirname(__file__)+'/lib');import m";
    dir.write("a.py", main).write("lib/m.py", "print(1)");
    git(&dir, &["init"]);
    commit(&dir);
    dir.write("lib/m.py", "print(2)").judge(&["test", "a.py", "--changed", "HEAD"]).is(1, &["WA"]);
}

#[test]
fn cases_in_another_tools_file_that_git_ignores_are_always_judged() {
    if !has_tools(&["git", "python3"]) {
        return;
    }
    let dir = TestDir::new();
    let tests = |answer: u8| format!(r#"[{{"test": "7", "correct_answers": ["{answer}"]}}]"#);
    dir.write("a.py", "print(14)").write("a.py:tests", tests(14)).write(".gitignore", "*:tests");
    git(&dir, &["init"]);
    commit(&dir);
    dir.write("a.py:tests", tests(15)).judge(&["test", "--changed", "HEAD"]).is(1, &["WA"]);
    dir.write(".gitignore", "");
    commit(&dir);
    assert_eq!(affected(&dir, &["test", "--changed", "HEAD"]), "");
}

#[test]
fn a_grader_in_another_problems_folder_counts() {
    if has_tools(&["git", "python3"]) {
        let dir = TestDir::new();
        for name in ["p", "q"] {
            dir.write(&format!("{name}/1.in"), "").write(&format!("{name}/1.out"), "1");
            dir.write(&format!("{name}/problem.toml"), "grader = '../q/g.py'");
        }
        dir.write("s/a.py", "N = 1").write("q/g.py", "import task\nprint(task.N)");
        git(&dir, &["init"]);
        commit(&dir);
        dir.write("q/g.py", "from task import N\nprint(N)");
        assert_eq!(affected(&dir, &["test", "p", "q", "s/a.py", "--changed", "HEAD"]), "p q");
    }
}

#[test]
fn whatever_a_verdict_rests_on_counts_if_git_ignores_it() {
    for (solution, text, ignored) in [
        ("a.py", "print(1)", "cpjudge.toml"),
        ("a.py", "print(1)", "metadata.json"),
        ("a.py", "def f():\n    return 1", "grader.py"),
        ("a.py", "print(1 or open('table.txt'))", "table.txt"),
        ("a.pas", "{$I n.inc} begin end.", "lib/n.inc"),
        ("a.pas", "USES\n  Math,\n  Dsu; begin end.", "lib/dsu.pp"),
    ] {
        if !has_tools(&["git"]) {
            return;
        }
        let dir = TestDir::with_case("", "1");
        dir.write(solution, text).write("lib/keep", "").write(".gitignore", ignored);
        dir.write(
            "../config/cpjudge/cpjudge.toml",
            "language.pascal.flags = '-Fu{config_dir}/../../desk/lib'",
        );
        git(&dir, &["init"]);
        commit(&dir);
        let judge = || dir.judge(&["test", solution, "--changed", "HEAD"]);
        judge().says("no problem is affected");
        dir.write(ignored, if ignored == "grader.py" { "import a\nprint(a.f())" } else { "" });
        judge().says("affect 1 problem");
    }
}

#[test]
fn a_packages_validator_that_git_ignores_counts() {
    let Some(dir) = plain_repository() else { return };
    dir.write("p/problem.yaml", "limits: {time_limit: 5}").write(".gitignore", "input_validators");
    commit(dir.write("p/data/secret/1.in", "1").write("p/data/secret/1.ans", "1"));
    dir.script("p/input_validators/v.sh", "exit 43");
    dir.judge(&["verify", "p", "--changed", "HEAD"]).exits(2).says("0/1 inputs");
}
