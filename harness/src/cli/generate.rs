//! `cpjudge gen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use cpjudge_spec::{Request, Shape};

use super::spec::Statement;
use crate::report::{Destination, Terminal};
use cpjudge_core::ops::generate;

const EXAMPLES: &str = "Examples:
  cpjudge gen maze --seed 7
  cpjudge gen --spec input.spec --seed 1 --size 100000 --shape long > big.in";

/// Print a valid input; the same arguments give the same bytes on every machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A problem of the workspace, or a problem's folder
    #[arg(conflicts_with = "spec")]
    problem: Option<PathBuf>,
    /// The description of the input [default: the problem's, ./input.spec, or an inferred one]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    #[command(flatten)]
    statement: Statement,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The upper bound for lengths, counts and the sides of grids
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    size: u64,
    /// One fixed shape, with every size at --size [default: varied by the seed]
    #[arg(long, value_parser = PossibleValuesParser::new(Shape::all().map(|shape| shape.name)))]
    shape: Option<String>,
    /// The number of cases, as far as the spec allows
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 30))]
    cases: Option<u64>,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let shape = args.shape.as_deref().and_then(Shape::named);
    let request = Request { shape, cases: args.cases, ..Request::new(args.seed, args.size) };
    let (file, statement) = (args.spec.as_deref(), args.statement.file.as_deref());
    let input = generate::run(args.problem.as_deref(), file, statement, request, terminal)?;
    Destination::print(&input).map(|()| 0)
}
