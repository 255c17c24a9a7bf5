//! What the commands that make their own inputs have in common: the problem, its spec, a solution.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::options::{Building, Judging};
use super::targets;
use cpjudge_core::build::{self, Builder};
use cpjudge_core::hunt::{Destination, Duel, Reference, Setup};
use cpjudge_core::load::clean::{LARGEST_SOURCE, read_raw};
use cpjudge_core::load::{self, Unheard, spec};
use cpjudge_core::model::{
    Allowances, Entry, Outcome, Plan, Problem, Program, Programs, Role, Run, Saver, Settings,
    Shelf, Sink, Solution, SourceSet, Time,
};

#[derive(clap::Args)]
pub struct Subject {
    /// A problem of the workspace, a problem's folder, or your solution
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
    /// The description of the input [default: the problem's input.spec, or the solution's]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
}

/// The options of a hunt that ends in a saved case.
#[derive(clap::Args)]
pub struct Hunting {
    #[command(flatten)]
    pub subject: Subject,
    /// A solution that is known to be right [default: brute.* of the problem, or the solution's]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Where to save a failing case [default: among the problem's tests]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How long shrinking may take
    #[arg(long, value_name = "TIME", default_value = "30s")]
    shrink_time: Time,
    #[command(flatten)]
    pub judging: Judging,
    #[command(flatten)]
    pub building: Building,
}

impl Subject {
    /// The problem needs no cases here.
    pub fn plan(&self, flags: &Settings, sink: &mut dyn Sink) -> Result<Plan> {
        let is_solution = |name: &&PathBuf| name.is_file() && !load::is_archive(name);
        let named_file = self.name.as_ref().filter(is_solution).filter(|_| self.solution.is_none());
        let file = self.solution.as_ref().or(named_file).map(PathBuf::as_path);
        let name = self.name.as_ref().filter(|_| named_file.is_none()).or(self.tests.as_ref());
        let solution = match (file, &self.command) {
            (Some(file), _) => Solution::File(file.into()),
            (None, Some(command)) => Solution::Command(command.clone()),
            (None, None) => Solution::Solver,
        };
        let mut problem = match name {
            Some(name) => targets::named_problems(name, file, sink)?.remove(0),
            None => load::around(file, sink)?,
        };
        if let Some(tests) = self.tests.as_ref().filter(|&tests| Some(tests) != name) {
            problem = targets::with_tests(problem, load::place(tests, None, sink)?.remove(0));
        }
        if let Some(fault) = problem.fault.take().filter(|_| !problem.lacks_only_cases) {
            bail!(fault);
        }
        ensure!(
            solution != Solution::Solver || problem.solver.is_some(),
            "say what to run, with --solution FILE"
        );
        problem.settings = flags.over(&problem.settings);
        problem.spec = self.spec.clone().or(problem.spec);
        Ok(Plan::new(&Arc::new(problem), solution))
    }
}

pub fn require_spec(problem: &Problem) -> Result<&Path> {
    problem.spec.as_deref().with_context(|| {
        format!(
            "{} has no {}; describe its input in one, or give --spec FILE",
            problem.id,
            spec::FILE_NAME
        )
    })
}

/// The run of a solution that could not be built.
pub fn unbuilt(entry: &Entry) -> Run {
    let problem = Arc::new(Problem { cases: Vec::new(), ..Problem::clone(&entry.problem) });
    let outcome =
        Outcome::new(Entry { problem, ..entry.clone() }, Vec::new(), Allowances::default());
    Run { outcomes: vec![outcome], ..Run::default() }
}

