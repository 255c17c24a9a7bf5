//! How a program can run in an interpreter that has been started already.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Such a run is quick, but is not how a judge starts the program: it must decide no verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WarmStart {
    pub host: Host,
    /// The arguments that name the program. The interpreter's own come before, and the run's after.
    pub program_args: Range<usize>,
}

/// What an interpreter is started with, in place of the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Host {
    /// Forks for each run. One argument names the script.
    Python,
    /// Loads the program's classes afresh for each run. They are named by `-cp FOLDER CLASS` or by
    /// `-jar FILE`. This folder holds [`Host::JAVA_SOURCE`], compiled.
    Jvm(PathBuf),
}

impl Host {
    pub const JAVA_CLASS: &str = "WarmHost";
    pub const JAVA_SOURCE: &str = include_str!("../hosts/WarmHost.java");
}
