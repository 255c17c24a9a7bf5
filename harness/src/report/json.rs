//! The JSON report. Programs rely on it: fields may be added, but never changed or removed.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::github::{self, command};
use crate::report::Run;
use cpjudge_core::model::{
    self, CaseResult, Conclusion, Excerpt, Outcome, Record, SelfCheck, Shrinking, Status,
};
use cpjudge_core::text;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    passed: bool,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sandbox: Option<Sandbox>,
    problems: Vec<Problem<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    not_started: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    validations: Vec<Validation<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "hunt")]
    search: Option<Search>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
}

#[derive(Serialize)]
pub(super) struct Sandbox {
    mode: &'static str,
    not_enforced: Vec<&'static str>,
}

#[derive(Serialize)]
struct Shard {
    index: usize,
    count: usize,
    record_version: u32,
    checksum: String,
    /// Only for `merge`. It is a string so that no tool that reformats JSON changes it.
    record: String,
}

#[derive(Serialize)]
pub(super) struct Problem<'a> {
    id: &'a str,
    solution: String,
    passed: bool,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    graded_verdict: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<SourceError<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_step: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Group<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unsupported: &'a [String],
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
pub(super) struct Case<'a> {
    name: &'a str,
    verdict: &'static str,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatch: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_step: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crash: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_failing: Option<Ordinal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_code: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signal: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
}

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    passed: bool,
    score: Option<f64>,
    max_score: Option<f64>,
}

#[derive(Serialize)]
struct Place {
    line: u64,
    column: u64,
}

#[derive(Serialize)]
struct Location {
    file: String,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct SourceError<'a> {
    #[serde(flatten)]
    location: Location,
    message: &'a str,
}

#[derive(Serialize)]
struct Ordinal {
    case: usize,
    of: usize,
}

#[derive(Serialize)]
pub(super) struct Validation<'a> {
    id: &'a str,
    validator: &'a str,
    passed: bool,
    checked: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    invalid: Vec<Invalid<'a>>,
}

#[derive(Serialize)]
struct Invalid<'a> {
    name: &'a str,
    message: &'a str,
}

#[derive(Serialize)]
pub(super) struct Search {
    runs: u64,
    unchecked_runs: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped_inputs: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    checks: BTreeMap<SelfCheck, u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    outvoted_references: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_check: Option<SelfCheck>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unchecked_promises: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spec_doubts: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deterministic: Option<bool>,
}

pub fn write(run: &Run, target: &mut dyn Write) -> Result<()> {
    let report = Report {
        schema: SCHEMA,
        passed: run.exit_code() == 0,
        complete: run.is_complete(),
        error: run.ending.error.as_deref(),
        sandbox: run.sandbox.as_ref().map(sandbox),
        problems: run.outcomes.iter().map(problem).collect(),
        not_started: &run.unstarted,
        validations: run.validations.iter().map(validation).collect(),
        search: run.search().map(search),
        shard: run.shard().map(|record| shard(record, run)).transpose()?,
    };
    let json = serde_json::to_string_pretty(&report)?;
    let json = if github::is_active() { command::defused_json(&json) } else { json };
    Ok(writeln!(target, "{json}")?)
}

pub(super) fn sandbox(model::Enforcement { mode, gaps }: &model::Enforcement) -> Sandbox {
    Sandbox { mode: mode.name(), not_enforced: gaps.iter().map(|gap| gap.name()).collect() }
}

fn shard(record: &Record, run: &Run) -> Result<Shard> {
    let (elapsed, validations) = (run.ending.elapsed, run.validations.clone());
    let warnings = run.warnings.clone();
    let text = serde_json::to_string(&Record { elapsed, validations, warnings, ..record.clone() })?;
    Ok(Shard {
        index: record.shard.index,
        count: record.shard.count,
        record_version: Record::VERSION,
        checksum: Record::checksum(&text),
        record: text,
    })
}

