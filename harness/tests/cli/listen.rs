//! `cpjudge listen`, spoken to as the extension does.

mod imports;
mod precompiling;
mod requests;

use std::fs::File;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Output};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{CPJUDGE, Judged, TestDir, wait_until};

struct Listener<'a> {
    dir: &'a TestDir,
    process: Child,
    port: u16,
}

impl<'a> Listener<'a> {
    fn start(dir: &'a TestDir, flags: &[&str]) -> Self {
        Self::with_args(dir, &[&["--port", "0"], flags].concat())
    }

    fn with_args(dir: &'a TestDir, args: &[&str]) -> Self {
        Self::of(dir, dir.command(CPJUDGE).arg("listen").args(args))
    }

    fn of(dir: &'a TestDir, command: &mut Command) -> Self {
        let log = File::create(dir.path("../log")).unwrap();
        command.stdout(log.try_clone().unwrap()).stderr(log);
        let mut listener = Self { dir, process: command.spawn().unwrap(), port: 0 };
        listener.wait_for("Ctrl-C stops");
        let log = dir.read("../log");
        let port = log.lines().find_map(|line| line.strip_prefix("listening on localhost:"));
        listener.port = port.unwrap().parse().unwrap();
        listener
    }

    fn wait_for(&self, text: &str) {
        wait_until(text, || self.dir.read("../log").contains(text));
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    fn status_of(&self, request: impl AsRef<[u8]>) -> u16 {
        exchange(self.connect(), request.as_ref())
    }

    #[track_caller]
    fn send(&self, problem: &Value) -> &Self {
        assert_eq!(self.status_of(post(EXTENSION, &problem.to_string())), 200);
        self
    }

    fn end(mut self) -> Judged {
        wait_until("it ends", || self.process.try_wait().unwrap().is_some());
        let (status, stdout) = (self.process.wait().unwrap(), self.dir.read("../log").into());
        self.dir.collect(&Output { status, stdout, stderr: Vec::new() })
    }

    fn interrupt(self) -> Judged {
        kill_process(Pid::from_child(&self.process), Signal::INT).unwrap();
        self.end()
    }
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

const EXTENSION: &str = "Host: localhost:10043\r\nOrigin: chrome-extension://abcdef\r\n";

fn post(headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "POST / HTTP/1.1\r\n{headers}Content-Type: application/json\r\n\
         Content-Length: {length}\r\n\r\n{body}"
    )
}

fn exchange(mut stream: TcpStream, request: &[u8]) -> u16 {
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream.write_all(request).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split(' ').nth(1).unwrap().parse().unwrap()
}

/// A lone problem with two samples, and with `changes` laid over it.
fn problem(name: &str, changes: &Value) -> Value {
    let mut problem = json!({
        "name": name,
        "group": "Judge - Round 1",
        "url": "https://judge.example/1",
        "interactive": false,
        "memoryLimit": 128,
        "timeLimit": 1500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
        "testType": "single",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "languages": {"java": {"mainClass": "Main", "taskClass": "Task"}},
        "batch": {"id": "lone", "size": 1},
    });
    problem.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    problem
}

fn plain(name: &str) -> Value {
    problem(name, &json!({}))
}
