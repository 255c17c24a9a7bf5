//! Saves a failing case where `cpjudge test` will find it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::duel::Failure;
use crate::model::{Answer, Case, Entry, Problem, Saver, Shelf};
use crate::store::{self, NewCase};

pub struct Destination {
    pub shelf: Shelf,
    pub saver: Saver,
}

impl Destination {
    /// It is named for its content, so that a case is saved once.
    pub(super) fn save(&self, failure: &Failure) -> Result<PathBuf> {
        // In one piece, because a find is saved even after an interrupt.
        let answer = failure.answer.as_ref().map(|it| it.read(0..u64::MAX)).transpose()?;
        let case = NewCase { input: &failure.input, answer: answer.as_deref() };
        let name = self.name_for(&failure.input);
        let mut taken = store::numbered(&name).take_while(|it| !store::is_free(&self.shelf, it));
        match taken.find_map(|name| case.find(&self.shelf, &name)) {
            Some(input) => Ok(input),
            None => case.save(&self.shelf, store::numbered(&name)),
        }
    }

    pub fn name_for(&self, input: &[u8]) -> String {
        format!("{}-{}", self.saver.word(), &blake3::hash(input).to_hex()[..Saver::HASH_LENGTH])
    }

    /// The entry with this one case, as `cpjudge test` would find it.
    pub fn entry_with(&self, entry: &Entry, name: &str, input: &Path) -> Entry {
        let mut problem = Problem::clone(&entry.problem);
        // Without a spec, the report does not offer to shrink the case once more.
        problem.spec = None;
        let answer = Answer::In(input.with_extension("out"));
        problem.tests.cases = vec![Case::new(name.into(), input.into(), answer)];
        if problem.tests.shelf.as_ref() != Some(&self.shelf) {
            problem.selector.truncate(usize::from(problem.selector.len() == 1));
            problem.selector.extend(["--tests".into(), self.shelf.folder.clone().into()]);
        }
        Entry { problem: Arc::new(problem), ..entry.clone() }
    }
}
