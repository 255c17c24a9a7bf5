//! Turns arguments into an operation's options: one file per command.

mod add;
mod bundle;
mod completions;
mod debug;
mod doctor;
mod generate;
mod learn;
mod list;
mod listen;
mod merge;
mod new;
mod options;
mod reports;
mod run;
mod scale;
mod searching;
mod shrink;
mod spec;
mod stress;
mod test;
mod verify;
mod watching;
mod wildcards;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::report::Terminal;
use cpjudge_exec as exec;

/// The exit code when the judge could not decide. Usage errors get it from clap.
const UNDECIDED: u8 = 2;

/// A local judge for competitive programming
#[derive(Parser)]
#[command(name = "cpjudge", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Test(Box<test::Args>),
    Run(run::Args),
    Debug(Box<debug::Args>),
    Listen(listen::Args),
    New(new::Args),
    Add(add::Args),
    Learn(learn::Args),
    Spec(spec::Args),
    Stress(Box<stress::Args>),
    Shrink(Box<shrink::Args>),
    Scale(Box<scale::Args>),
    Gen(generate::Args),
    Verify(Box<verify::Args>),
    Merge(merge::Args),
    Bundle(bundle::Args),
    List(list::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let given = matches.subcommand().map_or(&matches, |(_, given)| given);
    exec::raise_open_file_limit();
    let mut terminal = Terminal::default();
    let ready = reports::ensure_unread(given).and_then(|()| Ok(exec::catch_interrupts()?));
    let result = ready.and_then(|()| match cli.command {
        Command::Test(args) => test::run(*args, given, &mut terminal),
        Command::Run(args) => Ok(run::run(&args, &mut terminal)),
        Command::Debug(args) => Ok(debug::run(*args, &mut terminal)),
        Command::Listen(args) => listen::run(&args, &mut terminal),
        Command::New(args) => new::run(&args, &mut terminal),
        Command::Add(args) => add::run(&args, &mut terminal),
        Command::Learn(args) => learn::run(&args, &mut terminal),
        Command::Spec(args) => spec::run(&args, &mut terminal),
        Command::Stress(args) => stress::run(*args, given, &mut terminal),
        Command::Shrink(args) => shrink::run(*args, given, &mut terminal),
        Command::Scale(args) => scale::run(*args, &mut terminal),
        Command::Gen(args) => generate::run(&args, &mut terminal),
        Command::Verify(args) => verify::run(*args, given, &mut terminal),
        Command::Merge(args) => merge::run(&args, &mut terminal),
        Command::Bundle(args) => bundle::run(&args, &mut terminal),
        Command::Doctor(args) => Ok(doctor::run(&args, &mut terminal)),
        Command::Completions(args) => completions::run(&args),
        Command::List(list::Args {}) => list::run(&mut terminal),
    });
    let result = result.and_then(|code| terminal.check_written().map(|()| code));
    let code = result.unwrap_or_else(|error| {
        terminal.error(&format!("{error:#}"));
        UNDECIDED
    });
    // An interrupt decides the exit code, whatever the command made of it.
    ExitCode::from(exec::interruption().map_or(code, exec::Interrupt::exit_code))
}
