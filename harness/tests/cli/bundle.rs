//! `cpjudge bundle`: every bundle is built and run for real.

mod headers;
mod solvers;

use crate::support::{Desk, Judged};

/// Saves the bundle of `target` where nothing else lies, so that it has to stand alone.
#[track_caller]
fn bundle(desk: &Desk, target: &str, name: &str) -> Judged {
    let bundled = desk.run(&["bundle", target]);
    desk.write(&format!("alone/{name}"), &bundled.exits(0).stdout);
    bundled
}

/// Builds `program` with this compiler command, runs it, and returns what it prints.
#[track_caller]
fn output_of(desk: &Desk, compiler: &str, args: &[&str]) -> String {
    desk.finish(desk.command(compiler).args(args).args(["-o", "program"])).exits(0);
    desk.finish(&mut desk.command(desk.path("program").to_str().unwrap())).exits(0).stdout.clone()
}

#[track_caller]
fn is_refused(desk: &Desk, target: &str, message: &str) {
    let refused = desk.run(&["bundle", target]);
    assert_eq!(refused.exits(2).says(message).stdout, "");
}

#[test]
fn a_target_that_is_no_problem_and_no_c_source_is_refused() {
    let desk = Desk::new();
    desk.write("a.py", "print(1)").write("folder.cpp/x", "");
    is_refused(&desk, "maze", "not inside a workspace");
    is_refused(&desk, "a.cpp", "a.cpp: No such file");
    is_refused(&desk, "a.py", "a.py: not a C or C++ source");
    is_refused(&desk, "folder.cpp", "folder.cpp: not a file");
}

#[test]
fn a_bundle_over_64_kib_is_printed_with_a_warning() {
    let desk = Desk::new();
    desk.write("a.c", "\n".repeat(64 << 10));
    assert_eq!(bundle(&desk, "a.c", "a.c").stderr, "");
    desk.write("a.c", "\n".repeat(65 << 10));
    assert_eq!(bundle(&desk, "a.c", "a.c").says("the bundle is 65 KiB").stdout.len(), 65 << 10);
}
