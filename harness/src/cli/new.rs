//! `cpjudge new`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::report::{Terminal, practice};
use cpjudge_core::build;
use cpjudge_core::load::Workspace;
use cpjudge_core::load::template::SolutionTemplate;
use cpjudge_core::model::Sink;
use cpjudge_core::practice::{folder, solver};

const EXAMPLES: &str = "Examples:
  cpjudge new two-sum --language python    a folder with a solution to start from
  cpjudge new uva11624                     in the workspace: a solver, a problem and its fixtures";

/// Start a problem from a template
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem's name; a path such as ./a gives a plain folder even in the workspace
    id: PathBuf,
    #[command(flatten)]
    template_options: TemplateOptions,
}

/// The options of a command that makes solutions.
#[derive(clap::Args)]
pub struct TemplateOptions {
    /// The language of new solutions [default: that of cpjudge.toml, or cpp]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

impl TemplateOptions {
    pub fn has_language(&self) -> bool {
        self.language.is_some()
    }

    pub fn template(&self, folder: &Path, sink: &mut dyn Sink) -> Result<SolutionTemplate> {
        SolutionTemplate::choose(folder, self.language.as_deref(), sink)
    }
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let id = args.id.to_string_lossy();
    let rows = if let Some(workspace) =
        Workspace::find().filter(|_| !id.contains(std::path::is_separator))
    {
        ensure!(
            matches!(args.template_options.language.as_deref(), None | Some("rust" | "rs")),
            "the workspace's solvers are in Rust; for a plain folder in another language, give a \
             path such as ./{id}"
        );
        practice::started_solver(&id, &solver::start(&workspace, &id, terminal)?)
    } else {
        let template = args.template_options.template(&args.id, terminal)?;
        let solution = folder::start(&args.id, &template, terminal)?;
        build::precompile_later(&solution.file);
        practice::started(&solution)
    };
    terminal.print(&rows);
    Ok(0)
}
