//! A problem, whatever it was loaded from.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::{CaseSettings, Comparison, Generation, Layer, Listing, Package, SaveLocation};
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    pub url: Option<String>,
    /// The arguments of `cpjudge test` that find it again.
    pub selector: Vec<OsString>,
    /// Its own settings, and the `problem.toml` that gave them.
    pub declared: Layer,
    pub manifest: Option<PathBuf>,
    /// Another tool's file that gives only settings, as the tests were named.
    pub lending_file: Option<PathBuf>,
    /// The description of its input.
    pub spec: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    pub tests: Tests,
    pub solutions: Solutions,
    pub package: Package,
    pub found_tools: FoundTools,
}

/// The programs that are named for their role, such as `gen.py`. Only a search uses them.
#[derive(Clone, Debug, Default)]
pub struct FoundTools {
    pub generators: Vec<PathBuf>,
    pub checkers: Vec<PathBuf>,
    pub interactors: Vec<PathBuf>,
    pub validators: Vec<PathBuf>,
    pub possible: PossibleTools,
}

/// `check.*` is as often a script of another kind, so it and its like are only ever suggested.
#[derive(Clone, Debug, Default)]
pub struct PossibleTools {
    pub references: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub checkers: Vec<PathBuf>,
    pub interactors: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Tests {
    /// In the order in which they are reported. There may be none.
    pub cases: Vec<Case>,
    /// Why passing them all does not show that a solution is right.
    pub doubt: Option<String>,
    /// Where they were looked for.
    pub place: PathBuf,
    /// How the tool that wrote them compares, where neither a setting nor a case says otherwise.
    pub comparison: Option<Comparison>,
    /// Where a new case belongs.
    pub save_location: Option<SaveLocation>,
    pub unpacked: Option<Arc<Unpacked>>,
}

/// The solutions that come with a problem.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    /// The workspace binary that solves it.
    pub solver: Option<String>,
    /// A plain solution that is trusted, though it may be slow; several if the names leave it open.
    pub references: Vec<PathBuf>,
    pub listings: Vec<Listing>,
}

/// A problem that cannot be judged. It is reported, and the other problems still run.
#[derive(Clone, Debug)]
pub struct ProblemError {
    pub message: String,
    /// What had been read by then: a name to report, and files to watch.
    pub partial: Box<Problem>,
}

pub type Loaded = Result<Problem, ProblemError>;

#[derive(Clone, Debug)]
pub struct Case {
    /// Unique within its problem.
    pub name: String,
    pub input: PathBuf,
    pub answer: Answer,
    pub case_settings: Arc<CaseSettings>,
    /// Set until its files have been made.
    pub generation: Option<Arc<Generation>>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    In(PathBuf),
    /// There is none, and this is where it belongs.
    Missing(PathBuf),
}

/// The files of an archive, which stay on disk as long as this does.
#[derive(Debug)]
pub struct Unpacked {
    pub archive: PathBuf,
    pub folder: TempDir,
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Answer) -> Self {
        Self { name, input, answer, case_settings: Arc::default(), generation: None }
    }

    /// `input` is where the package's own tools would put it. Nothing is written there.
    pub fn generated(name: String, input: PathBuf, generation: Generation) -> Self {
        let answer = Answer::Missing(input.with_added_extension("ans"));
        Self { generation: Some(Arc::new(generation)), ..Self::new(name, input, answer) }
    }
}

impl ProblemError {
    pub fn new(problem: Problem, message: impl fmt::Display) -> Self {
        Self { message: format!("{message:#}"), partial: Box::new(problem) }
    }
}

impl fmt::Display for ProblemError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for ProblemError {}

impl Problem {
    /// As much as is known of a problem, whether or not it could be loaded.
    pub fn known(loaded: &Loaded) -> &Self {
        loaded.as_ref().unwrap_or_else(|error| &error.partial)
    }

    /// For a command that does not make its own inputs.
    pub fn with_cases(self) -> Loaded {
        if !self.tests.cases.is_empty() {
            return Ok(self);
        }
        let place = self.tests.place.display();
        let message = format!("{place}: no cases; expected files such as 1.in with 1.out or 1.ans");
        Err(ProblemError::new(self, message))
    }

    /// The flags that would give other tests this problem's settings, but for those that are `given`.
    pub fn declared_flags(&self, given: &Layer) -> Vec<OsString> {
        let lasting = |file: &Option<PathBuf>| file.clone().filter(|file| !self.is_unpacked(file));
        let (checker, interactor) =
            (lasting(&self.declared.checker), lasting(&self.declared.interactor));
        let given: Vec<_> = given.as_flags().into_iter().map(|(flag, _)| flag).collect();
        let own = Layer { checker, interactor, ..self.declared.clone() }.as_flags();
        let own = own.into_iter().filter(|(flag, _)| !given.contains(flag));
        own.flat_map(|(flag, value)| [flag.into()].into_iter().chain(value)).collect()
    }

    pub fn reference(&self) -> Result<Option<&Path>> {
        let names: Vec<_> =
            self.solutions.references.iter().map(|file| file.display().to_string()).collect();
        ensure!(
            names.len() < 2,
            "the reference could be {}; choose with `reference` in problem.toml, or give `stress` \
             --reference FILE",
            names.join(" or ")
        );
        Ok(self.solutions.references.first().map(PathBuf::as_path))
    }

    /// Whether it is a package or a workspace's problem, and not made of what lies round a solution.
    pub fn is_whole(&self) -> bool {
        self.package.root.is_some() || self.solutions.solver.is_some()
    }

    /// Whether a file is only a temporary copy of what an archive holds.
    pub fn is_unpacked(&self, file: &Path) -> bool {
        self.tests
            .unpacked
            .as_ref()
            .is_some_and(|unpacked| file.starts_with(unpacked.folder.path()))
    }

    /// One of the problem's files, as the user knows it.
    pub fn shown(&self, file: &Path) -> String {
        let inside = self.tests.unpacked.as_ref().and_then(|unpacked| {
            Some(unpacked.archive.join(file.strip_prefix(unpacked.folder.path()).ok()?))
        });
        let file = inside.as_deref().unwrap_or(file);
        file.to_str().map_or_else(|| text::escape(file.as_os_str().as_encoded_bytes()), Into::into)
    }
}

impl Answer {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::In(file) => Some(file),
            Self::Missing(_) => None,
        }
    }
}
