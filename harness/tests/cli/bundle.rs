//! `cpjudge bundle`: every bundle is built and run for real.

mod headers;
mod projects;
mod python;
mod solvers;
mod trimming;

use crate::support::{Judged, TestDir};

/// Saves the bundle of `target` where nothing else lies, so that it has to stand alone.
#[track_caller]
fn bundle(dir: &TestDir, target: &str, name: &str) -> Judged {
    let bundled = dir.run(&["bundle", target]);
    dir.write(&format!("alone/{name}"), &bundled.exits(0).stdout);
    bundled
}

/// Builds `program` with this compiler command, runs it, and returns what it prints.
#[track_caller]
fn output_of(dir: &TestDir, compiler: &str, args: &[&str]) -> String {
    dir.finish(dir.command(compiler).args(args).args(["-o", "program"])).exits(0);
    dir.finish(&mut dir.command(dir.path("program").to_str().unwrap())).exits(0).stdout.clone()
}

#[track_caller]
fn is_refused(dir: &TestDir, target: &str, message: &str) {
    let refused = dir.run(&["bundle", target]);
    assert_eq!(refused.exits(2).says(message).stdout, "");
}

#[test]
fn a_target_that_is_no_problem_and_no_known_source_is_refused() {
    let dir = TestDir::new();
    dir.write("a.java", "class A {}").write("folder.cpp/x", "");
    is_refused(&dir, "maze", "not inside a workspace");
    is_refused(&dir, "a.cpp", "a.cpp: No such file");
    is_refused(&dir, "a.java", "a.java: only C, C++, Python 3 and Rust can be bundled");
    is_refused(&dir, "folder.cpp", "found no solution in folder.cpp/");
}

#[test]
fn an_empty_source_is_refused() {
    let dir = TestDir::new();
    for (name, text) in [("a.cpp", ""), ("a.py", "\u{feff}\r\n"), ("a.rs", " \n")] {
        is_refused(dir.write(name, text), name, &format!("{name}: the file is empty"));
    }
}

#[test]
fn a_bundle_over_64_kib_is_printed_with_a_warning() {
    let dir = TestDir::new();
    dir.write("a.c", ";\n".repeat(32 << 10));
    assert_eq!(bundle(&dir, "a.c", "a.c").stderr, "");
    dir.write("a.c", ";\n".repeat(65 << 9));
    assert_eq!(bundle(&dir, "a.c", "a.c").says("the bundle is 65 KiB").stdout.len(), 65 << 10);
}
