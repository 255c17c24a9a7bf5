//! What GitHub Actions shows beyond the log: annotations, folds and the step summary.

mod annotations;
pub(super) mod command;
mod summary;

use std::env;
use std::path::Path;

use super::{Rerun, Terminal};
use crate::report::Run;
use cpjudge_core::model::Sink;

pub fn is_active() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// A summary that cannot be written is no reason to change the exit code.
pub fn write(run: &Run, rerun: &Rerun, terminal: &mut Terminal) {
    if !is_active() {
        return;
    }
    for annotation in annotations::commands(run, rerun) {
        terminal.command(&annotation);
    }
    if let Some(file) = env::var_os("GITHUB_STEP_SUMMARY").filter(|file| !file.is_empty())
        && let Err(error) = summary::append(run, Path::new(&file))
    {
        terminal.warn(&format!("cannot write the step summary {}: {error:#}", file.display()));
    }
}

/// Why the run has no result, or only part of one.
fn breakdown(run: &Run) -> Option<&str> {
    run.ending
        .error
        .as_deref()
        .or(run.ending.interrupted.map(|_| "interrupted: this run is incomplete"))
}
