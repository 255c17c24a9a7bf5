//! `cpjudge spec`.

use std::path::PathBuf;

use anyhow::Result;
use cpjudge_core::ops::spec;

use crate::report::{Destination, Terminal};

const EXAMPLES: &str = "Examples:
  cpjudge spec a.cpp                            with the samples and statement.md beside it
  cpjudge spec a.cpp --statement - --save       paste the statement, and write input.spec
  cpjudge spec maze/ --statement page.html";

/// Print an input.spec that is inferred from the statement and the samples
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your solution, a problem's folder, or a problem of the workspace [default: the current folder]
    #[arg(value_name = "FILE|DIR")]
    name: Option<PathBuf>,
    #[command(flatten)]
    statement: Statement,
    /// Also write it to input.spec, unless there is one
    #[arg(long)]
    save: bool,
}

#[derive(clap::Args)]
pub struct Statement {
    /// The statement to infer a spec from, or - for stdin [default: statement.md, .txt, .html or .tex]
    #[arg(long = "statement", id = "statement", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let text =
        spec::run(args.name.as_deref(), args.statement.file.as_deref(), args.save, terminal)?;
    Destination::print(text.as_bytes()).map(|()| 0)
}
