//! `cpjudge debug`, with real debuggers on a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::symlink;
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};

use crate::editors::places;
use crate::support::{CPJUDGE, PUPPET, TestDir, has_tools, open_terminal, wait_until};

/// For 41 it is wrong, for 7 it overflows, and for 9 it waits.
const C: &str = r#"#include <stdio.h>
#include <unistd.h>
int main(void) {
    int n = 0;
    if (scanf("%d", &n) != 1) return 1;
    int twice = 2 * n;
    printf("read %d\n", n); fflush(stdout);
    if (n == 7) twice += 2147483647;
    if (n == 9) sleep(25);
    return 0;
}
"#;
const ODD: &str = "it's \"a\" $(touch x) `b`";

struct Session {
    judge: Child,
    keyboard: File,
    /// What has been shown since the last wait ended.
    screen: Arc<Mutex<String>>,
}

impl Session {
    /// In a session of its own, so that the terminal's keys reach nothing else.
    fn start(dir: &TestDir, args: &[&str]) -> Self {
        let (keyboard, terminal) = open_terminal();
        let mut command = dir.command("setsid");
        command.args(["--ctty", CPJUDGE, "debug"]).args(args).env("TERM", "dumb");
        command.env("DEBUGINFOD_URLS", "").env("SHELL", "/bin/sh");
        command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap());
        let (judge, screen) =
            (command.stderr(terminal).spawn().unwrap(), Arc::<Mutex<String>>::default());
        let (mut output, shown) = (keyboard.try_clone().unwrap(), Arc::clone(&screen));
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                shown.lock().unwrap().push_str(&String::from_utf8_lossy(&bytes[..length]));
            }
        });
        Self { judge, keyboard, screen }
    }

    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        for text in texts {
            wait_until(&format!("{text:?} is shown"), || {
                let mut screen = self.screen.lock().unwrap();
                screen.find(text).map(|at| screen.replace_range(..at + text.len(), "")).is_some()
            });
        }
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn exits(&mut self, code: i32) {
        wait_until("the judge ends", || self.judge.try_wait().unwrap().is_some());
        assert_eq!(self.judge.wait().unwrap().code(), Some(code));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("the screen:\n{}", self.screen.lock().unwrap());
        }
        if self.judge.try_wait().unwrap().is_none() {
            let _ = kill_process(Pid::from_child(&self.judge), Signal::TERM);
            let _ = self.judge.wait();
        }
    }
}

/// A solution in a folder that is named [`ODD`], whose second case is the first to fail.
fn problem(name: &str, source: &str) -> (TestDir, String) {
    let (dir, file) = (TestDir::new(), format!("{ODD}/{name}"));
    dir.write(&file, source);
    for (case, input, answer) in [("1", "1\n", "read 1"), (ODD, "\u{feff}41\r\n", "other")] {
        dir.write(&format!("{ODD}/tests/{case}.in"), input);
        dir.write(&format!("{ODD}/tests/{case}.out"), answer);
    }
    (dir, file)
}

#[test]
fn gdb_keeps_the_terminal_and_gives_the_first_failing_case_to_every_run() {
    if has_tools(&["gcc", "gdb", "setsid"]) {
        let (dir, file) = problem("a.c", C);
        let mut gdb = Session::start(&dir, &[&file]);
        gdb.shows(&[ODD, "is the first to fail, with WA", "int n = 0;", "(gdb)"]);
        gdb.types("b 7\nc\n").shows(&["Breakpoint 2, main", "(gdb)"]);
        gdb.types("p twice\nc\n").shows(&["= 82", "read 41", "exited normally", "(gdb)"]);
        gdb.types("run\n").shows(&["Breakpoint 2, main", "(gdb)"]);
        gdb.types("c\n").shows(&["read 41", "(gdb)"]).types("q\n").exits(0);
        assert_eq!((dir.temporary_files(), dir.names_in("")), (0, vec![ODD.into()]));
    }
}

#[test]
fn undefined_behaviour_and_ctrl_c_stop_the_program_and_sigterm_ends_all() {
    if has_tools(&["gcc", "gdb", "setsid"]) {
        let dir = TestDir::with_case("7", "read 7");
        dir.case("2", "9", "read 9").write("a.c", C);
        let mut gdb = Session::start(&dir, &["a.c", "--case", "1"]);
        gdb.shows(&["(gdb)"]).types("c\n").shows(&["signed integer overflow", "SIGABRT", "(gdb)"]);
        gdb.types("p n + 1000\n").shows(&["= 1007", "(gdb)"]);
        gdb.types("bt -1\n").shows(&["a.c:8", "(gdb)"]);
        // At its prompt, gdb lets the key reach the judge too.
        gdb.types("\x03").shows(&["Quit", "(gdb)"]).types("q\n").shows(&["(y or n)"]);
        gdb.types("y\n").exits(0);

        let mut gdb = Session::start(&dir, &["a.c", "--case", "2"]);
        gdb.shows(&["(gdb)"]).types("c\n").shows(&["read 9"]);
        gdb.types("\x03").shows(&["SIGINT", "(gdb)"]);
        kill_process(Pid::from_child(&gdb.judge), Signal::TERM).unwrap();
        gdb.exits(143);
        assert_eq!(dir.temporary_files(), 0);
    }
}

