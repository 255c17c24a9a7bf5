//! Writes the generated inputs under `fixtures/`, and the answer to every input from the problem's
//! `brute.rs`.

mod fixture_file;
mod problem;
mod reference;

use std::env;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::problem::Problem;

/// Write the generated inputs, and the answer to every input from the problem's brute.rs
#[derive(Parser)]
struct Options {
    /// Change nothing; name each file that differs, and exit with 1 if any does
    #[arg(long)]
    check: bool,
    /// Folders under problems/ [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    enter_workspace()?;
    let (mut total, mut outdated) = (0, 0);
    for problem in Problem::select(&options.problems)? {
        for file in problem.fixture_files()? {
            total += 1;
            if file.is_up_to_date()? {
                continue;
            }
            outdated += 1;
            if options.check {
                println!("differs: {}", file.path.display());
            } else {
                file.write()?;
                println!("wrote {}", file.path.display());
            }
        }
    }
    println!("{outdated} of {total} files {}", if options.check { "differ" } else { "written" });
    Ok(if options.check && outdated > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// From the workspace's root, every path is short enough to print as it is.
fn enter_workspace() -> Result<()> {
    let here = env::current_dir().context("cannot find the current folder")?;
    let root = here
        .ancestors()
        .find(|folder| folder.join("problems").is_dir() && folder.join("fixtures").is_dir())
        .with_context(|| format!("no problems/ and fixtures/ in or above {}", here.display()))?;
    env::set_current_dir(root).with_context(|| format!("cannot enter {}", root.display()))
}
