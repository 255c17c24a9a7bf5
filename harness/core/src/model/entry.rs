//! A solution on a problem: as asked for, and ready to run.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Excerpt, Expectation, Layer, Listing, Loaded, Problem, Program, Settings, Verdict};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Solution {
    /// The problem's own binary in the workspace.
    Solver,
    /// A source file or an executable.
    File(#[serde(with = "super::lossless::path")] PathBuf),
    Command(String),
}

/// An entry that is yet to be built.
#[derive(Clone, Debug)]
pub struct Plan {
    pub problem: Arc<Problem>,
    pub solution: Solution,
    /// Set under `verify`.
    pub listing: Option<Listing>,
    pub settings: Settings,
    /// Why it is not even built.
    pub refusal: Option<String>,
}

/// One solution, to be judged on one problem.
#[derive(Clone, Debug)]
pub struct Entry {
    pub problem: Arc<Problem>,
    pub solution: Solution,
    pub listing: Option<Listing>,
    pub settings: Settings,
    pub programs: Result<Programs, Obstacle>,
}

/// Names one case of one entry across runs: the problem, the solution and the case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseKey(String, String, String);

/// All that runs for one case.
#[derive(Clone, Debug, Default)]
pub struct Programs {
    pub solution: Program,
    pub checkers: Vec<Program>,
    pub interactor: Option<Program>,
    pub probe: Arc<Probe>,
}

/// Whether the checker accepted a plainly wrong output, once that has been tried.
#[derive(Debug, Default)]
pub struct Probe {
    pub with_answer: OnceLock<bool>,
    pub without_answer: OnceLock<bool>,
}

/// Why no case of an entry can run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Obstacle {
    pub verdict: Verdict,
    pub message: String,
    /// What the compiler said.
    pub log: Excerpt,
    /// Whether a compiler or runtime is all that is missing.
    pub lacks_tool: bool,
}

/// The error for a program that is not installed.
#[derive(Debug)]
pub struct MissingTool(pub String);

impl fmt::Display for MissingTool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for MissingTool {}

impl Solution {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

impl Plan {
    /// For the problem's solver. [`Self::with`] and [`Self::listed`] put another in its place.
    pub fn new(loaded: Loaded, flags: &Layer, debug: bool) -> Self {
        let (problem, refusal) = match loaded {
            Ok(problem) => {
                let conflict = flags.over(&problem.declared).conflict().map(String::from);
                (problem, conflict)
            }
            Err(error) => (*error.partial, Some(error.message)),
        };
        let settings = Settings::resolve(flags, &problem, debug);
        let problem = Arc::new(problem);
        Self { problem, solution: Solution::Solver, listing: None, settings, refusal }
    }

    pub fn with(&self, solution: Solution) -> Self {
        Self { solution, ..self.clone() }
    }

    pub fn listed(&self, listing: Listing) -> Self {
        Self { solution: listing.solution.clone(), listing: Some(listing), ..self.clone() }
    }
}

impl Entry {
    pub fn has_same_problem(&self, other: &Self) -> bool {
        let first_input =
            |entry: &Self| entry.problem.tests.cases.first().map(|case| case.input.clone());
        self.problem.id == other.problem.id && first_input(self) == first_input(other)
    }

    pub fn key_of(&self, case: &str) -> CaseKey {
        CaseKey(self.problem.id.clone(), self.solution_name(), case.into())
    }

    pub fn expected(&self) -> Option<&Expectation> {
        self.listing.as_ref().map(|listing| &listing.expected)
    }

    /// What reports call the solution.
    pub fn solution_name(&self) -> String {
        if let Some(listing) = &self.listing {
            return listing.name.clone();
        }
        match &self.solution {
            Solution::Solver => self.problem.solutions.solver.clone().unwrap_or_default(),
            Solution::File(file) => file.display().to_string(),
            Solution::Command(command) => command.clone(),
        }
    }

    /// The arguments of `cpjudge test` that choose this problem and this solution.
    pub fn selector(&self) -> Vec<OsString> {
        let solution = match &self.solution {
            Solution::Solver => vec![],
            Solution::File(file) => vec!["--solution".into(), file.into()],
            Solution::Command(command) => vec!["--command".into(), command.into()],
        };
        [self.problem.selector.clone(), solution].concat()
    }
}

impl Obstacle {
    /// For a program without which nothing can go on.
    pub fn into_error(self) -> anyhow::Error {
        let log = crate::text::plain(self.log.joined());
        anyhow::anyhow!(format!("{}\n{log}", self.message).trim_end().to_owned())
    }

    pub fn judge_error(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::JudgeError, ..Self::compile_error(message, Excerpt::default()) }
    }

    pub fn compile_error(message: impl Into<String>, log: Excerpt) -> Self {
        Self { verdict: Verdict::CompileError, message: message.into(), log, lacks_tool: false }
    }
}

impl From<anyhow::Error> for Obstacle {
    fn from(error: anyhow::Error) -> Self {
        Self { lacks_tool: error.is::<MissingTool>(), ..Self::judge_error(format!("{error:#}")) }
    }
}
