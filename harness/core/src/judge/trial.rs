//! One run of a solution on one input, up to its verdict.

mod conversation;

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::checking::OutputCheck;
use super::{classify, next_step, objective};
use crate::check::{self, CheckResult, ExternalJudge};
use crate::load;
use crate::model::{
    CaseResult, CaseSettings, FileName, Limits, Passes, Program, Programs, Settings, Status, Stop,
    Usage, Verdict,
};
use crate::text;
use cpjudge_exec::{self as exec, Blob, Cancel, Captured, Runner};

/// The bytes kept from the start of an input or an output.
pub(super) const DATA_HEAD: u64 = 2048;

pub struct Runners {
    pub solution: Runner,
    pub external: Runner,
    /// For a solution's processes after the first.
    further: Vec<Runner>,
    is_later_pass: bool,
}

impl Runners {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            solution: Runner::new(cancel),
            external: Runner::new(cancel),
            further: Vec::new(),
            is_later_pass: false,
        }
    }

    pub fn allow_warm_starts(&mut self, is_allowed: bool) {
        self.solution.allow_warm_starts(is_allowed);
        self.external.allow_warm_starts(is_allowed);
    }

    /// Since they were allowed.
    pub fn has_run_warm(&self) -> bool {
        self.solution.has_run_warm() || self.external.has_run_warm()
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

/// One run of the solution.
#[derive(Clone, Copy)]
struct Pass<'a> {
    /// For the solution, or for its interactor. A checker gets the trial's.
    input: &'a Blob,
    interactor: Option<&'a Program>,
    /// Whether what the interactor writes is checked, or is the input of another pass.
    is_checked: bool,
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
        let usual = Pass {
            input: self.input,
            interactor: self.programs.interactor.as_ref(),
            is_checked: true,
        };
        match self.settings.checking.passes {
            None => self.run_pass(runners, usual),
            Some(Passes::OnRequest { most }) => self.run_on_request(runners, usual, most),
            Some(Passes::Twice { is_second_interactive }) => {
                let (first, input) = self.run_pass(runners, Pass { is_checked: false, ..usual })?;
                if first.verdict != Verdict::Accepted {
                    return Ok((first, input));
                }
                let interactor = usual.interactor.filter(|_| is_second_interactive);
                let second = Pass { input: &input, interactor, ..usual };
                let (result, output) = self.run_pass(runners, second)?;
                Ok((as_later_pass(result, 2, first.usage), output))
            }
        }
    }

    fn run_on_request(
        &self,
        runners: &mut Runners,
        first: Pass,
        most: u32,
    ) -> Result<(CaseResult, Blob)> {
        let mut last = self.run_pass(runners, first)?;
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
            let input = &input;
            let (result, output) =
                Trial { input, ..*self }.run_pass(runners, Pass { input, ..first })?;
            last = (as_later_pass(result, pass, last.0.usage), output);
        }
        Ok(last)
    }

    fn run_pass(&self, runners: &mut Runners, pass: Pass) -> Result<(CaseResult, Blob)> {
        let mut limits = self.settings.limits(self.answer.map_or(0, Blob::size));
        limits.scratch.0 +=
            self.settings.streams.input_file.as_ref().map_or(0, |_| pass.input.size());
        let folder = runners.solution.fresh_folder()?.to_owned();
        limits.scratch.0 += give_files(self.programs, &self.settings.case_settings, &folder)?;
        let (mut result, run) = match pass.interactor {
            Some(interactor) => self.converse(runners, pass, interactor, &folder, limits)?,
            None => self.run_alone(runners, pass.input, &folder, limits)?,
        };
        if result.verdict == Verdict::Skipped || runners.solution.is_cancelled() {
            return Ok((CaseResult::skipped(), run.stdout));
        }
        if self.settings.case_settings.counts_stderr {
            classify::limit_all_output(&mut result, &run, &limits);
        }
        if self.settings.checking.objective.is_some() {
            objective::take_own_score(&mut result, &run.stderr)?;
        }
        result.next_step = next_step::after(self, &result, &run.stdout);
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
        if result.verdict != Verdict::Accepted {
            result.input = pass.input.excerpt(DATA_HEAD, 0).ok();
        }
        if result.verdict == Verdict::Accepted && !self.settings.streams.is_output_shown {
            result.conversation = None;
        } else if result.mismatch.is_none() && result.conversation.is_none() {
            result.output = run.stdout.excerpt(DATA_HEAD, 0).ok();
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
        input: &Blob,
        folder: &Path,
        limits: Limits,
    ) -> Result<(CaseResult, Captured)> {
        let program = &self.solution();
        let stdin = match &self.settings.streams.input_file {
            Some(FileName(name)) => {
                input.save_as(&folder.join(name)).and_then(|()| Blob::from_bytes(b""))
            }
            None => input.copy(),
        };
        let stdin = stdin.context("cannot copy the input")?;
        let mut run = runners.solution.capture(program, folder, &stdin, limits)?;
        let mut unwritten = None;
        if let Some(FileName(name)) = &self.settings.streams.output_file {
            unwritten = take_output_file(&mut run, folder, name, &limits)?;
        }
        run.stdout = load::clean::as_printed(run.stdout).context("cannot read the output")?;
        let mut result = classify::execution(&run, &limits, program);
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
                || self.programs.data_files.contains_key(Path::new(name))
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
}

fn as_later_pass(mut result: CaseResult, number: u32, earlier: Usage) -> CaseResult {
    result.usage = result.usage.max(earlier);
    if let Some(message) = result.message.as_mut().filter(|_| result.verdict.is_failure()) {
        message.insert_str(0, &format!("pass {number}: "));
    }
    result
}

/// Puts the problem's files in a solution's `folder`, and the case's over them. Counts their bytes.
pub fn give_files(programs: &Programs, case: &CaseSettings, folder: &Path) -> Result<u64> {
    let mut total = 0;
    for (name, bytes) in programs.data_files.iter() {
        let file = folder.join(name);
        (std::fs::create_dir_all(load::folder_of(&file))
            .and_then(|()| std::fs::write(&file, bytes)))
        .with_context(|| format!("cannot copy {}", name.display()))?;
        total += bytes.len() as u64;
    }
    if let Some(files) = &case.files {
        total +=
            copy_tree(files, folder).with_context(|| format!("cannot copy {}", files.display()))?;
    }
    Ok(total)
}

/// Returns the number of bytes.
pub fn copy_tree(from: &Path, to: &Path) -> Result<u64> {
    let mut total = 0;
    for entry in WalkDir::new(from).min_depth(1).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.relative_path());
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(target)?;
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
