//! One part of a run that is spread over several machines, and what it hands to `merge`.
//!
//! A shard's JSON carries a record: a fingerprint of the whole run, each entry's groups and
//! expectation, and its own results. `merge` rebuilds the outcomes with the code of a whole run.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Allowances, Answer, Case, CaseResult, Enforcement, Entry, Expectation, Grades, Group, Layer,
    Listing, Objective, Package, Problem, Programs, Settings, SetupError, Size, Solution,
    Solutions, Tests, Time, Validation,
};

const MOST_SHARDS: usize = 1024;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub index: usize,
    pub count: usize,
}

/// All that `merge` needs of one shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub shard: Shard,
    pub fingerprint: Fingerprint,
    pub allowances: Allowances,
    pub fail_fast: bool,
    pub sandbox: Enforcement,
    pub rerun_options: Vec<OsString>,
    pub elapsed: Duration,
    /// Every entry of the whole run, even one with no case in this shard.
    pub entries: Vec<EntryRecord>,
    pub validations: Vec<Validation>,
    #[serde(default)]
    pub warnings: Vec<String>,
}

/// Digests of what the shards of one run have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    pub problems: String,
    pub cases: String,
    pub solutions: String,
    pub settings: String,
}

/// As much of an entry as scores, expectations and reports depend on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EntryRecord {
    pub id: String,
    title: Option<String>,
    solver: Option<String>,
    selector: Vec<OsString>,
    spec: Option<OsString>,
    scoring: Option<Group>,
    #[serde(default)]
    objective: Option<Objective>,
    unsupported: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    doubt: Option<String>,
    solution: Solution,
    listing: Option<(String, Expectation)>,
    pub time_limit: Duration,
    memory_limit: Size,
    #[serde(rename = "obstacle")]
    pub setup_error: Option<SetupError>,
    /// A digest of all that its programs were made of, if they could be built.
    #[serde(default)]
    pub code: Option<String>,
    pub cases: Vec<CaseRecord>,
    #[serde(default)]
    pub grades: Grades,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseRecord {
    pub name: String,
    #[serde(with = "super::lossless::path")]
    input: PathBuf,
    /// `None` for another shard's case.
    pub result: Option<CaseResult>,
}

impl Shard {
    /// Cases are dealt out in turn, so that neighbours, which are often equally slow, are parted.
    pub fn holds(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }

    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= MOST_SHARDS
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.is_valid());
        shard.ok_or_else(|| format!("expected K/N, such as 2/4, with 1 <= K <= N <= {MOST_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl Record {
    /// Goes up with a change to the record, or to a type inside it, that older records do not fit.
    pub const VERSION: u32 = 1;

    pub fn checksum(text: &str) -> String {
        blake3::hash(text.as_bytes()).to_string()
    }
}

impl EntryRecord {
    pub fn new(
        entry: &Entry,
        code: Option<String>,
        results: impl Iterator<Item = Option<CaseResult>>,
        grades: Grades,
    ) -> Self {
        let problem = &entry.problem;
        let case = |(case, result): (&Case, _)| CaseRecord {
            name: case.name.clone(),
            input: case.input.clone(),
            result,
        };
        Self {
            id: problem.id.clone(),
            title: problem.title.clone(),
            solver: problem.solutions.solver.clone(),
            selector: problem.selector.clone(),
            spec: problem.spec.clone().filter(|_| problem.tests.unpacked.is_none()).map(Into::into),
            scoring: problem.package.scoring.clone(),
            objective: entry.settings.checking.objective,
            unsupported: problem.package.unsupported.clone(),
            doubt: problem.tests.doubt.clone(),
            solution: entry.solution.clone(),
            listing: entry.listing.clone().map(|listing| (listing.name, listing.expected)),
            time_limit: entry.settings.limits(0).cpu,
            memory_limit: entry.settings.limits(0).memory,
            setup_error: entry.programs.as_ref().err().cloned(),
            code,
            grades,
            cases: problem.tests.cases.iter().zip(results).map(case).collect(),
        }
    }

    /// An entry that can be reported, but not run.
    pub fn entry(&self, error: Option<SetupError>) -> Entry {
        let case = |case: &CaseRecord| {
            Case::new(case.name.clone(), case.input.clone(), Answer::Missing(PathBuf::new()))
        };
        let (scoring, unsupported) = (self.scoring.clone(), self.unsupported.clone());
        let problem = Problem {
            id: self.id.clone(),
            title: self.title.clone(),
            solutions: Solutions { solver: self.solver.clone(), ..Solutions::default() },
            selector: self.selector.clone(),
            spec: self.spec.clone().map(Into::into),
            package: Package { scoring, unsupported, ..Package::default() },
            declared: Layer {
                time_limit: Some(Time(self.time_limit)),
                memory_limit: Some(self.memory_limit),
                objective: self.objective,
                ..Layer::default()
            },
            tests: Tests {
                cases: self.cases.iter().map(case).collect(),
                doubt: self.doubt.clone(),
                ..Tests::default()
            },
            ..Problem::default()
        };
        let solution = self.solution.clone();
        let listing = self.listing.clone().map(|(name, expected)| Listing {
            name,
            solution: solution.clone(),
            expected,
            sets_time_limit: false,
        });
        let programs = error.map_or(Ok(Programs::default()), Err);
        Entry {
            settings: Settings::of(&problem),
            problem: Arc::new(problem),
            solution,
            listing,
            programs,
        }
    }
}
