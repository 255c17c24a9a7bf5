//! Makes the files that practice starts from: a problem's folder, a solver, or the course.

mod batches;
pub mod course;
pub mod folder;
mod http;
mod pages;
mod server;
mod short_names;
pub mod solver;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::load::clean::read_bytes;
use crate::model::Size;
pub use batches::Batches;
use cpjudge_exec::WholeFile;
pub use server::{DEFAULT_PORTS, Server};

/// A file that is larger than this is no test that we wrote.
const LARGEST_TEST: Size = Size::mib(64);

/// Writes a file unless something has its name, and tells whether it did. Nothing in this module
/// replaces a file.
fn create(file: &Path, bytes: impl AsRef<[u8]>) -> Result<bool> {
    if is_taken(file) {
        return Ok(false);
    }
    let cannot_write = || format!("cannot write {}", file.display());
    match WholeFile::holding(file, bytes.as_ref()).with_context(cannot_write)?.create() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        created => created.map(|()| true).with_context(cannot_write),
    }
}

/// The one of a case's files that is there with another text. The others would not go with it.
fn edited(files: &[(PathBuf, Vec<u8>)]) -> Option<&Path> {
    let is_edited = |(file, text): &&(PathBuf, Vec<u8>)| {
        is_taken(file) && !read_bytes(file, LARGEST_TEST).is_ok_and(|old| old == *text)
    };
    files.iter().find(is_edited).map(|(file, _)| file.as_path())
}

/// A link that leads nowhere takes its name too.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether a folder can be made or filled here, and hold nothing else.
fn is_vacant(path: &Path) -> bool {
    !is_taken(path)
        || (!path.is_symlink() && path.read_dir().is_ok_and(|mut entries| entries.next().is_none()))
}
