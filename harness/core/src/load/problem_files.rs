//! The files that serve a problem under their usual names: its settings, its spec, its programs.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folders::{entries, folder_of, within};
use super::tool_files::atcoder_tools;
use super::{manifest, owner, package, spec, statement};
use crate::model::{FoundTools, Problem, Sink};
use cpjudge_exec::{RealPath, is_native_program};

/// How the names of the reference, the generator, the checker, the interactor, the validator and a
/// possible checker start.
const STARTS: [&str; 6] = ["brute.", "gen.", "checker.", "interactor.", "validator.", "check."];
/// The extensions of tests, notes, settings, backups and a compiler's leavings.
const NO_PROGRAMS: &str = "in out ans check txt md log spec toml json yaml yml \
    bak orig tmp o obj d h hpp gch class pyc pdb";
const BINARIES: &str = "exe bin jar";

/// Takes each from the first of `folders` that has it. The first folder holds the tests.
pub fn apply(folders: &[PathBuf], problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let manifest_in = |(index, folder): (usize, &PathBuf)| {
        let file = within(folder, manifest::FILE_NAME);
        let in_any_case =
            || entries(folder).find(|(name, _)| name == manifest::FILE_NAME).map(|(_, file)| file);
        Some((index, file.symlink_metadata().is_ok().then_some(file).or_else(in_any_case)?))
    };
    let mut manifests = folders.iter().enumerate().filter_map(manifest_in);
    if let Some((index, file)) = manifests.next() {
        let is_other =
            |(_, other): &(usize, PathBuf)| other.real_path().ok() != file.real_path().ok();
        if let Some((_, other)) = manifests.find(is_other) {
            let (other, file) = (other.display(), file.display());
            sink.warn(&format!("{other} is not used: the settings come from {file}"));
        }
        manifest::apply(&file, problem, sink)?;
        if index > 0 {
            sink.note(&format!("using the settings in {}", file.display()));
        }
    }
    for folder in folders {
        if atcoder_tools::apply(folder, problem, sink)? {
            break;
        }
    }
    for folder in folders {
        find(folder, problem);
    }
    package::unread::report(folders, problem, sink);
    Ok(())
}

/// Takes the spec, the statement and the programs that lie in `folder`, each if none is known.
pub fn find(folder: &Path, problem: &mut Problem) {
    let spec = within(folder, spec::FILE_NAME);
    problem.spec = problem.spec.take().or(spec.symlink_metadata().is_ok().then_some(spec));
    problem.statement = problem.statement.take().or_else(|| statement::in_folder(folder));
    let programs = programs_in(folder, &STARTS);
    let FoundTools { generators, checkers, interactors, validators, possible_checkers } =
        &mut problem.found_tools;
    let lists = [
        &mut problem.solutions.references,
        generators,
        checkers,
        interactors,
        validators,
        possible_checkers,
    ];
    for (start, list) in STARTS.into_iter().zip(lists).filter(|(_, list)| list.is_empty()) {
        *list = best(programs.iter().filter(|(name, _)| name.starts_with(start)));
    }
}

/// Where problems share a folder, `a_brute.py` or `brute_a.py` is the reference of `a`.
pub fn references_for(problem: &str, folder: &Path) -> Vec<PathBuf> {
    let starts =
        ['_', '-'].map(|mark| [format!("{problem}{mark}brute."), format!("brute{mark}{problem}.")]);
    let starts: Vec<&str> = starts.iter().flatten().map(String::as_str).collect();
    best(programs_in(folder, &starts).iter())
}

/// The source of the same name that has changed since a binary was built.
pub fn newer_source(binary: &Path) -> Option<PathBuf> {
    let modified = |file: &Path| file.metadata().and_then(|data| data.modified()).ok();
    let built = modified(binary).filter(|_| is_native_program(binary))?;
    entries(folder_of(binary)).map(|(_, file)| file).find(|file| {
        file.file_stem() == binary.file_stem()
            && owner::is_program_source(file)
            && modified(file) > Some(built)
    })
}

fn best<'a>(programs: impl Iterator<Item = &'a (String, PathBuf)> + Clone) -> Vec<PathBuf> {
    let files = programs.map(|(_, file)| file);
    let best = files.clone().map(|file| rank(file)).min();
    files.filter(|file| Some(rank(file)) == best).cloned().collect()
}

/// A source comes before the binary that may have been built from an older version of it.
fn rank(program: &Path) -> u8 {
    if owner::is_program_source(program) {
        0
    } else if has_extension_among(program, BINARIES) || is_native_program(program) {
        2
    } else {
        1
    }
}

/// The visible files that may be programs and whose names have one of these starts, in order. Each
/// comes with its name in small letters.
pub fn programs_in(folder: &Path, starts: &[&str]) -> Vec<(String, PathBuf)> {
    let is_program = |(name, file): &(String, PathBuf)| {
        starts.iter().any(|start| name.starts_with(start))
            && !name.starts_with('.')
            && !name.ends_with('~')
            && file.is_file()
            && file.extension().is_some()
            && !has_extension_among(file, NO_PROGRAMS)
    };
    let mut files: Vec<_> = entries(folder).filter(is_program).collect();
    files.sort_by(|a, b| a.1.cmp(&b.1));
    files
}

fn has_extension_among(file: &Path, extensions: &str) -> bool {
    extensions.split(' ').any(|extension| super::has_extension(file, extension))
}
