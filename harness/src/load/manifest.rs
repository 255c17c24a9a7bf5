//! `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::toml_file::{self, Parsed};
use crate::model::{CompareMode, Problem, Settings, Sink, Size, Time, Tolerance, Verdict};

pub const FILE_NAME: &str = "problem.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    title: String,
    url: Option<String>,
    solver: Option<String>,
    time_limit: Option<Parsed<Time>>,
    memory_limit: Option<Parsed<Size>>,
    output_limit: Option<Parsed<Size>>,
    compare: Option<Parsed<CompareMode>>,
    ignore_case: Option<bool>,
    tolerance: Option<Parsed<Tolerance>>,
    #[serde(default)]
    solution: Vec<ListedSolution>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedSolution {
    path: PathBuf,
    expect: Vec<Parsed<Verdict>>,
}

/// Fills `problem` from the file at `path`.
pub fn apply(path: &Path, problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let manifest: Manifest = toml_file::read(path)?;
    for solution in &manifest.solution {
        ensure!(
            !solution.expect.is_empty(),
            "{}: `expect` of {} names no verdict",
            path.display(),
            solution.path.display()
        );
    }
    problem.title = Some(manifest.title);
    problem.url = manifest.url;
    problem.solver = manifest.solver;
    problem.settings = Settings {
        time_limit: manifest.time_limit.map(|value| value.0),
        memory_limit: manifest.memory_limit.map(|value| value.0),
        output_limit: manifest.output_limit.map(|value| value.0),
        compare: manifest.compare.map(|value| value.0),
        ignore_case: manifest.ignore_case,
        tolerance: manifest.tolerance.map(|value| value.0),
    };
    for slip in problem.settings.likely_slips() {
        sink.warn(&format!("{}: {slip}", path.display()));
    }
    Ok(())
}
