//! `cpjudge add`.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{CPJUDGE, Judged, TestDir, open_terminal};
use crate::workspace::workspace;

fn with_solution() -> TestDir {
    let dir = TestDir::new();
    dir.script("a.sh", "read a b; echo $((a + b))");
    dir
}

/// `cpjudge add a.sh` at a terminal, and its keyboard.
fn at_terminal(dir: &TestDir) -> (Child, File) {
    let (keyboard, terminal) = open_terminal();
    let mut command = dir.command(CPJUDGE);
    command.args(["add", "a.sh"]).stdin(terminal).stdout(Stdio::piped()).stderr(Stdio::piped());
    (command.spawn().unwrap(), keyboard)
}

fn paste(dir: &TestDir, keys: &str) -> Judged {
    let (adder, mut keyboard) = at_terminal(dir);
    keyboard.write_all(keys.as_bytes()).unwrap();
    dir.collect(&adder.wait_with_output().unwrap())
}

#[test]
fn a_pasted_case_is_judged_by_the_command_that_is_printed() {
    let dir = with_solution();
    let added = paste(&dir, "1 2\n\x043\n\x04");
    added
        .exits(0)
        .says("input (paste")
        .says("answer (paste")
        .says("saved tests/case-1.in with its");
    dir.follow(&added, "next", "").exits(0).says("1/1 passed");

    let unanswered = paste(&dir, "2 2\x04\x04\x04");
    dir.follow(unanswered.says("case-2.in with no answer"), "next", "").exits(0);
    assert_eq!(dir.read("tests/case-2.in"), "2 2\n");
    dir.judge(&["test", "a.sh"]).is(2, &["AC", "UNCHECKED"]);
}

#[test]
fn a_line_that_the_terminal_cut_is_not_saved() {
    let dir = with_solution();
    paste(&dir, &format!("{}\n\x04", "1 ".repeat(2500))).exits(2).says("cuts a line at 4095");
    assert_eq!(dir.names_in(""), ["a.sh"]);
}

#[test]
fn ctrl_c_ends_a_paste_and_saves_nothing() {
    let dir = with_solution();
    let (mut adder, mut keyboard) = at_terminal(&dir);
    keyboard.write_all(b"1 2\n\x04").unwrap();
    let mut prompts = BufReader::new(adder.stderr.take().unwrap());
    assert!(prompts.by_ref().lines().any(|line| line.unwrap().starts_with("answer")));
    kill_process(Pid::from_child(&adder), Signal::INT).unwrap();
    assert_eq!(adder.wait().unwrap().code(), Some(130));
    assert_eq!(dir.names_in(""), ["a.sh"]);
}

#[test]
fn files_and_pipes_give_a_clean_case() {
    let dir = with_solution();
    let wide: Vec<u8> = "\u{feff}3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("wide", wide).write("input.spec", "a in 1..9, b in 1..9\n");
    let script = format!("printf '1 2' | '{CPJUDGE}' add a.sh --name x.1 --answer wide");
    dir.shell(&script, "").exits(0).never_says("paste").never_says("warning");
    assert_eq!(dir.read("tests/x.1.in") + &dir.read("tests/x.1.out"), "1 2\n3\n");
    let script = format!("echo 3 | '{CPJUDGE}' add --input wide --answer -");
    dir.shell(&script, "").exits(0).says("it breaks input.spec: line 1");
    dir.judge(&["test", "a.sh"]).is(0, &["AC", "AC"]);
}

#[test]
fn a_case_goes_where_test_looks() {
    let add = |dir: &TestDir, target: &str, saved: &str| {
        let added = dir.run(&["add", target, "--input", "/dev/null", "--answer", "/dev/null"]);
        added.exits(0).says(&format!("saved {saved} ")).never_says("warning");
    };
    let dir = with_solution();
    dir.write("a1.in", "").write("a1.out", "").write("p/samples/case-1.in", "");
    add(&dir, "a.sh", "a-case-1.in");
    add(&dir, "p", "p/samples/case-2.in");
    dir.write("q/main.c", "");
    add(&dir, "q", "q/case-1.in");
    add(&dir, "q/main.c", "q/case-2.in");

    let dir = workspace();
    add(&dir, "one", "fixtures/one/case-1.in");
    dir.run(&["add"]).exits(2).says("name the problem");
    dir.run(&["add", "onee"]).exits(2).says("did you mean `one`?");
}

#[test]
fn a_mistake_is_named_and_nothing_is_saved() {
    let dir = with_solution();
    dir.case("Old", "1 2\n", "3\n").write("t.zip", "");
    for (args, cause) in [
        (&["a.sh"][..], "the input is empty"),
        (&["b.sh"], "b.sh: No such file"),
        (&["t.zip"], "unpack it"),
        (&["a.sh", "--answer", "-"], "stdin cannot hold both"),
        (&["a.sh", "--input", "a.sh", "--answer", "gone"], "gone: No such file"),
        (&["a.sh", "--input", "tests"], "Is a directory"),
        (&["a.sh", "--input", "/dev/zero"], "larger than the limit of 256 MiB"),
        (&["a.sh", "--input", "a.sh", "--name", "old"], "has a case old already"),
        (&["a.sh", "--input", "a.sh", "--name", "../x"], "--name: use"),
    ] {
        dir.run(&[&["add"], args].concat()).exits(2).says(cause);
    }
    assert_eq!(dir.names_in("tests"), ["Old.in", "Old.out"]);
}

#[test]
fn two_at_once_keep_both_cases_whole() {
    let dir = with_solution();
    let (mut slow, mut keyboard) = at_terminal(&dir);
    keyboard.write_all(b"100 200\n\x04").unwrap();
    let mut prompts = BufReader::new(slow.stderr.take().unwrap());
    assert!(prompts.by_ref().lines().any(|line| line.unwrap().starts_with("answer")));
    dir.shell(&format!("'{CPJUDGE}' add a.sh"), "1 2").exits(0);
    keyboard.write_all(b"300\n\x04").unwrap();
    assert!(slow.wait().unwrap().success());
    dir.judge(&["test", "a.sh"]).is(2, &["UNCHECKED", "AC"]);

    let one = format!("echo $i >../$i; echo $i 0 | '{CPJUDGE}' add a.sh --answer ../$i");
    dir.shell(&format!("for i in $(seq 20); do ({one}) & done; wait"), "").exits(0);
    dir.run(&["test", "a.sh"]).says("21/22 passed");
}