pub(super) fn problem(outcome: &Outcome) -> Problem<'_> {
    let error = outcome.entry.programs.as_ref().err();
    Problem {
        id: &outcome.entry.problem.id,
        solution: outcome.entry.solution_name(),
        passed: outcome.conclusion == Conclusion::Passed,
        verdict: outcome.verdict().code(),
        graded_verdict: outcome.graded_verdict.map(model::Verdict::code),
        expected: outcome
            .entry
            .expected()
            .map(|expected| expected.headline().iter().map(|verdict| verdict.code()).collect()),
        message: error
            .map(|error| match log(&error.log) {
                Some(log) => format!("{}\n{log}", error.message),
                None => error.message.clone(),
            })
            .or_else(|| outcome.doubt()),
        errors: (error.iter().flat_map(|error| error.errors.iter()))
            .map(|it| SourceError { location: location(&it.location), message: &it.message })
            .collect(),
        score: outcome.score(),
        objective: outcome.total.map(|total| total.objective.name()),
        next_step: error.and_then(|error| error.next_step.as_deref()),
        max_score: outcome.scores.first().and_then(|whole| whole.most),
        groups: (outcome.scores.iter().skip(1))
            .map(|group| Group {
                name: &group.name,
                passed: group.has_passed,
                score: group.score,
                max_score: group.most,
            })
            .collect(),
        unsupported: &outcome.entry.problem.package.unsupported,
        cases: outcome.cases().map(|(name, result)| case(name, result)).collect(),
    }
}

pub(super) fn case<'a>(name: &'a str, result: &'a CaseResult) -> Case<'a> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1e3;
    let (exit_code, signal) = match result.status {
        Some(Status::Exited(code)) if code != 0 => (Some(code), None),
        Some(Status::Crashed(crash)) if crash.is_signal() => (None, Some(crash.number)),
        Some(Status::Crashed(crash)) => (Some(crash.number), None),
        _ => (None, None),
    };
    Case {
        name,
        verdict: result.verdict.code(),
        cpu_ms: milliseconds(result.usage.cpu),
        wall_ms: milliseconds(result.usage.wall),
        memory_kib: result.usage.memory.0 / 1024,
        message: result.message.as_deref().unwrap_or_default(),
        mismatch: (result.mismatch.as_ref())
            .map(|mismatch| Place { line: mismatch.actual.line, column: mismatch.actual.column }),
        score: result.points(),
        best: result.best,
        next_step: result.next_step.as_deref(),
        crash: result.location.as_deref().map(location),
        first_failing: result
            .failing_case
            .as_ref()
            .map(|failing| Ordinal { case: failing.number, of: failing.of }),
        exit_code,
        signal,
        stderr: log(&result.stderr),
    }
}

fn location(model::Location { file, line, column, .. }: &model::Location) -> Location {
    Location { file: file.display().to_string(), line: *line, column: *column }
}

pub(super) fn validation(validation: &model::Validation) -> Validation<'_> {
    Validation {
        id: &validation.problem,
        validator: &validation.validator,
        passed: validation.conclusion == Conclusion::Passed,
        checked: validation.checked,
        message: validation.fault.as_deref(),
        invalid: validation
            .invalid
            .iter()
            .map(|(name, message)| Invalid { name, message })
            .collect(),
    }
}

pub(super) fn search(search: &model::Search) -> Search {
    let found = search.counterexample.as_ref();
    Search {
        runs: search.runs,
        unchecked_runs: search.unchecked_runs,
        dropped_inputs: Some(search.dropped_inputs).filter(|dropped| *dropped > 0),
        checks: (search.self_checks.iter())
            .filter(|tally| tally.inputs > 0)
            .map(|tally| (tally.check, tally.inputs))
            .collect(),
        outvoted_references: search.outvoted.iter().map(|odd| odd.reference.clone()).collect(),
        failed_check: found.and_then(|found| found.failed_check),
        unchecked_promises: found
            .and_then(|found| Some(found.promise_doubt.as_ref()?.promises.clone()))
            .unwrap_or_default(),
        spec_doubts: search.spec_doubts.clone(),
        seed: found.and_then(|found| found.origin.as_ref()).map(|origin| origin.seed),
        saved: found
            .and_then(|found| found.saved.as_ref().ok())
            .map(|file| file.display().to_string()),
        deterministic: found.map(|found| {
            !matches!(found.shrinking, Shrinking::NotDeterministic { .. })
                && found.failed_check != Some(SelfCheck::Repeat)
        }),
    }
}

fn log(excerpt: &Excerpt) -> Option<String> {
    (!excerpt.is_empty()).then(|| text::plain(excerpt.joined()))
}
