//! `cpjudge bundle`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::report::{Destination, Terminal};
use cpjudge_bundle as bundle;
use cpjudge_core::load::{Workspace, contest};

const EXAMPLES: &str = "Examples:
  cpjudge bundle a.cpp > submit.cpp
  cpjudge bundle a.cpp --keep atcoder/ --strip-local > submit.cpp
  cpjudge bundle src/bin/a.rs > submit.rs
  cpjudge bundle maze > main.rs";

/// Print a solution with its own libraries, as one file to submit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source in C, C++, Python or Rust, or a problem [default: the solution in this folder]
    #[arg(value_name = "PROBLEM|FILE")]
    target: Option<PathBuf>,
    /// Leave out a header, a folder of headers, a module or a crate that the judge has
    #[arg(long, value_name = "NAME")]
    keep: Vec<PathBuf>,
    #[arg(long, help = "Drop the C and C++ code under #ifdef LOCAL and #ifndef ONLINE_JUDGE")]
    strip_local: bool,
    /// Drop the C and C++ code under #ifdef MACRO
    #[arg(short = 'U', long, value_name = "MACRO")]
    undefine: Vec<String>,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let Args { target, keep, strip_local, undefine } = args;
    let options = bundle::Options {
        kept: keep.clone(),
        strips_local: *strip_local,
        undefined: undefine.clone(),
        ..bundle::Options::default()
    };
    terminal.use_stderr = true;
    let is_id = |name: &&PathBuf| {
        Workspace::find().is_some_and(|workspace| workspace.has_problem(&name.to_string_lossy()))
    };
    let target = &match target.as_ref().filter(is_id) {
        Some(id) => id.clone(),
        None => contest::solution(target.as_deref(), terminal)?,
    };
    let id = target.to_string_lossy();
    let source = match Workspace::find() {
        Some(workspace) if workspace.has_problem(&id) || !looks_like_file(target) => {
            let problem = workspace.problems(&[id.into()], terminal)?.remove(0)?;
            let solver = problem.solutions.solver.context("the problem has no solver")?;
            bundle::solver(&workspace.absolute_root()?, &solver, &options, terminal)?
        }
        None if !looks_like_file(target) => {
            bail!("there is no file `{id}`, and this folder is not inside a workspace of problems")
        }
        _ => bundle::file(target, &options, terminal)?,
    };
    Destination::print(&source).map(|()| 0)
}

fn looks_like_file(target: &Path) -> bool {
    target.is_file() || target.extension().is_some() || target.components().count() > 1
}
