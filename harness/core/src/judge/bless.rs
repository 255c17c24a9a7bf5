//! Saves a trusted solution's output as the answer.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::classify::stray_file_hint;
use crate::model::Answer;
use crate::{check, store};
use cpjudge_exec::{Blob, WholeFile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bless {
    #[default]
    Nothing,
    Missing,
    Everything,
}

impl Bless {
    pub fn covers(self, answer: &Answer) -> bool {
        self == Self::Everything || (self == Self::Missing && answer.file().is_none())
    }
}

/// Why this output must not become the answer.
pub fn objection(
    output: &Blob,
    stray_file: Option<&str>,
    answer: &Answer,
) -> Result<Option<String>> {
    let is_silent = check::is_blank(output)?;
    let is_empty = |file| Blob::open(file).and_then(|blob| check::is_blank(&blob)).unwrap_or(true);
    let replaced = answer.file().filter(|file| !is_empty(file));
    Ok(match (stray_file, replaced) {
        (Some(file), _) if is_silent || replaced.is_some() => Some(stray_file_hint(file)),
        (_, Some(file)) if is_silent => Some(format!(
            "the solution printed nothing; if that is right, delete {} first",
            file.display()
        )),
        _ => None,
    })
}

/// Returns what to tell the user.
pub fn save(output: &Blob, answer: &Answer) -> Result<String> {
    let (Answer::In(path) | Answer::Missing(path)) = answer;
    if answer.file().is_some() {
        keep_copy(path, output)
            .with_context(|| format!("cannot keep a copy of {}", path.display()))?;
    }
    let write = || {
        // A link is replaced, since it may lead to an input, a source or another answer.
        let mut draft = WholeFile::draft(path)?;
        output.copy_to(draft.contents())?;
        if answer.file().is_some() { draft.replace() } else { draft.create() }
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(format!("wrote {}", path.display()))
}

/// The answer may be another problem's, or the solution wrong after all.
fn keep_copy(answer: &Path, output: &Blob) -> Result<()> {
    // A link to nothing has nothing to keep.
    let old = if answer.exists() { fs::read(answer)? } else { return Ok(()) };
    if old == output.read(0..u64::MAX)? {
        return Ok(());
    }
    let name = answer.file_name().unwrap_or_default().to_string_lossy();
    let folder = answer.with_file_name(".replaced");
    let mut copies = store::numbered(&name).map(|name| folder.join(name));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).context("no name is free")?;
    Ok(WholeFile::holding(&copy, &old)?.create()?)
}
