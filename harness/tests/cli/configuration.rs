//! `cpjudge.toml`, and toolchains that are not there.

use std::os::unix::fs::symlink;

use crate::support::{Desk, has_tools};

fn echoing(word: &str) -> String {
    format!("[language.toy]\nextensions = ['.toy']\nrun = 'echo {word}'")
}

#[test]
fn the_nearest_file_wins() {
    let desk = Desk::new();
    desk.write("sub/a.toy", "").write("sub/1.in", "");
    for (file, word) in [
        ("../config/cpjudge/cpjudge.toml", "user"),
        ("../cpjudge.toml", "parent"),
        ("cpjudge.toml", "here"),
        ("sub/cpjudge.toml", "beside"),
    ] {
        desk.write(file, echoing(word)).write("sub/1.out", word);
        desk.judge(&["test", "sub/a.toy"]).is(0, &["AC"]);
    }
}

#[test]
fn one_key_of_an_entry_can_be_changed() {
    let desk = Desk::with_case("", "true");
    desk.write("a.rs", "#![allow(unexpected_cfgs)]\nfn main() { println!(\"{}\", cfg!(mine)) }");
    desk.judge(&["test", "a.rs"]).is(1, &["WA"]);
    desk.write(
        "cpjudge.toml",
        "\u{feff}[language.rust]\r\nflags = '--edition 2021 --cfg mine'\r\n",
    );
    desk.judge(&["test", "a.rs"]).is(0, &["AC"]);
}

#[test]
fn a_file_name_stays_one_word_of_text() {
    let desk = Desk::with_case("", "1");
    let name = "a; touch {out} $(x).toy";
    desk.write("cpjudge.toml", "[language.toy]\nextensions = 'toy'\nrun = 'cat {source}'");
    desk.write(name, "1").judge(&["test", name]).is(0, &["AC"]);
}

#[test]
fn mistakes_name_the_file_and_the_cause() {
    let desk = Desk::with_case("", "");
    desk.write("a.rs", "");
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
        desk.write("cpjudge.toml", config);
        desk.judge(&["test", "a.rs"]).exits(2).says("cpjudge.toml").says(complaint);
    }
    desk.write("cpjudge.toml", "");
    desk.judge(&["test", "a.rs", "--language", "rus"]).exits(2).says("did you mean `rust`?");
}

#[test]
fn a_missing_compiler_is_a_set_up_error() {
    let desk = Desk::with_case("", "");
    desk.write("a.cpp", "int main() {}");
    let judged = desk.finish(desk.judge_command(&["test", "a.cpp"]).env("PATH", desk.path("none")));
    judged.has_entries(2, &["JE"]).says("`g++`").says("`compiler` under [language.cpp]");
    desk.write("cpjudge.toml", "language.cpp.compile = 'g++-99 {source}'");
    desk.judge(&["test", "a.cpp"]).exits(2).says("g++");
}

#[test]
fn python_is_found_under_its_other_name() {
    if !has_tools(&["python3"]) {
        return;
    }
    let desk = Desk::with_case("", "1");
    desk.write("a.py", "print(1)").write("bin/other", "");
    let judge = || desk.finish(desk.judge_command(&["test", "a.py"]).env("PATH", desk.path("bin")));
    judge().has_entries(2, &["JE"]).says("`runtime` under [language.python]");
    let real = desk.command("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    symlink(String::from_utf8(real.unwrap().stdout).unwrap().trim(), desk.path("bin/python"))
        .unwrap();
    judge().is(0, &["AC"]);
}

#[test]
fn a_version_manager_is_asked_again_only_when_its_choice_may_have_changed() {
    let desk = Desk::with_case("", "old");
    let (root, count) = (desk.path(".pyenv"), desk.path("count"));
    let (root, count) = (root.display(), count.display());
    let choose = format!(
        "echo >>{count}; echo {root}/versions/$(cat .python-version || cat {root}/version)"
    );
    desk.script(".pyenv/shims/python3", &choose).write(".pyenv/version", "old").write("a.py", "");
    desk.script(".pyenv/versions/old", "echo old").script(".pyenv/versions/newer", "echo newer");
    let path = format!("{root}/shims:{}", std::env::var("PATH").unwrap());
    let judge = |verdict: &str, questions: usize| {
        let mut command = desk.judge_command(&["test", "a.py", "--sandbox", "off"]);
        desk.finish(command.env("PATH", &path)).is(i32::from(verdict != "AC"), &[verdict]);
        assert_eq!(desk.read("count").len(), questions);
    };
    judge("AC", 1);
    judge("AC", 1);
    desk.write(".pyenv/version", "newer");
    judge("WA", 2);
    desk.write(".python-version", "old");
    judge("AC", 3);
}
