//! Reads the JSON report of one shard.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::clean::read_bytes;
use crate::model::{CaseResult, Record, Size, Window};

const LARGEST: Size = Size::mib(256);
/// Far above any real figure, and low enough for sums not to overflow.
const LONGEST: Duration = Duration::from_hours(24 * 365);
const MOST_BYTES_OR_LINES: u64 = 1 << 60;

#[derive(Deserialize)]
struct Report {
    schema: u32,
    complete: bool,
    error: Option<String>,
    problems: Vec<Problem>,
    shard: Option<Shard>,
}

#[derive(Deserialize)]
struct Problem {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    verdict: String,
}

#[derive(Deserialize)]
struct Shard {
    index: usize,
    count: usize,
    record_version: u32,
    #[serde(default)]
    record: String,
    #[serde(default)]
    checksum: String,
}

pub fn read(file: &Path) -> Result<Record> {
    parse(&read_bytes(file, LARGEST)?).with_context(|| file.display().to_string())
}

fn parse(bytes: &[u8]) -> Result<Record> {
    let report: Report = serde_json::from_slice(bytes).context("not a report of cpjudge")?;
    ensure!(report.schema == 1, "its schema, {}, is not known to this version", report.schema);
    if !report.complete {
        bail!("the run is incomplete: {}", report.error.as_deref().unwrap_or("it was interrupted"));
    }
    let shard = report.shard.context("not the report of a shard; it was made without --shard")?;
    ensure!(shard.record_version == Record::VERSION, "written by another version of cpjudge");

    let damaged = "the report is damaged, or has been edited";
    ensure!(Record::checksum(&shard.record) == shard.checksum, damaged);
    let record: Record = serde_json::from_str(&shard.record).context(damaged)?;
    let cases = record.entries.iter().flat_map(|entry| &entry.cases);
    let judged = cases.filter_map(|case| Some((&*case.name, case.result.as_ref()?)));
    let shown = report.problems.iter().flat_map(|problem| &problem.cases);
    let is_sound = record.shard.is_valid()
        && (record.shard.index, record.shard.count) == (shard.index, shard.count)
        && record.elapsed < LONGEST
        && record
            .validations
            .iter()
            .all(|validation| validation.invalid.len() <= validation.checked)
        && judged.clone().all(|(_, result)| is_plausible(result))
        && (judged.map(|(name, result)| (name, result.verdict.code())))
            .eq(shown.map(|case| (&*case.name, &*case.verdict)));
    ensure!(is_sound, damaged);
    Ok(record)
}

/// The reports do arithmetic on these figures.
fn is_plausible(result: &CaseResult) -> bool {
    let is_placed = |window: &Window| {
        window.line > window.before.len() as u64
            && window.line.max(window.hidden_lines) < MOST_BYTES_OR_LINES
    };
    let excerpts = [&result.input, &result.output, &result.answer].into_iter().flatten();
    result.usage.wall.max(result.usage.cpu) < LONGEST
        && excerpts.chain([&result.stderr]).all(|excerpt| excerpt.hidden < MOST_BYTES_OR_LINES)
        && result
            .mismatch
            .iter()
            .all(|mismatch| is_placed(&mismatch.expected) && is_placed(&mismatch.actual))
}
