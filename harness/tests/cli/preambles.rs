//! Precompiled preambles: made in the background, never stale, and with no effect but on the time.

use std::fs::{self, File};
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::support::{Judged, TestDir, has_tools, wait_until};

const PRINT: &str = "extern \"C\" int printf(const char *, ...);\n";

/// `<many>` has enough headers to be worth precompiling, but takes no time. It defines `value()`.
pub fn desk() -> Option<TestDir> {
    has_tools(&["g++"]).then_some(())?;
    let dir = TestDir::with_case("", "1");
    let parts: Vec<_> = (0..64).map(|part| format!("#include \"part-{part}\"\n")).collect();
    for part in 0..64 {
        dir.write(&format!("lib/part-{part}"), "");
    }
    let parts = parts.concat();
    dir.write("lib/many", format!("#pragma once\n{parts}#include <value>\n{PRINT}"));
    dir.write("lib/value", "inline int value() { return 1; }\n");
    dir.write("t.cpp", printing("#include <many>", "1"));
    dir.write("cpjudge.toml", "include_paths = ['lib']\nlanguage.cpp.template = 't.cpp'");
    Some(dir)
}

pub fn printing(preamble: &str, value: &str) -> String {
    format!("{preamble}\nint main() {{ printf(\"%d\", int({value})); }}\n")
}

fn outside_ci(dir: &TestDir, args: &[&str]) -> Judged {
    dir.finish(dir.command(crate::support::CPJUDGE).args(args).env_remove("CI"))
}

fn built(dir: &TestDir, name: &str) -> Vec<PathBuf> {
    let files = WalkDir::new(dir.path("../cache")).into_iter().flatten();
    let files = files.filter(|file| file.file_name() == name).map(walkdir::DirEntry::into_path);
    files.filter(|file| file.to_string_lossy().contains("/build-")).collect()
}

pub fn headers(dir: &TestDir) -> usize {
    built(dir, "cpjudge-preamble.h.gch").len()
}

pub fn has_job(dir: &TestDir) -> bool {
    File::open(dir.path("../cache/cpjudge/precompile-now")).is_ok_and(|it| it.try_lock().is_err())
}

/// Runs a command that starts a job, and waits until that has ended.
fn with_job(dir: &TestDir, args: &[&str]) -> Judged {
    // As a command does while it times programs.
    fs::create_dir_all(dir.path("../cache/cpjudge")).unwrap();
    let timing = File::open(dir.path("../cache/cpjudge")).unwrap();
    timing.lock_shared().unwrap();
    let before = built(dir, "record.json");
    let judged = outside_ci(dir, args);
    // The command's output has ended, though its job has not.
    wait_until("a job waits", || has_job(dir));
    assert!(built(dir, "record.json").len() <= before.len() + 1);
    drop(timing);
    wait_until("the job ends", || !has_job(dir));
    judged
}

/// How many builds took a header precompiled. Of one that it reads as text, GCC lists the name.
pub fn quick_builds(dir: &TestDir) -> usize {
    let lists = built(dir, "deps").into_iter().map(|file| fs::read_to_string(file).unwrap());
    lists.filter(|list| list.contains("bridge.h") && !list.contains("preamble.h")).count()
}

/// Judges `a.cpp` plainly, and again once its preamble may have been precompiled.
fn twice(dir: &TestDir, source: &str) -> [Judged; 2] {
    let plain = with_job(dir.write("a.cpp", source), &["test", "a.cpp"]);
    [plain, dir.write("a.cpp", format!("{source}// edited\n")).judge(&["test", "a.cpp"])]
}

#[test]
fn one_header_serves_every_folder_and_never_goes_stale() {
    let Some(dir) = desk() else { return };
    let source = printing("#pragma GCC optimize(\"O3\")\n#include <many>", "value()");
    twice(&dir, &source)[1].is(0, &["AC"]);
    let saved = format!("\u{feff}// Problem B\n{source}").replace('\n', "\r\n");
    let other = ["test", "b/b.cpp", "--tests", "tests"];
    dir.write("b/b.cpp", saved).judge(&other).is(0, &["AC"]);
    assert_eq!((headers(&dir), quick_builds(&dir)), (1, 2));

    dir.write("lib/value", "inline int value() { return 2; }\n");
    dir.judge(&other).is(1, &["WA"]);
    with_job(&dir, &["test", "a.cpp"]).exits(1);
    dir.write("a.cpp", format!("{source}// again\n")).judge(&["test", "a.cpp"]).is(1, &["WA"]);
    assert_eq!((headers(&dir), quick_builds(&dir)), (1, 3));
}

#[test]
fn a_header_beside_the_source_is_not_hidden_by_a_precompiled_one() {
    let Some(dir) = desk() else { return };
    dir.write("lib/in/outer", "#pragma once\n#include \"n\"\n").write("lib/n", "#define N 1\n");
    twice(&dir, &printing("#include <many>\n#include <in/outer>", "N"))[1].is(0, &["AC"]);
    dir.write("n", "#define N 2\n").judge(&["test", "a.cpp"]).is(1, &["WA"]);
    assert_eq!(quick_builds(&dir), 1);
}

