//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZero;
use std::thread;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, value_parser};

use crate::model::{CompareMode, Settings, Sink, Size, Time, Tolerance};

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
    /// Treat capital and small letters as the same
    #[arg(long)]
    ignore_case: bool,
    /// Accept real numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true)]
    tolerance: Option<Tolerance>,
}

#[derive(Args)]
pub struct Jobs {
    /// How many cases run at once [default: the physical cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Judging {
    pub fn settings(&self, sink: &mut dyn Sink) -> Settings {
        let settings = Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            compare: self.compare,
            ignore_case: self.ignore_case.then_some(true),
            tolerance: self.tolerance,
        };
        for slip in settings.likely_slips() {
            sink.warn(&slip);
        }
        settings
    }

    /// These flags as the user typed them, for a command that must give the same verdict.
    pub fn as_typed(given: &ArgMatches) -> Vec<OsString> {
        let mut words = Vec::new();
        for flag in Self::augment_args(Command::default()).get_arguments() {
            let id = flag.get_id().as_str();
            if given.value_source(id) == Some(ValueSource::CommandLine) {
                words.push(format!("--{}", flag.get_long().unwrap_or(id)).into());
                if flag.get_action().takes_values() {
                    words.extend(given.get_raw(id).into_iter().flatten().map(OsString::from));
                }
            }
        }
        words
    }
}

impl Jobs {
    /// Two cases on the threads of one core would slow each other down. A container may also be
    /// allowed fewer cores than the machine has.
    pub fn count(&self) -> usize {
        let allowed = || thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.map_or_else(|| num_cpus::get_physical().min(allowed()), usize::from)
    }
}
