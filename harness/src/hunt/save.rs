//! Saves a failing case where `cpjudge test` will find it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::duel::Failure;
use crate::exec::WholeFile;
use crate::load;
use crate::model::{Answer, Case, Entry, Problem};

pub struct Destination {
    pub folder: PathBuf,
    /// What the case's name starts with.
    pub prefix: String,
}

impl Destination {
    /// Named for its content, so that a case is saved once and replaces no other.
    pub fn name_for(&self, input: &[u8]) -> String {
        format!("{}-{}", self.prefix, &blake3::hash(input).to_hex()[..8])
    }

    pub(super) fn save(&self, name: &str, failure: &Failure) -> Result<PathBuf> {
        let [input, answer] =
            ["in", "out"].map(|it| load::within(&self.folder, Path::new(&format!("{name}.{it}"))));
        let write = || {
            // The answer first: an input alone would be an unchecked case.
            if let Some(bytes) = &failure.answer {
                let mut draft = WholeFile::draft(&answer)?;
                // In one piece, because a find is saved even after an interrupt.
                draft.contents().write_all(&bytes.read(0..u64::MAX)?)?;
                draft.replace()?;
            }
            let mut draft = WholeFile::draft(&input)?;
            draft.contents().write_all(&failure.input)?;
            draft.replace()
        };
        write().with_context(|| format!("cannot save {}", input.display()))?;
        Ok(input)
    }

    /// The entry with this one case, as `cpjudge test` would find it.
    pub fn entry_with(&self, entry: &Entry, name: &str, input: &Path) -> Entry {
        let mut problem = Problem::clone(&entry.problem);
        // Without a spec, the report does not offer to shrink the case once more.
        problem.spec = None;
        let answer = Answer::In(input.with_extension("out"));
        problem.cases = vec![Case::new(name.into(), input.into(), answer)];
        if problem.tests_folder.as_ref() != Some(&self.folder) {
            problem.selector.truncate(usize::from(problem.selector.len() == 1));
            problem.selector.extend(["--tests".into(), self.folder.clone().into()]);
        }
        Entry { problem: Arc::new(problem), ..entry.clone() }
    }
}
