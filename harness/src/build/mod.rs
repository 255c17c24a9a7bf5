//! Turns what the user named into a [`Program`] that can run.

mod cargo;

use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

use crate::exec;
use crate::model::Program;
pub use cargo::solvers;

/// A file that is ready to run as it is.
pub fn executable(file: &Path) -> Result<Program> {
    let name = file.display();
    ensure!(file.metadata().with_context(|| name.to_string())?.is_file(), "{name}: not a file");
    ensure!(exec::is_executable(file), "{name}: not executable; try `chmod +x`");
    Ok(Program::new(path::absolute(file)?))
}
