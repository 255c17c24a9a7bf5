//! What `stress` and `shrink` found.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Excerpt, SelfCheck, Size};

/// Goes with one outcome, whose one case is the failing input if there is one.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub runs: u64,
    /// Runs whose output nothing has found to be right.
    pub unchecked_runs: u64,
    /// Inputs that were refused. They are not among the runs.
    pub dropped_inputs: u64,
    pub largest_input: Size,
    /// What judged the outputs, such as `the reference brute.py`.
    pub judges: Vec<String>,
    /// Why no run says anything of the output.
    pub unchecked_reason: Option<String>,
    /// What the runs with no answer were checked for, besides crashes and limits.
    pub self_checks: Vec<CheckTally>,
    pub outvoted: Vec<Outvoted>,
    /// After a failure, the spec's comments that may make the input illegal. Otherwise its guesses,
    /// which may have kept a failing input out.
    pub spec_doubts: Vec<String>,
    pub counterexample: Option<Counterexample>,
    /// With no counterexample, the input's file of a test that the solution fails.
    pub failed_test: Option<String>,
}

#[derive(Clone, Debug)]
pub struct CheckTally {
    pub check: SelfCheck,
    /// How many inputs it was made on.
    pub inputs: u64,
    /// Why it could not be made on some others.
    pub obstacle: Option<String>,
}

/// A reference that the majority has disagreed with.
#[derive(Clone, Debug)]
pub struct Outvoted {
    pub reference: String,
    pub inputs: u64,
    pub shortest_input: Excerpt,
}

/// The promises that a failing input may break.
#[derive(Clone, Debug)]
pub struct PromiseDoubt {
    pub promises: Vec<String>,
    /// Whether a reference has answered it, but one that has never been seen to refuse an input.
    pub is_answered: bool,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub origin: Option<Origin>,
    pub first_size: Size,
    pub shrinking: Shrinking,
    /// The input's file, or why it could not be saved.
    pub saved: Result<PathBuf, String>,
    pub has_answer: bool,
    /// The check that failed, if it was more than a plain run.
    pub failed_check: Option<SelfCheck>,
    /// Whether it was saved with the check for `test` to make.
    pub has_check_file: bool,
    pub promise_doubt: Option<PromiseDoubt>,
}

/// Where an input came from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub seed: u64,
    pub recipe: Recipe,
}

#[derive(Clone, Debug)]
pub enum Recipe {
    /// The user's generator makes it again from the seed.
    Generator,
    /// `cpjudge gen` does, with these arguments.
    Gen { size: u64, shape: Option<&'static str>, cases: Option<u64> },
    /// It is the input of the test with this name.
    Test(String),
    /// It was made by editing a test, or an earlier input of the search.
    Mutation,
}

/// How the shrinking ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    OutOfTime,
    Interrupted,
    NoSpec,
    /// The time grows with the input, so a smaller one would fail only by a hair.
    OnlySlow,
    /// The fault is not the solution's.
    NotTried,
    /// Of so many runs on one input, so many ended or printed otherwise than the first.
    NotDeterministic {
        differing: usize,
        runs: usize,
    },
}

/// The first case that fails, in an input of several.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailingCase {
    /// Counted from 1.
    pub number: usize,
    pub of: usize,
    /// An input with that case alone, and whether the solution fails on it.
    pub alone: Option<(Excerpt, bool)>,
}
