//! Chooses and builds the programs that serve a search: references, validators, and those that are
//! found by their names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use cpjudge_exec::{RealPath, Runner};
use cpjudge_spec::Spec;

use super::environment::Environment;
use super::subject;
use crate::build::{self, Builder};
use crate::judge::Runners;
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::load::mentions::{self, Quotes};
use crate::model::{
    Entry, Layer, Plan, Problem, Programs, Role, SetupCause, Sink, Solution, SourceSet, Validator,
};
use crate::search::{FailedTest, KnownCases, Promises, References};
use crate::shell;

/// Testlib's exit code for a valid input, and that of ICPC packages.
const APPROVALS: &[i32] = &[0, 42];

/// The one file of `found` that is not the solution, to serve in this `role`.
pub fn only<'a>(found: &'a [PathBuf], role: &str, solution: &Solution) -> Result<Option<&'a Path>> {
    let files: Vec<&PathBuf> = found.iter().filter(|file| !is_solution(file, solution)).collect();
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    ensure!(
        files.len() < 2,
        "the {role} could be {}; choose with --{role} FILE",
        names.join(" or ")
    );
    Ok(files.first().map(|file| file.as_path()))
}

fn is_solution(file: &Path, solution: &Solution) -> bool {
    let real = |file: &Path| file.real_path().ok();
    solution.file().and_then(real).is_some_and(|own| Some(own) == real(file))
}

/// The `gen.*` that lies beside the solution, unless a spec makes the inputs.
pub fn found_generator(
    plan: &Plan,
    has_spec: bool,
    sink: &mut dyn Sink,
) -> Result<Option<PathBuf>> {
    let found = &plan.problem.found_tools.generators;
    let possible = &plan.problem.found_tools.possible.generators;
    let named = suggestion(found, &plan.solution).or_else(|| suggestion(possible, &plan.solution));
    if let Some(name) = named.filter(|_| has_spec) {
        sink.note(&format!("the spec makes the inputs; for {name}, give --generator {name}"));
        return Ok(None);
    }
    let file = only(found, "generator", &plan.solution)?;
    file.inspect(|file| sink.note(&format!("the generator is {}", file.display())));
    Ok(file.map(Into::into))
}

/// The plan with the `interactor.*` that lies beside it, where none is named.
pub fn with_found_interactor(
    mut plan: Plan,
    environment: &Environment,
    sink: &mut dyn Sink,
) -> Result<Plan> {
    let found = plan.problem.found_tools.clone();
    if plan.settings.checking.interactor.is_none()
        && let Some(file) = only(&found.interactors, "interactor", &plan.solution)?
    {
        let layer = Layer { interactor: Some(file.into()), ..Layer::default() };
        plan = with_judge(&plan, &layer, environment);
        sink.note(&format!("the interactor is {}", file.display()));
    } else if plan.settings.checking.interactor.is_none() {
        note_unused(&found.possible.interactors, "interactor", &plan, sink);
    }
    Ok(plan)
}

/// The `checker.*` that lies beside the solution, where none is named.
pub fn found_checker(plan: &Plan) -> Result<Option<PathBuf>> {
    if !plan.settings.checking.checkers.is_empty() {
        return Ok(None);
    }
    Ok(only(&plan.problem.found_tools.checkers, "checker", &plan.solution)?.map(Into::into))
}

/// The plan with the checker that was `found`, unless that fails on the `known` cases.
pub fn with_found_checker(
    mut plan: Plan,
    found: Option<&Path>,
    known: &KnownCases,
    environment: &Environment,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Plan> {
    if let Some(file) = found {
        let layer = Layer { checker: Some(file.into()), ..Layer::default() };
        let checked = with_judge(&plan, &layer, environment);
        if let Some(fault) = fault_of_checker(file, &checked, known, builder, sink)? {
            sink.warn(&format!("{} is not used: {fault}", file.display()));
        } else {
            sink.note(&format!("the checker is {}", file.display()));
            plan = checked;
        }
    }
    if plan.settings.checking.checkers.is_empty() {
        let files = plan.problem.found_tools.possible.checkers.iter();
        note_unused(files.filter(|file| Some(&***file) != found), "checker", &plan, sink);
    }
    Ok(plan)
}

/// Says how each of `files` could serve in this `role`.
fn note_unused<'a>(
    files: impl IntoIterator<Item = &'a PathBuf>,
    role: &str,
    Plan { problem, solution, settings, .. }: &Plan,
    sink: &mut dyn Sink,
) {
    let judges: Vec<_> = settings.checking.programs().flat_map(|file| file.real_path()).collect();
    let is_judge = |file: &Path| file.real_path().is_ok_and(|real| judges.contains(&real));
    for file in files.into_iter().filter(|file| !is_solution(file, solution) && !is_judge(file)) {
        let name = problem.shown(file);
        let key =
            problem.package.root.is_none().then(|| format!(", or set `{role}` in problem.toml"));
        let key = key.unwrap_or_default();
        sink.note(&format!("{name} is not used; to judge with it, give --{role} {name}{key}"));
    }
}