#[test]
fn rust_stops_at_a_panic_with_its_variables_its_named_file_and_the_judges_stack() {
    if has_tools(&["gdb"]) {
        let dir = TestDir::with_case("41", "");
        dir.write(
            "a.rs",
            r#"fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
            fn main() {
                let n: u32 = std::fs::read_to_string("a b.txt").unwrap().parse().unwrap();
                let unused = n + 1;
                panic!("{}", depth(1_000_000));
            }"#,
        );
        let mut command = dir.command(CPJUDGE);
        command.args(["debug", "a.rs", "--input-file", "a b.txt"]).env("DEBUGINFOD_URLS", "");
        let typed = "c\np unused\n";
        dir.feed(&mut command, typed).exits(0).says("\n1000000\n").says("= 42");
    }
}

#[test]
fn go_stops_at_a_panic_and_its_copied_source_is_found() {
    if has_tools(&["go", "gdb"]) {
        let dir = TestDir::with_case("", "");
        dir.write("a.go", "package main\nfunc main() {\n\tvar a []int\n\ta[3] = 1\n}\n");
        let mut command = dir.command(CPJUDGE);
        command.args(["debug", "a.go", "--case", "1"]).env("DEBUGINFOD_URLS", "");
        let seen = dir.feed(&mut command, "c\n");
        seen.exits(0).says("runtime.fatalpanic").says("a[3] = 1");
    }
}

#[test]
fn lldb_does_the_same() {
    if has_tools(&["gcc", "lldb", "setsid"]) {
        let (dir, file) = problem("a.c", C);
        let mut lldb = Session::start(&dir, &[&file, "--debugger", "lldb"]);
        lldb.shows(&["one-shot breakpoint", "launched"]).types("c\n");
        lldb.shows(&["read 41", "exited with status = 0"]).types("run\n");
        lldb.shows(&["read 41", "exited with status = 0"]).types("q\n").exits(0);
    }
}

#[test]
fn pdb_keeps_the_terminal_however_the_solution_reads() {
    let source = "n = int({read})\nprint('read', n)\nassert n == 1\n";
    for read in ["input()", "open(0).read()", "__import__('sys').stdin.buffer.read()"] {
        if has_tools(&["python3", "setsid"]) {
            let (dir, file) = problem("a.py", &source.replace("{read}", read));
            let mut pdb = Session::start(&dir, &[&file]);
            pdb.shows(&["with RE: AssertionError", "-> n = int(", "(Pdb)"]);
            pdb.types("n\n").shows(&["(Pdb)"]).types("p n + 1\n").shows(&["42", "(Pdb)"]);
            pdb.types("c\n").shows(&["read 41", "post mortem", "(Pdb)"]);
            pdb.types("run\n").shows(&["-> n = int(", "(Pdb)"]);
            pdb.types("c\n").shows(&["read 41", "post mortem", "(Pdb)"]).types("q\n").exits(0);
        }
    }
}

#[test]
fn the_folders_one_solution_needs_no_name() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("5\n", "");
        dir.write("a.py", "print('read', input())");
        dir.feed(dir.command(CPJUDGE).arg("debug"), "c\nq\n").exits(0).says("read 5");
    }
}

#[test]
fn it_says_why_there_is_nothing_to_open() {
    let dir = TestDir::with_case("", "");
    let refuses = |args: &[&str], reason: &str| {
        dir.run(&[&["debug"], args].concat()).exits(2).says(reason).never_says("no limits");
    };
    let puppet = PUPPET.as_str();
    dir.script("script", "exit 1").write("a.rs", "fn main() { m }");
    refuses(&["script"], "script cannot be debugged here");
    refuses(&["script", "a.rs"], "name one solution");
    refuses(&["script", "--case", "2"], "no case matches `2`");
    refuses(&["script", "--interactor", "script"], "is interactive");
    refuses(&["script", "--sandbox", "strict"], "sandbox");
    refuses(&["script", "--debugger", "ddd"], "use gdb or lldb");
    assert!(places(dir.run(&["debug", "a.rs"]).exits(1))[0].starts_with("a.rs:1:13: "));
    if has_tools(&["node"]) {
        dir.write("a.js", "throw 1");
        refuses(&["a.js"], "a.js cannot be debugged here");
    }

    let with_own_path = || {
        let mut command = dir.command(CPJUDGE);
        dir.finish(command.args(["debug", puppet, "--tests", "tests"]).env("PATH", dir.path("bin")))
    };
    with_own_path().exits(2).says("install gdb or lldb");
    symlink("/bin/false", dir.write("bin/other", "").path("bin/gdb")).unwrap();
    with_own_path()
        .exits(2)
        .says("no case fails")
        .says("passes its 1 case; choose one with --case");
    dir.write("tests/2.in", "");
    with_own_path().exits(2).says("1 of the 2 cases cannot be checked");
    dir.case("2", "exit 1", "");
    with_own_path().exits(2).says("gdb ended with an error");
}
