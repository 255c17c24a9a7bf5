//! What published problems bring beyond tests and limits, in terms that hold for every format.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Comparison;

/// How a package's program is put together. It is built from copies, so its place does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kit {
    /// What messages call it.
    pub label: String,
    /// A language or an extension, where the files' own extensions would mislead.
    pub language: Option<String>,
    pub entry_point: Option<String>,
    /// Files to put beside it, such as a header.
    pub neighbours: Vec<PathBuf>,
    /// Folders of files that are laid over it, by language; `default` is for the rest.
    pub overlays: BTreeMap<String, PathBuf>,
    /// Each `{{name}}` in its files becomes its value.
    pub constants: BTreeMap<String, String>,
    /// Whether its own `build` and `run` scripts are used.
    pub may_have_scripts: bool,
    /// Whether it is the user's own file, which may include others from round it.
    pub is_open: bool,
}

/// Settings that differ from case to case.
#[derive(Clone, Debug, Default)]
pub struct Extras {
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
    /// The exit code that means valid.
    pub approval: i32,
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
pub struct Making {
    pub input: PathBuf,
    pub generator: PathBuf,
    pub args: Vec<String>,
    /// The file that the generator writes, if it does not print the input.
    pub made_file: Option<String>,
}

/// All of this is empty for a plain folder of tests.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub kits: BTreeMap<PathBuf, Kit>,
    /// For solutions that are not the package's own, if anything is laid over them.
    pub guest_kit: Option<Kit>,
    /// Checkers that must accept an output too.
    pub further_checkers: Vec<PathBuf>,
    /// How often a checker may have the solution run again, the first run included.
    pub passes: Option<u32>,
    pub validators: Vec<Validator>,
    /// Inputs that some validator must refuse.
    pub invalid_inputs: Vec<super::Case>,
    pub scoring: Option<super::Group>,
    pub timing: Option<Timing>,
    pub makings: Vec<Making>,
    /// The solution that writes the answers that are missing.
    pub answerer: Option<PathBuf>,
    /// What the package holds that the judge does not use or check.
    pub unsupported: Vec<String>,
    /// Set for every package: the real path of its folder, which is never written to.
    pub root: Option<PathBuf>,
}
