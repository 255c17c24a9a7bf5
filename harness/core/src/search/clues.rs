//! What a search knows of a problem besides its spec: its tests, and the programs' sources.

use std::path::PathBuf;
use std::sync::Arc;

use cpjudge_spec::{Constants, Doubts, Spec};

use crate::load::clean::{LARGEST_SOURCE, read_bytes, read_raw};
use crate::model::{Problem, Size};

/// In bytes. One edit changes too little of a larger input.
pub const LARGEST_PARENT: usize = 4096;
const MOST_TESTS: usize = 12;

/// A file that cannot be read gives no clue, and is for `test` or the build to complain of.
pub struct Clues {
    /// The name and the input of each.
    tests: Vec<(String, PathBuf)>,
    sources: Vec<PathBuf>,
}

impl Clues {
    pub fn new(problem: &Problem, sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let tests = problem.tests.cases.iter().map(|case| (case.name.clone(), case.input.clone()));
        Self { tests: tests.collect(), sources: sources.into_iter().map(Into::into).collect() }
    }

    /// The first small tests that are valid, with their names.
    pub(super) fn tests(&self, spec: &Spec) -> Vec<(String, Vec<u8>)> {
        let read = |(name, file): &(String, PathBuf)| {
            let input = read_bytes(file, Size(LARGEST_PARENT as u64)).ok()?;
            Some((name.clone(), spec.write(&spec.validate(&input).ok()?)))
        };
        self.tests.iter().filter_map(read).take(MOST_TESTS).collect()
    }

    pub fn doubts(&self, spec: &Arc<Spec>) -> Doubts {
        Doubts::new(spec, self.tests(spec).iter().map(|(_, input)| &input[..]))
    }

    pub(super) fn constants(&self) -> Constants {
        let mut constants = Constants::default();
        let sources = self.sources.iter().filter_map(|file| read_raw(file, LARGEST_SOURCE).ok());
        // A solution may be an executable.
        sources.filter(|source| !source.contains(&0)).for_each(|source| constants.read(&source));
        constants
    }
}
