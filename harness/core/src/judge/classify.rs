//! The verdicts that need no look at the output.

use super::crash::{self, Crash};
use crate::model::{CaseResult, Excerpt, Execution, Limits, Program, Status, Stop, Time, Verdict};
use cpjudge_exec::{self as exec, Captured, CrashKind, describe_status};

/// The bytes of stderr that are kept, from its start and from its end.
const STDERR_ENDS: (u64, u64) = (1024, 3072);
/// Where the address sanitizer's account ends and its memory dump begins.
const SANITIZER_DUMP: &[u8] = b"Shadow bytes around the buggy address";

/// AC if the program ended well and within its limits: the output is still to be checked.
pub fn execution(run: &Captured, limits: &Limits, program: &Program) -> CaseResult {
    let Execution { status, stop, usage } = run.execution;
    let (verdict, message) = match failure(&run.execution, limits) {
        _ if run.was_cancelled() => (Verdict::Skipped, None),
        Some((verdict, message)) => (verdict, Some(message)),
        None => (Verdict::Accepted, None),
    };
    let mut result = CaseResult {
        usage,
        status: stop.is_none().then_some(status),
        stderr: stderr_excerpt(run),
        ..CaseResult::new(verdict, message)
    };
    if verdict == Verdict::RuntimeError && stop.is_none() {
        let crash = crash::examine(&run.stderr, program.source.as_deref());
        describe_crash(&mut result, describe_status(status), crash, limits);
    }
    result
}

/// A thread can die of an exception while its program exits with 0. That is why the output is
/// wrong, if it was not accepted. If it was, only the cause is kept.
pub fn note_crashed_thread(
    result: &mut CaseResult,
    run: &Captured,
    limits: &Limits,
    program: &Program,
) {
    if result.verdict == Verdict::Accepted && run.stderr.size() > 0 {
        result.crash_cause = crash::survived_fault(&run.stderr);
    }
    let is_unaccepted = matches!(
        result.verdict,
        Verdict::WrongAnswer
            | Verdict::PresentationError
            | Verdict::Unchecked
            | Verdict::JudgeError
    );
    if is_unaccepted
        && run.execution.succeeded()
        && let Some(crash) = crash::examine_threads(&run.stderr, program.source.as_deref())
    {
        (result.verdict, result.mismatch, result.score) = (Verdict::RuntimeError, None, None);
        describe_crash(result, "a thread died of an uncaught exception".into(), crash, limits);
    }
}

/// For a format whose limit is on stdout and stderr together.
pub fn limit_all_output(result: &mut CaseResult, run: &Captured, limits: &Limits) {
    if run.execution.stop.is_none() && run.stdout.size() + run.stderr.size() > limits.output.0 {
        (result.verdict, result.mismatch, result.score) = (Verdict::OutputLimit, None, None);
        result.message =
            Some(format!("wrote more than {} to stdout and stderr together", limits.output));
    }
}

fn describe_crash(result: &mut CaseResult, headline: String, crash: Crash, limits: &Limits) {
    let mut parts = vec![headline];
    parts.extend(crash.cause.clone());
    result.crash_cause = crash.cause;
    if crash.is_out_of_memory {
        result.verdict = Verdict::MemoryLimit;
        parts[0] = format!("ran out of memory; the limit is {}", limits.memory);
    }
    result.message = Some(parts.join("\n"));
    result.location = crash.location.map(Box::new);
}

pub fn stray_file_hint(file: &str) -> String {
    format!("it wrote {file}: see --input-file and --output-file")
}

pub fn add_sandbox_hint(result: &mut CaseResult, program: &Program, run: &Captured) {
    let hint = exec::sandbox_hint(program, run);
    match &mut result.message {
        Some(message) => message.push_str(&hint),
        none => *none = hint.strip_prefix('\n').map(String::from),
    }
}

