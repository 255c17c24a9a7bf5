//! `NAME.check`: which check a saved input failed, where no answer would show the failure.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::clean::read_text;
use crate::model::{Case, FailedCheck, Saver, SelfCheck, Size};
use cpjudge_exec::Blob;

const LARGEST_FILE: Size = Size::mib(16);

#[derive(Serialize, Deserialize)]
struct CheckFile<T> {
    /// The file says nothing of an input that has been edited since.
    input_hash: String,
    #[serde(flatten)]
    failed: T,
}

pub fn beside(input: &Path) -> PathBuf {
    input.with_extension("check")
}

pub fn text(failed: &FailedCheck, input: &[u8]) -> Result<String> {
    let file = CheckFile { input_hash: Saver::hash(input), failed };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

pub fn exists(case: &Case) -> bool {
    Saver::has_found(&case.name) && beside(&case.input).exists()
}

/// The check that a case's file names, if it can be read.
pub fn check_of(case: &Case) -> Option<SelfCheck> {
    parse(case).ok()?.map(|file| file.failed.check)
}

/// `input` is the case's, cleaned.
pub fn read(case: &Case, input: &Blob) -> Result<Option<FailedCheck>> {
    let Some(file) = parse(case)? else { return Ok(None) };
    Ok((file.input_hash == Saver::hash(&input.read(0..u64::MAX)?)).then_some(file.failed))
}

fn parse(case: &Case) -> Result<Option<CheckFile<FailedCheck>>> {
    if !exists(case) {
        return Ok(None);
    }
    let path = beside(&case.input);
    serde_json::from_str(&read_text(&path, LARGEST_FILE)?)
        .with_context(|| format!("cannot read {}", path.display()))
}
