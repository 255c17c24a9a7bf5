//! `stress`, `shrink` and `scale`: the operations that make their own inputs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use cpjudge_exec::Cancel;

use super::steps::inference::{Inference, ProblemSpec};
use super::steps::{search_tools, subject};
use super::{Environment, Subject};
use crate::build::{self, Builder};
use crate::judge::Runners;
use crate::load::{self, spec};
use crate::model::{
    Allowances, Entry, Event, Outcome, Plan, Programs, Role, SaveLocation, Saver, Silent, Sink,
    SourceSet,
};
pub use crate::search::Budget;
use crate::search::{
    self, Clues, Destination, Evaluator, FailedTest, InputSource, KnownCases, SelfChecks, Setup,
};
use crate::text::count;

/// What a search starts from.
#[derive(Clone, Copy)]
enum Start<'a> {
    Stress { generator: Option<&'a Path> },
    Shrink { input: &'a [u8] },
}

/// The files that can make a search's inputs.
struct InputFiles<'a> {
    spec: Option<&'a Path>,
    generator: Option<&'a Path>,
}

/// Those of a search that ends in a saved case.
pub struct Options {
    pub subject: Subject,
    pub environment: Environment,
    pub references: Vec<PathBuf>,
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
    options.with_setup(Start::Stress { generator }, cancel, sink, |setup, files, builder, sink| {
        let source = if let Some(file) = files.generator {
            let program =
                subject::tool(file, "generator", &InputSource::generator_limits(), builder, sink)?;
            InputSource::Generator(file, program, setup.spec)
        } else {
            let (name, spec) =
                files.spec.zip(setup.spec).context("give --spec FILE or --generator FILE")?;
            InputSource::Spec(name, spec)
        };
        let Entry { problem, solution, .. } = setup.entry;
        if let Some(references) = setup.evaluator.references {
            sink.note(&match &references.names()[..] {
                [only] => format!("the reference is {only}"),
                names => format!("the references are {}", names.join(", ")),
            });
        } else if setup.entry.settings.checking.programs().next().is_none() {
            let file = search_tools::suggestion(&problem.found_tools.possible.references, solution);
            sink.warn(&format!(
                "there is no reference, so most wrong answers cannot be seen; give --reference {}",
                file.as_deref().unwrap_or("FILE")
            ));
        }
        if options.subject.tests.is_none() && !problem.is_whole() {
            load::warn_of_unused_tests(solution.file(), sink);
            load::warn_of_programs_tests(solution, problem, sink);
        }
        search::stress(setup, &source, budget, options.environment.jobs, sink)
    })
}

