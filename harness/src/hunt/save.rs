//! Saves a failing case where `cpjudge test` will find it.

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
    /// Among the problem's tests, or in `tests/` beside the solution if it has none yet.
    pub fn among_tests(problem: &Problem, solution: Option<&Path>, prefix: &str) -> Self {
        let home = solution.map_or(Path::new("."), load::folder_of);
        let beside = || load::within(home, Path::new("tests"));
        // Where cases are named for their solutions, a case that is not would be everybody's.
        let stem = solution.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let is_named = problem.cases.iter().any(|case| load::is_named_for(&case.name, &stem));
        Self {
            folder: problem.tests_folder.clone().unwrap_or_else(beside),
            prefix: if is_named { format!("{stem}-{prefix}") } else { prefix.into() },
        }
    }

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
                // In one piece, because a find is saved even after an interrupt.
                WholeFile::holding(&answer, &bytes.read(0..u64::MAX)?)?.replace()?;
            }
            WholeFile::holding(&input, &failure.input)?.replace()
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
