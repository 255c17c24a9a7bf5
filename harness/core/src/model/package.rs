//! What published problems bring beyond tests and limits, in terms that hold for every format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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
    /// By validator; those under the empty name are for the others.
    pub validator_args: BTreeMap<String, Vec<String>>,
}

/// A program that reads an input on stdin.
#[derive(Clone, Debug)]
pub struct Validator {
    pub file: PathBuf,
    /// The exit codes that mean valid.
    pub approvals: &'static [i32],
    pub takes_args: bool,
}

/// The time limit is the least multiple of `step` that is `factor` times the slowest good run.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub factor: f64,
    pub step: f64,
}

/// An input that is yet to be made.
#[derive(Clone, Debug)]
pub struct GeneratedInput {
    pub input: PathBuf,
    pub generator: PathBuf,
    pub args: Vec<String>,
    /// The file that the generator writes, if it does not print the input.
    pub made_file: Option<String>,
}

/// All of this is empty for a plain folder of tests.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub programs: BTreeMap<PathBuf, SourceSet>,
    /// What is laid over a solution that is not the package's own. It has no path.
    pub solution_template: Option<SourceSet>,
    /// Checkers that must accept an output too.
    pub further_checkers: Vec<PathBuf>,
    /// How often a checker may have the solution run again, the first run included.
    pub passes: Option<u32>,
    pub validators: Vec<Validator>,
    /// Inputs that some validator must refuse.
    pub invalid_inputs: Vec<super::Case>,
    pub scoring: Option<super::Group>,
    pub timing: Option<Timing>,
    pub generated_inputs: Vec<GeneratedInput>,
    /// The solution that writes the answers that are missing.
    pub answerer: Option<PathBuf>,
    /// What the package holds that the judge does not use or check.
    pub unsupported: Vec<String>,
    /// Set for every package: the real path of its folder, which is never written to.
    pub root: Option<PathBuf>,
}

impl Package {
    /// What `file` is built from when it is used with this package.
    pub fn sources(&self, file: &Path, role: Role) -> SourceSet {
        let template = self.solution_template.as_ref().filter(|_| role != Role::Tool);
        let sources = self.programs.get(file).or(template).cloned().unwrap_or_default();
        SourceSet { path: file.into(), role, ..sources }
    }
}
