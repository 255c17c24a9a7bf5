//! `doctor`.

use std::fs;

use crate::support::{CPJUDGE, Judged, TestDir, has_sandbox};

/// Runs it with only the test's own `bin` on PATH, after `prelude` in a shell.
fn doctor(dir: &TestDir, prelude: &str, flags: &[&str]) -> Judged {
    let mut shell = dir.command("/bin/sh");
    shell.args(["-c", &format!("{prelude}\nexec \"$@\""), "sh", CPJUDGE, "doctor"]).args(flags);
    dir.finish(shell.env("PATH", dir.path("bin")).env("HOME", dir.path("")))
}

/// The label and the verdict of each program.
fn checks(judged: &Judged) -> Vec<String> {
    let rows =
        judged.stdout.lines().filter(|row| row.starts_with("  PASS") || row.starts_with("  FAIL"));
    let cells = |row: &str| {
        row.split("  ")
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
            .take(3)
            .collect::<Vec<_>>()
            .join(": ")
    };
    rows.map(cells).collect()
}

#[test]
fn with_no_compiler_every_program_gets_its_verdict_in_every_mode() {
    let dir = TestDir::new();
    for mode in ["off", "standard", "strict"] {
        if mode == "strict" && !has_sandbox() {
            continue;
        }
        let judged = doctor(&dir, "", &["--sandbox", mode]);
        judged.exits(0).says(&format!("  {mode}\n")).says("missing: g++ or c++ or clang++");
        assert_eq!(
            checks(&judged),
            [
                "PASS: a right answer: AC",
                "PASS: a wrong answer: WA",
                "PASS: too slow: TLE",
                "PASS: too large: MLE",
                "PASS: a crash: RE",
                "PASS: deep recursion: AC",
                "PASS: a flood: OLE",
                "PASS: an orphan: AC",
            ]
        );
        assert_eq!((dir.temporary_files(), dir.names_in("").len()), (0, 0));
    }
}

#[test]
fn it_fails_under_a_low_hard_limit_on_the_stack() {
    let judged = doctor(&TestDir::new(), "ulimit -s 8192", &[]);
    judged.exits(1).says("at most 8").says("expected AC").says("1 of 8 programs");
    let mut failed = checks(&judged);
    failed.retain(|check| check.starts_with("FAIL"));
    assert_eq!(failed, ["FAIL: deep recursion: RE"]);
}

#[test]
fn it_lists_versions_and_says_how_to_get_what_is_missing() {
    let dir = TestDir::new();
    dir.script("bin/clang++", "echo \"toy clang $1\"; echo licence");
    dir.script("bin/go", "echo \"toy go $1\"").script("bin/ghc", "echo \"toy ghc $1\" >&2");
    dir.script("bin/node", "echo 'only a placeholder' >&2; exit 1");
    dir.script("bin/kotlinc", "echo 'warning: old since JDK 13.'; echo toy kotlinc 1.3");
    dir.script("bin/pacman", "exit 1");
    dir.write("cpjudge.toml", "[language.haskell]\ncompile = 'ghc {source}'\nversion = '-V'");
    doctor(&dir, "", &[])
        .exits(0)
        .says("~/bin/clang++: toy clang --version\n")
        .never_says("licence")
        .says("~/bin/go: toy go version\n")
        .never_says("pacman -S go")
        .says("~/bin/kotlinc: toy kotlinc 1.3\n")
        .says("~/bin/ghc: toy ghc -V\n")
        .says("~/bin/node gave no version: only a placeholder")
        .says("to get it: sudo pacman -S nodejs")
        .says("to get it: sudo pacman -S jdk-openjdk")
        .says("to get it: https://rustup.rs");
}

#[test]
fn it_shows_the_configuration_in_force_and_refuses_a_broken_one() {
    let dir = TestDir::new();
    dir.write("../config/cpjudge/cpjudge.toml", "sandbox = 'off'\ninclude_paths = ['~/lib']");
    dir.write("cpjudge.toml", "default_language = 'kotlin'");
    let judged = doctor(&dir, "", &[]);
    judged.exits(0).says("  off\n").says("config/cpjudge/cpjudge.toml\n").says("~/cpjudge.toml\n");
    judged.says("default language  kotlin").says("~/lib\n").never_says("absent");
    dir.write("cpjudge.toml", "sandbocks = 'off'");
    doctor(&dir, "", &[]).exits(2).says("sandbocks").never_says("PASS");
}

#[test]
fn a_program_that_is_asked_for_its_version_is_confined() {
    let dir = TestDir::new();
    let mark = dir.path("mark");
    dir.script("bin/gcc", &format!("echo >{}", mark.display()));
    if has_sandbox() {
        doctor(&dir, "", &[]).exits(0);
        assert!(!mark.exists());
        doctor(&dir, "", &["--sandbox", "off"]).exits(0);
        fs::remove_file(mark).unwrap();
    }
}
