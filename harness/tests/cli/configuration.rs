//! `cpjudge.toml`, and toolchains that are not there.

use std::os::unix::fs::symlink;

use crate::support::{TestDir, has_tools};

fn echoing(word: &str) -> String {
    format!("[language.toy]\nextensions = ['.toy']\nrun = 'echo {word}'")
}

#[test]
fn the_nearest_file_wins() {
    let dir = TestDir::new();
    dir.write("sub/a.toy", "").write("sub/1.in", "");
    for (file, word) in [
        ("../config/cpjudge/cpjudge.toml", "user"),
        ("../cpjudge.toml", "parent"),
        ("cpjudge.toml", "here"),
        ("sub/cpjudge.toml", "beside"),
    ] {
        dir.write(file, echoing(word)).write("sub/1.out", word);
        dir.judge(&["test", "sub/a.toy"]).is(0, &["AC"]);
    }
}

#[test]
fn one_key_of_an_entry_can_be_changed() {
    let dir = TestDir::with_case("", "true");
    dir.write("a.rs", "#![allow(unexpected_cfgs)]\nfn main() { println!(\"{}\", cfg!(mine)) }");
    dir.judge(&["test", "a.rs"]).is(1, &["WA"]);
    dir.write("cpjudge.toml", "\u{feff}[language.rust]\r\nflags = '--edition 2021 --cfg mine'\r\n");
    dir.judge(&["test", "a.rs"]).is(0, &["AC"]);
}

#[test]
fn a_file_name_stays_one_word_of_text() {
    let dir = TestDir::with_case("", "1");
    let name = "a; touch {out} $(x).toy";
    dir.write("cpjudge.toml", "[language.toy]\nextensions = 'toy'\nrun = 'cat {source}'");
    dir.write(name, "1").judge(&["test", name]).is(0, &["AC"]);
}

#[test]
fn mistakes_name_the_file_and_the_cause() {
    let dir = TestDir::with_case("", "");
    dir.write("a.rs", "");
    for (config, complaint) in [
        ("[language.cpp]\nflag = '-O3'", "2:1: unknown key `flag`; did you mean `flags`?"),
        ("[language.pyhton]\nflags = '-O'", "did you mean `python`?"),
        (
            "[language.c]\ncompile = 'cc {sorce}'",
            "{sorce} is not a placeholder here; did you mean `source`?",
        ),
        ("[language.c]\nflags = 3", "a string or a list"),
        ("[language.c]\nflags = \"'-O2\"", "open quote"),
        ("cache_size = 'big'", "expected a size"),
    ] {
        dir.write("cpjudge.toml", config);
        dir.judge(&["test", "a.rs"]).exits(2).says("cpjudge.toml").says(complaint);
    }
    dir.write("cpjudge.toml", "");
    dir.judge(&["test", "a.rs", "--language", "rus"]).exits(2).says("did you mean `rust`?");
}

#[test]
fn a_missing_compiler_is_a_set_up_error() {
    let dir = TestDir::with_case("", "");
    dir.write("a.cpp", "int main() {}");
    let judged = dir.finish(dir.judge_command(&["test", "a.cpp"]).env("PATH", dir.path("none")));
    judged.has_entries(2, &["JE"]).says("`g++`").says("`compiler` under [language.cpp]");
    dir.write("cpjudge.toml", "language.cpp.compile = 'g++-99 {source}'");
    dir.judge(&["test", "a.cpp"]).exits(2).says("g++");
}

#[test]
fn python_is_found_under_its_other_name() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    dir.write("a.py", "print(1)").write("bin/other", "");
    let judge = || dir.finish(dir.judge_command(&["test", "a.py"]).env("PATH", dir.path("bin")));
    judge().has_entries(2, &["JE"]).says("`runtime` under [language.python]");
    let real = dir.command("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    symlink(String::from_utf8(real.unwrap().stdout).unwrap().trim(), dir.path("bin/python"))
        .unwrap();
    judge().is(0, &["AC"]);
}

#[test]
fn a_version_manager_is_asked_again_only_when_its_choice_may_have_changed() {
    let dir = TestDir::with_case("", "old");
    let (root, count) = (dir.path(".pyenv"), dir.path("count"));
    let (root, count) = (root.display(), count.display());
    let choose = format!(
        "echo >>{count}; echo {root}/versions/$(cat .python-version || cat {root}/version)"
    );
    dir.script(".pyenv/shims/python3", &choose).write(".pyenv/version", "old").write("a.py", "");
    dir.script(".pyenv/versions/old", "echo old").script(".pyenv/versions/newer", "echo newer");
    let path = format!("{root}/shims:{}", std::env::var("PATH").unwrap());
    let judge = |verdict: &str, questions: usize| {
        let mut command = dir.judge_command(&["test", "a.py", "--sandbox", "off"]);
        dir.finish(command.env("PATH", &path)).is(i32::from(verdict != "AC"), &[verdict]);
        assert_eq!(dir.read("count").len(), questions);
    };
    judge("AC", 1);
    judge("AC", 1);
    dir.write(".pyenv/version", "newer");
    judge("WA", 2);
    dir.write(".python-version", "old");
    judge("AC", 3);
}

#[test]
fn a_file_under_a_wrong_name_is_named() {
    for name in [".cpjudge.toml", "cpjudge.toml.txt", "cpjudge.tml"] {
        let dir = TestDir::with_case("1", "1");
        let judged =
            dir.script("a.sh", "cat").write(name, "cache_size = '1GiB'").run(&["test", "a.sh"]);
        judged.exits(0).says(&format!("{name} is ignored: its name must be cpjudge.toml"));
    }
}

#[test]
fn flags_and_checks_that_reach_no_command_are_named() {
    let dir = TestDir::with_case("1", "1");
    let toy = "[language.toy]\nextensions = 'toy'\nflags = '-e'\nrun = 'sh {flags} {source}'";
    let test = || dir.run(&["test", "a.toy"]);
    dir.write("a.toy", "cat").write("cpjudge.toml", toy);
    test().exits(0).never_says("warning");
    dir.write("cpjudge.toml", toy.replace("{flags}", ""));
    test().exits(0).says("`flags` does not reach the commands for toy");
    dir.write("cpjudge.toml", format!("{toy}\ndefines = ['X']"));
    let local = dir.run(&["test", "a.toy", "--local"]);
    local.says("`defines` does not reach").says("--local does not reach");
    dir.run(&["test", "--command", "cat", "--debug"]).exits(0).says("--debug adds no checks");
}
