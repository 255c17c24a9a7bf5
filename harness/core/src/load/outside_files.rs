//! The state of the files that a program names by an absolute path, and so may open as it runs.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use cpjudge_exec::Stamp;
use walkdir::{DirEntry, WalkDir};

use super::mentions;

const MOST_FILES_FOR_A_NAME: usize = 10_000;
/// A path is completed at one of these, as in `/data/%d.txt`.
const BLANKS: [char; 6] = ['%', '{', '$', '*', '?', '#'];

/// Of the files that a source quotes.
pub fn named_in(file: &Path, source: &[u8]) -> Vec<String> {
    if source.contains(&0) {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(source);
    among(mentions::possible_paths(file, &text))
}

/// One line for each file, which differs once that file has changed. An option may hold a path.
pub fn among<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let names: BTreeSet<&str> =
        words.into_iter().flat_map(|word| word.split('=').chain([word])).collect();
    let files: BTreeSet<PathBuf> = names.into_iter().flat_map(files_for).collect();
    files.iter().map(|file| format!("{} {:?}", file.display(), Stamp::of(file))).collect()
}

/// A name stands for a file or a folder, or else for all that it may be the beginning of.
fn files_for(name: &str) -> Vec<PathBuf> {
    let mut places = Vec::new();
    if let Some(whole) = absolute(name).filter(|path| path.exists()) {
        places.push(whole);
    } else if let Some(known) = name.split(BLANKS).next() {
        let (folder, start) =
            known.split_at(known.rfind(path::is_separator).map_or(0, |at| at + 1));
        let entries = absolute(folder).and_then(|folder| folder.read_dir().ok());
        let fitting = (entries.into_iter().flatten().flatten())
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()));
        places.extend(fitting.map(|entry| entry.path()));
        places.sort();
    }
    let walk = |place| WalkDir::new(place).follow_links(true).sort_by_file_name();
    let entries = places.into_iter().flat_map(walk).take(MOST_FILES_FOR_A_NAME).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}

/// A lone `/` is an operator or a separator.
fn absolute(name: &str) -> Option<PathBuf> {
    let path = match name.strip_prefix("~/") {
        Some(in_home) => env::home_dir()?.join(in_home),
        None => name.into(),
    };
    let is_named = path.components().any(|part| matches!(part, path::Component::Normal(_)));
    (path.is_absolute() && is_named && !mentions::is_pseudo_file(&path)).then_some(path)
}
