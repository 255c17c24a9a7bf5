//! One run of a solution on one input, up to its verdict.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::checking::OutputCheck;
use super::classify;
use crate::check::{self, CheckResult, ExternalJudge};
use crate::load;
use crate::model::{
    CaseResult, FileName, Limits, Program, Programs, Settings, Size, Status, Stop, Verdict,
};
use crate::text;
use cpjudge_exec::{self as exec, Blob, Cancel, Captured, Interaction, Participant, Runner};

/// The bytes kept from the start of an input or an output.
pub(super) const DATA_HEAD: u64 = 2048;

pub struct Runners {
    pub solution: Runner,
    pub external: Runner,
    is_later_pass: bool,
}

impl Runners {
    pub fn new(cancel: &Cancel) -> Self {
        Self { solution: Runner::new(cancel), external: Runner::new(cancel), is_later_pass: false }
    }
}

/// Its files are clean already.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub settings: &'a Settings,
    pub programs: &'a Programs,
    pub input: &'a Blob,
    pub answer: Option<&'a Blob>,
    /// Whether the checker is asked even if there is no answer.
    pub may_check_alone: bool,
}

impl Trial<'_> {
    /// The result, and the solution's output.
    pub fn run(&self, runners: &mut Runners) -> Result<(CaseResult, Blob)> {
        match self.run_passes(runners) {
            Err(_) if runners.solution.is_cancelled() => {
                Ok((CaseResult::skipped(), Blob::from_bytes(b"")?))
            }
            ran => ran,
        }
    }

    pub(super) fn output_check(&self, runners: &Runners) -> OutputCheck<'_> {
        let Self { settings, programs, input, answer, .. } = *self;
        OutputCheck { settings, programs, input, answer, is_later_pass: runners.is_later_pass }
    }

    /// The limits hold for each pass, and the last pass decides.
    fn run_passes(&self, runners: &mut Runners) -> Result<(CaseResult, Blob)> {
        runners.is_later_pass = false;
        let mut last = self.run_pass(runners)?;
        let Some(most) = self.settings.checking.passes else { return Ok(last) };
        for pass in 2.. {
            let goes_on = last.0.verdict == Verdict::Accepted;
            let Some(input) = goes_on
                .then(|| ExternalJudge::next_pass(&mut runners.external))
                .transpose()?
                .flatten()
            else {
                break;
            };
            ensure!(pass <= most, "the validator asked for more than {}", text::count(most, "run"));
            runners.is_later_pass = true;
            let earlier = last.0.usage;
            last = Trial { input: &input, ..*self }.run_pass(runners)?;
            let result = &mut last.0;
            result.usage = result.usage.max(earlier);
            if let Some(message) = result.message.as_mut().filter(|_| result.verdict.is_failure()) {
                message.insert_str(0, &format!("pass {pass}: "));
            }
        }
        Ok(last)
    }

    fn run_pass(&self, runners: &mut Runners) -> Result<(CaseResult, Blob)> {
        let mut limits = self.settings.limits(self.answer.map_or(0, Blob::size));
        limits.scratch.0 +=
            self.settings.streams.input_file.as_ref().map_or(0, |_| self.input.size());
        let folder = runners.solution.fresh_folder()?.to_owned();
        if let Some(files) = self.settings.case_settings.files.as_ref() {
            limits.scratch.0 += copy_tree(files, &folder)
                .with_context(|| format!("cannot copy {}", files.display()))?;
        }
        let (mut result, run) = match &self.programs.interactor {
            Some(interactor) => self.converse(runners, interactor, &folder, limits)?,
            None => self.run_alone(runners, &folder, limits)?,
        };
        if result.verdict == Verdict::Skipped || runners.solution.is_cancelled() {
            return Ok((CaseResult::skipped(), run.stdout));
        }
        if let Some(Status::Crashed(crash)) = result.status {
            exec::ensure_no_ulimit(crash.kind, &limits)?;
        }
        if matches!(
            result.verdict,
            Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError
        ) {
            exec::ensure_room(&folder)?;
            classify::add_sandbox_hint(&mut result, &self.programs.solution, &run);
        }
        // Such an output may become an answer, and nothing else would show that it was cut short.
        if result.verdict == Verdict::Unchecked && self.settings.streams.output_file.is_some() {
            exec::ensure_room(&folder)?;
        }
        if result.verdict == Verdict::Accepted {
            result.conversation = None;
        } else {
            result.input = self.input.excerpt(DATA_HEAD, 0).ok();
            if result.mismatch.is_none() && result.conversation.is_none() {
                result.output = run.stdout.excerpt(DATA_HEAD, 0).ok();
            }
        }
        Ok((result, run.stdout))
    }

    fn solution(&self) -> Program {
        let args = &self.settings.case_settings.solution_args;
        self.programs.solution.clone().with_args(args)
    }

    fn run_alone(
        &self,
        runners: &mut Runners,
        folder: &Path,
        limits: Limits,
    ) -> Result<(CaseResult, Captured)> {
        let program = &self.solution();
        let stdin = match &self.settings.streams.input_file {
            Some(FileName(name)) => {
                self.input.save_as(&folder.join(name)).and_then(|()| Blob::from_bytes(b""))
            }
            None => self.input.copy(),
        };
        let stdin = stdin.context("cannot copy the input")?;
        let mut run = runners.solution.capture(program, folder, &stdin, limits)?;
        let mut unwritten = None;
        if let Some(FileName(name)) = &self.settings.streams.output_file {
            unwritten = take_output_file(&mut run, folder, name, &limits)?;
        }
        run.stdout = load::clean::as_printed(run.stdout).context("cannot read the output")?;
        let mut result = classify::execution(&run, &limits, program, self.settings.resources.debug);
        if result.verdict == Verdict::Accepted {
            let checked = unwritten.map_or_else(
                || {
                    self.output_check(runners).run(
                        &mut runners.external,
                        &run.stdout,
                        self.may_check_alone,
                    )
                },
                Ok,
            );
            apply(checked, &mut result);
        }
        classify::note_crashed_thread(&mut result, &run, &limits, program);
        if matches!(result.verdict, Verdict::WrongAnswer | Verdict::Unchecked)
            && self.settings.streams.output_file.is_none()
        {
            result.stray_file = self.stray_file(folder, &run.stdout)?;
        }
        if let (Some(file), Some(message)) = (&result.stray_file, &mut result.message) {
            *message = format!("{message}; {}", classify::stray_file_hint(file));
        }
        Ok((result, run))
    }

    /// Any file that a silent solution made, or one that is named like an answer.
    fn stray_file(&self, folder: &Path, stdout: &Blob) -> Result<Option<String>> {
        let is_silent = check::is_blank(stdout)?;
        let given = self.settings.case_settings.files.as_ref();
        let is_given = |name: &OsStr| {
            self.settings.streams.input_file.as_ref().is_some_and(|own| name == &*own.0)
                || given.is_some_and(|folder| folder.join(name).exists())
        };
        let files = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.path().is_file());
        let names = files.map(|entry| entry.file_name()).filter(|name| !is_given(name));
        let stray = names.filter(|name| is_silent || load::is_answer_name(name.as_ref())).min();
        Ok(stray.map(|name| text::escape(name.as_encoded_bytes())))
    }

    fn converse(
        &self,
        runners: &mut Runners,
        interactor: &Program,
        folder: &Path,
        limits: Limits,
    ) -> Result<(CaseResult, Captured)> {
        let program = &self.solution();
        let check = self.output_check(runners);
        let external = check.prepare(&mut runners.external)?;
        let wall = self
            .settings
            .resources
            .longest_silence
            .map_or(limits.wall, |most| most.min(limits.wall));
        // A conversation is not stored, so a package's tight limit on output is not meant for it.
        let output = if self.settings.checking.is_official {
            limits.output.max(Size::mib(1024))
        } else {
            limits.output
        };
        let limits = Limits { wall, output, ..limits };
        let Interaction { solution: mut run, interactor: ending, conversation } = Interaction::run(
            &mut Participant { runner: &mut runners.solution, program, folder, limits },
            &mut Participant {
                runner: &mut runners.external,
                program: &external.interactor(interactor),
                folder: &external.folder,
                limits: self.settings.checker_limits(),
            },
            |execution| check::may_accept(external.protocol(), execution),
        )?;
        let mut result = classify::execution(&run, &limits, program, self.settings.resources.debug);
        if run.execution.stop == Some(Stop::Wall) && run.execution.usage.cpu <= limits.cpu {
            result.message = Some(classify::deadlock(&run.execution));
        }
        // The interactor is heard first: it came to its ruling without knowing how the solution ended.
        match ending.map(|ended| external.interpret("interactor", interactor, &ended)) {
            Some(Ok(checked)) if checked.verdict.is_failure() => apply(Ok(checked), &mut result),
            Some(Ok(checked)) if result.verdict == Verdict::Accepted => {
                let checked = check.check_interaction(&external, &mut runners.external, checked);
                let checked = checked.and_then(|checked| {
                    if checked.verdict == Verdict::Accepted && !self.settings.checking.is_official {
                        check::ensure_no_rejection(&conversation)?;
                    }
                    Ok(checked)
                });
                apply(checked, &mut result);
            }
            Some(Err(fault)) => apply(Err(fault), &mut result),
            Some(Ok(_)) | None => {}
        }
        result.conversation = Some(Box::new(conversation));
        classify::note_crashed_thread(&mut result, &run, &limits, program);
        run.stdout = external.interactors_result()?;
        Ok((result, run))
    }
}

