//! Turns a workspace or a folder of tests into [`Problem`]s.

pub mod clean;
mod manifest;
mod order;
mod pairs;
mod toml_file;
mod workspace;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::model::{Problem, Sink};
pub use workspace::Workspace;

/// The tests in any folder, with the settings of the `problem.toml` there, if there is one.
pub fn folder(path: &Path, sink: &mut dyn Sink) -> Result<Problem> {
    let real_path = path.canonicalize().with_context(|| path.display().to_string())?;
    ensure!(real_path.is_dir(), "{}: not a folder", path.display());
    let id = real_path.file_name().unwrap_or(real_path.as_os_str()).to_string_lossy();
    let manifest = path.join(manifest::FILE_NAME);
    let has_manifest = manifest.symlink_metadata().is_ok();
    Ok(problem(&id, has_manifest.then_some(&manifest), path, sink))
}

/// A problem that cannot be loaded carries its fault, so that the others are still judged.
fn problem(id: &str, manifest: Option<&Path>, tests: &Path, sink: &mut dyn Sink) -> Problem {
    let mut problem = Problem { id: id.into(), ..Problem::default() };
    let mut fill = || -> Result<()> {
        if let Some(manifest) = manifest {
            manifest::apply(manifest, &mut problem, sink)?;
        }
        problem.cases = pairs::find(tests, sink)?;
        ensure!(
            !problem.cases.is_empty(),
            "{}: no cases; expected files such as 1.in with 1.out or 1.ans",
            tests.display()
        );
        Ok(())
    };
    problem.fault = fill().err().map(|error| format!("{error:#}"));
    problem
}
