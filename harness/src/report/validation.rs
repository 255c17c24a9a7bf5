//! What `verify` says of inputs.

use cpjudge_core::model::Validation;
use cpjudge_core::text::escape;

use super::style::{QUIET, paint};
use super::{details, failure};

const INVALID_SHOWN: usize = 10;

/// One line for each validator, and below it what it refused.
pub fn rows(validation: &Validation, name_width: usize) -> Vec<String> {
    let Validation { problem, validator, invalid, fault, conclusion, .. } = validation;
    let (label, name) = (super::style::label(*conclusion), details::padded(problem, name_width));
    let tally = valid_inputs(validation);
    let mut rows = vec![format!("{label} {name}  {}: {tally}", escape(validator))];
    let complaints =
        fault.iter().chain(invalid.iter().take(INVALID_SHOWN).map(|(_, complaint)| complaint));
    rows.extend(
        complaints
            .flat_map(|complaint| failure::message_rows(complaint))
            .map(|row| format!("      {row}")),
    );
    if invalid.len() > INVALID_SHOWN {
        rows.push(paint(QUIET, format!("      … and {} more", invalid.len() - INVALID_SHOWN)));
    }
    rows
}

pub fn valid_inputs(Validation { validator, checked, invalid, fault, .. }: &Validation) -> String {
    let word = if validator == Validation::INVALID_INPUTS { "refused" } else { "valid" };
    match fault {
        Some(_) => "not run".into(),
        None => format!("{}/{checked} inputs are {word}", checked.saturating_sub(invalid.len())),
    }
}
