//! The commands besides `test` and `stress`, and the long-lived ones.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use cpjudge_exec::HAS_SANDBOX;
use serde_json::json;

use crate::support::{Background, CPJUDGE, ECHO, NO_SANDBOX, TestDir, has_python};

/// One of its programs leaves an orphan, which must be ended.
#[test]
fn doctor_finds_every_verdict_right() {
    let judged = TestDir::new().run(&["doctor"]);
    judged.exits(0).says("all 8 programs were judged correctly").says("PASS  an orphan");
    if !HAS_SANDBOX {
        judged.says("this system has no sandbox").never_says("Landlock");
    }
}

#[test]
fn a_missing_sandbox_is_said_and_recorded_and_strict_refuses() {
    if HAS_SANDBOX || !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    let judged = dir.write("a.py", ECHO).judge(&["test", "a.py", "--html", "page.html"]);
    judged.is(0, &["AC"]).says(NO_SANDBOX);
    assert_eq!(judged.json["sandbox"]["not_enforced"].as_array().unwrap().len(), 5);
    let page = dir.read("page.html");
    assert!(page.contains("had no sandbox") && !page.contains("Landlock"));
    dir.run(&["test", "a.py", "--sandbox", "strict"]).exits(2).says("has no sandbox");
}

#[test]
fn watch_judges_again_after_a_save() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    dir.write("a.py", "print(2)");
    let judge = Background::start(&dir, &["test", "a.py", "--watch"]);
    assert!(judge.wait_for("watching for changes").contains("expected 1, got 2"));
    dir.write("a.py", "print(3)");
    judge.wait_for("expected 1, got 3");
    dir.write("tests/1.out", "4");
    judge.wait_for("expected 4, got 3");
}

#[test]
fn listen_makes_a_folder_even_for_a_title_that_names_a_device() {
    let dir = TestDir::new();
    let listener = Background::start(&dir, &["listen", "--port", "0"]);
    let log = listener.wait_for("Ctrl-C stops");
    let port = log.lines().find_map(|line| line.strip_prefix("listening on localhost:"));
    let port: u16 = port.unwrap().parse().unwrap();
    let device = if cfg!(windows) { "problem-aux" } else { "aux" };
    for (title, folder) in [("A: <Sum>?", "a-sum"), ("Aux", device)] {
        let tests = json!([{ "input": "1\r\n", "output": "2\n" }]);
        let body = json!({ "name": title, "tests": tests }).to_string();
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        let headers = "Host: localhost\r\nContent-Type: application/json";
        let request =
            format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
        listener.wait_for(folder);
        assert_eq!(dir.read(&format!("{folder}/sample-1.in")), "1\n");
    }
}

#[test]
fn new_add_run_and_test_follow_one_another() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    dir.run(&["new", "p", "--language", "python"]).exits(0);
    dir.write("p/main.py", ECHO).write("answer", "7\r\n");
    dir.feed(dir.command(CPJUDGE).args(["add", "p", "--answer", "answer"]), "7\r\n").exits(0);
    let ran = dir.feed(dir.command(CPJUDGE).args(["run", "p/main.py"]), "hello\n");
    assert_eq!(ran.exits(0).stdout.trim_end(), "hello");
    dir.judge(&["test", "p/main.py"]).is(0, &["AC"]);
}

#[test]
fn shards_are_merged() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    dir.case("2", "2", "3").write("a.py", ECHO);
    dir.run(&["test", "a.py", "--shard", "1/2", "--json", "s1.json"]);
    dir.run(&["test", "a.py", "--shard", "2/2", "--json", "s2.json"]);
    // There, no shell expands a pattern.
    let files = if cfg!(windows) { &["S?.json"][..] } else { &["s1.json", "s2.json"] };
    dir.judge(&[&["merge"], files].concat()).is(1, &["AC", "WA"]);
}

#[test]
fn gen_and_bundle_print_lines_that_end_in_lf() {
    let dir = TestDir::new();
    assert_eq!(dir.write("input.spec", "n in 4..4\r\n").run(&["gen"]).exits(0).stdout, "4\n");
    dir.write("lib/b.h", "int b;\r\n");
    dir.write("a.cpp", "#include \"stdio.h\"\r\n#include \"lib/b.h\"\r\n");
    let bundled = dir.run(&["bundle", "a.cpp"]);
    bundled.exits(0).says("\nint b;\n").never_says("warning").never_says("\r");
}