pub fn shrink(options: &Options, file: &Path, cancel: &Cancel, sink: &mut dyn Sink) -> Result<()> {
    let input = spec::read_input(file)?;
    options.with_setup(Start::Shrink { input: &input }, cancel, sink, |setup, _, _, sink| {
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
    let ProblemSpec { name: file, spec } =
        subject.inference(&plan, environment).written_or_inferred(&plan.problem, sink)?;
    let mut builder = environment.start(cancel, sink)?;
    let Entry { settings, programs, .. } =
        build::entries(&mut builder, vec![plan], sink)?.remove(0);
    match &programs {
        Ok(programs) => {
            let evaluator = Evaluator::new(cancel, settings, programs);
            let scaling = search::scale(&evaluator, (&file, spec.clone()), seed, time, sink)?;
            if scaling.failing_series().is_some() {
                for promise in spec.promises() {
                    sink.warn(&format!(
                        "the inputs of `scale` may break the promise \"{promise}\""
                    ));
                }
                for doubt in spec.notes() {
                    sink.warn(&format!("the statement may forbid the inputs of `scale`; {doubt}"));
                }
            } else if spec.guesses().next().is_some() {
                sink.warn(
                    "the spec has guesses, so the problem may allow larger inputs than these",
                );
            }
            sink.emit(Event::Scaled(&scaling));
        }
        Err(error) => sink.emit(Event::BuildFailed(error)),
    }
    Ok(())
}

impl Options {
    /// A generator's inputs need not fit an inferred spec, and `shrink` can do without one.
    fn spec(&self, start: Start, plan: &Plan, sink: &mut dyn Sink) -> Result<Option<ProblemSpec>> {
        let (problem, inference) =
            (&*plan.problem, self.subject.inference(plan, &self.environment));
        let is_asked_for = inference.statement.is_some();
        let found = &problem.found_tools;
        match start {
            _ if problem.spec.is_some() => inference.written(problem, sink),
            Start::Stress { generator: Some(_) } => Ok(None),
            _ if !is_asked_for && !found.interactors.is_empty() => Ok(None),
            Start::Stress { .. } if !is_asked_for && !found.generators.is_empty() => Ok(None),
            Start::Stress { .. } => inference.written_or_inferred(problem, sink).map(Some),
            Start::Shrink { input } => {
                let inference = Inference { input: Some(input), ..inference };
                let inferred = match inference.written_or_inferred(problem, sink) {
                    Err(_) if !is_asked_for => return Ok(None),
                    inferred => inferred?,
                };
                let flaw = spec::parse_input(&inferred.spec, input)?.err();
                if let Some(flaw) = &flaw {
                    sink.warn(&format!(
                        "the inferred spec is not used, as it refuses the input: {flaw}"
                    ));
                }
                Ok(flaw.is_none().then_some(inferred))
            }
        }
    }

    /// Builds everything, and hands it to `search`.
    fn with_setup(
        &self,
        start: Start,
        cancel: &Cancel,
        sink: &mut dyn Sink,
        search: impl FnOnce(&Setup, InputFiles, &mut Builder, &mut dyn Sink) -> Result<()>,
    ) -> Result<()> {
        let plan = self.subject.plan(&self.environment, sink)?;
        let (saver, generator) = match start {
            Start::Stress { generator } => (Saver::Stress, generator),
            Start::Shrink { .. } => (Saver::Shrink, None),
        };
        let (name, spec) = self.spec(start, &plan, sink)?.map(|it| (it.name, it.spec)).unzip();
        let known = KnownCases::of(&plan.problem, spec.as_deref().filter(|_| generator.is_none()));
        let saved = KnownCases::saved(&plan.problem);
        let mut builder = self.environment.start(cancel, sink)?.for_search();
        let plan = search_tools::with_found_interactor(plan, &self.environment, sink)?;
        let checker = search_tools::found_checker(&plan)?;
        let generator = match (saver, generator) {
            (Saver::Stress, None) => search_tools::found_generator(&plan, spec.is_some(), sink)?,
            _ => generator.map(Into::into),
        };
        let references = search_tools::reference_files(&self.references, &plan, sink)?;
        let validators = search_tools::validators(&plan);
        let save_location = self.save_location(&plan)?;

        // Asked for together, so that they are compiled side by side.
        let tools = references.iter().map(|file| subject::reference_sources(&plan.problem, file));
        let tools = tools.chain(validators.iter().map(|(_, sources)| sources.clone()));
        let tools = tools
            .chain(checker.iter().chain(&generator).map(|file| SourceSet::file(file, Role::Tool)));
        builder.build(build::source_sets(std::slice::from_ref(&plan)).chain(tools), sink)?;

        let mut plan = search_tools::with_found_checker(
            plan,
            checker.as_deref(),
            &known,
            &self.environment,
            &mut builder,
            sink,
        )?;
        let flags = plan.problem.declared_flags(&self.environment.flags);
        let sources = plan.solution.file().into_iter().chain(references.iter().map(|it| &**it));
        let clues = Clues::new(&plan.problem, sources);
        // The report counts the inputs that were made, and not the problem's cases.
        let tests = std::mem::take(&mut Arc::make_mut(&mut plan.problem).tests.cases).len();
        let entry = &build::entries(&mut builder, vec![plan], sink)?.remove(0);
        let Ok(programs) = &entry.programs else {
            let unbuilt = Outcome::new(entry.clone(), Vec::new(), Allowances::default());
            sink.emit(Event::EntryJudged(&unbuilt));
            return Ok(());
        };
        let promises =
            search_tools::promises(spec.as_ref(), validators, &known, entry, &builder, sink)?;
        // A validator settles what the spec leaves open.
        let doubted =
            spec.as_ref().filter(|spec| !spec.notes().is_empty() && promises.validators.is_empty());
        let doubts = doubted.map(|spec| clues.doubts(spec));
        let built = (entry, programs);
        let references =
            search_tools::references(&references, &known, built, &promises, &mut builder, sink)?;
        let settings = &entry.settings;
        let mut self_checks =
            SelfChecks::new(settings, programs, spec.as_ref(), references.is_some());
        let runners = &mut Runners::new(cancel);
        known.vet_state_check(&mut self_checks, settings, programs, runners)?;
        if tests == 0
            && self.subject.statement.as_ref().or(entry.problem.statement.as_ref()).is_some()
        {
            sink.note("no answer in the statement is checked; save its samples with `cpjudge add`");
        }
        let failed_test = match saver {
            Saver::Stress => first_failed_test([&known, &saved], tests, built, runners, sink)?,
            _ => None,
        };
        // With no reference every input needs it, so it is built before the search's time starts.
        if let (Some(debug_build), None) = (&programs.debug_build, &references) {
            sink.emit(Event::Building(&format!("{} with checks", entry.solution_name())));
            _ = debug_build.program();
            if !debug_build.sees_overflow() {
                sink.warn("your `debug_flags` do not detect overflow; add -fsanitize=undefined");
            }
        }
        let evaluator = Evaluator {
            references: references.as_ref(),
            promises: Some(&promises),
            self_checks: Some(&self_checks),
            ..Evaluator::new(cancel, settings.clone(), programs)
        };
        let setup = Setup {
            entry,
            evaluator,
            spec: spec.as_ref(),
            clues,
            doubts,
            failed_test,
            destination: Destination {
                save_location,
                is_chosen: self.save.is_some(),
                saver,
                flags,
            },
            shrink_time: self.shrink_time,
        };
        let files = InputFiles { spec: name.as_deref(), generator: generator.as_deref() };
        search(&setup, files, &mut builder, sink)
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

/// The search uses no test's answer, so it would pass over a failing one in silence. The problem has
/// so many `tests`.
fn first_failed_test(
    tried: [&KnownCases; 2],
    tests: usize,
    (entry, programs): (&Entry, &Programs),
    runners: &mut Runners,
    sink: &mut dyn Sink,
) -> Result<Option<FailedTest>> {
    for cases in tried {
        if let Some(failed) = cases.fault_of_solution(&entry.settings, programs, runners)? {
            sink.warn(&format!("the solution {}", failed.account));
            return Ok(Some(failed));
        }
    }
    if let untried @ 1.. = tests.saturating_sub(tried.map(KnownCases::count).iter().sum()) {
        let untried = count(untried, "test");
        sink.note(&format!("{untried} of the problem will not be run; `cpjudge test` runs all"));
    }
    Ok(None)
}
