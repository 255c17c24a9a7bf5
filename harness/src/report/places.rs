//! Compile errors and crashes in the form that editors parse: `FILE:LINE:COLUMN: error: MESSAGE`.
//!
//! These rows start at the margin, where nothing that a solution or a compiler printed does.

use super::Run;
use super::run::Kind;
use super::style::{BAD, STRONG, paint};
use cpjudge_core::model::{Location, Outcome, SetupError};
use cpjudge_core::text::escape;

/// For one solution.
const MOST_PLACES: usize = 10;

/// One row for each place, however many cases crash there.
pub fn rows(run: &Run) -> Vec<String> {
    let mut places: Vec<(&Location, String)> = Vec::new();
    if let Kind::Unbuilt(error) = &run.kind {
        places.extend(compile_errors(error));
    }
    for outcome in run.outcomes.iter().filter(|outcome| outcome.conclusion.is_trouble()) {
        let errors = outcome.entry.programs.as_ref().err().into_iter().flat_map(compile_errors);
        let most = places.len() + MOST_PLACES;
        for (location, message) in errors.chain(crashes(outcome)) {
            if places.len() < most && places.iter().all(|(known, _)| *known != location) {
                places.push((location, message));
            }
        }
    }
    places.iter().map(|(location, message)| row(location, message)).collect()
}

fn compile_errors(error: &SetupError) -> impl Iterator<Item = (&Location, String)> {
    error.errors.iter().map(|error| (&error.location, error.message.clone()))
}

fn crashes(outcome: &Outcome) -> impl Iterator<Item = (&Location, String)> {
    outcome.cases().filter_map(|(name, result)| {
        let location = result.location.as_deref()?;
        let headline = result.message.as_deref().and_then(|message| message.lines().next());
        let cause = result.crash_cause.as_deref().or(headline).unwrap_or_default();
        Some((location, format!("{} on case {name}: {cause}", result.verdict)))
    })
}

fn row(Location { file, line, column, .. }: &Location, message: &str) -> String {
    let place = format!("{}:{line}:{column}:", escape(file.as_os_str().as_encoded_bytes()));
    format!("{} {} {}", paint(STRONG, place), paint(BAD.bold(), "error:"), escape(message))
}
