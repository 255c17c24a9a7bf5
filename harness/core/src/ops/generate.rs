//! `gen`: makes one valid input, or saves one for each of a range of seeds.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cpjudge_exec::{self as exec, Cancel, Runner};
use cpjudge_spec::Request;

use super::steps::inference::Inference;
use super::steps::{search_tools, subject};
use super::{Environment, Subject};
use crate::load::{self, spec};
use crate::model::{Event, Problem, SaveLocation, Silent, Sink, Solution};
use crate::search::InputSource;
use crate::store::{self, NewCase};
use crate::text::count;

pub struct Options {
    pub problem: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub request: Request,
    pub environment: Environment,
}

pub fn one(options: &Options, cancel: &Cancel, sink: &mut dyn Sink) -> Result<Vec<u8>> {
    let (problem, solution) = options.problem(sink)?;
    options.with_source(
        (&problem, &solution),
        options.generator.as_deref(),
        cancel,
        sink,
        |source, _| source.input(&options.request, &mut Runner::new(cancel)),
    )
}

/// Each input is named by its seed. They go to `folder`, or else among the problem's tests.
pub fn many(
    options: &Options,
    seeds: RangeInclusive<u64>,
    folder: Option<&Path>,
    cancel: &Cancel,
    sink: &mut dyn Sink,
) -> Result<()> {
    let (problem, solution) = options.problem(sink)?;
    let location = match (folder, &options.problem) {
        (Some(folder), _) => Some(SaveLocation { folder: folder.into(), prefix: String::new() }),
        (None, Some(_)) => problem.tests.save_location.clone(),
        (None, None) => load::around(None, &mut Silent)?.tests.save_location,
    };
    let location = location.context("say where the inputs go, with --save DIR")?;
    let mut generator = options.generator.as_deref();
    if generator.is_none() && problem.spec.is_none() && options.statement.is_none() {
        let found = &problem.found_tools.generators;
        generator = search_tools::only(found, "generator", &Solution::Solver)?;
        generator.inspect(|file| sink.note(&format!("the generator is {}", file.display())));
    }
    options.with_source((&problem, &solution), generator, cancel, sink, |source, sink| {
        let mut runner = Runner::new(cancel);
        let (mut saved, mut present, mut taken) = (0_usize, 0, Vec::new());
        for seed in seeds {
            exec::ensure_uninterrupted()?;
            sink.emit(Event::Status(&format!("seed {seed}")));
            let input = source.input(&Request { seed, ..options.request }, &mut runner)?;
            let (case, name) = (NewCase { input: &input, answer: None }, format!("{seed:04}"));
            if store::is_free(&location, &name) {
                case.save(&location, [name].into_iter())?;
                saved += 1;
            } else if case.find(&location, &name).is_some() {
                present += 1;
            } else {
                taken.push(name);
            }
        }
        let folder = location.folder.display();
        let earlier = (present > 0).then(|| format!(", which had {present} of them already"));
        sink.note(&format!(
            "saved {} in {folder}{}",
            count(saved, "input"),
            earlier.unwrap_or_default()
        ));
        if let Some(first) = taken.first() {
            bail!(
                "{} not saved: {folder} has other cases under their names, such as {}{first}; \
                 delete those, or give --save DIR",
                count(taken.len(), "input"),
                location.prefix
            );
        }
        Ok(())
    })
}

impl Options {
    /// The one that is named, or else one with the spec that is, or else the current folder's.
    fn problem(&self, sink: &mut dyn Sink) -> Result<(Problem, Solution)> {
        let here = Some(Path::new(spec::FILE_NAME)).filter(|file| file.symlink_metadata().is_ok());
        match (&self.problem, self.spec.as_deref().or(here)) {
            (None, Some(file)) => {
                Ok((Problem { spec: Some(file.into()), ..Problem::default() }, Solution::Solver))
            }
            (name, _) => Subject { name: name.clone(), ..Subject::default() }.load(sink),
        }
    }

    /// A generator's inputs must fit the problem's spec, if one is written.
    fn with_source<T>(
        &self,
        (problem, solution): (&Problem, &Solution),
        generator: Option<&Path>,
        cancel: &Cancel,
        sink: &mut dyn Sink,
        work: impl FnOnce(&InputSource, &mut dyn Sink) -> Result<T>,
    ) -> Result<T> {
        let (statement, flags) = (self.statement.as_deref(), &self.environment.flags);
        let inference = Inference { statement, solution: solution.file(), input: None, flags };
        let Some(file) = generator else {
            let found = inference.written_or_inferred(problem, sink)?;
            return work(&InputSource::Spec(&found.name, &found.spec), sink);
        };
        let spec = inference.written(problem, sink)?.map(|written| written.spec);
        let mut builder = self.environment.start(cancel, sink)?;
        let limits = InputSource::generator_limits();
        let program = subject::tool(file, "generator", &limits, &mut builder, sink)?;
        work(&InputSource::Generator(file, program, spec.as_ref()), sink)
    }
}
