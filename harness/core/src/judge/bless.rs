//! Saves a trusted solution's output as the answer.

use anyhow::{Context, Result};

use super::classify::stray_file_hint;
use crate::check;
use crate::model::Answer;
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
    let write = || {
        // A link is replaced, since it may lead to an input, a source or another answer.
        let mut draft = WholeFile::draft(path)?;
        output.copy_to(draft.contents())?;
        if answer.file().is_some() { draft.replace() } else { draft.create() }
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(format!("wrote {}", path.display()))
}
