//! `gen`: makes one valid input.

use std::path::Path;

use anyhow::Result;
use cpjudge_spec::Request;

use super::steps::inference::Inference;
use super::steps::targets;
use crate::load::{self, spec};
use crate::model::{Layer, Problem, Sink};

/// With the spec of `problem`, or else the one in `file`, or else that of the current folder.
pub fn run(
    problem: Option<&Path>,
    file: Option<&Path>,
    statement: Option<&Path>,
    request: Request,
    sink: &mut dyn Sink,
) -> Result<Vec<u8>> {
    let here = Some(Path::new(spec::FILE_NAME)).filter(|file| file.symlink_metadata().is_ok());
    let problem = match (problem, file.or(here)) {
        (Some(name), _) => targets::named_problems(name, None, sink)?.remove(0)?,
        (None, Some(file)) => Problem { spec: Some(file.into()), ..Problem::default() },
        (None, None) => load::around(None, sink)?,
    };
    let inference = Inference { statement, input: None, flags: &Layer::default() };
    let found = inference.written_or_inferred(&problem, sink)?;
    spec::generate(&found.name, &found.spec, request)
}
