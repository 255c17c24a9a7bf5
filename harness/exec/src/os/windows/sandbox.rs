//! There is no sandbox here.

use std::env;
use std::path::PathBuf;

pub use crate::os::no_sandbox::{HAS_SANDBOX, enforcement};

/// Where the system keeps its programs and libraries. Compilers can be installed anywhere.
pub fn system_paths() -> Vec<PathBuf> {
    let variables = ["SystemRoot", "ProgramFiles", "ProgramFiles(x86)"];
    variables.into_iter().filter_map(env::var_os).map(PathBuf::from).collect()
}