#[test]
fn the_pragmas_of_the_users_template_hold_and_define_no_more_macros() {
    let Some(dir) = desk() else { return };
    let pragmas = "#pragma GCC optimize(\"Ofast\")\n#pragma pack(1)";
    dir.write("own.h", format!("#pragma once\n{pragmas}\n#include <many>\n"));
    let start = "#include \"own.h\"\nstruct S { char c; int i; };\n\
                 #ifdef __FAST_MATH__\n#define FAST 1\n#else\n#define FAST 0\n#endif";
    let source = printing(start, "sizeof(S) * 1000 + __LINE__ * 10 + FAST");
    let outputs = ["", "// edited"].map(|edit| {
        dir.write("a.cpp", format!("{source}{edit}"));
        let args = ["run", "a.cpp"];
        if edit.is_empty() { with_job(&dir, &args) } else { dir.run(&args) }.stdout
    });
    assert!(outputs[0].starts_with("508") && outputs[0] == outputs[1], "{outputs:?}");
    assert_eq!(quick_builds(&dir), 1);

    // After precompiled fast math, GCC would inline less into a function with a target.
    dir.write("a.cpp", format!("{source}#if 0\n#pragma GCC target(\"avx2\")\n#endif\n"));
    dir.run(&["run", "a.cpp"]).exits(0);
    assert_eq!(quick_builds(&dir), 1);
}

#[test]
fn a_header_with_no_guard_is_read_once() {
    let Some(dir) = desk() else { return };
    dir.write("lib/flip", "#ifdef N\n#undef N\n#define N 2\n#else\n#define N 1\n#endif\n");
    twice(&dir, &printing("#include <many>\n#include <flip>", "N"))[1].is(0, &["AC"]);
    assert_eq!(quick_builds(&dir), 1, "the first include is still precompiled");
}

#[test]
fn errors_and_warnings_are_those_of_a_plain_build() {
    let Some(dir) = desk() else { return };
    dir.write("lib/get", "#pragma once\ntemplate <class T> int get(T t) { return t.x; }\n");
    let start = "// A\n\n#pragma comment(linker, \"/STACK:9\")\n#pragma GCC optimize(\"O3\")\n\
                 #define GET get(none)\n#include <many>\n\n#include <get>\n\
                 void f(int a) {\n  if (a)\n    a++;\n    a--;\n}\nint g() { return GET; }";
    let logs = twice(&dir, &printing(start, "get(1)")).map(|judged| {
        judged.says("a.cpp:8").says("-Wmisleading-indentation").says("-Wunknown-pragmas");
        judged.stdout.lines().filter(|line| line.contains('│')).collect::<Vec<_>>().join("\n")
    });
    assert_eq!((&logs[0], headers(&dir)), (&logs[1], 1));

    dir.write("lib/loud", "#pragma once\n#warning old\n");
    twice(&dir, &printing("#include <many>\n#include <loud>", "1"))[1].says("#warning old");
}

#[test]
fn the_big_header_is_precompiled() {
    let Some(dir) = desk() else { return };
    // An old standard has fewer headers.
    dir.write("cpjudge.toml", "language.cpp.flags = '-std=gnu++11'");
    let start = "#pragma GCC optimize(\"O3\")\n#define NDEBUG\n#include <bits/stdc++.h>";
    twice(&dir, &printing(start, "(assert(false), 1)"))[1].is(0, &["AC"]);
    assert_eq!(quick_builds(&dir), 1);
}

#[test]
fn a_new_problem_is_precompiled_before_its_first_build() {
    let Some(dir) = desk() else { return };
    with_job(&dir, &["new", "./b"]).exits(0);
    dir.judge(&["test", "b", "--tests", "tests"]).is(0, &["AC"]);
    assert_eq!(quick_builds(&dir), 1);
}

#[test]
fn ci_precompiles_only_what_many_programs_share() {
    let Some(dir) = desk() else { return };
    let names = ["a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp"];
    for name in names {
        dir.write(name, printing("#include <many>", "value()"));
    }
    dir.judge(&["test", "a.cpp"]).exits(0);
    assert_eq!(headers(&dir), 0);
    dir.judge(&[&["test", "--jobs", "1"], &names[..]].concat()).exits(0);
    assert_eq!((headers(&dir), quick_builds(&dir)), (1, 4));
    assert!(!dir.path("../cache/cpjudge/precompile-now").exists());
}

#[test]
fn jobs_are_held_back_while_a_case_runs() {
    if has_tools(&["flock"]) {
        let dir = TestDir::with_case("", "held");
        dir.write("../cache/cpjudge/any", "");
        let command =
            format!("flock -n {} true || echo held", dir.path("../cache/cpjudge").display());
        dir.judge(&["test", "--command", &command, "--tests", "tests"]).is(0, &["AC"]);
    }
}
