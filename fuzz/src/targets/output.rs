//! An answer and an output, which also serve as a checker's two streams.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use tempfile::TempDir;

use super::{assert_printable, blob, halves};
use cpjudge_core::check::{self, protocol};
use cpjudge_core::model::{
    Award, CompareMode, Comparison, Execution, Margin, Protocol, Settings, Status, Usage, Verdict,
};
use cpjudge_exec::Captured;

static FEEDBACK: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

pub fn run(data: &[u8]) {
    let (first, second) = halves(data);
    compare(first, second);
    rule(first, second, FEEDBACK.path());
}

/// The verdict is that of the definitions, and a tolerance only ever forgives numbers.
fn compare(answer: &[u8], output: &[u8]) {
    let blobs = [answer, output].map(blob);
    let verdict = |comparison| {
        let checked = check::compare(&blobs[0], &blobs[1], comparison).unwrap();
        assert_printable(&checked.message.unwrap_or_default());
        checked.verdict
    };
    let ignore_case = answer.len() % 2 == 1;
    let [answer, output] =
        [answer, output].map(|it| if ignore_case { it.to_ascii_lowercase() } else { it.to_vec() });
    let (expected, actual) = (tokens(&answer), tokens(&output));
    let are_close = expected.len() == actual.len()
        && expected.iter().zip(&actual).all(|(a, b)| a == b || is_close(a, b));
    for (mode, has_right_layout) in [
        (CompareMode::Tokens, true),
        (CompareMode::Lines, lines(&answer) == lines(&output)),
        (CompareMode::Exact, answer == output),
    ] {
        let comparison = Comparison { mode, ignore_case, ..Comparison::default() };
        let by_definition = match (expected == actual, has_right_layout) {
            (false, _) => Verdict::WrongAnswer,
            (true, false) => Verdict::PresentationError,
            (true, true) => Verdict::Accepted,
        };
        assert_eq!(verdict(comparison), by_definition);
        let margin = Some(Margin { absolute: 0.5, relative: 0.0, covers_integers: true });
        match verdict(Comparison { margin, ..comparison }) {
            Verdict::WrongAnswer => assert_ne!(expected, actual),
            _ => assert!(are_close),
        }
    }
    check::is_beginning_of(&blobs[0], &blobs[1], Comparison::default()).unwrap();
}

/// With room for rounding.
fn is_close(a: &[u8], b: &[u8]) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok();
    number(a).zip(number(b)).is_some_and(|(a, b)| (a - b).abs() < 0.51)
}

fn is_space(byte: u8) -> bool {
    b" \t\n\r\x0b\x0c".contains(&byte)
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).collect()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    fn trim_end(text: &[u8]) -> &[u8] {
        &text[..text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
    }
    trim_end(text).split(|&byte| byte == b'\n').map(trim_end).collect()
}

/// No text makes a pass of an exit code that rejects, or a score that is not a number.
fn rule(stdout: &[u8], stderr: &[u8], feedback: &Path) {
    fs::write(feedback.join("score.txt"), stdout).unwrap();
    let mut run = Captured {
        execution: Execution { status: Status::Exited(0), stop: None, usage: Usage::default() },
        stdout: blob(stdout),
        stderr: blob(stderr),
    };
    for (protocol, code) in [
        (Protocol::Testlib, 0),
        (Protocol::Testlib, 1),
        (Protocol::Testlib, 7),
        (Protocol::Icpc, 42),
        (Protocol::Icpc, 43),
        (Protocol::Cms, 0),
    ] {
        run.execution.status = Status::Exited(code);
        let mut settings = Settings::of(&cpjudge_core::model::Problem::default());
        settings.checking.protocol = protocol;
        match protocol::interpret("checker", &run, feedback, &settings) {
            Ok(checked) => {
                assert!(checked.verdict != Verdict::Accepted || !matches!(code, 1 | 43));
                let score = checked.score.map_or(0.0, Award::value);
                assert!(score.is_finite() && score >= 0.0);
                assert_printable(&checked.message.unwrap_or_default());
            }
            Err(fault) => assert_printable(&fault.to_string()),
        }
    }
}
