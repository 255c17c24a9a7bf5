//! A folder of which a compiler may have read any file, such as a class path.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::arguments::FolderKind;

/// A larger folder would take longer to check than to build from.
const MOST_ENTRIES: usize = 10_000;
const COMPILED_EXTENSIONS: &[&str] =
    &["a", "o", "so", "dylib", "lib", "obj", "dll", "rlib", "rmeta", "jar", "class"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Tree {
    pub folder: PathBuf,
    /// A linker looks into no subfolder, and at no test or report.
    has_only_libraries: bool,
}

impl Tree {
    pub fn new(folder: &Path, kind: FolderKind) -> Self {
        Self { folder: folder.into(), has_only_libraries: kind == FolderKind::Libraries }
    }

    /// In order. `None` if there are too many.
    pub fn files(&self) -> Option<Vec<PathBuf>> {
        let depth = if self.has_only_libraries { 1 } else { usize::MAX };
        let walk = WalkDir::new(&self.folder).max_depth(depth).follow_links(true);
        let walk = walk.sort_by_file_name().into_iter();
        let mut entries =
            walk.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != ".git");
        let seen = entries.by_ref().take(MOST_ENTRIES).flatten();
        let files =
            seen.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        let files = files.filter(|file| !self.has_only_libraries || is_compiled(file)).collect();
        entries.next().is_none().then_some(files)
    }
}

/// Also with a version after its extension, as in `liba.so.1`.
pub fn is_compiled(file: &Path) -> bool {
    let name = file.file_name().and_then(OsStr::to_str).unwrap_or_default();
    name.split('.').skip(1).any(|part| COMPILED_EXTENSIONS.contains(&part))
}
