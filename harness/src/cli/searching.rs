//! The options of the commands that make their own inputs.

use std::path::PathBuf;
use std::time::Duration;

use cpjudge_core::model::Time;
use cpjudge_core::ops::{self, search};

use super::options::{Building, Jobs, Judging};
use super::spec::Statement;

pub const SHRINK_TIME: Time = Time(Duration::from_secs(30));

#[derive(clap::Args)]
pub struct Subject {
    /// Your solution, or a problem's folder, letter or id [default: the current folder]
    #[arg(value_name = "PROBLEM|FILE")]
    name: Option<PathBuf>,
    /// A source file or an executable [default: the problem's solver]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// A command in place of --solution
    #[arg(long, value_name = "CMD", conflicts_with = "solution")]
    command: Option<String>,
    /// The problem's folder of tests, in place of PROBLEM
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// The description of the input [default: input.spec in the problem's or the solution's folder, or an inferred one]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    #[command(flatten)]
    statement: Statement,
}

/// Those of a search that ends in a saved case.
#[derive(clap::Args)]
pub struct Searching {
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    subject: Subject,
    /// A solution that is known to be right; of several, the majority decides [default: brute.* in the problem's or the solution's folder]
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
    /// Where to save a failing case [default: among the problem's tests]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How long shrinking may take [default: 30s]
    #[arg(long, value_name = "TIME")]
    shrink_time: Option<Time>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    building: Building,
}

impl Subject {
    pub fn options(self) -> ops::Subject {
        let Self { name, solution, command, tests, spec, statement } = self;
        ops::Subject { name, solution, command, tests, spec, statement: statement.file }
    }
}

impl Searching {
    pub fn options(self) -> search::Options {
        search::Options {
            subject: self.subject.options(),
            environment: self.judging.environment(self.building.options(), self.jobs.count()),
            references: self.reference,
            save: self.save,
            shrink_time: self.shrink_time.unwrap_or(SHRINK_TIME).0,
        }
    }
}
