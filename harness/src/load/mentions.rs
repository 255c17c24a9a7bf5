//! The folders that programs draw on by naming a path, as in `#include "../a.h"`, `#[path]` or
//! `require`.
//!
//! It knows no language. Any quoted text may be a path, and a file may use all that lies in its
//! folder. So it may find too much.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::clean;
use crate::model::Size;

/// A larger file is taken for data.
const LARGEST_SOURCE: Size = Size::mib(4);
const LONGEST_PATH: usize = 4096;

struct Trail<'a> {
    repository: &'a Path,
    unread: Vec<PathBuf>,
    /// Each with the extension that was looked for in it.
    folders: HashSet<(PathBuf, Option<String>)>,
}

/// The folders of these files or folders, and of all that they lead to. All paths are absolute.
pub fn folders_used_by(programs: &[PathBuf], repository: &Path) -> HashSet<PathBuf> {
    let entries = programs.iter().flat_map(WalkDir::new).flatten();
    let unread = entries.map(walkdir::DirEntry::into_path).collect();
    let mut trail = Trail { repository, unread, folders: HashSet::new() };
    let mut read = HashSet::new();
    while let Some(file) = trail.unread.pop() {
        if file.is_file() && read.insert(file.clone()) {
            trail.follow(&file);
        }
    }
    trail.folders.into_iter().map(|(folder, _)| folder).collect()
}

impl Trail<'_> {
    fn follow(&mut self, file: &Path) {
        self.enter(file, file);
        let text = clean::read_bytes(file, LARGEST_SOURCE).unwrap_or_default();
        for name in quoted(&text) {
            let path = file.with_file_name(name);
            // Other absolute paths are the system's.
            if !path.starts_with(self.repository) {
                continue;
            }
            if path.is_file() || name.contains("../") || name.starts_with('/') {
                self.enter(&path, file);
                self.unread.extend(path.canonicalize());
            }
        }
    }

    /// Notes the nearest folder round `path`, which may have been deleted or lack its extension.
    /// The files in it that are of the kind of `user` may be its modules.
    fn enter(&mut self, path: &Path, user: &Path) {
        let Some(Ok(folder)) = path.ancestors().find(|it| it.is_dir()).map(Path::canonicalize)
        else {
            return;
        };
        let extension = user.extension().map(|it| it.to_string_lossy().into_owned());
        // In the repository's own folder, or outside it, every change counts already.
        let is_part = folder.starts_with(self.repository) && folder != self.repository;
        if self.folders.insert((folder.clone(), extension)) && is_part {
            let files =
                WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
            self.unread.extend(files.filter(|it| it.extension() == user.extension()));
        }
    }
}

fn quoted(text: &[u8]) -> HashSet<&str> {
    let between = |quote: u8| {
        let lines = text.split(|&byte| byte == b'\n');
        // Every piece, since one stray quote would shift the pairs.
        lines.flat_map(move |line| line.split(move |&byte| byte == quote).skip(1))
    };
    let pieces = between(b'"').chain(between(b'\'')).filter(|it| it.len() <= LONGEST_PATH);
    pieces.filter_map(|piece| str::from_utf8(piece).ok()).collect()
}
