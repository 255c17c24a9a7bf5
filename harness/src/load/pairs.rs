//! Finds the inputs in a folder, and the answer to each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use super::order;
use crate::model::{Case, Sink};
use crate::text;

#[derive(Default)]
struct Pair {
    input: Option<PathBuf>,
    ans: Option<PathBuf>,
    out: Option<PathBuf>,
}

pub fn find(folder: &Path, sink: &mut dyn Sink) -> Result<Vec<Case>> {
    let mut pairs = BTreeMap::<PathBuf, Pair>::new();
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| !entry.is_hidden()) {
        let entry = entry.map_err(|error| anyhow!("cannot list the tests: {error}"))?;
        if entry.file_type().is_dir() {
            continue;
        }
        let pair = pairs.entry(entry.relative_path().with_extension("")).or_default();
        match entry.path().extension().and_then(|extension| extension.to_str()) {
            Some("in") => pair.input = Some(entry.into_path()),
            Some("ans") => pair.ans = Some(entry.into_path()),
            Some("out") => pair.out = Some(entry.into_path()),
            _ => {}
        }
    }
    let mut cases = Vec::new();
    for (name, Pair { input, ans, out }) in pairs {
        match (input, ans.or(out)) {
            (Some(input), answer) => {
                let name = text::escape(name.as_os_str().as_encoded_bytes());
                cases.push(Case { name, input, answer });
            }
            (None, Some(answer)) => {
                sink.warn(&format!("{} looks like an answer, but has no input", answer.display()));
            }
            (None, None) => {}
        }
    }
    cases.sort_by(|a, b| order::natural(&a.name, &b.name));
    Ok(cases)
}
