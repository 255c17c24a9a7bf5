//! An annotation for each failure, as far as GitHub shows them.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use super::breakdown;
use super::command::Command;
use crate::report::Run;
use crate::report::{Rerun, details};
use cpjudge_core::load::Workspace;
use cpjudge_core::model::{Outcome, Solution, Validation};
use cpjudge_core::text::{count, escape};
use cpjudge_exec::RealPath;

/// GitHub drops a step's later errors.
const MOST_ERRORS: usize = 10;

struct Annotation<'a> {
    problem: &'a str,
    title: String,
    place: Vec<(&'static str, String)>,
    message: String,
}

pub fn commands(run: &Run, rerun: &Rerun) -> Vec<Command> {
    let outcomes = run.outcomes.iter().filter(|outcome| outcome.conclusion.is_trouble());
    let validations =
        run.validations.iter().filter(|validation| validation.conclusion.is_trouble());
    let all = outcomes
        .map(|outcome| of_outcome(outcome, run, rerun))
        .chain(validations.map(of_validation));
    // One problem's many failures must not crowd out another's first.
    let mut seen = HashSet::new();
    let (mut annotations, repeats): (Vec<_>, Vec<_>) =
        all.partition(|annotation| seen.insert(annotation.problem));
    annotations.extend(repeats);

    let error = |title: String, message: &str| Command::new("error", &[("title", title)], message);
    let mut commands = Vec::from_iter(breakdown(run).map(|why| error("cpjudge".into(), why)));
    let room = MOST_ERRORS - commands.len();
    let shown = if annotations.len() > room { room - 1 } else { annotations.len() };
    let rest: Vec<String> = annotations.drain(shown..).map(|annotation| annotation.title).collect();
    for Annotation { title, mut place, message, .. } in annotations {
        place.push(("title", title));
        commands.push(Command::new("error", &place, &message));
    }
    if !rest.is_empty() {
        commands.push(error(count(rest.len(), "more failure"), &rest.join("\n")));
    }
    commands
}

fn of_outcome<'a>(outcome: &'a Outcome, run: &Run, rerun: &Rerun) -> Annotation<'a> {
    let name = details::title(outcome, &run.outcomes);
    let case = outcome.deciding_case().filter(|_| outcome.entry.programs.is_ok());
    let on_case = case.map(|(case, _)| format!(" on {}", escape(case))).unwrap_or_default();
    let title = format!("{name}: {}{on_case}", outcome.verdict());
    let rows = details::rows(outcome, &name, rerun);
    // The title stands in for the gap and the heading.
    let body: Vec<&str> =
        rows.iter().skip(2).map(|row| row.strip_prefix("  ").unwrap_or(row)).collect();
    let crash = case.and_then(|(_, result)| result.location.as_deref());
    let place = match crash.and_then(|location| Some((in_checkout(&location.file)?, location.line)))
    {
        Some((file, line)) => vec![("file", file), ("line", line.to_string())],
        None => {
            Vec::from_iter(source(outcome).and_then(|file| Some(("file", in_checkout(&file)?))))
        }
    };
    let message = if body.is_empty() { title.clone() } else { body.join("\n") };
    Annotation { problem: &outcome.entry.problem.id, title, place, message }
}

fn of_validation(validation: &Validation) -> Annotation<'_> {
    let Validation { problem, validator, fault, invalid, .. } = validation;
    let complaints = fault.iter().chain(invalid.iter().map(|(_, complaint)| complaint));
    Annotation {
        problem,
        title: escape(format!("{problem}: {validator}")),
        place: Vec::new(),
        message: complaints.map(String::as_str).collect::<Vec<_>>().join("\n"),
    }
}

fn source(outcome: &Outcome) -> Option<PathBuf> {
    match &outcome.entry.solution {
        Solution::File(file) => Some(file.clone()),
        Solution::Solver => {
            Some(Workspace::find()?.source_of(outcome.entry.problem.solutions.solver.as_ref()?))
        }
        Solution::Command(_) => None,
    }
}

/// GitHub wants paths from the top of the checkout, wherever the step runs.
fn in_checkout(file: &Path) -> Option<String> {
    let checkout = PathBuf::from(env::var_os("GITHUB_WORKSPACE").unwrap_or_else(|| ".".into()));
    let (file, checkout) = (file.real_path().ok()?, checkout.real_path().ok()?);
    Some(escape(cpjudge_core::load::with_slashes(file.strip_prefix(checkout).ok()?)))
}
