//! Reads a checker's stderr: a failed `assert` rejects an output, and any other crash does not.

use crate::model::Status;
use crate::text;
use cpjudge_exec::Captured;

const SEARCHED: u64 = 256 << 10;
const LONGEST_CLAIM: usize = 400;
/// How testlib begins a verdict. What follows may quote anything that the solution printed.
const TESTLIB_REJECTIONS: &[&str] = &["wrong answer", "wrong output format", "unexpected eof"];

/// What was asserted, if an assertion has failed.
pub fn failed_in(run: &Captured) -> Option<String> {
    if run.execution.stop.is_some() {
        return None;
    }
    let size = run.stderr.size();
    let log = text::plain(run.stderr.read(size.saturating_sub(SEARCHED)..size).ok()?);
    let log = before_rejection(&log);
    let claim = match log.rfind("Traceback (most recent call last)") {
        // Node's `console.assert` lets the program go on.
        _ if run.execution.status == Status::Exited(0) && !has_lost_thread(run) => {
            log.lines().find(|line| line.starts_with("Assertion failed"))?.to_owned()
        }
        Some(at) => in_python(&log[at..])?,
        None => log.lines().find_map(in_line)?.to_owned(),
    };
    Some(claim.chars().take(LONGEST_CLAIM).collect())
}

/// Whether one of its threads has died, which Python and the JVM do not tell by their exit code.
pub fn has_lost_thread(run: &Captured) -> bool {
    let head = run.stderr.read(0..SEARCHED).unwrap_or_default();
    head.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"Exception in thread "))
}

/// The line of code, which the traceback's last frame shows, and the message.
fn in_python(traceback: &str) -> Option<String> {
    let lines: Vec<&str> = traceback.lines().skip(1).collect();
    let (frames, exception) = lines.split_at(lines.iter().position(|line| !line.starts_with(' '))?);
    let message = exception[0].strip_prefix("AssertionError")?.trim_start_matches([':', ' ']);
    let last_frame = frames.iter().rposition(|line| line.starts_with("  File "));
    let code = last_frame.and_then(|at| frames.get(at + 1).or(frames.get(at)));
    Some(format!("{}\n{message}", code.map_or("", |line| line.trim())).trim().into())
}

/// C and C++, Rust, Java, Node, Haskell and Pascal. The C++ library's own checks quote in another way.
fn in_line(line: &str) -> Option<&str> {
    let inside = ["Assertion `", "java.lang.AssertionError", "Assertion failed"]
        .iter()
        .find_map(|sign| line.find(sign));
    let is_whole = ["assertion failed: ", "assertion `", "AssertionError"];
    let at = inside.or(is_whole.iter().any(|sign| line.starts_with(sign)).then_some(0));
    at.map(|at| &line[at..])
}

/// The part of stderr that cannot be a quotation.
pub fn before_rejection(stderr: &str) -> &str {
    let is_rejection = |line: &str| TESTLIB_REJECTIONS.iter().any(|start| line.starts_with(start));
    let lines = stderr.split_inclusive('\n').take_while(|line| !is_rejection(line));
    &stderr[..lines.map(str::len).sum()]
}
