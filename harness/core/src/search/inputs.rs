//! Where a stress run's inputs come from.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use cpjudge_spec::{LARGEST_INPUT, Request, Spec};

use crate::judge::generator;
use crate::load::{self, clean::clean};
use crate::model::{Limits, Origin, Program, Recipe, Size};
use cpjudge_exec::Runner;

pub enum InputSource<'a> {
    Spec(&'a Path, &'a Arc<Spec>),
    /// With the spec that its inputs must fit, if there is one.
    Generator(&'a Path, Program, Option<&'a Arc<Spec>>),
}

impl InputSource<'_> {
    pub fn generator_limits() -> Limits {
        Limits::for_tool(Duration::from_secs(10), Size::mib(2048), Size(LARGEST_INPUT as u64))
    }

    /// 0 if sizes are not ours to choose.
    pub fn largest_size(&self) -> u64 {
        match self {
            Self::Spec(_, spec) if spec.largest_size() > 0 => spec.largest_size(),
            Self::Spec(_, spec) => spec.most_cases().unwrap_or(0),
            Self::Generator(..) => 0,
        }
    }

    pub fn origin(&self, request: &Request) -> Origin {
        let Request { seed, size, shape, cases, .. } = *request;
        let recipe = match self {
            Self::Spec(..) => Recipe::Gen { size, shape: shape.map(|shape| shape.name), cases },
            Self::Generator(..) => Recipe::Generator,
        };
        Origin { seed, recipe }
    }

    /// An error comes from an ordinary run of the generator.
    pub fn input(&self, request: &Request, runner: &mut Runner) -> Result<Vec<u8>> {
        let input = self.make(request, runner);
        if input.is_err() && runner.has_run_warm() {
            runner.allow_warm_starts(false);
            return self.make(request, runner);
        }
        input
    }

    fn make(&self, request: &Request, runner: &mut Runner) -> Result<Vec<u8>> {
        let (file, program, spec) = match self {
            Self::Spec(file, spec) => return load::spec::generate(file, spec, *request),
            Self::Generator(file, program, spec) => (file.display(), program, spec),
        };
        let failed = || format!("the generator {file} failed with seed {}", request.seed);
        let program = program.clone().with_args([request.seed.to_string()]);
        let made =
            generator::run(&program, Self::generator_limits(), runner).with_context(failed)?;
        let input = clean(made)?.0.read(0..u64::MAX)?;
        if let Some(spec) = spec {
            load::spec::parse_input(spec, &input)?
                .map_err(|flaw| anyhow!("{}: its input breaks the spec: {flaw}", failed()))?;
        }
        Ok(input)
    }
}
