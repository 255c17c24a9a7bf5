//! `spec`: infers an `input.spec` from a problem's statement and tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cpjudge_exec::WholeFile;

use super::Subject;
use super::steps::inference::Inference;
use crate::load::{self, spec};
use crate::model::{Layer, Problem, Sink, Solution};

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
    let file = is_to_save.then(|| place(&problem, &solution, name)).transpose()?;
    let inference = Inference { statement, input: None, flags: &Layer::default() };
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

/// Where the other commands will find it for this problem, and for no other.
fn place(problem: &Problem, solution: &Solution, name: Option<&Path>) -> Result<PathBuf> {
    const INSTEAD: &str = "redirect the output to a file, and name that with --spec FILE";
    if let Some(file) = &problem.spec {
        bail!("there is {} already, and --save replaces nothing", problem.shown(file));
    }
    let is_packed = problem.package.root.is_some() || name.is_some_and(load::is_archive);
    ensure!(!is_packed, "nothing is saved in a package or an archive; {INSTEAD}");
    let is_shared = problem.tests.save_location.as_ref().is_some_and(|it| !it.prefix.is_empty());
    ensure!(!is_shared, "several problems share this folder; {INSTEAD}");
    let beside = problem.manifest.as_deref().or(solution.file()).map(load::folder_of);
    Ok(load::within(beside.or(name).unwrap_or(Path::new(".")), spec::FILE_NAME))
}
