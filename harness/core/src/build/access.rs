//! What a program needs to read under `strict`.
//!
//! The code and any `cpjudge.toml` beside it come from a stranger, so neither can widen this.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use crate::load::mentions::{self, LONGEST_SHEBANG};
use cpjudge_exec::{self as exec, Blob, RealPath};

/// Files of these kinds can be included. No answer is named so.
const LIBRARY_EXTENSIONS: &[&str] =
    &["h", "hh", "hpp", "hxx", "inc", "tcc", "c", "cc", "cpp", "rs"];
const LIBRARY_DEPTH: usize = 4;
const MOST_LIBRARY_FILES: usize = 800;
const MOST_ENTRIES_SEEN: usize = 50_000;

/// What runtimes keep beside their `bin` and `lib`.
const RUNTIME_PARTS: &[&str] =
    &["conf", "release", "jmods", "build.txt", "pyvenv.cfg", "ssl/openssl.cnf"];

/// Whether the user's own `PATH` leads to this program.
pub fn is_on_path(program: &Path) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| program.parent() == Some(&folder))
}

/// A program that the user trusts, with the libraries that were installed with it.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    let home = env::home_dir().unwrap_or_default();
    for place in [Some(program.to_owned()), program.real_path().ok()].iter().flatten() {
        let Some(folder) = place.parent() else { continue };
        let Some(prefix) = folder.parent().filter(|prefix| !home.starts_with(prefix)) else {
            continue;
        };
        // A version manager and Go each have a folder to themselves.
        if folder.ends_with("shims") || prefix.join("pkg/tool").is_dir() {
            paths.push(prefix.into());
        } else if folder.ends_with("bin") {
            paths.extend(exec::install_folders(prefix));
            paths.extend(RUNTIME_PARTS.iter().map(|part| prefix.join(part)));
            paths.extend(target_folders(prefix));
        }
    }
    paths
}

/// Such as `x86_64-conda-linux-gnu`, where a compiler keeps its own linker and C library.
fn target_folders(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    let is_target = |name: &str| name.starts_with(env::consts::ARCH) && name.contains("-linux-");
    let entries = prefix.read_dir().into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(is_target))
        .map(|entry| entry.path())
}

/// The installation of each of these words that names a program on `PATH`.
pub fn programs_named(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<PathBuf> {
    let programs = words.into_iter().filter_map(|word| exec::find_program(word.as_ref()));
    programs
        .filter(|program| is_on_path(program))
        .flat_map(|program| installation(&program))
        .collect()
}

/// A file, and the installation of what its `#!` line names.
pub fn with_interpreter(file: &Path) -> Vec<PathBuf> {
    let head =
        Blob::open(file).and_then(|file| file.read(0..LONGEST_SHEBANG as u64)).unwrap_or_default();
    [vec![file.into()], interpreter_in(&head)].concat()
}

pub fn interpreter_in(script: &[u8]) -> Vec<PathBuf> {
    programs_named(mentions::shebang(script).split_whitespace())
}

/// The headers and modules in a folder, the nearest first. A link might lead to an answer.
pub fn library_files(folder: &Path) -> Vec<PathBuf> {
    let is_library = |path: &Path| {
        path.extension()
            .is_some_and(|extension| LIBRARY_EXTENSIONS.iter().any(|known| extension == *known))
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(LIBRARY_DEPTH).into_iter();
    let entries = walk.filter_entry(|entry| !entry.is_hidden()).take(MOST_ENTRIES_SEEN).flatten();
    let mut files: Vec<PathBuf> = entries
        .filter(|entry| entry.file_type().is_file() && is_library(entry.path()))
        .map(|entry| entry.path().into())
        .collect();
    files.sort_by_key(|file| file.components().count());
    files.truncate(MOST_LIBRARY_FILES);
    files
}

/// `strict` promises that answers are out of reach, which depends on where they lie.
/// `granted` is what the solution and its compiler may read besides the system.
pub fn ensure_hidden<'a>(
    answers: impl Iterator<Item = &'a Path>,
    granted: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    let readable = granted.map(Path::to_owned).chain(exec::system_paths());
    let readable: Vec<PathBuf> = readable.filter_map(|path| path.real_path().ok()).collect();
    for answer in answers.filter_map(|file| file.real_path().ok()) {
        if let Some(folder) = readable.iter().find(|folder| answer.starts_with(folder)) {
            bail!(
                "the strict sandbox cannot hide {}: the solution may read {}",
                answer.display(),
                folder.display()
            );
        }
    }
    Ok(())
}
