//! What a problem's author says that a solution must get.

use std::fmt;

use super::{Solution, Verdict};

/// A solution that belongs to a problem.
#[derive(Clone, Debug)]
pub struct Listing {
    /// As the problem names it.
    pub name: String,
    pub solution: Solution,
    pub expected: Expectation,
}

/// The solution's verdict must be one of these.
#[derive(Clone, Debug)]
pub struct Expectation(pub Vec<Verdict>);

impl Expectation {
    pub fn accepted() -> Self {
        Self(vec![Verdict::Accepted])
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        self.0.contains(&verdict)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes: Vec<_> = self.0.iter().map(|verdict| verdict.code()).collect();
        formatter.pad(&codes.join(" or "))
    }
}
