//! What the commands that make their own inputs have in common: the problem, its spec, a solution.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::options::{Building, Judging};
use super::targets;
use crate::build::{Builder, Role};
use crate::hunt::{Destination, Duel, Reference, Setup};
use crate::load::{self, spec};
use crate::model::{
    Allowances, Entry, Obstacle, Outcome, Plan, Problem, Program, Programs, Run, Settings, Sink,
    Solution, Time,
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
        let file = self.solution.as_ref().or(named_file);
        let name = self.name.as_ref().filter(|_| named_file.is_none()).or(self.tests.as_ref());
        let solution = match (file, &self.command) {
            (Some(file), _) => Solution::File(file.clone()),
            (None, Some(command)) => Solution::Command(command.clone()),
            (None, None) => Solution::Solver,
        };
        let mut problem = match name {
            Some(name) => targets::problems(std::slice::from_ref(name), sink)?.remove(0),
            None => load::around(file.map(PathBuf::as_path), sink)?,
        };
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
    let Some(file) = &problem.reference else { return Ok(None) };
    builder.build([(&**file, Role::Tool)], sink)?;
    let settings = problem.settings.for_reference();
    let solution =
        builder.tool(file, "reference", &settings.limits(0)).map_err(Obstacle::into_error)?;
    let programs = Programs { solution, checker: None, further_checkers: Vec::new(), interactor };
    Ok(Some(Reference { name: file.display().to_string(), programs, settings }))
}

impl Hunting {
    /// Builds everything, and hands it to `hunt`. Saved cases are named `prefix-...`.
    pub fn with_setup(
        &self,
        prefix: &str,
        jobs: usize,
        sink: &mut dyn Sink,
        hunt: impl FnOnce(&Setup, &mut Builder, &mut dyn Sink) -> Result<Run>,
    ) -> Result<Run> {
        let flags = Settings { debug: self.building.debug, ..self.judging.settings(sink) };
        let mut plan = self.subject.plan(&flags, sink)?;
        let problem = Arc::make_mut(&mut plan.problem);
        // Most interactors decide alone, and would reject a brute force for its many questions.
        let own = problem.reference.take().filter(|_| problem.settings.interactor.is_none());
        problem.reference = self.reference.clone().or(own);
        let spec = problem.spec.as_deref().map(spec::read).transpose()?;

        let mut builder =
            Builder::new(self.building.options(), self.judging.confining.enforcement(sink)?, jobs);
        // Asked for together, so that they are compiled side by side.
        let solution = if let Solution::File(file) = &plan.solution { Some(&**file) } else { None };
        let reference_file = plan.problem.reference.as_deref().map(|file| (file, Role::Tool));
        builder.build(
            solution.map(|file| (file, Role::Solution)).into_iter().chain(reference_file),
            sink,
        )?;
        let sandbox = Some(builder.sandbox().clone());
        let destination = self.destination(prefix, &plan);
        let entry = &builder.entries(vec![plan], sink)?.remove(0);
        let Ok(programs) = &entry.programs else { return Ok(Run { sandbox, ..unbuilt(entry) }) };
        let reference = reference(&entry.problem, programs.interactor.clone(), &mut builder, sink)?;
        let duel = Duel {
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

    fn destination(&self, prefix: &str, Plan { problem, solution, .. }: &Plan) -> Destination {
        let file = if let Solution::File(file) = solution { Some(&**file) } else { None };
        let usual = Destination::among_tests(problem, file, prefix);
        Destination { folder: self.save.clone().unwrap_or(usual.folder), ..usual }
    }
}
