//! Turns the outline into cases, which lie in `input/` and `output/` or are to be made, and validators.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cpjudge_exec::Blob;

use super::outline::{Call, Input, Outline, Subtask, VALIDATED_FILE, case_name};
use super::programs;
use super::scoring::Thresholds;
use crate::build::test_cache::sha256;
use crate::load::clean::clean;
use crate::load::package::{Loading, entries, file_name};
use crate::model::{
    Answer, AnswerSource, Case, CaseSettings, Generation, Generator, InputSource, Validator,
    ValidatorCall,
};

/// The files in `gen/` that generators and validators find in their own folder.
const SHARED_FILES: [&str; 2] = ["limiti.yaml", "constraints.yaml"];

/// Up to the highest number in `input/`, so that a gap is a missing case and not the end.
pub fn held_count(root: &Path) -> usize {
    let highest = entries(&root.join("input")).iter().filter_map(|file| input_number(file)).max();
    highest.map_or(0, |number| number.saturating_add(1))
}

fn input_name(number: usize) -> String {
    format!("input{number}.txt")
}

fn answer_name(number: usize) -> String {
    format!("output{number}.txt")
}

fn input_number(file: &Path) -> Option<usize> {
    let name = file_name(file);
    let number = name.strip_prefix("input")?.strip_suffix(".txt")?.parse().ok()?;
    (name == input_name(number)).then_some(number)
}

pub fn add(
    loading: &mut Loading,
    outline: &Outline,
    answerer: Option<&Path>,
    thresholds: &Thresholds,
) -> Result<()> {
    let shared = SHARED_FILES.iter().map(|name| loading.inside(&format!("gen/{name}")));
    let mut shared = shared.collect::<Result<Vec<_>>>()?;
    shared.retain(|file| file.is_file());
    let calls = validator_calls(loading, outline, &shared);
    for (number, (input, calls)) in outline.inputs.iter().zip(calls).enumerate() {
        let case = case(loading, (number, input), outline.script.as_deref(), answerer, &shared);
        let mut case = case.with_context(|| loading.problem.shown(loading.root))?;
        case.case_settings = Arc::new(CaseSettings {
            threshold: thresholds.get(&number).copied(),
            validator_calls: Some(calls),
            ..CaseSettings::default()
        });
        loading.problem.tests.cases.push(case);
    }
    let mut unused = entries(&loading.root.join("input"));
    unused.retain(|file| input_number(file).is_none_or(|number| number >= outline.inputs.len()));
    let answers: HashSet<_> = (0..outline.inputs.len()).map(answer_name).collect();
    let outputs = entries(&loading.root.join("output")).into_iter();
    unused.extend(outputs.filter(|file| !answers.contains(&file_name(file))));
    loading.warn_of_unused(&unused, "it is no test of the package");
    Ok(())
}

fn case(
    loading: &mut Loading,
    (number, input): (usize, &Input),
    script: Option<&Path>,
    answerer: Option<&Path>,
    shared: &[PathBuf],
) -> Result<Case> {
    let (name, place) = (case_name(number), loading.root.join("input").join(input_name(number)));
    loading.ensure_inside(&place)?;
    let answer = loading.inside(&format!("output/{}", answer_name(number)))?;
    let is_held = place.exists() && !is_outdated_copy(&place, input);
    let solved = match answerer {
        // A manager is given no answer.
        _ if loading.problem.declared.interactor.is_some() => Some(AnswerSource::Nothing),
        // An answer that has lost its input may be for another one.
        Some(program) => Some(AnswerSource::Solution { program: program.into(), args: Vec::new() }),
        None => None,
    };
    if is_held {
        let source = match input {
            Input::Made(call) => InputSource::Generator(generator(loading, call, shared)),
            _ => InputSource::File(place.clone()),
        };
        let generation = Generation::new(source, solved.clone().unwrap_or(AnswerSource::Nothing));
        loading.held.add([&place, &answer], &generation, script);
    }
    if is_held && answer.exists() {
        return Ok(Case::new(name, place, Answer::In(answer)));
    }
    let source = match input {
        _ if is_held => InputSource::File(place.clone()),
        Input::Copy(file) => {
            ensure!(file.is_file(), "{} is missing", loading.name_of(file));
            InputSource::File(file.clone())
        }
        Input::Made(call) => InputSource::Generator(generator(loading, call, shared)),
        Input::Given => bail!("{} is missing, and no generator makes it", loading.name_of(&place)),
    };
    let answer = match solved {
        Some(solved) => solved,
        None if answer.exists() && (is_held || !place.exists()) => AnswerSource::File(answer),
        None if place.exists() && !is_held => {
            bail!("{} differs from the file that it is a copy of", loading.name_of(&place))
        }
        None => bail!("{} is missing, and there is no sol/solution.*", loading.name_of(&answer)),
    };
    Ok(Case::generated(name, place, Generation::new(source, answer)))
}

/// The two may have been saved on different systems.
fn is_outdated_copy(place: &Path, input: &Input) -> bool {
    let Input::Copy(original) = input else { return false };
    let [copy, original] = [place, original].map(|file| sha256(&clean(Blob::open(file)?)?.0));
    matches!((copy, original), (Ok(copy), Ok(original)) if copy != original)
}

/// An argument may be the path of a file in the task, such as a sample to convert.
fn generator(loading: &mut Loading, call: &Call, shared: &[PathBuf]) -> Generator {
    let named = call.args.iter().filter_map(|arg| {
        let file = loading.inside(arg).ok().filter(|file| file.is_file())?;
        Some((arg.into(), file))
    });
    let shared = shared.iter().map(|file| (file_name(file).into(), file.clone()));
    Generator {
        files: shared.chain(named).collect(),
        program: programs::register(loading, call.program.clone()),
        args: call.args.clone(),
        ..Generator::default()
    }
}

/// Registers the validators, and lists each case's calls: one for each subtask that holds it.
fn validator_calls(
    loading: &mut Loading,
    outline: &Outline,
    shared: &[PathBuf],
) -> Vec<Vec<Arc<ValidatorCall>>> {
    let mut whole = Subtask::new(None, 0.0, (0..outline.inputs.len()).collect());
    whole.validator.clone_from(&outline.validator);
    let has_own = outline.subtasks.iter().any(|subtask| subtask.validator.is_some());
    let subtasks = if has_own { &outline.subtasks[..] } else { &[whole] };
    let mut calls = vec![Vec::new(); outline.inputs.len()];
    for (number, subtask) in subtasks.iter().enumerate() {
        let Some(Call { program, args }) = &subtask.validator else { continue };
        let file = programs::register(loading, program.clone());
        let name = subtask.name.clone().map(|name| ("TM_SUBTASK_NAME".into(), name));
        let call = Arc::new(ValidatorCall {
            validator: file.clone(),
            args: args.clone(),
            env: [("TM_SUBTASK".into(), number.to_string())].into_iter().chain(name).collect(),
            input_name: VALIDATED_FILE,
            files: shared.into(),
        });
        subtask.cases.iter().for_each(|&case| calls[case].push(Arc::clone(&call)));
        let validators = &mut loading.problem.package.validators;
        if validators.iter().all(|known| known.file != file) {
            validators.push(Validator { file, approvals: &[0], takes_args: true });
        }
    }
    calls
}
