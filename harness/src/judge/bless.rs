//! Saves a trusted solution's output as the answer.

use anyhow::{Context, Result};

use crate::exec::{Blob, WholeFile};
use crate::model::Answer;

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

/// Returns what to tell the user.
pub fn save(output: &Blob, answer: &Answer) -> Result<String> {
    let (Answer::In(path) | Answer::Missing(path)) = answer;
    let write = || {
        // A link stays a link.
        let mut draft = WholeFile::draft(&path.canonicalize().unwrap_or_else(|_| path.clone()))?;
        output.copy_to(draft.contents())?;
        if answer.file().is_some() { draft.replace() } else { draft.create() }
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(format!("wrote {}", path.display()))
}
