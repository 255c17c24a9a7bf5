//! `cpjudge run`.

use std::fs::File;

use crate::support::{CPJUDGE, Desk, Judged, PUPPET};

fn run(desk: &Desk, args: &[&str], input: &str) -> Judged {
    let stdin = File::open(desk.write("stdin", input).path("stdin")).unwrap();
    desk.finish(desk.command(CPJUDGE).arg("run").args(args).stdin(stdin))
}

#[test]
fn stdout_holds_the_programs_output_alone() {
    let desk = Desk::new();
    let main =
        "let spare = 0; std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();";
    desk.write("a.rs", format!("fn main() {{ {main} }}"));
    let ran = run(&desk, &["a.rs"], "1 2\r\n");
    assert_eq!(ran.exits(0).stdout, "1 2\r\n");
    assert!(ran.stderr.contains("CPU time") && ran.stderr.contains("MiB"), "{}", ran.stderr);
}

#[test]
fn it_runs_in_the_current_folder_with_its_arguments() {
    let desk = Desk::new();
    run(&desk, &[&PUPPET, "--sandbox", "off", "--", "create made"], "").exits(0);
    assert!(desk.path("made").exists());
}

#[test]
fn failures_are_put_into_words_and_exit_codes() {
    let desk = Desk::new();
    run(&desk, &[&PUPPET], "abort").exits(1).says("SIGABRT");
    run(&desk, &[&PUPPET, "--time-limit", "100ms"], "spin 20000").exits(1).says("TLE");
    run(&desk, &[&PUPPET, "--memory-limit", "32"], "touch 100").exits(1).says("MLE");
    run(desk.write("a.rs", "fn main() { x }"), &["a.rs"], "").exits(1).says("cannot find value");
    run(&desk, &["b.rs"], "").exits(2).says("b.rs: No such file");
}

#[test]
fn named_files_stand_for_stdin_and_stdout() {
    let desk = Desk::new();
    desk.write("problem.toml", "title = 'a'\ninput_file = 'a.in'\noutput_file = 'a.out'");
    desk.write("a.in", "a test")
        .write("a.out", "its answer")
        .script("a", "tr a-z A-Z <a.in >a.out");
    assert_eq!(run(&desk, &["a"], "typed\n").exits(0).stdout, "TYPED\n");
    assert_eq!(desk.read("a.in") + &desk.read("a.out"), "a testits answer");
    run(desk.script("a", "true"), &["a"], "").exits(1).says("did not write the file a.out");
}
