//! What published problems bring beyond tests and limits, in terms that hold for every format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Comparison, Role, SourceSet};

/// Settings that differ from case to case.
#[derive(Clone, Debug, Default)]
pub struct CaseSettings {
    pub comparison: Option<Comparison>,
    pub checker_args: Vec<String>,
    pub solution_args: Vec<String>,
    /// A folder whose files the solution finds in its own.
    pub files: Option<PathBuf>,
    pub full_score: Option<f64>,
    pub score_file: ScoreFile,
    /// Whether the limit on output is for stdout and stderr together.
    pub counts_stderr: bool,
    /// By validator; those under the empty name are for the others.
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// If set, the validators are run on the case in just these ways, and all must approve.
    pub validator_calls: Option<Vec<Arc<ValidatorCall>>>,
    /// If set, a CMS checker gives a cost, and the case passes if that is above 0 and at most this.
    pub threshold: Option<f64>,
}

/// What an ICPC package lets its output validator say of a case's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScoreFile {
    /// The case is of no such package.
    #[default]
    Unruled,
    Ignored,
    /// With the reason.
    Barred(&'static str),
    /// An accepted output may get points, or a share of the case's own.
    Bounded,
    /// An accepted output must get points.
    Unbounded,
    /// The same in a legacy package, where they may be negative.
    Signed,
}

/// A program that reads an input on stdin.
#[derive(Clone, Debug)]
pub struct Validator {
    pub file: PathBuf,
    /// The exit codes that mean valid.
    pub approvals: &'static [i32],
    pub takes_args: bool,
}

/// One run of a validator that opens the input by name.
#[derive(Clone, Debug)]
pub struct ValidatorCall {
    pub validator: PathBuf,
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    pub input_name: &'static str,
    /// The package's files that it finds beside the input.
    pub files: Vec<PathBuf>,
}

/// The time limit is the least multiple of `step` that is `factor` times the slowest good run.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub factor: f64,
    pub step: f64,
}

/// How a solution comes to run more than once on a case.
#[derive(Clone, Copy, Debug)]
pub enum Passes {
    /// Whenever a checker asks for it. `most` includes the first run.
    OnRequest { most: u32 },
    /// What the interactor writes for a checker in the first run is the input of the second.
    Twice { is_second_interactive: bool },
}

/// All of this is empty for a plain folder of tests.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub programs: BTreeMap<PathBuf, SourceSet>,
    /// What is laid over a solution that is not the package's own. It has no path.
    pub solution_template: Option<SourceSet>,
    /// Checkers that must accept an output too.
    pub further_checkers: Vec<PathBuf>,
    pub passes: Option<Passes>,
    pub validators: Vec<Validator>,
    /// Inputs that some validator must refuse.
    pub invalid_inputs: Vec<super::Case>,
    pub scoring: Option<super::Group>,
    /// The program that gives some groups their verdicts and scores.
    pub group_grader: Option<PathBuf>,
    pub timing: Option<Timing>,
    /// The least ratios of the time limit to a good run, and of a slow run to the time limit.
    pub time_margins: Option<(f64, f64)>,
    /// What the package holds that the judge does not use or check.
    pub unsupported: Vec<String>,
    /// Set for every package: the real path of its folder, which is never written to.
    pub root: Option<PathBuf>,
    /// The same in its stead, if the package gives only the settings, and not the cases.
    pub lender: Option<PathBuf>,
}

impl Package {
    /// What `file` is built from when it is used with this package.
    pub fn sources(&self, file: &Path, role: Role) -> SourceSet {
        let template = self.solution_template.as_ref().filter(|_| role != Role::Tool);
        let sources = self.programs.get(file).or(template).cloned().unwrap_or_default();
        SourceSet { path: file.into(), role, ..sources }
    }
}
