//! `gen`: makes one valid input.

use std::path::Path;

use anyhow::Result;
use cpjudge_spec::Request;

use super::steps::{subject, targets};
use crate::load::spec;
use crate::model::Sink;

/// With the spec of `problem`, or else the one in `file`.
pub fn run(
    problem: Option<&Path>,
    file: &Path,
    request: Request,
    sink: &mut dyn Sink,
) -> Result<Vec<u8>> {
    let problem = match problem {
        Some(name) => Some(targets::named_problems(name, None, sink)?.remove(0)?),
        None => None,
    };
    let file = problem.as_ref().map_or(Ok(file), subject::require_spec)?;
    spec::generate(file, &spec::read(file)?, request)
}
