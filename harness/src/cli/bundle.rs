//! `cpjudge bundle`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::report::{Destination, Terminal};
use cpjudge_bundle as bundle;
use cpjudge_core::load::Workspace;

/// Print a problem's solver, or your C or C++ source, as one file to submit
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cpjudge bundle maze > main.rs\n  cpjudge bundle a.cpp > submit.cpp"
)]
pub struct Args {
    /// A problem of the workspace, or a C or C++ source file
    #[arg(value_name = "PROBLEM|FILE")]
    target: PathBuf,
}

pub fn run(Args { target }: &Args, terminal: &mut Terminal) -> Result<u8> {
    terminal.use_stderr = true;
    let id = target.to_string_lossy();
    let source = match Workspace::find() {
        Some(workspace) if workspace.has_problem(&id) || !looks_like_file(target) => {
            let problem = workspace.problems(&[id.into()], terminal)?.remove(0)?;
            let solver = problem.solver.context("the problem has no solver")?;
            bundle::solver(&workspace.absolute_root()?, &solver, terminal)?
        }
        None if !looks_like_file(target) => {
            bail!("there is no file `{id}`, and this folder is not inside a workspace of problems")
        }
        _ => bundle::file(target, terminal)?,
    };
    Destination::print(&source).map(|()| 0)
}

fn looks_like_file(target: &Path) -> bool {
    target.is_file() || target.extension().is_some() || target.components().count() > 1
}
