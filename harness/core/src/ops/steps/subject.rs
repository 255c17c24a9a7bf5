//! The one problem and the one solution of an operation that makes its own inputs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::environment::Environment;
use super::inference::Inference;
use super::{contest, targets};
use crate::build::{self, Builder};
use crate::load::{self, Workspace};
use crate::model::{
    Limits, Plan, Problem, Program, Programs, Role, Settings, Sink, Solution, SourceSet,
};
use crate::search::Reference;

#[derive(Clone, Default)]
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
        let (problem, solution) = match self.implied_solution(sink)? {
            Some(file) => Self { name: Some(file), ..self.clone() }.load(sink)?,
            None => self.load(sink)?,
        };
        ensure!(
            solution != Solution::Solver || problem.solutions.solver.is_some(),
            "say what to run, with --solution FILE"
        );
        Ok(Plan::new(Ok(problem), &environment.flags, environment.building.debug).with(solution))
    }

    /// The solution of the named folder or the current one, if no other is given.
    fn implied_solution(&self, sink: &mut dyn Sink) -> Result<Option<PathBuf>> {
        let is_given = self.solution.is_some() || self.command.is_some();
        if is_given || contest::contents(self.name.as_slice())?.is_none() {
            return Ok(None);
        }
        load::contest::solution(self.name.as_deref(), sink).map(Some)
    }

    pub(in crate::ops) fn inference<'a>(
        &'a self,
        plan: &'a Plan,
        environment: &'a Environment,
    ) -> Inference<'a> {
        Inference {
            statement: self.statement.as_deref(),
            solution: plan.solution.file(),
            input: None,
            flags: &environment.flags,
        }
    }

    pub(in crate::ops) fn load(&self, sink: &mut dyn Sink) -> Result<(Problem, Solution)> {
        let is_solution = |name: &&PathBuf| name.is_file() && !load::is_archive(name);
        let given = self.name.as_deref().map(load::contest::place).transpose()?;
        let named_file = given.as_ref().filter(is_solution).filter(|_| self.solution.is_none());
        let file = self.solution.as_ref().or(named_file).map(PathBuf::as_path);
        let name = given.as_ref().filter(|_| named_file.is_none()).or(self.tests.as_ref());
        let solution = match (file, &self.command) {
            (Some(file), _) => Solution::File(file.into()),
            (None, Some(command)) => Solution::Command(command.clone()),
            (None, None) => Solution::Solver,
        };
        let mut problem = match name {
            Some(name) => targets::named_problems(name, Some(&solution), sink)?.remove(0)?,
            None => load::around(file, sink)?,
        };
        if let Some(tests) = self.tests.as_ref().filter(|&tests| Some(tests) != name) {
            let other = load::place(tests, None, sink)?.remove(0);
            problem = targets::with_tests(problem, other, sink)?;
        }
        if let Some(workspace) = Workspace::find() {
            if solution == Solution::Solver && problem.solutions.solver.is_some() {
                load::contest::warn_of_own_attempt(
                    &workspace,
                    std::slice::from_ref(&problem.id),
                    sink,
                );
            }
            workspace.add_cases_of(&solution, &mut problem, sink)?;
        }
        if let Some(file) = file.filter(|_| problem.is_whole()) {
            load::add_search_files(file, &mut problem);
        }
        load::warn_of_programs_settings(&solution, &problem, sink);
        problem.spec = self.spec.clone().or(problem.spec);
        Ok((problem, solution))
    }
}

/// In an interactive problem, its answer is the result file that `interactor` writes.
pub fn reference(
    (problem, file): (&Problem, &Path),
    settings: &Settings,
    interactor: Option<Program>,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Reference> {
    let settings = settings.for_reference();
    let sources = reference_sources(problem, file);
    let solution = built(&sources, "reference", &settings.limits(0), builder, sink)?;
    let data_files = builder.data_files(&sources)?;
    let programs = Programs { solution, data_files, interactor, ..Programs::default() };
    Ok(Reference { name: file.display().to_string(), programs, settings })
}

/// Where solutions are functions, so is a reference, unless it has a `main` of its own.
pub fn reference_sources(problem: &Problem, file: &Path) -> SourceSet {
    if build::is_whole_program(file) {
        SourceSet::file(file, Role::Tool)
    } else {
        problem.package.sources(file, Role::Listed)
    }
}

/// Builds a program of the user's that serves in this `role`.
pub fn tool(
    file: &Path,
    role: &str,
    limits: &Limits,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Program> {
    built(&SourceSet::file(file, Role::Tool), role, limits, builder, sink)
}

fn built(
    sources: &SourceSet,
    role: &str,
    limits: &Limits,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Program> {
    builder.build([sources.clone()], sink)?;
    Ok(builder.program(sources, limits).map_err(|error| error.of_tool(role))?)
}
