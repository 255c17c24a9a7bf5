//! The files that serve a problem under their usual names: its settings, its spec, its reference.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folders::{entries, within};
use super::{manifest, owner, spec};
use crate::model::{Problem, Sink};
use cpjudge_exec::is_native_program;

const REFERENCE_START: &str = "brute.";
/// The extensions of tests, notes, backups and a compiler's leavings.
const NO_PROGRAMS: &str = "in out ans txt md log spec bak orig tmp o obj d h hpp gch class pyc pdb";
const BINARIES: &str = "exe bin jar";

/// Takes each from the first of `folders` that has it. The first folder holds the tests.
pub fn apply(folders: &[PathBuf], problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let manifest_in = |(index, folder): (usize, &PathBuf)| {
        let file = within(folder, manifest::FILE_NAME);
        let in_any_case =
            || entries(folder).find(|(name, _)| name == manifest::FILE_NAME).map(|(_, file)| file);
        Some((index, file.symlink_metadata().is_ok().then_some(file).or_else(in_any_case)?))
    };
    if let Some((index, file)) = folders.iter().enumerate().find_map(manifest_in) {
        manifest::apply(&file, problem, sink)?;
        if index > 0 {
            sink.note(&format!("using the settings in {}", file.display()));
        }
    }
    for folder in folders {
        find(folder, problem);
    }
    Ok(())
}

/// Takes the spec and the reference that lie in `folder`, if none is known.
pub fn find(folder: &Path, problem: &mut Problem) {
    let spec = within(folder, spec::FILE_NAME);
    problem.spec = problem.spec.take().or(spec.symlink_metadata().is_ok().then_some(spec));
    if problem.solutions.references.is_empty() {
        let programs = programs_in(folder, REFERENCE_START);
        let best = programs.iter().map(|program| rank(program)).min();
        problem.solutions.references =
            programs.into_iter().filter(|program| Some(rank(program)) == best).collect();
    }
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

/// The visible files that may be programs and whose names start so, in order.
pub fn programs_in(folder: &Path, start: &str) -> Vec<PathBuf> {
    let is_program = |(name, file): &(String, PathBuf)| {
        name.starts_with(start)
            && !name.starts_with('.')
            && !name.ends_with('~')
            && file.is_file()
            && file.extension().is_some()
            && !has_extension_among(file, NO_PROGRAMS)
    };
    let mut files: Vec<PathBuf> = entries(folder).filter(is_program).map(|named| named.1).collect();
    files.sort();
    files
}

fn has_extension_among(file: &Path, extensions: &str) -> bool {
    extensions.split(' ').any(|extension| super::has_extension(file, extension))
}
