//! Saves a failing case where `cpjudge test` will find it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cpjudge_exec::WholeFile;

use super::evaluator::Failure;
use crate::load::check_file;
use crate::model::{Answer, Case, Entry, FailedCheck, Problem, SaveLocation, Saver};
use crate::store::{self, NewCase};

#[derive(Clone)]
pub struct Destination {
    pub save_location: SaveLocation,
    /// Whether the user named the folder.
    pub is_chosen: bool,
    pub saver: Saver,
    /// The problem's settings as flags, for a case that is saved away from them.
    pub flags: Vec<OsString>,
}

impl Destination {
    /// A case that may be illegal is kept apart from the tests.
    pub(super) fn for_case(&self, may_be_illegal: bool) -> Self {
        let mut destination = self.clone();
        if may_be_illegal && !self.is_chosen {
            destination.save_location.folder = store::unconfirmed_folder(&self.save_location);
        }
        destination
    }

    /// With the `check` that `test` is to make on it, if any. Returns the input's file.
    pub(super) fn save(&self, failure: &Failure, check: Option<&FailedCheck>) -> Result<PathBuf> {
        let text = check.map(|check| check_file::text(check, &failure.input)).transpose()?;
        let input = self.save_case(failure, text.as_deref())?;
        if let Some(text) = text {
            let file = check_file::beside(&input);
            let saved = WholeFile::holding(&file, text.as_bytes()).and_then(WholeFile::replace);
            saved.with_context(|| format!("cannot save {}", file.display()))?;
        }
        Ok(input)
    }

    /// It is named for its content, so that a case is saved once for each `check` that it fails.
    fn save_case(&self, failure: &Failure, check: Option<&str>) -> Result<PathBuf> {
        // In one piece, because a failure is saved even after an interrupt.
        let answer = failure.answer.as_ref().map(|answer| answer.read(0..u64::MAX)).transpose()?;
        let case = NewCase { input: &failure.input, answer: answer.as_deref() };
        let name = self.name_for(&failure.input);
        let mut taken =
            store::numbered(&name).take_while(|name| !store::is_free(&self.save_location, name));
        let has_room = |input: &PathBuf| {
            let earlier = fs::read_to_string(check_file::beside(input)).ok();
            earlier.zip(check).is_none_or(|(earlier, check)| earlier.lines().eq(check.lines()))
        };
        match taken.find_map(|name| case.find(&self.save_location, &name).filter(has_room)) {
            Some(input) => Ok(input),
            None => case.save(&self.save_location, store::numbered(&name)),
        }
    }

    pub fn name_for(&self, input: &[u8]) -> String {
        format!("{}-{}", self.saver.word(), Saver::hash(input))
    }

    /// The entry with this one case, as `cpjudge test` would find it.
    pub fn entry_with(&self, entry: &Entry, name: &str, input: &Path) -> Entry {
        let mut problem = Problem::clone(&entry.problem);
        // Without a spec, the report does not offer to shrink the case once more.
        problem.spec = None;
        problem.tests.doubt = None;
        let answer = Answer::In(input.with_extension("out"));
        problem.tests.cases = vec![Case::new(name.into(), input.into(), answer)];
        if problem.tests.save_location.as_ref() != Some(&self.save_location) {
            // A problem of the workspace keeps its settings on any tests.
            if problem.solutions.solver.is_none() || problem.selector.len() != 1 {
                problem.selector.clone_from(&self.flags);
            }
            problem.selector.extend(["--tests".into(), self.save_location.folder.clone().into()]);
        }
        Entry { problem: Arc::new(problem), ..entry.clone() }
    }
}
