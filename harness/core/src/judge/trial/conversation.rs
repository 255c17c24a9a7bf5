//! One run of a solution against an interactor or a manager, and which of them is to blame.

use std::iter;
use std::path::Path;

use anyhow::Result;

use super::{Pass, Runners, Trial, apply};
use crate::check::{self, CheckResult, ExternalJudge};
use crate::judge::checking::OutputCheck;
use crate::judge::classify;
use crate::model::{CaseResult, Limits, Passes, Program, Protocol, Size, Stop, Usage, Verdict};
use cpjudge_exec::{Blob, Captured, Interaction, Participant, Wiring};

impl Trial<'_> {
    /// The solution's output is what the interactor wrote for a checker.
    pub(super) fn converse(
        &self,
        runners: &mut Runners,
        pass: Pass,
        interactor: &Program,
        folder: &Path,
        limits: Limits,
    ) -> Result<(CaseResult, Captured)> {
        let program = &self.solution();
        let check = self.output_check(runners);
        let own_files = OutputCheck { input: pass.input, ..check };
        let external = own_files.prepare(&mut runners.external)?;
        let limits = self.limits_in_conversation(limits);
        let Interaction { processes, interactor: ending, conversation } =
            self.interact(runners, &external, interactor, folder, limits)?;
        let (mut result, mut run) = classify_together(processes, &limits, program)?;
        let has_manager = external.protocol() == Protocol::Cms;
        let written =
            if has_manager { Blob::from_bytes(b"")? } else { external.interactors_result()? };
        let decides_alone = has_manager || !pass.is_checked;
        let who = if has_manager { "manager" } else { "interactor" };
        // The interactor is heard first: it came to its ruling without knowing how the solution ended.
        match ending.map(|ended| external.interpret(who, interactor, &ended)) {
            // Points are only for a solution that ran well.
            Some(Ok(checked)) if result.verdict.is_failure() && gives_points(&checked) => {}
            Some(Ok(checked)) if checked.verdict.is_failure() => apply(Ok(checked), &mut result),
            Some(Ok(checked)) if result.verdict == Verdict::Accepted && decides_alone => {
                apply(Ok(checked), &mut result);
            }
            Some(Ok(checked)) if result.verdict == Verdict::Accepted => {
                if matches!(self.settings.checking.passes, Some(Passes::Twice { .. })) {
                    external.replace_input(self.input)?;
                }
                let checked = check.check_interaction(&external, &mut runners.external, checked);
                let checked = checked.and_then(|checked| {
                    if checked.verdict == Verdict::Accepted && !self.settings.checking.is_official {
                        check::ensure_no_rejection(&conversation)?;
                    }
                    if written.size() > 0 {
                        return Ok(checked);
                    }
                    let runner = &mut runners.external;
                    Ok(check.probe_interactor(runner, interactor, &conversation, checked))
                });
                apply(checked, &mut result);
            }
            Some(Err(fault)) => apply(Err(fault), &mut result),
            Some(Ok(_)) | None => {}
        }
        result.conversation = Some(Box::new(conversation));
        classify::note_crashed_thread(&mut result, &run, &limits, program);
        run.stdout = written;
        Ok((result, run))
    }

    fn limits_in_conversation(&self, limits: Limits) -> Limits {
        let longest_silence = self.settings.resources.longest_silence;
        let wall = longest_silence.map_or(limits.wall, |most| most.min(limits.wall));
        // A conversation is not stored, so a package's tight limit on output is not meant for it.
        let output = if self.settings.checking.is_official {
            limits.output.max(Size::mib(1024))
        } else {
            limits.output
        };
        Limits { wall, output, ..limits }
    }

    /// Each process has a launcher and a scratch folder of its own. `folder` is that of the first.
    fn interact(
        &self,
        runners: &mut Runners,
        external: &ExternalJudge,
        interactor: &Program,
        folder: &Path,
        limits: Limits,
    ) -> Result<Interaction> {
        let (program, streams) = (&self.solution(), &self.settings.streams);
        let Runners { solution: first, further, external: runner, .. } = runners;
        further.resize_with(streams.processes.count() - 1, || first.sibling());
        let mut folders = vec![folder.to_owned()];
        for runner in further.iter_mut() {
            folders.push(runner.fresh_folder()?.into());
        }
        let processes = (iter::once(first).chain(further).zip(&folders))
            .map(|(runner, folder)| Participant { runner, program, folder, limits });
        let protocol = external.protocol();
        let stdin = (protocol == Protocol::Cms).then(|| external.managers_input()).transpose()?;
        let wiring = (stdin.as_ref()).map_or(Wiring::Streams, |stdin| Wiring::Manager {
            stdin,
            has_fifos: streams.has_fifos,
        });
        let interactor = Participant {
            runner,
            program: &external.interactor(interactor)?,
            folder: &external.folder,
            limits: self.settings.checker_limits(),
        };
        Interaction::run(processes.collect(), interactor, wiring, |run| {
            check::may_accept(protocol, run)
        })
    }
}

fn gives_points(checked: &CheckResult) -> bool {
    checked.score.is_some_and(|score| score.value() > 0.0)
}

/// The processes' CPU time is added up, and the other limits hold for each. The first that failed by
/// itself stands for all.
fn classify_together(
    mut processes: Vec<Captured>,
    limits: &Limits,
    program: &Program,
) -> Result<(CaseResult, Captured)> {
    let count = processes.len();
    let usages = || processes.iter().map(|run| run.execution.usage);
    let cpu = usages().map(|usage| usage.cpu).sum();
    let usage = Usage { cpu, ..usages().fold(Usage::default(), Usage::max) };
    let blamed = (processes.iter()).position(|run| {
        !run.was_cancelled() && classify::failure(&run.execution, limits).is_some()
    });
    let stderr = (blamed.is_none() && count > 1).then(|| joined_stderr(&processes)).transpose()?;
    let shown = blamed.or_else(|| processes.iter().position(Captured::was_cancelled));
    let mut run = processes.swap_remove(shown.unwrap_or(0));
    let memory = if blamed.is_some() { run.execution.usage.memory } else { usage.memory };
    run.execution.usage = Usage { memory, ..usage };
    run.stderr = stderr.unwrap_or(run.stderr);

    let mut result = classify::execution(&run, limits, program);
    if run.execution.stop == Some(Stop::Wall) && cpu <= limits.cpu {
        result.message = Some(classify::deadlock(&run.execution));
    } else if let Some(message) = result.message.as_mut().filter(|_| count > 1) {
        *message = match blamed.filter(|_| result.verdict != Verdict::TimeLimit) {
            Some(index) => format!("process {index}: {message}"),
            None => format!("the {count} processes together: {message}"),
        };
    }
    Ok((result, run))
}

fn joined_stderr(processes: &[Captured]) -> Result<Blob> {
    let mut file = cpjudge_exec::memory_file()?;
    processes.iter().try_for_each(|run| run.stderr.copy_to(&mut file))?;
    Ok(Blob::new(file)?)
}
