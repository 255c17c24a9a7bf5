//! Compilers in the sandbox, and configuration that tries to loosen it.

use std::os::unix::fs::symlink;
use std::{env, fs};

use crate::support::{TestDir, has_sandbox, has_tools};

const OWN_CONFIG: &str = "../config/cpjudge/cpjudge.toml";

#[test]
fn under_strict_a_compiler_reads_headers_but_no_answer() {
    if !has_sandbox() || !has_tools(&["g++"]) {
        return;
    }
    let dir = TestDir::with_case("", "42\n");
    dir.write("lib/mine.h", "42").write("cpjudge.toml", "include_paths = ['tests', '/']");
    symlink("tests/1.out", dir.path("link.h")).unwrap();
    let judge = |header: &str, mode: &str| {
        let source =
            format!("#include <cstdio>\nint main() {{ printf(\"%d\",\n#include {header}\n); }}");
        dir.write("a.cpp", source).judge(&["test", "a.cpp", "--sandbox", mode])
    };
    judge("\"lib/mine.h\"", "strict").is(0, &["AC"]);
    for header in ["\"tests/1.out\"", "<1.out>", "\"link.h\""] {
        // The first build is in the cache when the second is asked for.
        judge(header, "standard").is(0, &["AC"]);
        judge(header, "strict").has_entries(1, &["CE"]).says("--sandbox standard");
    }
}

#[test]
fn under_strict_rust_cannot_include_an_answer() {
    let dir = TestDir::with_case("", "42\n");
    dir.write("a.rs", "mod lib; fn main() { print!(\"{}\", lib::TEXT); }");
    if has_sandbox() {
        dir.write("lib.rs", "pub const TEXT: &str = \"42\";");
        dir.judge(&["test", "a.rs", "--sandbox", "strict"]).is(0, &["AC"]);
        dir.write("lib.rs", "pub const TEXT: &str = include_str!(\"tests/1.out\");");
        dir.judge(&["test", "a.rs"]).is(0, &["AC"]);
        dir.judge(&["test", "a.rs", "--sandbox", "strict"]).has_entries(1, &["CE"]);
    }
}

#[test]
fn under_strict_a_compiler_reads_its_targets_folder_and_no_other() {
    let dir = TestDir::with_case("", "42");
    let target = format!("{}-conda-linux-gnu", env::consts::ARCH);
    dir.script("../env/bin/toyc", r#"cp "${0%/*}/../$(cat "$1")/sysroot/data" "$2""#);
    dir.write(
        "cpjudge.toml",
        "[language.toy]\nextensions = 'toy'\ncompile = 'toyc {source} {binary}'\nrun = 'cat {binary}'",
    );
    let judge = |folder: &str| {
        dir.write(&format!("../env/{folder}/sysroot/data"), "42").write("a.toy", folder);
        let bin = dir.path("../env/bin").canonicalize().unwrap();
        let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
        dir.finish(dir.judge_command(&["test", "a.toy", "--sandbox", "strict"]).env("PATH", path))
    };
    if has_sandbox() {
        judge(&target).is(0, &["AC"]);
        judge("contests").has_entries(1, &["CE"]).says("--sandbox standard");
    }
}

#[test]
fn under_strict_a_source_that_is_a_link_to_an_answer_is_je() {
    let dir = TestDir::with_case("", "42");
    symlink("tests/1.out", dir.path("a.toy")).unwrap();
    let language = "[language.toy]\nextensions = 'toy'\nrun = 'cat {source}'";
    for keys in ["", "source_name = 'copy'"].into_iter().filter(|_| has_sandbox()) {
        dir.write("cpjudge.toml", format!("{language}\n{keys}"));
        dir.judge(&["test", "a.toy"]).is(0, &["AC"]);
        let judged = dir.judge(&["test", "a.toy", "--sandbox", "strict"]);
        judged.has_entries(2, &["JE"]).says("cannot hide");
    }
}

#[test]
fn commands_from_a_configuration_file_are_confined() {
    let dir = TestDir::with_case("", "");
    let mark = dir.path("mark");
    let marks = format!("echo >{}", mark.display());
    dir.write("a.toy", "").script("shims/toy", &format!("{marks}; echo /bin/true"));
    for keys in [
        format!("compile = ['sh', '-c', '{marks}']\nrun = 'true'"),
        "runtime = './shims/toy'\nlocate = '--where'\nrun = '{runtime}'".into(),
    ]
    .iter()
    .filter(|_| has_sandbox())
    {
        dir.write(
            "cpjudge.toml",
            format!("sandbox = 'off'\n[language.toy]\nextensions = 'toy'\n{keys}"),
        );
        dir.judge(&["test", "a.toy"]).says("`sandbox` is ignored");
        dir.judge(&["test", "a.toy", "--sandbox", "strict"]);
        assert!(!mark.exists(), "{keys}");
        dir.judge(&["test", "a.toy", "--sandbox", "off"]).is(0, &["AC"]);
        fs::remove_file(&mark).unwrap();
    }
}

#[test]
fn a_packages_build_script_is_confined() {
    let dir = TestDir::new();
    let mark = dir.path("mark");
    dir.write("p/problem.yaml", "name: p\nlimits: {time_limit: 5}");
    dir.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "1\n");
    let build =
        format!("echo >{}; printf '#!/bin/sh\\nexit 42' >run && chmod +x run", mark.display());
    dir.script("p/input_validators/a/build", &build);
    dir.write("p/submissions/accepted/a.rs", "fn main() { println!(\"1\"); }");
    for mode in ["strict", "standard", "off"].into_iter().filter(|_| has_sandbox()) {
        let _ = fs::remove_dir_all(dir.path("../cache"));
        dir.judge(&["verify", "p", "--sandbox", mode]).is(0, &["AC"]);
        assert_eq!(mark.exists(), mode == "off");
    }
}

