//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, value_parser};

use cpjudge_core::build;
use cpjudge_core::model::{
    CompareMode, FileName, Layer, Objective, Processes, Protocol, Sandbox, SandboxName, Score,
    Shard, Size, Time, Tolerance,
};
use cpjudge_core::ops::{Changed, Environment};
use cpjudge_exec as exec;

/// The flags that bear on a verdict. Each beats the same key of `problem.toml`.
#[derive(Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// CPU time for one case, such as 2s or 500ms [default: 2s]
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    time_limit: Option<Time>,
    /// Resident memory, such as 256MiB or 256 [default: 256MiB]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    memory_limit: Option<Size>,
    /// Size of the output [default: 64MiB or twice the answer, whichever is larger]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    output_limit: Option<Size>,
    /// What must match: lines, tokens or exact [default: lines]
    #[arg(long, value_name = "MODE")]
    compare: Option<CompareMode>,
    /// Treat upper and lower case as the same
    #[arg(long)]
    ignore_case: bool,
    /// Accept real numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true)]
    tolerance: Option<Tolerance>,
    /// A program that decides whether an output is right
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// The judges' source that holds `main` and calls the solution, or its header; may be repeated
    #[arg(long, value_name = "FILE")]
    grader: Vec<PathBuf>,
    /// A program that the solution talks to
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// The checker's or interactor's protocol: testlib, icpc, cms or ahc [default: testlib]
    #[arg(long, value_name = "NAME")]
    protocol: Option<Protocol>,
    /// How many processes of the solution talk to a cms manager [default: 1]
    #[arg(long, value_name = "N")]
    processes: Option<Processes>,
    /// The solution talks to a cms manager through two FIFOs that its arguments name
    #[arg(long)]
    fifos: bool,
    /// CPU time for a checker or an interactor [default: 10s]
    #[arg(long, value_name = "TIME")]
    checker_time_limit: Option<Time>,
    /// The score that counts as full marks for a testlib checker [default: 1]
    #[arg(long, value_name = "POINTS")]
    full_score: Option<Score>,
    /// Optimise a score, in place of matching an answer: min or max
    #[arg(long, value_name = "GOAL")]
    objective: Option<Objective>,
    /// The file that the solution reads in place of stdin
    #[arg(long, value_name = "NAME")]
    input_file: Option<FileName>,
    /// The file that the solution writes in place of stdout
    #[arg(long, value_name = "NAME")]
    output_file: Option<FileName>,
    /// Leave inputs as they are, with any CRLF, byte-order mark or UTF-16
    #[arg(long)]
    raw_input: bool,
    #[command(flatten)]
    pub confining: Confining,
}

#[derive(Args)]
pub struct Confining {
    /// The sandbox mode: off, standard, or strict for other people's code [default: standard]
    #[arg(long, value_name = "MODE")]
    sandbox: Option<SandboxName>,
}

/// Which part of the work is done.
#[derive(Args)]
pub struct Part {
    /// Judge only the problems that a change since this git revision can affect
    #[arg(long, value_name = "REV")]
    changed: Option<String>,
    /// Judge only part K of N; `merge` joins the parts' JSON reports
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

#[derive(Args)]
#[command(next_help_heading = "Building")]
pub struct Building {
    /// Build with sanitizers and assertions, relax the limits, and find the line of a crash
    #[arg(long)]
    pub debug: bool,
    #[arg(long, help = "Build as on your own machine: LOCAL is defined, and ONLINE_JUDGE is not")]
    local: bool,
    /// The solution's language, such as pypy [default: by extension]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Define a macro for C and C++; may be repeated
    #[arg(long, short = 'D', value_name = "NAME[=VALUE]")]
    define: Vec<String>,
}

#[derive(Args, Default)]
pub struct Jobs {
    /// How many cases run at once [default: the number of physical cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Judging {
    pub fn environment(&self, building: build::Options, jobs: usize) -> Environment {
        let flags = Layer {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            compare: self.compare,
            ignore_case: self.ignore_case.then_some(true),
            tolerance: self.tolerance,
            checker: self.checker.clone(),
            grader: self.grader.clone(),
            interactor: self.interactor.clone(),
            protocol: self.protocol,
            processes: self.processes,
            fifos: self.fifos.then_some(true),
            checker_time_limit: self.checker_time_limit,
            full_score: self.full_score,
            objective: self.objective,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            raw_input: self.raw_input.then_some(true),
            is_interactive: false,
        };
        Environment { flags, building, sandbox: self.confining.mode(), jobs }
    }
}

impl Confining {
    pub fn mode(&self) -> Option<Sandbox> {
        self.sandbox.map(|name| name.0)
    }
}

impl Building {
    pub fn options(&self) -> build::Options {
        let (language, defines) = (self.language.clone(), self.define.clone());
        build::Options {
            debug: self.debug,
            local: self.local,
            language,
            defines,
            ..build::Options::default()
        }
    }
}

/// The flags that bear on a verdict as the user typed them, for a command that must give the same.
pub fn as_typed(given: &ArgMatches) -> Vec<OsString> {
    let mut words = Vec::new();
    for flag in Building::augment_args(Judging::augment_args(Command::default())).get_arguments() {
        let id = flag.get_id().as_str();
        let is_known = given.try_contains_id(id).is_ok();
        if is_known && given.value_source(id) == Some(ValueSource::CommandLine) {
            for value in given.get_raw(id).into_iter().flatten() {
                words.push(format!("--{}", flag.get_long().unwrap_or(id)).into());
                words.extend(flag.get_action().takes_values().then(|| value.into()));
            }
        }
    }
    words
}

impl Part {
    pub fn changed(&self, reports: &[&Path]) -> Option<Changed> {
        let reports = reports.iter().map(Into::into).collect();
        self.changed.clone().map(|revision| Changed { revision, reports })
    }
}

impl Jobs {
    /// Two cases on the threads of one core would slow each other down. A container may also be
    /// allowed fewer cores than the machine has.
    pub fn count(&self) -> usize {
        let allowed = || thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs
            .map_or_else(|| num_cpus::get_physical().min(allowed()), usize::from)
            .min(exec::most_jobs())
    }
}
