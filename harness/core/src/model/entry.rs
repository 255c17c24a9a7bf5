//! A solution on a problem: as asked for, and ready to run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cpjudge_spec::statement::Suggestion;
use serde::{Deserialize, Serialize};

use super::{
    Expectation, Layer, Listing, Loaded, Problem, Program, Settings, SetupError, SourceSet,
};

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
    pub programs: Result<Programs, SetupError>,
}

/// Names one case of one entry across runs: the problem, the solution and the case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseKey(String, String, String);

/// All that runs for one case.
#[derive(Clone, Debug, Default)]
pub struct Programs {
    pub solution: Program,
    /// The problem's files that the solution finds in its working folder, with their bytes.
    pub data_files: Arc<BTreeMap<PathBuf, Vec<u8>>>,
    pub checkers: Vec<Program>,
    pub interactor: Option<Program>,
    pub group_grader: Option<Program>,
    pub probe: Arc<Probe>,
    /// `None` if a debug build would check no more than `solution` does.
    pub debug_build: Option<Arc<dyn DebugBuild>>,
}

/// The solution with checks for undefined behaviour and overflow.
pub trait DebugBuild: Debug + Send + Sync {
    /// The first call compiles it.
    fn program(&self) -> Result<&Program, &SetupError>;

    /// The user's `debug_flags` may check only memory.
    fn sees_overflow(&self) -> bool;

    /// Zero until it is built.
    fn build_time(&self) -> Duration;
}

/// What has been found out about the checker and the interactor by trying them.
#[derive(Debug, Default)]
pub struct Probe {
    pub with_answer: Laxities,
    pub without_answer: Laxities,
    pub is_answer_read: OnceLock<bool>,
    /// With no checker: what the statement allows in an output.
    pub allowed: OnceLock<Vec<Suggestion>>,
    pub accepts_wrong_moves: OnceLock<bool>,
}

/// One for each shape of output, since a checker that is strict about `NO` may be lax about the rest.
#[derive(Debug, Default)]
pub struct Laxities([[OnceLock<Laxity>; 2]; 2]);

/// What a checker has accepted in place of an output's tokens, the worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Laxity {
    Nothing,
    /// For a single number. That is right if any large one will do, and then no answer is read.
    HugeNumber,
    /// It may test the answer's witness, and not the output's.
    WrongEnd,
    /// Some problems allow that, at least on one input.
    AnyNumber,
    Nonsense,
}

impl Laxities {
    pub fn of_shape(&self, has_number: bool, has_several_tokens: bool) -> &OnceLock<Laxity> {
        &self.0[usize::from(has_number)][usize::from(has_several_tokens)]
    }

    pub fn worst(&self) -> Option<Laxity> {
        self.0.iter().flatten().filter_map(OnceLock::get).max().copied()
    }
}

impl Solution {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

impl Plan {
    /// For the problem's solver. [`Self::with`] and [`Self::listed`] put another in its place.
    pub fn new(loaded: Loaded, flags: &Layer, debug: bool) -> Self {
        let (problem, refusal) = match loaded {
            Ok(mut problem) => {
                let layer = flags.over(&problem.declared);
                let conflict = layer.conflict().map(String::from);
                if !layer.grader.is_empty() {
                    use_grader(&mut problem, &SourceSet::graded_by(layer.grader, None));
                }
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

/// It takes the place of a package's own, for the package's solutions too.
fn use_grader(Problem { package, solutions, .. }: &mut Problem, graded: &SourceSet) {
    let listed = solutions.listings.iter().filter_map(|listing| listing.solution.file());
    let listed: Vec<&Path> = listed.collect();
    let own = package.programs.values_mut().filter(|sources| listed.contains(&&*sources.path));
    for sources in own.chain([package.solution_template.get_or_insert_default()]) {
        sources.overlays.clear();
        sources.extra_files.clone_from(&graded.extra_files);
        sources.grader.clone_from(&graded.grader);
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

    /// Whether a group's later cases are dropped once a failure has ended it.
    pub fn may_leave_out_cases(&self) -> bool {
        self.problem.package.scoring.as_ref().is_some_and(|root| root.grader.is_some())
            && self.settings.checking.objective.is_none()
            && !self.expected().is_some_and(Expectation::needs_every_case)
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
