//! How to make a case that a package describes, but does not hold.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// Programs go by their keys in [`super::Package::programs`].
#[derive(Clone, Debug)]
pub struct Generation {
    pub input: InputSource,
    pub answer: AnswerSource,
    /// What the package says of the files, in hexadecimal. A file that differs is a judge error.
    pub input_sha256: Option<String>,
    pub answer_sha256: Option<String>,
}

#[derive(Clone, Debug)]
pub enum InputSource {
    /// Used where it lies.
    File(PathBuf),
    Text(String),
    Generator(Generator),
}

#[derive(Clone, Debug)]
pub enum AnswerSource {
    /// The case has none, unless its generator writes one.
    Nothing,
    /// Used where it lies.
    File(PathBuf),
    Text(String),
    /// What this solution prints, unless the generator writes an answer. It is built and run like a
    /// listed solution: with the package's graders, named files and interactor.
    Solution {
        program: PathBuf,
        args: Vec<String>,
    },
}

/// It runs in a folder of its own, with nothing on its stdin.
#[derive(Clone, Debug, Default)]
pub struct Generator {
    pub program: PathBuf,
    pub args: Vec<String>,
    /// Other arguments, which are tried in turn for as long as it fails.
    pub retries: Vec<Vec<String>>,
    /// The package's files that it finds in its folder, by their paths there.
    pub files: BTreeMap<PathBuf, PathBuf>,
    pub output: GeneratorOutput,
    /// A file that it may write, and that is then the answer.
    pub answer_file: Option<String>,
}

/// Where a generator leaves the input.
#[derive(Clone, Debug, Default)]
pub enum GeneratorOutput {
    #[default]
    Stdout,
    File(String),
    /// In this file if it writes it, and else on stdout.
    FileOrStdout(String),
}

impl Generation {
    pub fn new(input: InputSource, answer: AnswerSource) -> Self {
        Self { input, answer, input_sha256: None, answer_sha256: None }
    }
}