/// For a command that uses none by its name.
pub fn note_unused_judges(plan: &Plan, sink: &mut dyn Sink) {
    let (found, checking) = (&plan.problem.found_tools, &plan.settings.checking);
    let judges = [
        ("checker", [&found.checkers, &found.possible.checkers], checking.checkers.is_empty()),
        (
            "interactor",
            [&found.interactors, &found.possible.interactors],
            checking.interactor.is_none(),
        ),
    ];
    for (role, files, _) in judges.into_iter().filter(|(.., is_missing)| *is_missing) {
        note_unused(files.into_iter().flatten().collect::<BTreeSet<_>>(), role, plan, sink);
    }
}

/// The first of the `possible` programs that is not the solution.
pub fn suggestion(possible: &[PathBuf], solution: &Solution) -> Option<String> {
    let file = possible.iter().find(|file| !is_solution(file, solution))?;
    Some(shell::word(file.as_os_str().as_encoded_bytes()))
}

/// `test` finds no judge by its name, so the rerun line must give it.
fn with_judge(plan: &Plan, judge: &Layer, environment: &Environment) -> Plan {
    let mut problem = Problem::clone(&plan.problem);
    problem.declared = judge.over(&problem.declared);
    for (flag, value) in judge.as_flags() {
        problem.selector.extend([flag.into()].into_iter().chain(value));
    }
    Plan::new(Ok(problem), &environment.flags, environment.building.debug)
        .with(plan.solution.clone())
}

