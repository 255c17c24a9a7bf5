//! Expands `*` and `?` in a list of paths, which the shells of Windows leave to the program. Only
//! there, and only in such lists: a `--case` pattern must stay as it is.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

const WILDCARDS: [char; 2] = ['*', '?'];

/// A pattern that matches nothing stays, to be reported as missing.
pub fn expand(patterns: Vec<PathBuf>) -> Vec<PathBuf> {
    if !cpjudge_exec::IS_WINDOWS {
        return patterns;
    }
    let expand = |pattern: PathBuf| {
        let is_pattern = pattern.to_string_lossy().contains(WILDCARDS);
        let found = is_pattern.then(|| matches(&pattern)).filter(|found| !found.is_empty());
        found.unwrap_or(vec![pattern])
    };
    patterns.into_iter().flat_map(expand).collect()
}

fn matches(pattern: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for part in pattern {
        let text = part.to_string_lossy();
        let glob = globset::escape(&text).replace("[*]", "*").replace("[?]", "?");
        let glob = GlobBuilder::new(&glob).case_insensitive(true).build();
        let Some(glob) = glob.ok().filter(|_| text.contains(WILDCARDS)) else {
            found = found.iter().map(|folder| folder.join(part)).collect();
            continue;
        };
        let matcher = glob.compile_matcher();
        let inside = |folder: &PathBuf| {
            let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name()).filter(|name| {
                let is_hidden = name.as_encoded_bytes().starts_with(b".") && !text.starts_with('.');
                matcher.is_match(name) && !is_hidden
            });
            names.map(|name| folder.join(name)).collect::<Vec<_>>()
        };
        found = found.iter().flat_map(inside).collect();
    }
    found.retain(|path| path.exists());
    found.sort();
    found
}
