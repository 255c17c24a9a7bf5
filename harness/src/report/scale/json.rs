//! The JSON report of `scale`. Fields may be added, but never changed or removed.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::report::run::Kind;
use crate::report::{self, json};
use cpjudge_core::model::{InputInfo, Prediction, Series, Trend};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    passed: bool,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sandbox: Option<json::Sandbox>,
    shapes: Vec<Shape<'a>>,
}

#[derive(Serialize)]
struct Shape<'a> {
    name: &'a str,
    same_inputs: &'a [&'static str],
    /// Set only for a failure, because no output is checked.
    verdict: Option<&'static str>,
    time_growth: Option<Growth>,
    memory_growth: Option<Growth>,
    largest: Option<Largest>,
    failure: Option<Failure<'a>>,
    runs: Vec<Run>,
}

#[derive(Serialize)]
struct Growth {
    best: &'static str,
    rival: Option<&'static str>,
    by_cases: bool,
}

#[derive(Serialize)]
struct Input {
    n: u64,
    cases: u64,
    #[serde(rename = "gen")]
    recipe: String,
}

#[derive(Serialize)]
struct Run {
    #[serde(flatten)]
    input: Input,
    cpu_ms: f64,
    memory_kib: u64,
}

#[derive(Serialize)]
struct Largest {
    #[serde(flatten)]
    input: Input,
    measured: bool,
    cpu_ms: Option<f64>,
    memory_kib: Option<u64>,
}

#[derive(Serialize)]
struct Failure<'a> {
    #[serde(flatten)]
    input: Input,
    message: Option<&'a str>,
}

pub fn write(run: &report::Run, target: &mut dyn Write) -> Result<()> {
    let (found, unbuilt) = match &run.kind {
        Kind::Scaled(scaling) => (Some(scaling), None),
        Kind::Unbuilt(error) => (None, Some(&*error.message)),
        _ => (None, None),
    };
    let report = Report {
        schema: SCHEMA,
        passed: run.exit_code() == 0,
        complete: run.is_complete() && found.is_some_and(|scaling| !scaling.is_out_of_time),
        error: run.ending.error.as_deref().or(unbuilt),
        sandbox: run.sandbox.as_ref().map(json::sandbox),
        shapes: found.iter().flat_map(|scaling| &scaling.series).map(shape).collect(),
    };
    serde_json::to_writer_pretty(&mut *target, &report)?;
    Ok(writeln!(target)?)
}

fn shape(series: &Series) -> Shape<'_> {
    let forecast = series.forecast;
    let runs = series.samples.iter().map(|sample| Run {
        input: input(&sample.input),
        cpu_ms: milliseconds(sample.cpu.as_secs_f64()),
        memory_kib: sample.memory.0 >> 10,
    });
    Shape {
        name: series.name,
        same_inputs: &series.twins,
        verdict: if let Prediction::Fails(it) = forecast.prediction {
            Some(it.code())
        } else {
            None
        },
        time_growth: growth(series.time),
        memory_growth: growth(series.memory),
        largest: series.largest.map(|largest| Largest {
            input: input(&largest),
            measured: forecast.is_measured,
            cpu_ms: forecast.seconds.map(milliseconds),
            memory_kib: forecast.bytes.map(|bytes| bytes as u64 >> 10),
        }),
        failure: series.failure.as_ref().map(|(failed, result)| Failure {
            input: input(failed),
            message: result.message.as_deref(),
        }),
        runs: runs.collect(),
    }
}

fn growth(trend: Trend) -> Option<Growth> {
    let Trend::Fits { best, rival, is_by_cases } = trend else { return None };
    let rival = rival.map(cpjudge_core::model::Growth::name);
    Some(Growth { best: best.name(), rival, by_cases: is_by_cases })
}

fn input(info: &InputInfo) -> Input {
    Input { n: info.items, cases: info.cases, recipe: info.recipe.to_string() }
}

fn milliseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e3
}
