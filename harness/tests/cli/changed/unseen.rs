//! Changes that `git diff` does not show.

use super::{affected, commit, git, plain_repository};
use crate::support::has_tools;

#[test]
fn code_that_a_variable_or_a_flag_leads_to_counts() {
    let Some(dir) = plain_repository() else { return };
    if !has_tools(&["python3"]) {
        return;
    }
    dir.write("1.in", "").write("1.out", "1").write("../lib/k.py", "print(2)");
    dir.write("a.py", "import k").write("b.py", "print(1)");
    dir.write("A.java", "class A {}").write("../lib/K.class", "");
    dir.write("a.c", "int main() {}").write("../lib/k.h", "");
    commit(dir.write("cpjudge.toml", "language.c.flags = '-include {config_dir}/../lib/k.h'"));
    let judge = |file, variable| {
        let mut command = dir.judge_command(&["test", file, "--changed", "HEAD"]);
        dir.finish(command.env(variable, dir.path("../lib")))
    };
    judge("a.py", "PYTHONPATH").is(1, &["WA"]);
    judge("b.py", "PYTHONPATH").says("no problem is affected");
    judge("A.java", "CLASSPATH").says("affect 1 problem");
    judge("a.c", "UNUSED").says("affect 1 problem");
}

#[test]
fn an_ignored_file_in_a_package_counts_unless_a_tool_left_it() {
    let Some(dir) = plain_repository() else { return };
    dir.write("p/problem.yaml", "name: p").write(".gitignore", ".timelimit\n*.pyc");
    commit(dir.write("p/data/secret/1.in", "1").write("p/data/secret/1.ans", "1"));
    let args = ["test", "src/a.sh", "--tests", "p", "--changed", "HEAD"];
    assert_eq!(affected(dir.write("p/old.pyc", ""), &args), "");
    assert_eq!(affected(dir.write("p/.timelimit", "5"), &args), "p");
}

#[test]
fn an_edit_that_git_is_told_to_overlook_counts() {
    for mark in ["--assume-unchanged", "--skip-worktree"] {
        let Some(dir) = plain_repository() else { return };
        commit(dir.write("t/my 1.in", "1").write("t/my 1.out", "1"));
        git(&dir, &["update-index", mark, "src/a.sh", "t/my 1.out"]);
        let args = ["test", "src/a.sh", "--tests", "t", "--changed", "HEAD"];
        assert_eq!(affected(&dir, &args), "");
        dir.write("t/my 1.out", "2").judge(&args).is(1, &["WA"]);
    }
}

#[test]
fn ignored_settings_count_where_only_the_tests_are_named() {
    let Some(dir) = plain_repository() else { return };
    dir.write("p/problem.yaml", "name: p").write(".gitignore", ".timelimit\n*.prob");
    commit(dir.write("p/data/secret/1.in", "1").write("p/data/secret/1.ans", "1"));
    let args = ["test", "src/a.sh", "--tests", "p/data/secret", "--changed", "HEAD"];
    assert_eq!(affected(&dir, &args), "");
    assert_eq!(affected(dir.write("p/.timelimit", "5"), &args), "secret");

    commit(dir.write("t/1.in", "1").write("t/1.out", "1"));
    let args = ["test", "src/a.sh", "--tests", "t", "--changed", "HEAD"];
    assert_eq!(affected(&dir, &args), "");
    dir.write("src/.cph/.a.sh_0.prob", r#"{"timeLimit": 5000, "tests": []}"#);
    assert_eq!(affected(&dir, &args), "t");
}

#[test]
fn a_library_that_a_manifest_puts_in_place_of_another_counts() {
    if !has_tools(&["go"]) {
        return;
    }
    let package = |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\n");
    let Some(dir) = plain_repository() else { return };
    dir.write("../lib/Cargo.toml", package("lib")).write("../lib/src/lib.rs", "");
    dir.write("../lib/go.mod", "module x.org/lib").write("../lib/k.go", "package lib");
    dir.write("src/main.rs", "fn main() {}")
        .write("a.go", "package main\nimport _ \"x.org/lib\"\nfunc main() {}");
    dir.write("t/1.in", "").write("t/1.out", "");
    let patch = "[dependencies]\nlib = '0.1'\n[patch.crates-io]\nlib.path = '../lib'";
    let replace = "require x.org/lib v0.0.0\nreplace x.org/lib => ../lib // mine";
    for (source, manifest, plain, addition) in [
        ("src/main.rs", "Cargo.toml", package("p"), patch),
        ("src/main.rs", ".cargo/config.toml", String::new(), "patch.x.lib.path = '../lib'"),
        ("a.go", "go.mod", "module m\n".into(), replace),
    ] {
        let args = ["test", source, "--tests", "t", "--changed", "HEAD"];
        commit(dir.write(manifest, &plain).write("step", manifest));
        assert_eq!(affected(&dir, &args), "");
        commit(dir.write(manifest, format!("{plain}{addition}")));
        dir.judge(&args).says("affect 1 problem");
        commit(dir.write(manifest, plain));
    }
}

#[test]
fn an_ignored_file_that_a_go_library_embeds_counts() {
    let Some(dir) = plain_repository() else { return };
    dir.write("go.mod", "module m").write("a.go", "package main\nimport _ \"m/lib\"");
    dir.write("lib/k.go", "package lib\n//go:embed t.txt\nvar T string");
    commit(dir.write(".gitignore", "t.txt").write("t/1.in", "").write("t/1.out", ""));
    let args = ["test", "a.go", "--tests", "t", "--changed", "HEAD"];
    assert_eq!(affected(&dir, &args), "");
    dir.write("lib/t.txt", "").judge(&args).says("affect 1 problem");
}
