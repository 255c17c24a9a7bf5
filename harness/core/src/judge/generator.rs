//! Runs a program that makes an input: a package's, or the user's under `stress`.

use anyhow::{Context, Result, bail};
use cpjudge_exec::{self as exec, Blob, Runner};

use crate::load::clean::as_printed;
use crate::model::{Limits, Program};
use crate::text;

/// What it prints, or else the file `made_file` that it writes.
pub fn run(
    generator: &Program,
    made_file: Option<&str>,
    limits: Limits,
    runner: &mut Runner,
) -> Result<Blob> {
    let folder = runner.fresh_folder()?.to_owned();
    let run = runner.capture_alone(generator, &folder, limits)?;
    if !run.execution.succeeded() {
        let cause = match run.execution.stop {
            _ if run.was_cancelled() => "interrupted".into(),
            Some(_) => "it broke its limits".into(),
            None => exec::describe_status(run.execution.status),
        };
        let log = text::plain(run.stderr.excerpt(0, 1024)?.joined());
        bail!("{cause}\n{}{}", log.trim_end(), exec::sandbox_hint(generator, &run));
    }
    let Some(name) = made_file else { return Ok(as_printed(run.stdout)?) };
    let made = Blob::open_made(&folder.join(name))?;
    Ok(as_printed(made.with_context(|| format!("it did not write {name}"))?)?)
}