/// In an interactive problem, its answer is the result that `interactor` writes of it.
pub fn reference(
    problem: &Problem,
    interactor: Option<Program>,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Option<Reference>> {
    let Some(file) = problem.reference()? else { return Ok(None) };
    let sources = SourceSet::file(file, Role::Tool);
    builder.build([sources.clone()], sink)?;
    let settings = problem.settings.for_reference();
    let solution = builder
        .program(&sources, &settings.limits(0))
        .map_err(|error| error.of_tool("reference"))?;
    let programs = Programs { solution, interactor, ..Programs::default() };
    Ok(Some(Reference { name: file.display().to_string(), programs, settings }))
}

impl Hunting {
    /// Builds everything, and hands it to `hunt`.
    pub fn with_setup(
        &self,
        saver: Saver,
        jobs: usize,
        sink: &mut dyn Sink,
        hunt: impl FnOnce(&Setup, &mut Builder, &mut dyn Sink) -> Result<Run>,
    ) -> Result<Run> {
        let flags = Settings { debug: self.building.debug, ..self.judging.settings(sink) };
        let mut plan = self.subject.plan(&flags, sink)?;
        let problem = Arc::make_mut(&mut plan.problem);
        // Most interactors decide alone, and would reject a brute force for its many questions.
        if self.reference.is_some() || problem.settings.interactor.is_some() {
            problem.references = self.reference.iter().cloned().collect();
        }
        let spec = problem.spec.as_deref().map(spec::read).transpose()?;

        let mut builder =
            Builder::new(self.building.options(), self.judging.confining.enforcement(sink)?, jobs);
        // Asked for together, so that they are compiled side by side.
        let solution = plan.solution.file();
        let reference_file = plan.problem.reference()?;
        if let Some((solution, reference)) = solution.zip(reference_file) {
            ensure_apart(solution, reference, self.reference.is_some(), sink)?;
        }
        let solution = solution.map(|file| plan.problem.package.sources(file, Role::Solution));
        let reference_sources = reference_file.map(|file| SourceSet::file(file, Role::Tool));
        builder.build(solution.into_iter().chain(reference_sources), sink)?;
        let sandbox = Some(builder.sandbox().clone());
        let destination = self.destination(saver, &plan)?;
        let entry = &build::entries(&mut builder, vec![plan], sink)?.remove(0);
        let Ok(programs) = &entry.programs else { return Ok(Run { sandbox, ..unbuilt(entry) }) };
        let reference = reference(&entry.problem, programs.interactor.clone(), &mut builder, sink)?;
        let duel = Duel {
            cancel: builder.cancel().clone(),
            settings: entry.problem.settings.clone(),
            programs,
            reference: reference.as_ref(),
        };
        let setup = Setup {
            entry,
            duel,
            spec: spec.as_ref(),
            destination,
            shrink_time: self.shrink_time.0,
        };
        Ok(Run { sandbox, ..hunt(&setup, &mut builder, sink)? })
    }

    fn destination(&self, saver: Saver, plan: &Plan) -> Result<Destination> {
        let shelf = match (&self.save, &plan.problem.shelf, &plan.solution) {
            (Some(folder), shelf, _) => {
                let prefix = shelf.as_ref().map(|it| it.prefix.clone()).unwrap_or_default();
                Some(Shelf { folder: folder.clone(), prefix })
            }
            (None, Some(shelf), _) => Some(shelf.clone()),
            // The tests that were named are packed, so the case joins the solution's own.
            (None, None, Solution::File(file)) => load::around(Some(file), &mut Unheard)?.shelf,
            (None, None, _) => load::around(None, &mut Unheard)?.shelf,
        };
        Ok(Destination { shelf: shelf.context("say where a case goes, with --save DIR")?, saver })
    }
}

/// A program agrees with itself, however wrong it is.
fn ensure_apart(
    solution: &Path,
    reference: &Path,
    is_named: bool,
    sink: &mut dyn Sink,
) -> Result<()> {
    let name = reference.display();
    let (Ok(solution), Ok(reference)) = (solution.canonicalize(), reference.canonicalize()) else {
        return Ok(());
    };
    ensure!(
        is_named || solution != reference,
        "the reference {name} is the solution itself; give another with --reference FILE"
    );
    let code = |file| read_raw(file, LARGEST_SOURCE).ok();
    if code(&solution).is_some_and(|it| Some(it) == code(&reference)) {
        sink.warn(&format!("the reference {name} has the solution's code, and so its bugs"));
    }
    Ok(())
}