/// Returns the number of bytes.
fn copy_tree(from: &Path, to: &Path) -> Result<u64> {
    let mut total = 0;
    for entry in WalkDir::new(from).min_depth(1).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.relative_path());
        if entry.file_type().is_dir() {
            std::fs::create_dir(target)?;
        } else {
            let file = Blob::open(entry.path())?;
            file.save_as(&target)?;
            total += file.size();
        }
    }
    Ok(total)
}

/// Puts the file in the place of stdout, or says why there is none.
fn take_output_file(
    run: &mut Captured,
    folder: &Path,
    name: &str,
    limits: &Limits,
) -> Result<Option<CheckResult>> {
    let wrong = |message: String| Ok(Some(CheckResult::new(Verdict::WrongAnswer, message)));
    let hint = if run.stdout.size() > 0 { ", and printed to stdout instead" } else { "" };
    run.stdout = match Blob::open_made(&folder.join(name)) {
        Ok(Some(file)) => file,
        Ok(None) => return wrong(format!("did not write the file {name}{hint}")),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return wrong(format!("made {name} unreadable"));
        }
        Err(error) => return Err(error).context(format!("cannot read the solution's {name}")),
    };
    if run.stdout.size() > limits.output.0 {
        run.execution.stop = run.execution.stop.or(Some(Stop::Stdout));
    }
    Ok(None)
}

/// A checker that fails is JE, but what is known of the solution's run is kept.
fn apply(checked: Result<CheckResult>, result: &mut CaseResult) {
    let checked =
        checked.unwrap_or_else(|error| CheckResult::new(Verdict::JudgeError, format!("{error:#}")));
    (result.verdict, result.message) = (checked.verdict, checked.message);
    (result.mismatch, result.score) = (checked.mismatch, checked.score);
}
