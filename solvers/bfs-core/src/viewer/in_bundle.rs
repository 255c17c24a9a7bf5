//! What `cpjudge bundle` takes in place of the rest of this folder.

use std::process::ExitCode;

use crate::error::Result;
use crate::input::Input;
use crate::program::{Output, run};
use crate::space::States;
use crate::spaces::Grid;

/// Shows nothing.
// A judge passes no flags, so a submission goes without `--trace` and `--svg`.
pub struct Viewer;

impl Viewer {
    /// As [`run`].
    pub fn run(solve: impl FnOnce(&mut Input, &mut Output, &mut Self) -> Result<()>) -> ExitCode {
        run(|input, output| solve(input, output, &mut Self))
    }

    /// Does nothing.
    ///
    /// # Errors
    ///
    /// None.
    pub fn show(
        &mut self,
        _output: &mut Output,
        _grid: &Grid,
        _starts: impl States<Grid>,
        _goals: impl States<Grid>,
    ) -> Result<()> {
        Ok(())
    }
}
