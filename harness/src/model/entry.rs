//! A solution on a problem: as asked for, and ready to run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Excerpt, Problem, Program, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The problem's own binary in the workspace.
    Solver,
    /// A source file or an executable.
    File(PathBuf),
    Command(String),
}

/// An entry that is yet to be built.
#[derive(Clone, Debug)]
pub struct Plan {
    pub problem: Arc<Problem>,
    pub solution: Solution,
}

/// One solution, to be judged on one problem.
#[derive(Clone, Debug)]
pub struct Entry {
    pub problem: Arc<Problem>,
    pub solution: Solution,
    pub programs: Result<Programs, Obstacle>,
}

/// All that runs for one case.
#[derive(Clone, Debug)]
pub struct Programs {
    pub solution: Program,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

/// Why no case of an entry can run.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub verdict: Verdict,
    pub message: String,
    /// What the compiler said.
    pub log: Excerpt,
}

impl Entry {
    pub fn has_same_problem(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.problem, &other.problem)
    }

    /// What reports call the solution.
    pub fn solution_name(&self) -> String {
        match &self.solution {
            Solution::Solver => self.problem.solver.clone().unwrap_or_default(),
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
    pub fn judge_error(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::JudgeError, message: message.into(), log: Excerpt::default() }
    }

    pub fn compile_error(message: impl Into<String>, log: Excerpt) -> Self {
        Self { verdict: Verdict::CompileError, message: message.into(), log }
    }
}

impl From<anyhow::Error> for Obstacle {
    fn from(error: anyhow::Error) -> Self {
        Self::judge_error(format!("{error:#}"))
    }
}
