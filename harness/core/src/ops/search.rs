//! `stress`, `shrink` and `scale`: the operations that make their own inputs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use cpjudge_exec::{Cancel, RealPath};

use super::steps::subject::{self, require_spec};
use super::{Environment, Subject};
use crate::build::{self, Builder};
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::load::{self, spec};
use crate::model::{
    Allowances, Entry, Event, Outcome, Plan, Role, SaveLocation, Saver, Silent, Sink, SourceSet,
};
pub use crate::search::Budget;
use crate::search::{self, Destination, Evaluator, InputSource, Setup};

const NO_REFERENCE: &str =
    "there is no reference, so only crashes and limits are checked; give --reference FILE";

/// Those of a search that ends in a saved case.
pub struct Options {
    pub subject: Subject,
    pub environment: Environment,
    pub reference: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub shrink_time: Duration,
}

pub fn stress(
    options: &Options,
    generator: Option<&Path>,
    budget: Budget,
    cancel: &Cancel,
    sink: &mut dyn Sink,
) -> Result<()> {
    options.with_setup(Saver::Stress, cancel, sink, |setup, builder, sink| {
        let source = if let Some(file) = generator {
            let program =
                subject::tool(file, "generator", &InputSource::generator_limits(), builder, sink)?;
            InputSource::Generator(file, program, setup.spec)
        } else {
            let file = require_spec(&setup.entry.problem);
            let file = file.map_err(|error| anyhow!("{error} or --generator FILE"))?;
            InputSource::Spec(file, setup.spec.context("the spec was not read")?)
        };
        if let Some(reference) = setup.evaluator.reference {
            sink.note(&format!("the reference is {}", reference.name));
        } else if setup.entry.settings.checking.programs().next().is_none() {
            sink.warn(NO_REFERENCE);
        }
        search::stress(setup, &source, budget, options.environment.jobs, sink)
    })
}

pub fn shrink(options: &Options, file: &Path, cancel: &Cancel, sink: &mut dyn Sink) -> Result<()> {
    let input = spec::read_input(file)?;
    options.with_setup(Saver::Shrink, cancel, sink, |setup, _, sink| {
        if let Some(spec) = setup.spec {
            spec::parse_input(spec, &input)?
                .map_err(|flaw| anyhow!("{}: {flaw}", file.display()))?;
        }
        search::shrink(setup, file, &input, sink)
    })
}

pub fn scale(
    subject: &Subject,
    environment: &Environment,
    (seed, time): (u64, Duration),
    cancel: &Cancel,
    sink: &mut dyn Sink,
) -> Result<()> {
    let plan = subject.plan(environment, sink)?;
    let file = require_spec(&plan.problem)?.to_owned();
    let spec = spec::read(&file)?;
    let mut builder = environment.start(cancel, sink)?;
    let Entry { settings, programs, .. } =
        build::entries(&mut builder, vec![plan], sink)?.remove(0);
    match &programs {
        Ok(programs) => {
            let evaluator = Evaluator::new(cancel, settings, programs);
            let scaling = search::scale(&evaluator, (&file, spec), seed, time, sink)?;
            sink.emit(Event::Scaled(&scaling));
        }
        Err(error) => sink.emit(Event::BuildFailed(error)),
    }
    Ok(())
}

impl Options {
    /// Builds everything, and hands it to `search`.
    fn with_setup(
        &self,
        saver: Saver,
        cancel: &Cancel,
        sink: &mut dyn Sink,
        search: impl FnOnce(&Setup, &mut Builder, &mut dyn Sink) -> Result<()>,
    ) -> Result<()> {
        let mut plan = self.subject.plan(&self.environment, sink)?;
        // The report counts the inputs that were made, and not the problem's cases.
        Arc::make_mut(&mut plan.problem).tests.cases.clear();
        let spec = plan.problem.spec.as_deref().map(spec::read).transpose()?;
        let reference = self.choose_reference(&plan, sink)?;
        let flags = plan.problem.declared_flags(&self.environment.flags);
        let destination = Destination { save_location: self.save_location(&plan)?, saver, flags };

        let mut builder = self.environment.start(cancel, sink)?;
        // Asked for together, so that they are compiled side by side.
        let tool = reference.as_deref().map(|file| SourceSet::file(file, Role::Tool));
        builder.build(build::source_sets(std::slice::from_ref(&plan)).chain(tool), sink)?;
        let entry = &build::entries(&mut builder, vec![plan], sink)?.remove(0);
        let Ok(programs) = &entry.programs else {
            let unbuilt = Outcome::new(entry.clone(), Vec::new(), Allowances::default());
            sink.emit(Event::EntryJudged(&unbuilt));
            return Ok(());
        };
        let (settings, interactor) = (entry.settings.clone(), programs.interactor.clone());
        let reference = reference
            .map(|file| subject::reference(&file, &settings, interactor, &mut builder, sink))
            .transpose()?;
        let evaluator =
            Evaluator { cancel: cancel.clone(), settings, programs, reference: reference.as_ref() };
        let setup = Setup {
            entry,
            evaluator,
            spec: spec.as_ref(),
            destination,
            shrink_time: self.shrink_time,
        };
        search(&setup, &mut builder, sink)
    }

    fn choose_reference(&self, plan: &Plan, sink: &mut dyn Sink) -> Result<Option<PathBuf>> {
        let reference = match &self.reference {
            Some(file) => Some(&**file),
            // Most interactors decide alone, and would reject a brute force for its many questions.
            None if plan.settings.checking.interactor.is_some() => None,
            None => plan.problem.reference()?,
        };
        // A program agrees with itself, however wrong it is.
        if let Some((solution, reference)) = plan.solution.file().zip(reference) {
            let name = reference.display();
            let is_same = solution
                .real_path()
                .is_ok_and(|real| reference.real_path().is_ok_and(|other| real == other));
            ensure!(
                !is_same || self.reference.is_some(),
                "the reference {name} is the solution itself; give another with --reference FILE"
            );
            let code = |file| read_raw(file, LARGEST_SOURCE).ok();
            if code(solution).is_some_and(|own| Some(own) == code(reference)) {
                sink.warn(&format!(
                    "the reference {name} has the solution's code, so it has the same bugs"
                ));
            }
        }
        Ok(reference.map(Into::into))
    }

    fn save_location(&self, plan: &Plan) -> Result<SaveLocation> {
        let save_location = match (&self.save, plan.problem.tests.save_location.clone()) {
            (Some(folder), own) => Some(SaveLocation {
                folder: folder.clone(),
                prefix: own.map(|own| own.prefix).unwrap_or_default(),
            }),
            // The tests that were named are packed, so the case joins the solution's own.
            (None, None) => load::around(plan.solution.file(), &mut Silent)?.tests.save_location,
            (None, own) => own,
        };
        save_location.context("say where a case goes, with --save DIR")
    }
}
