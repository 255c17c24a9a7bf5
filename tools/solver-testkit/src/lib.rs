//! Assertions about a solver binary, shared by the tests of all solvers.

#![allow(clippy::missing_panics_doc, reason = "an assertion fails by panicking")]

mod transcripts;
mod viewing;

use std::io::{ErrorKind, Write};
use std::process::{Child, Command, Output, Stdio};

/// The path of a solver's executable.
pub struct Solver(pub &'static str);

impl Solver {
    /// Asserts that `input` gives exactly `expected`, however its whitespace is laid out.
    #[track_caller]
    pub fn answers(&self, input: &str, expected: &str) {
        for (layout, text) in layouts(input) {
            let output = self.run(text.as_bytes());
            assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{layout}");
            assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{layout}");
            assert_eq!(output.status.code(), Some(0), "{layout}");
        }
    }

    /// Asserts that `input` gives exit code 2 and one line that blames `line` and contains `cause`.
    /// Returns what was printed before the error.
    #[track_caller]
    #[allow(clippy::must_use_candidate, reason = "most callers want only the assertion")]
    pub fn rejects(&self, input: impl AsRef<[u8]>, line: usize, cause: &str) -> String {
        let output = self.run(input.as_ref());
        let message = rejection(&output, input.as_ref());
        assert!(message.starts_with(&format!("error: line {line}: ")), "wrong line: {message}");
        assert!(message.contains(cause), "{cause:?} is not in: {message}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Asserts what every solver promises, given a short legal input: damage to it gives a result
    /// or a clean rejection, trailing data is rejected, and a closed stdout is no failure.
    #[track_caller]
    pub fn survives_damage_to(&self, sample: &str) {
        let bytes = sample.as_bytes();
        assert!(self.run(bytes).status.success(), "the sample itself must be legal");
        for position in 0..bytes.len() {
            let (before, after) = (&bytes[..position], &bytes[position + 1..]);
            self.answers_or_rejects(before);
            for replacement in [&b""[..], b"0", b"\n", b"999999999999999999"] {
                self.answers_or_rejects(&[before, replacement, after].concat());
            }
            let not_text = [before, b"\xff", after].concat();
            rejection(&self.run(&not_text), &not_text);
        }
        self.rejects(format!("{sample}\x1b[2J\n"), sample.lines().count() + 1, r#""\x1b[2J""#);

        let mut child = self.spawn(&[], Stdio::piped());
        drop(child.stdout.take());
        let output = finish(child, bytes);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "with stdout closed");
        assert_eq!(output.status.code(), Some(0), "with stdout closed");
    }

    /// Runs the solver with `arguments`, and with `stdout` as its standard output.
    #[must_use]
    pub fn run_with(&self, arguments: &[&str], stdout: Stdio, input: &[u8]) -> Output {
        finish(self.spawn(arguments, stdout), input)
    }

    /// Asserts that a run with `arguments` succeeds quietly, and returns its stdout.
    #[track_caller]
    #[must_use]
    pub fn prints(&self, arguments: &[&str], input: &str) -> String {
        let (stdout, stderr) = self.exits(0, arguments, input);
        assert_eq!(stderr, "", "with {arguments:?}");
        stdout
    }

    /// Asserts that a run with `arguments` ends with `code`, and returns its stdout and stderr.
    #[track_caller]
    #[must_use]
    pub fn exits(&self, code: i32, arguments: &[&str], input: &str) -> (String, String) {
        let output = self.run_with(arguments, Stdio::piped(), input.as_bytes());
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).expect("a solver prints text"));
        assert_eq!(output.status.code(), Some(code), "{arguments:?} gave {stderr:?}");
        (stdout, stderr)
    }

    fn run(&self, input: &[u8]) -> Output {
        self.run_with(&[], Stdio::piped(), input)
    }

    #[track_caller]
    fn answers_or_rejects(&self, input: &[u8]) {
        let output = self.run(input);
        if !(output.status.success() && output.stderr.is_empty()) {
            rejection(&output, input);
        }
    }

    fn spawn(&self, arguments: &[&str], stdout: Stdio) -> Child {
        let mut command = Command::new(self.0);
        command.args(arguments).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
        command.spawn().expect("the solver starts")
    }
}

/// Feeds `input` to the child while collecting its output, so that neither pipe can fill up.
fn finish(mut child: Child, input: &[u8]) -> Output {
    let mut stdin = child.stdin.take().expect("stdin is piped");
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if let Err(error) = stdin.write_all(input) {
                assert_eq!(error.kind(), ErrorKind::BrokenPipe, "cannot feed the solver");
            }
        });
        child.wait_with_output().expect("the solver ends")
    })
}

/// Asserts that `output` is a clean rejection, and returns its message.
#[track_caller]
fn rejection(output: &Output, input: &[u8]) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    let context = format!("input \"{}\" gave {stderr:?}", input.escape_ascii());
    assert_eq!(output.status.code(), Some(2), "{context}");
    assert!(stderr.starts_with("error: line ") && stderr.ends_with('\n'), "{context}");
    let message = &stderr[..stderr.len() - 1];
    assert!(message.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{context}");
    message.to_owned()
}

fn layouts(input: &str) -> [(&'static str, String); 8] {
    [
        ("as given", input.to_owned()),
        ("with CRLF", input.replace('\n', "\r\n")),
        ("with CR", input.replace('\n', "\r")),
        ("with a byte-order mark", format!("\u{feff}{input}")),
        ("with trailing blanks", input.replace('\n', " \t \n")),
        ("with blank lines", format!("\n{}", input.replace('\n', "\n\n"))),
        ("with no last newline", input.trim_end().to_owned()),
        ("on one line", input.replace('\n', " ")),
    ]
}