#[test]
fn only_the_users_own_file_can_loosen_the_sandbox() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::with_case("", "7");
    dir.write("data/table", "7").write("a.toy", dir.path("data/table").to_str().unwrap());
    let language = "[language.toy]\nextensions = 'toy'\nrun = 'xargs -a {source} cat'";
    let readable = format!("readable = ['{}']", dir.path("data").display());
    let judge = |own: &str, local: &str| {
        dir.write(OWN_CONFIG, own).write("cpjudge.toml", format!("{local}\n{language}"));
        let judged = dir.judge(&["test", "a.toy"]);
        (judged.json["sandbox"]["mode"].as_str().unwrap().to_owned(), judged.code)
    };
    assert_eq!(judge("sandbox = 'off'", ""), ("off".into(), 0));
    assert_eq!(judge("", "sandbox = 'off'"), ("standard".into(), 0));
    assert_eq!(judge("sandbox = 'off'", "sandbox = 'strict'"), ("strict".into(), 1));
    assert_eq!(judge("sandbox = 'strict'", "sandbox = 'standard'"), ("strict".into(), 1));
    assert_eq!(judge("sandbox = 'strict'", &readable), ("strict".into(), 1));
    assert_eq!(judge(&format!("sandbox = 'strict'\n{readable}"), ""), ("strict".into(), 0));

    dir.write(OWN_CONFIG, format!("sandbox = 'strict'\nreadable = ['{}']", dir.path("").display()));
    dir.judge(&["test", "a.toy"]).has_entries(2, &["JE"]).says("cannot hide");
}

#[test]
fn readable_applies_to_executables_and_commands() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::with_case("", "7");
    // A command may read the files that it names, so the table is named only on stdin.
    dir.write("data/table", "7").write("tests/1.in", dir.path("data/table").to_str().unwrap());
    dir.script("script", "xargs cat");
    fs::copy("/usr/bin/xargs", dir.path("native")).unwrap();
    let readable = |folder: &str| format!("readable = ['{}']", dir.path(folder).display());
    let judge = |solution: &[&str], own: &str, local: &str| {
        dir.write(OWN_CONFIG, own).write("cpjudge.toml", local);
        dir.judge(&[&["test", "--sandbox", "strict", "--tests", "tests"], solution].concat())
    };
    for solution in [&["script"][..], &["--command", "xargs cat"]] {
        judge(solution, "", "").is(1, &["RE"]);
        judge(solution, "", &readable("data")).is(1, &["RE"]);
        judge(solution, &readable("data"), "").is(0, &["AC"]);
    }
    for solution in [&["script"][..], &["native"], &["--command", "xargs cat"]] {
        judge(solution, &readable("tests"), "").has_entries(2, &["JE"]).says("cannot hide");
    }
}
