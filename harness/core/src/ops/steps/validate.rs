//! Checks a problem's inputs against its spec and its validators.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::build::Builder;
use crate::judge;
use crate::load::{clean::clean, spec, with_slashes};
use crate::model::{
    Allowances, Case, Conclusion, Event, Plan, Problem, Program, Role, Settings, SetupCause, Sink,
    Validation, Validator,
};
use crate::workers::Workers;
use cpjudge_exec::{Blob, Cancel, RealPath, Runner};

/// What is wrong with one input, if anything. An error is no judgement on it.
type Complaint = Result<Option<String>>;

pub fn inputs(
    plans: &[&Plan],
    builder: &mut Builder,
    options: &judge::Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let validators = plans.iter().map(|plan| &plan.problem.package).flat_map(|package| {
        package.validators.iter().map(|validator| package.sources(&validator.file, Role::Tool))
    });
    builder.build(validators, sink)?;
    let pool = Workers::start(options.jobs)?;
    for plan in plans {
        let validations = pool.install(|| of_problem(plan, builder, options.allowances));
        for validation in &validations {
            sink.emit(Event::Validated(validation));
        }
    }
    Ok(())
}

fn of_problem(
    Plan { problem, settings, .. }: &Plan,
    builder: &Builder,
    allowances: Allowances,
) -> Vec<Validation> {
    let cancel = builder.cancel();
    let mut validations: Vec<_> =
        problem.spec.iter().map(|file| by_spec(problem, file, cancel)).collect();
    let mut runnable = Vec::new();
    for validator in &problem.package.validators {
        let sources = problem.package.sources(&validator.file, Role::Tool);
        let name = sources.name();
        validations.push(match builder.program(&sources, &settings.checker_limits()) {
            Ok(program) => {
                let check = |runner: &mut Runner, case: &Case| {
                    ask(settings, validator, &program, runner, case)
                };
                let is_its_own = |case: &&Case| {
                    let calls = case.case_settings.validator_calls.as_ref();
                    calls.is_none_or(|calls| {
                        calls.iter().any(|call| call.validator == validator.file)
                    })
                };
                let cases: Vec<_> =
                    problem.tests.cases.iter().filter(is_its_own).cloned().collect();
                let validation = each(problem, cancel, name, &cases, check);
                runnable.push((validator, program));
                validation
            }
            Err(error) => {
                let is_excused = error.cause == SetupCause::MissingToolchain && allowances.skipped;
                let unrun = faulty(problem, name, &error.of_tool("validator").into());
                if is_excused {
                    Validation { conclusion: Conclusion::Excused, ..unrun }
                } else {
                    unrun
                }
            }
        });
    }
    // With a validator missing, nobody knows whether an input would have been refused.
    if !problem.package.invalid_inputs.is_empty()
        && runnable.len() == problem.package.validators.len()
    {
        let is_refused = |runner: &mut Runner, case: &Case| {
            for (validator, program) in &runnable {
                if ask(settings, validator, program, runner, case)?.is_some() {
                    return Ok(None);
                }
            }
            Ok(Some("it should be invalid, but every validator accepts it".into()))
        };
        validations.push(each(
            problem,
            cancel,
            Validation::INVALID_INPUTS.into(),
            &problem.package.invalid_inputs,
            is_refused,
        ));
    }
    validations
}

fn by_spec(problem: &Problem, file: &Path, cancel: &Cancel) -> Validation {
    match spec::read(file) {
        Err(error) => faulty(problem, spec::FILE_NAME.into(), &error),
        Ok(spec) => {
            each(problem, cancel, spec::FILE_NAME.into(), &problem.tests.cases, |_, case| {
                Ok(spec::parse_input(&spec, &spec::read_input(&case.input)?)?
                    .err()
                    .map(|violation| violation.to_string()))
            })
        }
    }
}

fn ask(
    settings: &Settings,
    validator: &Validator,
    program: &Program,
    runner: &mut Runner,
    case: &Case,
) -> Complaint {
    let input = Blob::open(&case.input)?;
    let input = if settings.streams.is_input_raw { input } else { clean(input)?.0 };
    let settings = Settings { case_settings: Arc::clone(&case.case_settings), ..settings.clone() };
    let objection = judge::validator::ask(validator, program, &settings, &input, runner)?;
    Ok(objection.map(|objection| objection.message))
}

fn each(
    problem: &Problem,
    cancel: &Cancel,
    validator: String,
    cases: &[Case],
    check: impl Fn(&mut Runner, &Case) -> Complaint + Sync,
) -> Validation {
    let judge = |runner: &mut Runner, case: &Case| {
        let complaint = check(runner, case).unwrap_or_else(|error| Some(format!("{error:#}")));
        let is_whole = !cancel.is_cancelled();
        is_whole.then(|| {
            complaint.map(|complaint| (case.name.clone(), located(problem, case, &complaint)))
        })
    };
    let wanted = cases.par_iter().filter(|_| !cancel.is_cancelled());
    let results: Vec<_> = wanted.map_init(|| Runner::new(cancel), judge).flatten().collect();
    let checked = results.len();
    let invalid: Vec<_> = results.into_iter().flatten().collect();
    let conclusion = match (invalid.is_empty(), checked == cases.len()) {
        (true, true) => Conclusion::Passed,
        (true, false) => Conclusion::Incomplete,
        (false, _) => Conclusion::Undecided,
    };
    Validation { problem: problem.id.clone(), validator, checked, invalid, fault: None, conclusion }
}

/// Names the case, which the name of a package's file may not tell, and that of a cached one never does.
fn located(problem: &Problem, case: &Case, complaint: &str) -> String {
    let (name, file) = (&case.name, problem.shown(&case.input));
    let Some(root) = &problem.package.root else { return format!("{file}: {complaint}") };
    let real = case.input.real_path().ok();
    match real.as_ref().map(|real| real.strip_prefix(root)) {
        Some(Err(_)) => format!("case {name}: {}\nits input is in {file}", complaint.trim_end()),
        Some(Ok(inside)) if with_slashes(inside).contains(name) => format!("{file}: {complaint}"),
        _ => format!("case {name}, in {file}: {complaint}"),
    }
}

fn faulty(problem: &Problem, validator: String, error: &anyhow::Error) -> Validation {
    let fault = Some(format!("{error:#}"));
    Validation {
        problem: problem.id.clone(),
        validator,
        checked: 0,
        invalid: Vec::new(),
        fault,
        conclusion: Conclusion::Undecided,
    }
}
