//! Tells whether a file is the same one.

use std::fs::File;
use std::path::Path;

pub use file_id::{FileId, get_file_id as file_id};
use same_file::Handle;

/// Whether `path` still leads to this open file or folder.
pub fn is_still_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
}