/// The message for an interactive solution that met the wall deadline.
pub fn deadlock(execution: &Execution) -> String {
    format!(
        "still running after {}, with only {} of CPU time: probably a deadlock. Flush the output \
         after each query, and read no more than the interactor sends",
        Time(execution.usage.wall),
        Time(execution.usage.cpu)
    )
}

fn stderr_excerpt(run: &Captured) -> Excerpt {
    let mut excerpt = run.stderr.excerpt(STDERR_ENDS.0, STDERR_ENDS.1).unwrap_or_default();
    let end = if excerpt.hidden == 0 { &mut excerpt.head } else { &mut excerpt.tail };
    end.truncate(memchr::memmem::find(end, SANITIZER_DUMP).unwrap_or(end.len()));
    excerpt
}

/// Limits come before signals, because the judge's own kill is not a crash.
pub fn failure(execution: &Execution, limits: &Limits) -> Option<(Verdict, String)> {
    let Execution { status, stop, usage } = *execution;
    let (cpu, cpu_limit) = (Time(usage.cpu), Time(limits.cpu));
    let verb = if stop.is_some() { "stopped at" } else { "used" };
    let (verdict, message) = if stop == Some(Stop::Processes) {
        let Limits { processes, threads, .. } = limits;
        (
            Verdict::RuntimeError,
            format!("ran more than {processes} processes or {threads} threads at once"),
        )
    } else if usage.memory > limits.memory {
        // A stack that fills the limit also crashes the program.
        let hint = match (stop, status) {
            (Some(Stop::Stack), _) => "; most of it is stack, so look for an endless recursion",
            // It may have crashed between the sample and the judge's kill.
            (_, Status::Crashed(crash)) if stop.is_none() || crash.kind != CrashKind::Killed => {
                "; it then crashed, as an endless recursion does"
            }
            _ => "",
        };
        let (used, limit) = (usage.memory, limits.memory);
        (Verdict::MemoryLimit, format!("{verb} {used} of memory; the limit is {limit}{hint}"))
    } else if stop == Some(Stop::Stdout) {
        (Verdict::OutputLimit, format!("wrote more than the limit of {}", limits.output))
    } else if stop == Some(Stop::Stderr) {
        (Verdict::OutputLimit, format!("wrote more than {} to stderr", limits.file_size()))
    } else if stop == Some(Stop::Scratch) {
        let (size, files, depth) = (limits.scratch, limits.files, Limits::FOLDER_DEPTH);
        let message = format!(
            "filled its scratch folder, which holds {size} in {files} files, in readable folders \
             up to {depth} deep"
        );
        (Verdict::OutputLimit, message)
    } else if status.is_crash(CrashKind::FileSizeLimit) {
        (Verdict::OutputLimit, format!("wrote more than {} to a file", limits.file_size()))
    } else if cpu > cpu_limit {
        (Verdict::TimeLimit, format!("{verb} {cpu} of CPU time; the limit is {cpu_limit}"))
    } else if stop == Some(Stop::Wall) {
        let wall = Time(usage.wall);
        let message = format!(
            "still running after {wall} of wall time, with only {cpu} of CPU time: \
             it sleeps or waits for something"
        );
        (Verdict::TimeLimit, message)
    } else if status != Status::Exited(0) {
        (Verdict::RuntimeError, describe_status(status))
    } else {
        return None;
    };
    Some((verdict, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Problem, Settings, Size, Usage};

    #[test]
    fn a_crash_just_before_the_judges_kill_still_hints_at_recursion() {
        let limits = Settings::of(&Problem::default()).limits(0);
        let usage = Usage { memory: Size(limits.memory.0 + 1), ..Usage::default() };
        for (kind, hints) in [(CrashKind::Abort, true), (CrashKind::Killed, false)] {
            let status = Status::Crashed(exec::Crash { kind, number: 0 });
            let (verdict, message) =
                failure(&Execution { status, stop: Some(Stop::Memory), usage }, &limits).unwrap();
            assert_eq!((verdict, message.contains("recursion")), (Verdict::MemoryLimit, hints));
        }
    }
}
