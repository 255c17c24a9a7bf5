//! What `doctor` finds out about this machine.

use std::path::PathBuf;

use super::{CaseResult, Config, Enforcement, Size};

/// The machine, and how cpjudge is set up on it.
pub struct Setup {
    pub system: String,
    pub sandbox: Enforcement,
    pub stack_ceiling: Option<Size>,
    pub jobs: usize,
    pub config: Config,
    /// Where the user config belongs, whether or not it exists.
    pub user_config: Option<PathBuf>,
    pub cache: PathBuf,
}

pub struct Installation {
    pub language: String,
    pub tools: Vec<Tool>,
    pub flags: Vec<String>,
    /// How to get the language here: a command or a web page.
    pub source: Option<String>,
}

/// A compiler or a runtime.
pub enum Tool {
    /// With the names that were tried.
    Missing(Vec<String>),
    /// The error says why it gave no version.
    Found { path: PathBuf, version: Result<String, String> },
}

/// How the judge dealt with one of its own misbehaving programs.
pub struct SelfTest {
    pub name: &'static str,
    pub result: CaseResult,
    /// What the judge did wrong.
    pub fault: Option<String>,
}
