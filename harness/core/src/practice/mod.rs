//! Makes the files that practice starts from: a problem's folder, or a solver.

mod batches;
pub mod folder;
mod http;
mod server;
pub mod solver;

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

pub use batches::Batches;
use cpjudge_exec::WholeFile;
pub use server::{DEFAULT_PORTS, Server};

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

/// A link that leads nowhere takes its name too.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether a folder can be made or filled here, and hold nothing else.
fn is_vacant(path: &Path) -> bool {
    !is_taken(path)
        || (!path.is_symlink() && path.read_dir().is_ok_and(|mut entries| entries.next().is_none()))
}
