//! The `metadata.json` of atcoder-tools. It holds settings only: the tests are plain files.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::load::clean::read_text;
use crate::load::folders::within;
use crate::model::{CompareMode, Comparison, Margin, Problem, Sink, Size};

pub const FILE_NAME: &str = "metadata.json";
const LARGEST_FILE: Size = Size::mib(1);
/// Tells it from the many other files of this name.
const OWN_KEY: &str = "\"sample_in_pattern\"";

#[derive(Deserialize)]
struct Metadata {
    timeout_ms: Option<f64>,
    judge: Option<Value>,
}

/// Fills in what the problem leaves open, if `folder` has such a file.
pub fn apply(folder: &Path, problem: &mut Problem, sink: &mut dyn Sink) -> Result<bool> {
    let file = within(folder, FILE_NAME);
    let Some(text) = read_text(&file, LARGEST_FILE).ok().filter(|text| text.contains(OWN_KEY))
    else {
        return Ok(false);
    };
    let mut fill = || {
        let Metadata { timeout_ms, judge } = serde_json::from_str(&text)?;
        let limit = timeout_ms.map(|limit| format!("{limit}ms").parse()).transpose();
        let limit = limit.map_err(|cause| anyhow!("timeout_ms: {cause}"))?;
        problem.declared.time_limit = problem.declared.time_limit.or(limit);
        let comparison = judge.as_ref().map(comparison).transpose()?.flatten();
        problem.tests.comparison = problem.tests.comparison.or(comparison);
        anyhow::Ok(())
    };
    fill().with_context(|| file.display().to_string())?;
    sink.note(&format!("using the settings in {}", file.display()));
    Ok(true)
}

fn comparison(judge: &Value) -> Result<Option<Comparison>> {
    match judge["judge_type"].as_str() {
        Some("normal") => return Ok(None),
        Some("decimal") => {}
        _ => bail!("judge_type is {}, and only normal and decimal are known", judge["judge_type"]),
    }
    let error = judge["diff"].as_f64().unwrap_or(-1.0);
    ensure!(error >= 0.0, "diff must be a number that is not negative");
    let (absolute, relative) = match judge["error_type"].as_str() {
        Some("absolute") => (error, 0.0),
        Some("relative") => (0.0, error),
        Some("absolute_or_relative") => (error, error),
        _ => bail!("error_type must be absolute, relative or absolute_or_relative"),
    };
    let margin = Some(Margin { absolute, relative, covers_integers: true });
    Ok(Some(Comparison { mode: CompareMode::Tokens, margin, ..Comparison::default() }))
}
