//! What programs name by a relative path, as in `#include "../a.h"`, `#[path]` or `require`.
//!
//! It knows no language, and takes any quoted text for a path. So it may find too much.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::clean;
use crate::model::Size;

/// A larger file is taken for data.
const LARGEST_SOURCE: Size = Size::mib(4);
const LONGEST_PATH: usize = 4096;

/// The places that these files and folders name, directly or through other files. All paths are
/// absolute.
pub fn named_by(programs: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let entries = programs.into_iter().flat_map(WalkDir::new).flatten();
    let mut unread: Vec<PathBuf> = entries.map(walkdir::DirEntry::into_path).collect();
    let (mut read, mut places) = (HashSet::new(), Vec::new());
    while let Some(file) = unread.pop() {
        if !file.is_file() || !read.insert(file.clone()) {
            continue;
        }
        let text = clean::read_bytes(&file, LARGEST_SOURCE).unwrap_or_default();
        for name in quoted(&text) {
            let path = file.with_file_name(name);
            unread.extend(path.canonicalize());
            // A file that is not there may have been deleted, or be named without its extension.
            if name.contains("../") || path.is_file() {
                places.extend(path.ancestors().find_map(|it| it.canonicalize().ok()));
            } else if !path.exists() {
                places.push(path);
            }
        }
    }
    places
}

fn quoted(text: &[u8]) -> HashSet<&str> {
    let between = |quote: u8| {
        let lines = text.split(|&byte| byte == b'\n');
        // Every piece, since one stray quote would shift the pairs.
        lines.flat_map(move |line| line.split(move |&byte| byte == quote).skip(1))
    };
    let pieces = between(b'"').chain(between(b'\'')).filter(|it| it.len() <= LONGEST_PATH);
    let names = pieces.filter_map(|piece| str::from_utf8(piece).ok());
    names.filter(|name| name.contains('.') && Path::new(name).is_relative()).collect()
}
