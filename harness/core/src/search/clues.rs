//! What a search knows of a problem besides its spec: its tests, and the programs' sources.

use std::path::PathBuf;
use std::sync::Arc;

use cpjudge_exec::Blob;
use cpjudge_spec::{Constants, Doubts, Spec};

use super::likeness::{ANSWER_HEAD, Likeness, whole_tokens};
use crate::load::clean::{LARGEST_SOURCE, clean, read_bytes, read_raw};
use crate::model::{Case, Problem, Size};

/// In bytes. One edit changes too little of a larger input.
pub const LARGEST_PARENT: usize = 4096;
const MOST_TESTS: usize = 12;

/// A file that cannot be read gives no clue, and is for `test` or the build to complain of.
pub struct Clues {
    tests: Vec<Case>,
    sources: Vec<PathBuf>,
}

impl Clues {
    pub fn new(problem: &Problem, sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let tests = problem.tests.cases.clone();
        Self { tests, sources: sources.into_iter().map(Into::into).collect() }
    }

    /// The first small tests that are valid, with their inputs.
    pub(super) fn tests(&self, spec: &Spec) -> impl Iterator<Item = (&Case, Vec<u8>)> {
        let read = |case: &Case| {
            let input = read_bytes(&case.input, Size(LARGEST_PARENT as u64)).ok()?;
            Some(spec.write(&spec.validate(&input).ok()?))
        };
        self.tests.iter().filter_map(move |case| Some((case, read(case)?))).take(MOST_TESTS)
    }

    pub fn doubts(&self, spec: &Arc<Spec>) -> Likeness {
        let answer = |case: &Case| {
            let (answer, _) = Blob::open(case.answer.file()?).and_then(clean).ok()?;
            Some(whole_tokens(&answer.read(0..ANSWER_HEAD).ok()?).to_vec())
        };
        let tests: Vec<_> = self.tests(spec).map(|(case, input)| (input, answer(case))).collect();
        Likeness::new(Doubts::new(spec, tests.iter().map(|(input, _)| &input[..])), &tests)
    }

    pub(super) fn constants(&self) -> Constants {
        let mut constants = Constants::default();
        let sources = self.sources.iter().filter_map(|file| read_raw(file, LARGEST_SOURCE).ok());
        // A solution may be an executable.
        sources.filter(|source| !source.contains(&0)).for_each(|source| constants.read(&source));
        constants
    }
}
