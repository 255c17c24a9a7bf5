//! `cpjudge gen`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use cpjudge_spec::{Request, Shape};

use super::options::Confining;
use super::spec::Statement;
use crate::report::{Destination, Terminal};
use cpjudge_core::build;
use cpjudge_core::model::Layer;
use cpjudge_core::ops::{Environment, generate};
use cpjudge_exec::Cancel;

const MOST_SEEDS: u64 = 100_000;
const EXAMPLES: &str = "Examples:
  cpjudge gen maze --seed 7
  cpjudge gen --spec input.spec --seed 1 --size 100000 --shape long > big.in
  cpjudge gen --seeds 0-99 --generator gen.py";

/// Print a valid input; the same arguments give the same bytes on every machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your solution, or a problem's folder, letter or id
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
    /// Save an input for each of these seeds, such as 0-99, in place of printing one
    #[arg(long, value_name = "FIRST-LAST", value_parser = seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Where --seeds saves the inputs [default: among the problem's tests]
    #[arg(long, value_name = "DIR", requires = "seeds")]
    save: Option<PathBuf>,
    /// A program that prints an input, given a seed as its argument [default with --seeds: gen.*, if there is no spec]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["statement", "size", "shape", "cases"])]
    generator: Option<PathBuf>,
    /// The upper bound for lengths, counts and the sides of grids
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    size: u64,
    /// One fixed shape, with every size at --size [default: varied by the seed]
    #[arg(long, value_parser = PossibleValuesParser::new(Shape::all().map(|shape| shape.name)))]
    shape: Option<String>,
    /// The number of cases, as far as the spec allows
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 30))]
    cases: Option<u64>,
    #[command(flatten)]
    confining: Confining,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let shape = args.shape.as_deref().and_then(Shape::named);
    let options = generate::Options {
        problem: args.problem.clone(),
        spec: args.spec.clone(),
        statement: args.statement.file.clone(),
        generator: args.generator.clone(),
        request: Request { shape, cases: args.cases, ..Request::new(args.seed, args.size) },
        environment: Environment {
            flags: Layer::default(),
            building: build::Options::default(),
            sandbox: args.confining.mode(),
            jobs: 1,
        },
    };
    let (cancel, mut input) = (&Cancel::default(), Vec::new());
    let run = terminal.follow(|sink| match args.seeds.clone() {
        Some(seeds) => generate::many(&options, seeds, args.save.as_deref(), cancel, sink),
        None => generate::one(&options, cancel, sink).map(|made| input = made),
    });
    if let Some(error) = run.ending.error {
        bail!(error);
    }
    Destination::print(&input).map(|()| 0)
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let parse = |(first, last): (&str, &str)| Some(first.parse().ok()?..=last.parse().ok()?);
    let is_sound =
        |seeds: &RangeInclusive<u64>| !seeds.is_empty() && seeds.end() - seeds.start() < MOST_SEEDS;
    let seeds = text.split_once('-').and_then(parse).filter(is_sound);
    seeds.ok_or_else(|| {
        format!("expected FIRST-LAST, such as 0-99, with at most {MOST_SEEDS} seeds")
    })
}
