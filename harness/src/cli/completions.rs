//! `cpjudge completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::report::Destination;

const EXAMPLES: &str = "Examples:
  source <(cpjudge completions bash)    in ~/.bashrc
  source <(cpjudge completions zsh)     in ~/.zshrc, after compinit
  cpjudge completions fish | source     in ~/.config/fish/config.fish";

/// Print a shell script for tab completion
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<u8> {
    // Made in memory, because the generator panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "cpjudge", &mut script);
    Destination::print(&script).map(|()| 0)
}
