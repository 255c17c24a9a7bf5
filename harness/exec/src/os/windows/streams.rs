//! Nameless files, and news of changed files.

use std::fs::File;
use std::io;

pub use notify::RecommendedWatcher as FolderWatcher;

/// An empty file that goes when it is closed. It lies in the temporary folder, but mostly stays in
/// memory.
pub fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}
