//! `input.spec`.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::clean::{read_bytes, read_text};
use crate::grammar::{LARGEST_INPUT, Spec, SpecError};
use crate::model::Size;

pub const FILE_NAME: &str = "input.spec";
const LARGEST_FILE: Size = Size(64 << 10);

pub fn read(file: &Path) -> Result<Spec> {
    Spec::parse(&read_text(file, LARGEST_FILE)?).map_err(|error| blame(file, &error))
}

pub fn blame(file: &Path, error: &SpecError) -> anyhow::Error {
    anyhow!("{}:{error}", file.display())
}

/// The clean bytes of an input that a spec is to read.
pub fn read_input(file: &Path) -> Result<Vec<u8>> {
    read_bytes(file, Size(LARGEST_INPUT as u64))
}
