//! Where a stress run's inputs come from.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use cpjudge_spec::{LARGEST_INPUT, Request, Spec};

use crate::load::{self, clean::clean};
use crate::model::{Limits, Origin, Program, Size};
use crate::text;
use cpjudge_exec::{Runner, describe_status, sandbox_hint};

pub enum Source<'a> {
    Spec(&'a Path, &'a Arc<Spec>),
    /// With the spec that its inputs must fit, if there is one.
    Generator(&'a Path, Program, Option<&'a Arc<Spec>>),
}

impl Source<'_> {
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
        let size = matches!(self, Self::Spec(..)).then_some(request.size);
        Origin { seed: request.seed, size, shape: request.shape.map(|shape| shape.name) }
    }

    /// `None` if cancelled.
    pub fn input(&self, request: &Request, runner: &mut Runner) -> Result<Option<Vec<u8>>> {
        let (file, program, spec) = match self {
            Self::Spec(file, spec) => return load::spec::generate(file, spec, *request).map(Some),
            Self::Generator(file, program, spec) => (file.display(), program, spec),
        };
        let failed = || format!("the generator {file} failed with seed {}", request.seed);
        let folder = runner.fresh_folder()?.to_owned();
        let program = program.clone().with_args([request.seed.to_string()]);
        let run = runner
            .capture_alone(&program, &folder, Self::generator_limits())
            .with_context(failed)?;
        if run.was_cancelled() {
            return Ok(None);
        }
        if !run.execution.succeeded() {
            let cause = run
                .execution
                .stop
                .map_or(describe_status(run.execution.status), |_| "it broke its limits".into());
            bail!(
                "{}: {cause}\n{}{}",
                failed(),
                text::plain(run.stderr.excerpt(0, 1024)?.joined()).trim_end(),
                sandbox_hint(&program, &run)
            );
        }
        let input = clean(run.stdout)?.0.read(0..u64::MAX)?;
        if let Some(spec) = spec {
            load::spec::parse_input(spec, &input)?
                .map_err(|it| anyhow!("{}: its input breaks the spec: {it}", failed()))?;
        }
        Ok(Some(input))
    }
}
