//! Runs a program that makes an input: a package's, or the user's under `stress`.

use std::path::Path;

use anyhow::{Result, bail};
use cpjudge_exec::{self as exec, Blob, Runner};

use crate::load::clean::as_printed;
use crate::model::{Limits, Program};
use crate::text;

/// What it prints.
pub fn run(generator: &Program, limits: Limits, runner: &mut Runner) -> Result<Blob> {
    let folder = runner.fresh_folder()?.to_owned();
    run_in(&folder, generator, limits, runner)
}

pub fn run_in(
    folder: &Path,
    generator: &Program,
    limits: Limits,
    runner: &mut Runner,
) -> Result<Blob> {
    let run = runner.capture_alone(generator, folder, limits)?;
    if !run.execution.succeeded() {
        let cause = match run.execution.stop {
            _ if run.was_cancelled() => "interrupted".into(),
            Some(_) => "it broke its limits".into(),
            None => exec::describe_status(run.execution.status),
        };
        let log = text::plain(run.stderr.excerpt(0, 1024)?.joined());
        bail!("{cause}\n{}{}", log.trim_end(), exec::sandbox_hint(generator, &run));
    }
    Ok(as_printed(run.stdout)?)
}
