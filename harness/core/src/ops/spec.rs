//! `spec`: infers an `input.spec` from a problem's statement and tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use cpjudge_exec::WholeFile;

use super::Subject;
use super::steps::inference::Inference;
use super::steps::keeping;
use crate::model::{Layer, Problem, Sink};

/// Returns the spec's text. `name` is a solution, a folder, or a problem of the workspace.
pub fn run(
    name: Option<&Path>,
    statement: Option<&Path>,
    is_to_save: bool,
    sink: &mut dyn Sink,
) -> Result<String> {
    let subject = Subject { name: name.map(Into::into), ..Subject::default() };
    let (problem, solution) = subject.load(sink)?;
    // Before the user has pasted anything.
    let file = is_to_save.then(|| place(&problem, solution.file())).transpose()?;
    let inference =
        Inference { statement, solution: solution.file(), input: None, flags: &Layer::default() };
    let inferred = (inference.infer(&problem, sink))
        .with_context(|| format!("cannot infer a spec for {}", problem.id))?;
    sink.note(&format!("inferred from {}", inferred.sources));
    if let Some(file) = file {
        let saved = WholeFile::holding(&file, inferred.text.as_bytes()).and_then(WholeFile::create);
        saved.with_context(|| format!("cannot save {}", file.display()))?;
        sink.note(&format!("saved {}", file.display()));
    } else if let Some(file) = &problem.spec {
        sink.note(&format!("the other commands use {}", problem.shown(file)));
    }
    Ok(inferred.text)
}

fn place(problem: &Problem, solution: Option<&Path>) -> Result<PathBuf> {
    const INSTEAD: &str = "redirect the output to a file, and name that with --spec FILE";
    if let Some(file) = &problem.spec {
        bail!(
            "there is {} already, and --save replaces nothing; delete that file to save a new one",
            problem.shown(file)
        );
    }
    keeping::spec_file(problem, solution).map_err(|reason| anyhow!("{reason:#}; {INSTEAD}"))
}
