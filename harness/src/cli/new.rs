//! `cpjudge new`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::report::{Terminal, practice};
use cpjudge_core::load::Workspace;
use cpjudge_core::load::starter::Starter;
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
    starting: Starting,
}

/// The options of a command that makes solutions.
#[derive(clap::Args)]
pub struct Starting {
    /// The language of new solutions [default: that of cpjudge.toml, or cpp]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

impl Starting {
    pub fn starter(&self, folder: &Path, sink: &mut dyn Sink) -> Result<Starter> {
        Starter::choose(folder, self.language.as_deref(), sink)
    }
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let id = args.id.to_string_lossy();
    let rows = if let Some(workspace) = Workspace::find().filter(|_| !id.contains('/')) {
        ensure!(
            matches!(args.starting.language.as_deref(), None | Some("rust" | "rs")),
            "the workspace's solvers are in Rust; for a plain folder in another language, give a \
             path such as ./{id}"
        );
        practice::started_solver(&id, &solver::start(&workspace, &id, terminal)?)
    } else {
        let starter = args.starting.starter(&args.id, terminal)?;
        practice::started(&folder::start(&args.id, &starter, terminal)?)
    };
    terminal.print(&rows);
    Ok(0)
}
