//! `cpjudge list`.

use anyhow::Result;

use crate::report::{Terminal, listing};
use cpjudge_core::load::Workspace;

/// List the workspace's problems, with their cases and limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpjudge list")]
pub struct Args {}

pub fn run(terminal: &mut Terminal) -> Result<u8> {
    let problems = Workspace::require()?.problems(&[], terminal)?;
    let problems: Vec<_> = problems.into_iter().map(|loaded| loaded?.with_cases()).collect();
    terminal.print(&listing::rows(&problems));
    let mut code = 0;
    for error in problems.iter().filter_map(|loaded| loaded.as_ref().err()) {
        terminal.error(&error.message);
        code = super::UNDECIDED;
    }
    Ok(code)
}
