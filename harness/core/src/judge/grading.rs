//! Runs a legacy ICPC package's custom grader, which makes a group's grade of its members'.

use anyhow::{Context, Result, bail, ensure};
use cpjudge_exec::{self as exec, Blob, Cancel, Runner};

use crate::model::{Entry, Grade, Group, GroupGrader, Program, Verdict};
use crate::text;

/// The bytes of the grader's output and of its stderr that are read.
const LONGEST_REPLY: u64 = 1024;

/// `None` if the run is cancelled.
pub fn ask(
    entry: &Entry,
    group: &Group,
    members: &[Grade],
    cancel: &Cancel,
) -> Option<Result<Grade, String>> {
    let Some(GroupGrader::Custom(args)) = &group.grader else { return None };
    let program = entry.programs.as_ref().ok()?.group_grader.clone().context("there is no grader");
    let grade = program.and_then(|program| run(&program.with_args(args), entry, members, cancel));
    (!cancel.is_cancelled()).then(|| grade.map_err(|fault| format!("{fault:#}")))
}

fn run(program: &Program, entry: &Entry, members: &[Grade], cancel: &Cancel) -> Result<Grade> {
    let lines = members.iter().map(|grade| format!("{} {}\n", code(grade.verdict), grade.score));
    let input = Blob::from_bytes(lines.collect::<Vec<_>>().concat().as_bytes())?;
    let mut runner = Runner::new(cancel);
    let folder = runner.fresh_folder()?.to_owned();
    let run = runner.capture(program, &folder, &input, entry.settings.checker_limits())?;
    let said = |blob: &Blob| blob.excerpt(0, LONGEST_REPLY).map(|it| text::plain(it.joined()));
    ensure!(run.execution.stop.is_none(), "the grader was stopped before it had finished");
    if !run.execution.succeeded() {
        let (status, hint) = (run.execution.status, exec::sandbox_hint(program, &run));
        let stderr = said(&run.stderr)?;
        let message =
            format!("the grader {}\n{}{hint}", exec::describe_status(status), stderr.trim());
        bail!("{}", message.trim_end());
    }
    let reply = said(&run.stdout)?;
    let grade =
        parse(&reply).filter(|_| run.stdout.size() <= LONGEST_REPLY).with_context(|| {
            format!("the grader printed `{}` in place of a verdict and a score", reply.trim())
        })?;
    ensure!(grade.verdict != Verdict::JudgeError, "the grader gave JE");
    Ok(grade)
}

/// The format promises a grader no other codes.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer | Verdict::PresentationError => "WA",
        Verdict::TimeLimit => "TLE",
        _ => "RTE",
    }
}

fn parse(reply: &str) -> Option<Grade> {
    let [code, score] = reply.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let verdict = match code {
        "RTE" => Verdict::RuntimeError,
        "AC" | "WA" | "TLE" | "MLE" | "OLE" | "JE" => code.parse().ok()?,
        _ => return None,
    };
    Some(Grade { verdict, score: score.parse().ok().filter(|score: &f64| score.is_finite())? })
}
