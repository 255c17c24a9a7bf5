//! Turns plans into entries. No other file here knows of problems or their settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::builder::Builder;
use super::{access, cargo, command, dependencies};
use crate::load::{Workspace, fingerprint};
use crate::model::{
    Entry, Listing, Plan, Problem, Programs, Role, Sandbox, SetupCause, SetupError, Sink, Solution,
    SourceSet,
};

/// Builds all that the plans need. What cannot be built stops only the entries that need it.
pub fn entries(builder: &mut Builder, plans: Vec<Plan>, sink: &mut dyn Sink) -> Result<Vec<Entry>> {
    builder.build(source_sets(&plans), sink)?;
    let solvers = build_solvers(builder, &plans, sink)?;
    let entry = |plan: Plan| {
        let programs = programs(builder, &plan, &solvers, sink).map_err(|mut error| {
            if error.cause == SetupCause::MissingToolchain && plan.listing.is_some() {
                error.cause = SetupCause::Skipped;
            }
            error
        });
        let Plan { problem, solution, listing } = plan;
        Entry { problem, solution, listing, programs }
    };
    Ok(plans.into_iter().map(entry).collect())
}

/// All that the plans need built, but for the workspace's solvers.
pub fn source_sets(plans: &[Plan]) -> impl Iterator<Item = SourceSet> {
    let sound = plans.iter().filter(|plan| plan.problem.fault.is_none());
    sound.flat_map(|plan| sets_of(&plan.problem, &plan.solution, plan.listing.as_ref()))
}

/// A digest of the code of each entry's programs, which is the same in any checkout. `None` for an
/// entry that cannot run.
pub fn code_digests(builder: &Builder, entries: &[Entry]) -> Vec<Option<String>> {
    let mut code = fingerprint::Code::default();
    let digest = |Entry { problem, solution, listing, programs }: &Entry| {
        let program = &programs.as_ref().ok()?.solution;
        match solution {
            Solution::File(_) => {}
            Solution::Solver => code.add(None, cargo::sources_of(&program.path)),
            Solution::Command(line) => dependencies::digest_command(line, &mut code),
        }
        for sources in sets_of(problem, solution, listing.as_ref()) {
            builder.digest(&sources, &mut code)?;
        }
        Some(code.finish())
    };
    entries.iter().map(digest).collect()
}

fn sets_of(problem: &Problem, solution: &Solution, listing: Option<&Listing>) -> Vec<SourceSet> {
    let settings = &problem.settings;
    let tools =
        settings.checker.iter().chain(&settings.interactor).chain(&settings.further_checkers);
    let files = tools.map(|file| (&**file, Role::Tool));
    let files = files.chain(solution.file().map(|file| (file, role_of(listing))));
    files.map(|(file, role)| problem.package.sources(file, role)).collect()
}

fn role_of(listing: Option<&Listing>) -> Role {
    if listing.is_some() { Role::Listed } else { Role::Solution }
}

fn build_solvers(
    builder: &Builder,
    plans: &[Plan],
    sink: &mut dyn Sink,
) -> Result<cargo::Binaries> {
    let of_solvers = plans
        .iter()
        .filter(|plan| plan.problem.fault.is_none() && plan.solution == Solution::Solver);
    let names: BTreeSet<&str> =
        of_solvers.filter_map(|plan| plan.problem.solver.as_deref()).collect();
    if names.is_empty() {
        return Ok(BTreeMap::new());
    }
    let root = Workspace::require()?.absolute_root()?;
    if builder.sandbox().mode == Sandbox::Strict {
        sink.warn("cargo builds the workspace's solvers outside the sandbox");
    }
    cargo::solvers(&root, &names, builder.options().debug, builder.cancel(), sink)
}

fn programs(
    builder: &mut Builder,
    Plan { problem, solution, listing }: &Plan,
    solvers: &cargo::Binaries,
    sink: &mut dyn Sink,
) -> Result<Programs, SetupError> {
    let settings = &problem.settings;
    if let Some(fault) = problem.fault.as_deref().or(settings.conflict()) {
        return Err(SetupError::judge_error(fault));
    }
    if problem.is_interactive && settings.interactor.is_none() {
        return Err(anyhow!("the problem is interactive; give --interactor FILE").into());
    }
    let tool = |file: &PathBuf, name| {
        let sources = problem.package.sources(file, Role::Tool);
        builder.program(&sources, &settings.checker_limits()).map_err(|error| error.of_tool(name))
    };
    let checker = |file| tool(file, "checker");
    let programs = Programs {
        probe: std::sync::Arc::default(),
        checker: settings.checker.as_ref().map(checker).transpose()?,
        further_checkers: settings
            .further_checkers
            .iter()
            .map(checker)
            .collect::<Result<_, _>>()?,
        interactor: settings
            .interactor
            .as_ref()
            .map(|file| tool(file, "interactor"))
            .transpose()?,
        solution: match solution {
            Solution::Solver => {
                let solver = problem.solver.as_ref().and_then(|name| solvers.get(name));
                builder.executable(&solver.context("the problem has no solver")?.clone()?, sink)?
            }
            Solution::File(file) => {
                let sources = problem.package.sources(file, role_of(listing.as_ref()));
                builder.program(&sources, &settings.limits(0))?
            }
            Solution::Command(line) => {
                let io_files = settings.input_file.iter().chain(&settings.output_file);
                command::program(line, &io_files.map(|name| &*name.0).collect::<Vec<_>>())?
                    .confined(builder.confinement(|| command::files_named(line), sink)?)
            }
        },
    };
    if builder.sandbox().mode == Sandbox::Strict {
        // A source may be a link to an answer, and be copied into its build.
        let granted = programs.solution.confinement.reads.iter().map(PathBuf::as_path);
        let answers = problem.cases.iter().filter_map(|case| case.answer.file());
        access::ensure_hidden(answers, granted.chain(solution.file()))?;
    }
    Ok(programs)
}
