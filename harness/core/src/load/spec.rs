//! `input.spec`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use cpjudge_spec::{Document, LARGEST_INPUT, Request, Spec, SpecError, Violation};

use super::clean::{read_bytes, read_text};
use crate::model::Size;
use cpjudge_exec as exec;

pub const FILE_NAME: &str = "input.spec";
const LARGEST_FILE: Size = Size(64 << 10);
/// Up to these, the work is not worth a thread.
const QUICK_INPUT: usize = 256 << 10;
const QUICK_SIZE: u64 = 100;

pub fn read(file: &Path) -> Result<Arc<Spec>> {
    Spec::parse(&read_text(file, LARGEST_FILE)?)
        .map(Arc::new)
        .map_err(|error| with_file_name(file, &error))
}

/// [`Spec::validate`], which takes seconds on a large input, made to end at an interrupt.
pub fn parse_input(spec: &Arc<Spec>, input: &[u8]) -> Result<Result<Document, Violation>> {
    if input.len() <= QUICK_INPUT {
        return Ok(spec.validate(input));
    }
    let (spec, input) = (Arc::clone(spec), input.to_vec());
    exec::run_detached(|| false, move || spec.validate(&input))?.context("interrupted")
}

/// [`Spec::generate`], likewise. `file` holds the spec.
pub fn generate(file: &Path, spec: &Arc<Spec>, request: Request) -> Result<Vec<u8>> {
    let spec = Arc::clone(spec);
    let is_quick = request.size.max(request.cases.unwrap_or(0)) <= QUICK_SIZE;
    let work = move || spec.generate(&request);
    let made = if is_quick { Some(work()) } else { exec::run_detached(|| false, work)? };
    Ok(made.context("interrupted")?.map_err(|error| with_file_name(file, &error))?.text)
}

pub fn with_file_name(file: &Path, error: &SpecError) -> anyhow::Error {
    anyhow!("{}:{error}", file.display())
}

/// The clean bytes of an input that a spec is to read.
pub fn read_input(file: &Path) -> Result<Vec<u8>> {
    read_bytes(file, Size(LARGEST_INPUT as u64))
}
