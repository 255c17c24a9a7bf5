//! The verdicts that need no look at the output.

use crate::check::Ruling;
use crate::exec::describe_status;
use crate::model::{Execution, Limits, Status, Stop, Time, Verdict};

/// `None` if the program ended well and within its limits. Limits come before signals, because the
/// judge's own kill is not a crash.
pub fn failure(execution: &Execution, limits: &Limits) -> Option<Ruling> {
    let Execution { status, stop, usage } = *execution;
    let (cpu, cpu_limit) = (Time(usage.cpu), Time(limits.cpu));
    let verb = if stop.is_some() { "stopped at" } else { "used" };
    let (verdict, message) = if usage.memory > limits.memory {
        // A stack that fills the limit also crashes the program.
        let hint = match (stop, status) {
            (Some(Stop::Stack), _) => "; most of it is stack, so look for an endless recursion",
            (None, Status::Signalled(_)) => "; it then crashed, as an endless recursion does",
            _ => "",
        };
        let (used, limit) = (usage.memory, limits.memory);
        (Verdict::MemoryLimit, format!("{verb} {used} of memory; the limit is {limit}{hint}"))
    } else if stop == Some(Stop::Stdout) {
        (Verdict::OutputLimit, format!("wrote more than the limit of {}", limits.output))
    } else if stop == Some(Stop::Stderr) {
        (Verdict::OutputLimit, format!("wrote more than {} to stderr", limits.file_size()))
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
    Some(Ruling::new(verdict, message))
}
