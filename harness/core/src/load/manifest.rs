//! `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::folders::entries;
use super::problem_files;
use super::toml_file::{self, Parsed};
use crate::model::{
    CompareMode, Expectation, FileName, Layer, Listing, Objective, Problem, Processes, Protocol,
    Score, Sink, Size, Solution, Time, Tolerance, Verdict,
};

pub const FILE_NAME: &str = "problem.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    title: Option<String>,
    url: Option<String>,
    solver: Option<String>,
    reference: Option<PathBuf>,
    time_limit: Option<Parsed<Time>>,
    memory_limit: Option<Parsed<Size>>,
    output_limit: Option<Parsed<Size>>,
    compare: Option<Parsed<CompareMode>>,
    ignore_case: Option<bool>,
    tolerance: Option<Parsed<Tolerance>>,
    checker: Option<PathBuf>,
    grader: Option<Files>,
    #[serde(default)]
    interactive: bool,
    interactor: Option<PathBuf>,
    protocol: Option<Parsed<Protocol>>,
    processes: Option<Parsed<Processes>>,
    fifos: Option<bool>,
    checker_time_limit: Option<Parsed<Time>>,
    full_score: Option<Parsed<Score>>,
    objective: Option<Parsed<Objective>>,
    input_file: Option<Parsed<FileName>>,
    output_file: Option<Parsed<FileName>>,
    raw_input: Option<bool>,
    #[serde(default)]
    solution: Vec<ListedSolution>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a file, or a list of files")]
enum Files {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedSolution {
    path: PathBuf,
    expect: Vec<Parsed<Verdict>>,
}

/// A file that would set how to judge, if it had the right name. Notepad adds `.txt`.
pub fn misnamed_in(folder: &Path) -> Option<PathBuf> {
    let is_near = |name: &str| {
        name.starts_with("problem.") || name.split('.').any(|it| ["toml", "tml"].contains(&it))
    };
    let has_settings = |file: &PathBuf| toml_file::has_keys_of::<Manifest>(file);
    entries(folder).filter(|(name, _)| is_near(name)).map(|it| it.1).filter(has_settings).min()
}

/// Fills `problem` from the file at `path`.
pub fn apply(path: &Path, problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let manifest: Manifest = toml_file::read(path)?;
    let beside = |file: PathBuf| path.with_file_name("").join(file);
    for ListedSolution { path: file, expect } in manifest.solution {
        let verdicts: Vec<Verdict> = expect.into_iter().map(|verdict| verdict.0).collect();
        let name = file.display().to_string();
        let is_no_ones_fault = |verdict: &Verdict| {
            matches!(verdict, Verdict::JudgeError | Verdict::Unchecked | Verdict::Skipped)
        };
        ensure!(
            !verdicts.is_empty() && !verdicts.iter().any(is_no_ones_fault),
            "{}: `expect` of {name} must list some of AC, WA, PE, TLE, MLE, OLE, RE and CE",
            path.display()
        );
        let solution = Solution::File(beside(file));
        problem.solutions.listings.push(Listing {
            name,
            solution,
            expected: Expectation::one_of(verdicts),
            sets_time_limit: false,
        });
    }
    problem.manifest = Some(path.into());
    if let Some(reference) = manifest.reference {
        problem.solutions.references = vec![beside(reference)];
    }
    problem_files::find(super::folder_of(path), problem);
    for (_, file) in problem_files::programs_in(&beside("wrong".into()), &[""]) {
        if !problem
            .solutions
            .listings
            .iter()
            .any(|listing| listing.solution == Solution::File(file.clone()))
        {
            sink.warn(&format!("{} has no [[solution]] in {}", file.display(), path.display()));
        }
    }
    problem.title = manifest.title.or(problem.title.take());
    problem.url = manifest.url;
    problem.solutions.solver = manifest.solver.or(problem.solutions.solver.take());
    let settings = Layer {
        time_limit: manifest.time_limit.map(|value| value.0),
        memory_limit: manifest.memory_limit.map(|value| value.0),
        output_limit: manifest.output_limit.map(|value| value.0),
        compare: manifest.compare.map(|value| value.0),
        ignore_case: manifest.ignore_case,
        tolerance: manifest.tolerance.map(|value| value.0),
        checker: manifest.checker.map(beside),
        grader: match manifest.grader {
            Some(Files::One(file)) => vec![beside(file)],
            Some(Files::Several(files)) => files.into_iter().map(beside).collect(),
            None => Vec::new(),
        },
        interactor: manifest.interactor.map(beside),
        protocol: manifest.protocol.map(|value| value.0),
        processes: manifest.processes.map(|value| value.0),
        fifos: manifest.fifos,
        checker_time_limit: manifest.checker_time_limit.map(|value| value.0),
        full_score: manifest.full_score.map(|value| value.0),
        objective: manifest.objective.map(|value| value.0),
        input_file: manifest.input_file.map(|value| value.0),
        output_file: manifest.output_file.map(|value| value.0),
        raw_input: manifest.raw_input,
        is_interactive: manifest.interactive,
    };
    for typo in settings.likely_typos() {
        sink.warn(&format!("{}: {typo}", path.display()));
    }
    problem.declared = settings.over(&problem.declared);
    Ok(())
}
