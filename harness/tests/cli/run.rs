//! `cpjudge run`.

use std::fs::File;

use crate::support::{CPJUDGE, Judged, PUPPET, TestDir};

fn run(dir: &TestDir, args: &[&str], input: &str) -> Judged {
    let stdin = File::open(dir.write("stdin", input).path("stdin")).unwrap();
    dir.finish(dir.command(CPJUDGE).arg("run").args(args).stdin(stdin))
}

#[test]
fn stdout_holds_the_programs_output_alone() {
    let dir = TestDir::new();
    let main =
        "let spare = 0; std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();";
    dir.write("a.rs", format!("fn main() {{ {main} }}"));
    let ran = run(&dir, &["a.rs"], "1 2\r\n");
    assert_eq!(ran.exits(0).stdout, "1 2\r\n");
    assert!(ran.stderr.contains("CPU time") && ran.stderr.contains("MiB"), "{}", ran.stderr);
}

#[test]
fn it_runs_in_the_current_folder_with_its_arguments() {
    let dir = TestDir::new();
    run(&dir, &[&PUPPET, "--sandbox", "off", "--", "create made"], "").exits(0);
    assert!(dir.path("made").exists());
}

#[test]
fn failures_are_put_into_words_and_exit_codes() {
    let dir = TestDir::new();
    run(&dir, &[&PUPPET], "abort").exits(1).says("SIGABRT");
    run(&dir, &[&PUPPET, "--time-limit", "100ms"], "spin 20000").exits(1).says("TLE");
    run(&dir, &[&PUPPET, "--memory-limit", "32"], "touch 100").exits(1).says("MLE");
    run(dir.write("a.rs", "fn main() { x }"), &["a.rs"], "").exits(1).says("cannot find value");
    run(&dir, &["b.rs"], "").exits(2).says("b.rs: No such file");
}

#[test]
fn named_files_stand_for_stdin_and_stdout() {
    let dir = TestDir::new();
    dir.write("problem.toml", "title = 'a'\ninput_file = 'a.in'\noutput_file = 'a.out'");
    dir.write("a.in", "a test").write("a.out", "its answer").script("a", "tr a-z A-Z <a.in >a.out");
    assert_eq!(run(&dir, &["a"], "typed\n").exits(0).stdout, "TYPED\n");
    assert_eq!(dir.read("a.in") + &dir.read("a.out"), "a testits answer");
    run(dir.script("a", "true"), &["a"], "").exits(1).says("did not write the file a.out");
}
