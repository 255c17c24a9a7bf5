//! A problem, whatever it was loaded from.

use std::path::PathBuf;

use super::Settings;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    pub url: Option<String>,
    /// The workspace binary that solves it.
    pub solver: Option<String>,
    pub settings: Settings,
    /// In the order in which they are reported.
    pub cases: Vec<Case>,
    /// Why the problem cannot be judged. It is reported, and the other problems still run.
    pub fault: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Unique within its problem.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}
