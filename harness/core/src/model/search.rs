//! What `stress` and `shrink` found.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Excerpt, Size};

/// Goes with one outcome, whose one case is the failing input if there is one.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub runs: u64,
    /// Runs in which only crashes and limits were checked.
    pub unchecked_runs: u64,
    /// Inputs that were refused. They are not among the runs.
    pub dropped_inputs: u64,
    pub largest_input: Size,
    /// What judged the outputs, such as `the reference brute.py`.
    pub judges: Vec<String>,
    /// Why no run says anything of the output.
    pub unchecked_reason: Option<String>,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub origin: Option<Origin>,
    pub first_size: Size,
    pub shrinking: Shrinking,
    /// The input's file, or why it could not be saved.
    pub saved: Result<PathBuf, String>,
    pub has_answer: bool,
}

/// What makes an input again.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub seed: u64,
    /// Only for an input that came from a spec.
    pub size: Option<u64>,
    pub shape: Option<&'static str>,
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