/// People also give the name `checker` to a script of their own that compares two solutions.
fn fault_of_checker(
    file: &Path,
    plan: &Plan,
    known: &KnownCases,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Option<String>> {
    if plan.refusal.is_some() || plan.settings.checking.interactor.is_some() {
        return Ok(plan.refusal.clone());
    }
    let checker = subject::tool(file, "checker", &plan.settings.checker_limits(), builder, sink);
    let fault = match checker {
        Ok(checker) => {
            let checkers = vec![build::with_assertions(checker)];
            let programs = Programs { checkers, ..Programs::default() };
            known.fault_of_checker(&plan.settings, &programs, &mut Runners::new(builder.cancel()))
        }
        Err(error) => Some(format!("{error:#}")),
    };
    builder.cancel().ensure_uncancelled()?;
    Ok(fault)
}

/// A package's validators, unless they want arguments that differ from test to test; or else those
/// that lie beside the solution.
pub fn validators(plan: &Plan) -> Vec<(Validator, SourceSet)> {
    let Problem { package, tests, found_tools, .. } = &*plan.problem;
    let needs_args = tests.cases.iter().map(|case| &case.case_settings).any(|settings| {
        settings.validator_calls.is_some()
            || settings.validator_args.values().any(|args| !args.is_empty())
    });
    let packaged =
        package.validators.iter().filter(|validator| !(validator.takes_args && needs_args));
    let found = found_tools.validators.iter().filter(|file| !is_solution(file, &plan.solution));
    let found =
        found.map(|file| Validator { file: file.clone(), approvals: APPROVALS, takes_args: false });
    let with_sources = |validator: Validator| {
        let sources = package.sources(&validator.file, Role::Tool);
        (validator, sources)
    };
    packaged.cloned().chain(found).map(with_sources).collect()
}

/// The `validators` have been built.
pub fn promises(
    spec: Option<&Arc<Spec>>,
    validators: Vec<(Validator, SourceSet)>,
    known: &KnownCases,
    entry: &Entry,
    builder: &Builder,
    sink: &mut dyn Sink,
) -> Result<Promises> {
    let stated = spec.map(|spec| spec.promises().to_vec()).unwrap_or_default();
    let mut promises = Promises::new(stated);
    let mut runner = Runner::new(builder.cancel());
    for (validator, sources) in validators {
        let name = sources.name();
        match builder.program(&sources, &entry.settings.checker_limits()) {
            Ok(program) => {
                let program = build::with_assertions(program);
                // People also call a checker so. Beside a promise, it is surely meant for inputs.
                if promises.stated.is_empty()
                    && let Some(fault) = known.fault_of_validator(
                        (&validator, &program),
                        &entry.settings,
                        &mut runner,
                    )?
                {
                    builder.cancel().ensure_uncancelled()?;
                    sink.warn(&format!("{name} is not used: {}", fault.trim_end()));
                } else {
                    sink.note(&format!("the validator is {name}"));
                    promises.validators.push((name, validator, program));
                }
            }
            Err(error) if error.cause == SetupCause::MissingToolchain && sources.is_packaged() => {
                sink.warn(&format!("{name} is not used: {error}"));
            }
            Err(error) => return Err(error.of_tool("validator").into()),
        }
    }
    Ok(promises)
}

/// Those that are `given`, or else the problem's own.
pub fn reference_files(
    given: &[PathBuf],
    plan: &Plan,
    sink: &mut dyn Sink,
) -> Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = Vec::new();
    for file in given {
        let real = file.real_path().ok();
        // Each has one vote.
        if real.is_none() || files.iter().all(|known| known.real_path().ok() != real) {
            files.push(file.clone());
        }
    }
    // Most interactors decide alone, and would reject a brute force for its many questions.
    if given.is_empty() && plan.settings.checking.interactor.is_none() {
        files.extend(plan.problem.reference()?.map(Into::into));
    }
    // A program agrees with itself, however wrong it is.
    for file in &files {
        let name = file.display();
        ensure!(
            !is_solution(file, &plan.solution) || !given.is_empty(),
            "the reference {name} is the solution itself; give another with --reference FILE"
        );
        if plan.solution.file().is_some_and(|own| holds(file, own) || holds(own, file)) {
            sink.warn(&format!(
                "the reference {name} shares the solution's code, so it may have the same bugs"
            ));
        }
    }
    Ok(files)
}

/// Whether `program`, or a file that it imports or includes, is a copy of `source`.
fn holds(program: &Path, source: &Path) -> bool {
    let code = |file: &Path| read_raw(file, LARGEST_SOURCE).ok();
    let parts = mentions::places(&[program.into()], &[], Quotes::All);
    code(source).is_some_and(|own| parts.iter().any(|part| code(part).as_ref() == Some(&own)))
}

/// Those of `files` that pass the `known` cases. It is an error if all of them fail.
pub fn references(
    files: &[PathBuf],
    known: &KnownCases,
    (entry, programs): (&Entry, &Programs),
    promises: &Promises,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<Option<References>> {
    let (mut trusted, mut faults) = (Vec::new(), Vec::new());
    let mut runners = Runners::new(builder.cancel());
    for file in files {
        let interactor = programs.interactor.clone();
        let mut reference =
            subject::reference((&entry.problem, file), &entry.settings, interactor, builder, sink)?;
        if promises.may_reference_refuse() {
            reference.programs.solution = build::with_assertions(reference.programs.solution);
        }
        let name = &reference.name;
        match known.fault_of_reference(&reference, programs, &mut runners)? {
            Some(FailedTest { account, is_in_reach: true, .. }) => {
                faults.push(format!("the reference {name} is not trusted: it {account}"));
            }
            Some(FailedTest { account, .. }) => {
                sink.warn(&format!(
                    "the reference {name} is used, as it may be meant for smaller inputs, but it \
                     {account}"
                ));
                trusted.push(reference);
            }
            None => trusted.push(reference),
        }
    }
    if trusted.is_empty() && !faults.is_empty() {
        let hint = "\nif several answers are right, give --checker FILE";
        bail!("{}{}", faults.join("\n"), if programs.checkers.is_empty() { hint } else { "" });
    }
    for fault in &faults {
        sink.warn(fault);
    }
    Ok(References::new(trusted))
}
