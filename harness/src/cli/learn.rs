//! `cpjudge learn`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::new::TemplateOptions;
use crate::report::{Terminal, practice};
use cpjudge_core::{load, practice::course};

const USUAL_FOLDER: &str = "learn-bfs";
const EXAMPLES: &str = "Examples:
  cpjudge learn                          the course in learn-bfs/; inside it, restores missing files
  cpjudge learn bfs --language python    in bfs/, to be solved in Python";

/// Write a course on breadth-first search: a lesson and nine problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where it goes; no file is replaced [default: the course that you are in, or learn-bfs]
    dir: Option<PathBuf>,
    #[command(flatten)]
    template_options: TemplateOptions,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let root = args.dir.clone().or_else(load::course::current).unwrap_or(USUAL_FOLDER.into());
    ensure!(root.is_dir() || !root.exists(), "{}: not a folder", root.display());
    let template = args.template_options.template(&root, terminal)?;
    let written = course::write(&root, &template, args.template_options.has_language(), terminal)?;
    terminal.print(&practice::course_written(&root, &template.language, &written));
    Ok(0)
}
