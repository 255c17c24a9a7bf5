//! The one problem and the one solution of an operation that makes its own inputs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::environment::Environment;
use super::inference::Inference;
use super::targets;
use crate::build::Builder;
use crate::load;
use crate::model::{
    Limits, Plan, Problem, Program, Programs, Role, Settings, Sink, Solution, SourceSet,
};
use crate::search::Reference;

#[derive(Default)]
pub struct Subject {
    /// A problem of the workspace, a problem's folder, or a solution.
    pub name: Option<PathBuf>,
    pub solution: Option<PathBuf>,
    pub command: Option<String>,
    pub tests: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    pub statement: Option<PathBuf>,
}

impl Subject {
    /// The problem needs no cases here.
    pub fn plan(&self, environment: &Environment, sink: &mut dyn Sink) -> Result<Plan> {
        let (problem, solution) = self.load(sink)?;
        ensure!(
            solution != Solution::Solver || problem.solutions.solver.is_some(),
            "say what to run, with --solution FILE"
        );
        Ok(Plan::new(Ok(problem), &environment.flags, environment.building.debug).with(solution))
    }

    pub(in crate::ops) fn inference<'a>(&'a self, environment: &'a Environment) -> Inference<'a> {
        Inference { statement: self.statement.as_deref(), input: None, flags: &environment.flags }
    }

    pub(in crate::ops) fn load(&self, sink: &mut dyn Sink) -> Result<(Problem, Solution)> {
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
            Some(name) => targets::named_problems(name, file, sink)?.remove(0)?,
            None => load::around(file, sink)?,
        };
        if let Some(tests) = self.tests.as_ref().filter(|&tests| Some(tests) != name) {
            problem = targets::with_tests(problem, load::place(tests, None, sink)?.remove(0))?;
        }
        problem.spec = self.spec.clone().or(problem.spec);
        Ok((problem, solution))
    }
}

/// In an interactive problem, its answer is the result file that `interactor` writes.
pub fn reference(
    file: &Path,
    settings: &Settings,
    interactor: Option<Program>,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Reference> {
    let settings = settings.for_reference();
    let solution = tool(file, "reference", &settings.limits(0), builder, sink)?;
    let programs = Programs { solution, interactor, ..Programs::default() };
    Ok(Reference { name: file.display().to_string(), programs, settings })
}

/// Builds a program of the user's that serves in this `role`.
pub fn tool(
    file: &Path,
    role: &str,
    limits: &Limits,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Program> {
    let sources = SourceSet::file(file, Role::Tool);
    builder.build([sources.clone()], sink)?;
    Ok(builder.program(&sources, limits).map_err(|error| error.of_tool(role))?)
}
