//! `cpjudge scale`.

use std::path::PathBuf;

use anyhow::Result;

use super::UNDECIDED;
use super::hunting::{self, Subject};
use super::options::{Building, Judging};
use crate::report::{Destination, Terminal, scale};
use cpjudge_core::build::{self, Builder};
use cpjudge_core::hunt::{self, Duel};
use cpjudge_core::load::spec;
use cpjudge_core::model::{Enforcement, Scaling, Settings, SetupError, Time, Verdict};
use cpjudge_exec as exec;

const EXAMPLES: &str = "Examples:
  cpjudge scale a.cpp                           with input.spec beside it
  cpjudge scale maze --solution a.cpp           on a problem of the workspace
  cpjudge scale a.py --spec a.spec --time-limit 1s --time 60s";

/// Show how time and memory grow with the input, and whether the largest input fits the limits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Stop measuring after this long
    #[arg(long, value_name = "TIME", default_value = "20s")]
    time: Time,
    /// Which of the possible inputs to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write a JSON report; with -, stdout holds the JSON alone
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    building: Building,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let json = args.json.as_deref().map(Destination::check).transpose()?;
    terminal.use_stderr = json == Some(Destination::Stdout);
    let mut sandbox = None;
    let measured = measure(args, &mut sandbox, terminal);
    let is_interrupted = exec::interruption().is_some();
    terminal.clear_progress();
    let (found, code) = match measured {
        Ok(Ok(scaling)) => {
            terminal.print(&scale::rows(&scaling, is_interrupted));
            let code = u8::from(scaling.culprit().is_some());
            (Ok(scaling), code)
        }
        Ok(Err(error)) => {
            terminal.setup_error(&error);
            let code = if error.verdict() == Verdict::CompileError { 1 } else { UNDECIDED };
            (Err(error.message), code)
        }
        Err(error) => {
            let message = format!("{error:#}");
            terminal.error(&message);
            (Err(message), UNDECIDED)
        }
    };
    // An error is written too, so that an earlier run's pass never stays behind in the file.
    if let Some(json) = json {
        let found = found.as_ref().map_err(String::as_str);
        json.write(|target| scale::json::write(found, sandbox.as_ref(), is_interrupted, target))?;
    }
    Ok(code)
}

/// The inner error is a solution that cannot be run.
fn measure(
    args: &Args,
    sandbox: &mut Option<Enforcement>,
    terminal: &mut Terminal,
) -> Result<Result<Scaling, SetupError>> {
    let flags = Settings { debug: args.building.debug, ..args.judging.settings(terminal) };
    let plan = args.subject.plan(&flags, terminal)?;
    let file = hunting::require_spec(&plan.problem)?.to_owned();
    let spec = spec::read(&file)?;
    let jobs = num_cpus::get_physical();
    let mut builder = Builder::new(
        args.building.options(),
        sandbox.insert(args.judging.confining.enforcement(terminal)?).clone(),
        jobs,
    );
    let entry = build::entries(&mut builder, vec![plan], terminal)?.remove(0);
    let programs = match entry.programs {
        Ok(programs) => programs,
        Err(error) => return Ok(Err(error)),
    };
    let duel = Duel {
        cancel: exec::Cancel::default(),
        settings: entry.problem.settings.clone(),
        programs: &programs,
        reference: None,
    };
    hunt::scale(&duel, (&file, spec), args.seed, args.time.0, terminal).map(Ok)
}
