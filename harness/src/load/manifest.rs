//! `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::toml_file::{self, Parsed};
use crate::model::{
    CompareMode, FileName, Problem, Protocol, Score, Settings, Sink, Size, Time, Tolerance, Verdict,
};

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
    checker: Option<PathBuf>,
    interactor: Option<PathBuf>,
    protocol: Option<Parsed<Protocol>>,
    checker_time_limit: Option<Parsed<Time>>,
    full_score: Option<Parsed<Score>>,
    input_file: Option<Parsed<FileName>>,
    output_file: Option<Parsed<FileName>>,
    raw_input: Option<bool>,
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
    let beside = |file: PathBuf| path.with_file_name("").join(file);
    let settings = Settings {
        time_limit: manifest.time_limit.map(|value| value.0),
        memory_limit: manifest.memory_limit.map(|value| value.0),
        output_limit: manifest.output_limit.map(|value| value.0),
        compare: manifest.compare.map(|value| value.0),
        ignore_case: manifest.ignore_case,
        tolerance: manifest.tolerance.map(|value| value.0),
        checker: manifest.checker.map(beside),
        interactor: manifest.interactor.map(beside),
        protocol: manifest.protocol.map(|value| value.0),
        checker_time_limit: manifest.checker_time_limit.map(|value| value.0),
        full_score: manifest.full_score.map(|value| value.0),
        input_file: manifest.input_file.map(|value| value.0),
        output_file: manifest.output_file.map(|value| value.0),
        raw_input: manifest.raw_input,
        debug: false,
    };
    for slip in settings.likely_slips() {
        sink.warn(&format!("{}: {slip}", path.display()));
    }
    problem.settings = settings.over(&problem.settings);
    Ok(())
}
