//! Tells whether a file is the same one.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub use file_id::{FileId, get_file_id as file_id};
use same_file::Handle;

pub trait RealPath {
    /// Like `canonicalize`, which on Windows starts a path with `\\?\`. No compiler takes such a
    /// path, and it equals none that a user has typed.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}

/// Whether `path` still leads to this open file or folder.
pub fn is_still_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
}
