//! `cpjudge listen`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::new::TemplateOptions;
use crate::report::{Terminal, practice};
use cpjudge_core::build;
use cpjudge_core::load::template::SolutionTemplate;
use cpjudge_core::model::{Import, Layout, Sink};
use cpjudge_core::practice::{Batches, DEFAULT_PORTS, Server, folder};
use cpjudge_exec::{self as exec, RealPath};

const EXAMPLES: &str = "Examples:
  cpjudge listen                                        a folder here for each problem
  cpjudge listen --layout '{contest}/{problem}'         folders such as 1343/c and abc300/d
  cpjudge listen --into round-900 --once --language py  one contest, to be solved in Python";

/// Import problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(long, value_name = "N", help = port_help())]
    port: Option<u16>,
    /// Where the problems' folders go
    #[arg(long, value_name = "DIR", default_value = ".")]
    into: PathBuf,
    /// Each problem's folder in there, from {judge}, {contest}, {problem} and {title} [default:
    /// that of cpjudge.toml, or {title}]
    #[arg(long, value_name = "PATTERN")]
    layout: Option<Layout>,
    /// End after one problem or one whole contest
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    template_options: TemplateOptions,
}

fn port_help() -> String {
    let ports: Vec<String> = DEFAULT_PORTS.iter().map(u16::to_string).collect();
    format!("The port, or 0 for any [default: the first that is free of {}]", ports.join(", "))
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let template = args.template_options.template(&args.into, terminal)?;
    let layout = args.layout.as_ref().unwrap_or(&template.config.layout);
    let mut server = Server::bind(args.port)?;
    let into = fs::create_dir_all(&args.into).and_then(|()| args.into.real_path());
    let into = into.with_context(|| format!("cannot make the folder {}", args.into.display()))?;
    terminal.print(&practice::listening(server.port()?, &into, &template.language));

    let mut batches = Batches::default();
    loop {
        let received = server.receive(batches.deadline(), terminal);
        // Ctrl-C is the usual way out, and no error.
        if received.is_err() && exec::interruption().is_some() {
            return Ok(super::UNDECIDED);
        }
        if let Some(import) = received? {
            let progress = batches.count(import.batch.clone());
            let folder = folder::choose(&args.into, layout, &import, &progress.folders);
            match save(&folder, &import, &template, terminal) {
                Ok(()) => progress.folders.push(folder),
                Err(error) => terminal.error(&format!("{}: {error:#}", import.title)),
            }
        }
        while let Some(ended) = batches.take_ended() {
            if !ended.is_whole() {
                let (arrived, size) = (ended.arrived, ended.batch.size);
                terminal.error(&format!("only {arrived} of {size} problems came; click again"));
            }
            if args.once {
                let is_saved = ended.is_whole() && ended.folders.len() == ended.arrived;
                return Ok(if is_saved { 0 } else { super::UNDECIDED });
            }
        }
    }
}

fn save(
    folder: &Path,
    import: &Import,
    template: &SolutionTemplate,
    terminal: &mut Terminal,
) -> Result<()> {
    for warning in &import.warnings {
        terminal.warn(&format!("{}: {warning}", import.title));
    }
    let solution = folder::fill(folder, import, template, terminal)?;
    terminal.print(&practice::imported(import, &solution));
    build::precompile_later(&solution.file);
    Ok(())
}
