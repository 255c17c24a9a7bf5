//! Finds the judges' programs by their names, and the files that they are built with.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::load::clean::{LARGEST_SOURCE, read_bytes};
use crate::load::owner::{is_program_source, is_source};
use crate::load::package::{Loading, entries, file_name};
use crate::load::problem_files::programs_in;
use crate::load::{folder_of, has_extension, mentions};
use crate::model::SourceSet;

/// An editorial may lie beside the solution, under the same name.
const NO_SOURCES: [&str; 5] = ["exe", "pdf", "tex", "typ", "html"];

/// The files that may be the program with one of these stems. A binary counts only if there is no
/// source, as it may be stale or for another system.
pub fn candidates(root: &Path, folders: &[&str], stems: &[&str]) -> Vec<PathBuf> {
    let folders = folders.iter().map(|folder| root.join(folder));
    let named = folders.clone().flat_map(|folder| programs_in(&folder, stems));
    let sources =
        named.map(|(_, file)| file).filter(|file| has_stem(file, stems) && may_be_source(file));
    let sources: Vec<_> = sources.collect();
    if !sources.is_empty() {
        return sources;
    }
    // A broken link must be reported, or outputs would be judged without their checker.
    let others = folders.flat_map(|folder| entries(&folder)).filter(|file| has_stem(file, stems));
    let is_program = |file: &PathBuf| {
        !file.exists() || cpjudge_exec::is_native_program(file) || file.extension().is_none()
    };
    others.filter(|file| !file.is_dir() && is_program(file)).take(1).collect()
}

pub fn find(loading: &Loading, folders: &[&str], stems: &[&str]) -> Result<Option<PathBuf>> {
    match &candidates(loading.root, folders, stems)[..] {
        [first, second, ..] => {
            let [first, second] = [first, second].map(|file| loading.name_of(file));
            bail!("the {} could be {first} or {second}; remove one", stems[0])
        }
        found => Ok(found.first().cloned()),
    }
}

fn may_be_source(file: &Path) -> bool {
    !cpjudge_exec::is_native_program(file)
        && !NO_SOURCES.iter().any(|extension| has_extension(file, extension))
}

pub fn has_stem(file: &Path, stems: &[&str]) -> bool {
    file.file_stem().is_some_and(|own| stems.iter().any(|stem| own == *stem))
}

pub fn has_stub(loading: &Loading) -> bool {
    !candidates(loading.root, &["sol"], &["stub"]).is_empty()
}

/// CMS counts a Pascal unit such as `tasklib.pas` among them.
pub fn is_header(file: &Path) -> bool {
    (is_source(file) && !is_program_source(file)) || file_name(file).ends_with("lib.pas")
}

/// A tool may include the headers beside it, or import the Python modules.
pub fn register(loading: &mut Loading, file: PathBuf) -> PathBuf {
    if loading.problem.package.programs.contains_key(&file) {
        return file;
    }
    let is_python = has_extension(&file, "py");
    let is_needed = |other: &PathBuf| {
        let is_of_its_kind = if is_python { has_extension(other, "py") } else { is_header(other) };
        is_of_its_kind && *other != file && other.is_file()
    };
    let sources = SourceSet {
        extra_files: entries(folder_of(&file)).into_iter().filter(is_needed).collect(),
        language: (is_python && asks_for_pypy2(&file)).then(|| "python2".into()),
        entry_point: Some(file_name(&file)),
        // CMS runs `checker` whatever it is, so a script need not have an extension.
        may_have_scripts: true,
        ..SourceSet::default()
    };
    loading.program(file, sources)
}

/// A task's scripts were started by their `#!` lines, and there `pypy` is Python 2.
fn asks_for_pypy2(script: &Path) -> bool {
    let line = mentions::shebang(&read_bytes(script, LARGEST_SOURCE).unwrap_or_default());
    line.split([' ', '/']).any(|word| word == "pypy")
}
