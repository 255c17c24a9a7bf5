//! Asks a validator about one input.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use cpjudge_exec::{self as exec, Blob, CrashKind, Runner};

use super::{copy_tree, crash};
use crate::model::{Program, Settings, Status, Validator};
use crate::text;

/// Errors that nobody raises to refuse an input.
const PROGRAMMING_ERRORS: &[&str] = &[
    "AttributeError",
    "ImportError",
    "IndexError",
    "IndexOutOfBounds",
    "ModuleNotFoundError",
    "NameError",
    "NullPointerException",
    "RecursionError",
    "ReferenceError",
    "StackOverflowError",
    "TypeError",
    "UnboundLocalError",
    "index out of bounds",
    "index out of range",
];

pub struct Objection {
    /// How the validator ended, and what it said.
    pub message: String,
    /// Whether it plainly did not mean to end so.
    pub is_crash: bool,
}

/// `None` if it approves. An error is no judgement on the input.
pub fn ask(
    validator: &Validator,
    program: &Program,
    settings: &Settings,
    input: &Blob,
    runner: &mut Runner,
) -> Result<Option<Objection>> {
    if let Some(calls) = &settings.case_settings.validator_calls {
        for call in calls.iter().filter(|call| call.validator == validator.file) {
            let folder = runner.fresh_folder()?.to_owned();
            input.save_as(&folder.join(call.input_name))?;
            for file in &call.files {
                Blob::open(file)?.save_as(&folder.join(file.file_name().unwrap_or_default()))?;
            }
            let mut program = program.clone().with_args(&call.args);
            program.env.extend(call.env.iter().map(|(name, value)| (name.clone(), value.into())));
            if let Some(objection) = run(validator, &program, &folder, settings, input, runner)? {
                let args = text::escape(call.args.join(" "));
                let message = format!("with the arguments `{args}`, {}", objection.message);
                return Ok(Some(Objection { message, ..objection }));
            }
        }
        return Ok(None);
    }
    let names = [validator.file.file_name(), validator.file.file_stem(), Some("".as_ref())];
    let by_name = Some(&settings.case_settings.validator_args).filter(|_| validator.takes_args);
    let args = names.iter().flatten().find_map(|name| by_name?.get(name.to_str()?));
    let folder = runner.fresh_folder()?.to_owned();
    lay_out(validator, settings, &folder)?;
    let program = program.clone().with_args(args.into_iter().flatten());
    run(validator, &program, &folder, settings, input, runner)
}

/// A validator finds the files of its own folder, and those that come with the case.
fn lay_out(validator: &Validator, settings: &Settings, folder: &Path) -> Result<()> {
    if validator.file.is_dir() {
        copy_tree(&validator.file, folder).context("cannot copy the validator's files")?;
    }
    let Some(files) = &settings.case_settings.files else { return Ok(()) };
    for entry in files.read_dir()? {
        let name = entry?.file_name();
        let shown = text::escape(name.as_encoded_bytes());
        ensure!(
            !folder.join(name).exists(),
            "the validator and the case's files both have {shown}"
        );
    }
    copy_tree(files, folder).map(drop).context("cannot copy the case's files")
}

fn run(
    validator: &Validator,
    program: &Program,
    folder: &Path,
    settings: &Settings,
    input: &Blob,
    runner: &mut Runner,
) -> Result<Option<Objection>> {
    let run = runner.capture(program, folder, &input.copy()?, settings.checker_limits())?;
    ensure!(run.execution.stop.is_none(), "the validator was stopped before it had finished");
    let status = run.execution.status;
    if matches!(status, Status::Exited(code) if validator.approvals.contains(&code)) {
        return Ok(None);
    }
    let said = [&run.stdout, &run.stderr]
        .map(|excerpt| text::plain(excerpt.excerpt(0, 400).unwrap_or_default().joined()));
    let cause = crash::examine(&run.stderr, program.source.as_deref()).cause.unwrap_or_default();
    Ok(Some(Objection {
        message: format!(
            "the validator {}\n{}{}",
            exec::describe_status(status),
            said.concat().trim(),
            exec::sandbox_hint(program, &run)
        ),
        is_crash: !may_be_refusal(status)
            || PROGRAMMING_ERRORS.iter().any(|error| cause.contains(error)),
    }))
}

/// Whether a program that did not end well may have chosen to: it exited, or an assertion aborted it.
pub fn may_be_refusal(status: Status) -> bool {
    matches!(status, Status::Exited(_)) || status.is_crash(CrashKind::Abort)
}
