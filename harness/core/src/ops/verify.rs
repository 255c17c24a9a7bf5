//! `verify`: checks that a problem's inputs are valid, and that its solutions get their verdicts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use cpjudge_exec::{Cancel, RealPath};

use super::steps::judging::{self, Work};
use super::steps::{prepare, search_tools, targets, time_margins, validate};
use super::{Changed, Environment};
use crate::model::{
    Allowances, Conclusion, Expectation, Layer, Listing, Plan, Problem, Shard, Sink, Solution,
    Solutions,
};
use crate::{judge, load};

pub struct Options {
    pub names: Vec<PathBuf>,
    pub environment: Environment,
    pub allow_skipped: bool,
    pub changed: Option<Changed>,
    pub shard: Option<Shard>,
    /// The flags of a rerun line, for a shard to pass on.
    pub rerun_options: Vec<OsString>,
}

pub fn run(options: &Options, cancel: &Cancel, sink: &mut dyn Sink) -> Result<()> {
    let Options { environment, rerun_options, shard, .. } = options;
    let (builder, flags) = (&mut environment.start(cancel, sink)?, &environment.flags);
    let mut problems = targets::problems(&options.names, sink)?;
    if let Some(changed) = &options.changed {
        changed.keep(&mut problems, flags, &[], sink)?;
    }
    let problems: Vec<Plan> = problems
        .into_iter()
        .map(|loaded| prepare::plan(loaded, prepare::Needs::Everything, environment, builder, sink))
        .collect();
    for plan in problems.iter().filter(|plan| plan.refusal.is_none()) {
        warn_of_left_out(&plan.problem, sink);
        search_tools::note_unused_judges(plan, sink);
    }
    let judge_options = judge::Options {
        cancel: cancel.clone(),
        jobs: environment.jobs,
        allowances: Allowances { skipped: options.allow_skipped, ..Allowances::default() },
        ..judge::Options::default()
    };
    // Validation is not split among shards.
    if shard.is_none_or(|shard| shard.index == 1) {
        let sound: Vec<&Plan> = problems.iter().filter(|plan| plan.refusal.is_none()).collect();
        validate::inputs(&sound, builder, &judge_options, sink)?;
    }
    let plans = problems.into_iter().flat_map(|plan| for_each_solution(plan, flags)).collect();
    let work = Work { plans, flags, options: judge_options.clone(), shard: *shard, rerun_options };
    judging::run(work, builder, sink, |outcomes, _, sink| {
        for outcome in outcomes.iter().filter(|it| it.conclusion == Conclusion::Passed) {
            outcome.caveat.iter().for_each(|caveat| sink.warn(caveat));
            // Margins are about all the cases, and about the package's own limit.
            if shard.is_none()
                && flags.time_limit.is_none()
                && let Err(error) = time_margins::check(outcome, &judge_options, sink)
            {
                sink.warn(&format!("cannot check the margins of the time limit: {error:#}"));
            }
        }
    })
}

/// `test` and `stress` find these by their names, so the user may expect the same here.
fn warn_of_left_out(problem: &Problem, sink: &mut dyn Sink) {
    for file in &problem.found_tools.validators {
        let file = problem.shown(file);
        sink.warn(&format!("{file} is not used: outside a package, only an input.spec validates"));
    }
    let folder = problem.manifest.as_deref().map_or(&*problem.tests.place, load::folder_of);
    if problem.package.root.is_none() && problem.spec.is_none() {
        for (_, file) in load::entries(folder)
            .filter(|(name, _)| Path::new(name).extension() == Some("spec".as_ref()))
        {
            let file = problem.shown(&file);
            sink.warn(&format!("{file} is not used: only an input.spec validates"));
        }
    }
    warn_of_unjudged(problem, folder, sink);
}

/// Names the solutions in the problem's `folder` that will not run.
fn warn_of_unjudged(problem: &Problem, folder: &Path, sink: &mut dyn Sink) {
    let Solutions { references, listings, .. } = &problem.solutions;
    for listing in listings {
        let folder = listing.solution.file().filter(|file| file.is_dir());
        if let programs @ 2.. = folder.map_or(0, |it| load::contest::attempts_in(it).len()) {
            let name = &listing.name;
            sink.warn(&format!(
                "{name} seems to hold {programs} programs, but a folder runs as one"
            ));
        }
    }
    let (folders, reason) = match (&problem.package.root, &problem.manifest) {
        (Some(_), _) => (&["", "sol"][..], "the package does not list it".into()),
        (None, Some(manifest)) => {
            let reason = format!("it has no [[solution]] in {}", problem.shown(manifest));
            (&["", "sol", "solutions", "accepted"][..], reason)
        }
        (None, None) => (&[""][..], "no problem.toml lists it as a [[solution]]".into()),
    };
    let listed = listings.iter().filter_map(|listing| listing.solution.file());
    let tools = problem.declared.checker.iter().chain(&problem.declared.interactor);
    let others = tools.chain(&problem.declared.grader).chain(references);
    let others = others.chain(problem.package.programs.keys()).map(PathBuf::as_path);
    let known: Vec<PathBuf> = listed.chain(others).flat_map(Path::real_path).collect();
    let folders = folders
        .iter()
        .map(|name| if name.is_empty() { folder.into() } else { load::within(folder, name) });
    for file in folders.flat_map(|folder| load::contest::attempts_in(&folder)) {
        if file.real_path().is_ok_and(|real| !known.contains(&real)) {
            sink.warn(&format!("{} is not judged: {reason}", problem.shown(&file)));
        }
    }
}

/// The solver, the references, and then the listed solutions.
fn for_each_solution(mut plan: Plan, flags: &Layer) -> Vec<Plan> {
    let right = |name: &str, solution| Listing {
        name: name.into(),
        solution,
        expected: Expectation::accepted(),
        sets_time_limit: false,
    };
    let problem = Arc::clone(&plan.problem);
    let own = &problem.solutions;
    let solver = own.solver.as_ref().map(|name| right(name, Solution::Solver));
    let has_solution = solver.is_some() || !own.references.is_empty() || !own.listings.is_empty();
    if !has_solution && problem.spec.is_none() && problem.package.validators.is_empty() {
        let id = &problem.id;
        plan.refusal.get_or_insert(format!(
            "{id}: nothing to verify: it lists no solution and no validator"
        ));
    }
    if plan.refusal.is_some() {
        return vec![plan.listed(solver.unwrap_or(right("", Solution::Solver)))];
    }
    let references = own.references.iter().map(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut relaxed = plan.listed(right(&name, Solution::File(file.clone())));
        relaxed.settings = plan.settings.for_reference();
        if flags.time_limit.is_none() {
            let time = format!("{}ms", relaxed.settings.resources.time.as_millis());
            Arc::make_mut(&mut relaxed.problem)
                .selector
                .extend(["--time-limit".into(), time.into()]);
        }
        relaxed
    });
    let listed = |listing| plan.listed(listing);
    let others = own.listings.iter().cloned().map(listed);
    solver.map(listed).into_iter().chain(references).chain(others).collect()
}
