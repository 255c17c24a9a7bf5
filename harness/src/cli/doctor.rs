//! `cpjudge doctor`.

use cpjudge_core::build;
use cpjudge_core::model::Layer;
use cpjudge_core::ops::{self, Environment};
use cpjudge_exec::Cancel;

use super::options::{Confining, Jobs};
use crate::report::{Rerun, Terminal, doctor};

/// Show what is installed, and check that verdicts are right on this machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpjudge doctor")]
pub struct Args {
    #[command(flatten)]
    confining: Confining,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> u8 {
    let environment = Environment {
        flags: Layer::default(),
        building: build::Options::default(),
        sandbox: args.confining.mode(),
        jobs: Jobs::default().count(),
    };
    terminal.print(&[doctor::heading()]);
    let run = terminal.follow(|sink| ops::doctor::run(&environment, &Cancel::default(), sink));
    terminal.finish(&run, &Rerun::default());
    run.exit_code()
}
