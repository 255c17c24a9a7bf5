//! Runs a solution on growing inputs of every shape, one at a time.

mod fit;
mod forecast;
mod measure;
mod sizes;
mod sweep;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cpjudge_spec::{Request, SHAPES, Spec, VALUES};

use super::Evaluator;
use crate::load::spec::with_file_name;
use crate::model::{Event, GenArgs, Limits, Scaling, Series, Sink};
use measure::Measurer;
use sweep::{Conditions, Sweep};

/// The series of the most cases, each as small as can be. A sum of sizes keeps full-size cases few,
/// which would hide work that is done for every case.
const MANY: &str = "many";
/// As many as `gen` can be asked for.
const MOST_CASES: u64 = 1 << 30;
/// Numbers that stay below this have no room to show a growth.
const LEAST_GROWING_VALUE: u64 = 10;
/// If even the least input holds more items than this, they decide the time, and not their values.
const MOST_ITEMS_FOR_VALUES: usize = 100_000;

pub fn scale(
    evaluator: &Evaluator,
    (file, spec): (&Path, Arc<Spec>),
    seed: u64,
    budget: Duration,
    sink: &mut dyn Sink,
) -> Result<Scaling> {
    let (limits, most_cases) = (evaluator.settings.limits(0), spec.most_cases());
    let mut sweeps = sweeps(&spec, seed);
    ensure!(
        !sweeps.is_empty(),
        "{}: nothing in this input can grow: it has no length, side, number of cases or large number",
        file.display()
    );
    let look_ahead_after = budget / (2 * sweeps.len() as u32);
    let mut measurer = Measurer::new(evaluator, spec, budget);
    while !measurer.must_stop() {
        let has_seen_failure = sweeps.iter().any(|sweep| sweep.failure.is_some());
        // The shapes share the budget evenly, but a slow one is what the user is looking for.
        let waiting = sweeps.iter_mut().filter(|sweep| !sweep.is_done);
        let Some(sweep) = waiting.min_by_key(|sweep| (!sweep.sizes.is_slow(), sweep.spent)) else {
            break;
        };
        let (name, left) = (sweep.name, measurer.time_left().as_secs());
        sink.emit(Event::Status(&format!("measuring the shape {name}; at most {left} s to go")));
        let started = Instant::now();
        sweep.step(&mut measurer, &Conditions { limits, look_ahead_after, has_seen_failure })?;
        sweep.spent += started.elapsed();
        measurer.new_samples.drain(..).for_each(|sample| sink.emit(Event::Measured(&sample)));
    }
    let has_run = sweeps.iter().any(|sweep| !sweep.digests.is_empty());
    if let Some((name, error)) =
        sweeps.iter().find_map(|sweep| Some((sweep.name, sweep.refusal.as_ref()?)))
    {
        let error = with_file_name(file, error);
        ensure!(has_run, error);
        sink.warn(&format!("cannot make the largest input of the shape {name}: {error}"));
    }
    let is_out_of_time = sweeps.iter().any(|sweep| !sweep.is_done || sweep.lacked_time)
        && !evaluator.cancel.is_cancelled();
    Ok(Scaling { series: without_twins(sweeps, &limits), limits, most_cases, is_out_of_time })
}

fn sweeps(spec: &Spec, seed: u64) -> Vec<Sweep> {
    let size = spec.largest_size().max(1);
    let cases = spec.most_cases().unwrap_or(1).clamp(1, MOST_CASES);
    let top = |shape| GenArgs { seed, shape, size, cases };
    let shapes = SHAPES.iter().filter(|_| size > 1 || cases > 1);
    let mut sweeps: Vec<Sweep> =
        shapes.map(|shape| Sweep::new(shape.name, top(shape.name))).collect();
    if size > 1 && cases > 1 {
        sweeps.push(Sweep::new(MANY, GenArgs { size: 1, ..top(SHAPES[0].name) }));
    }
    let request = Request {
        shape: Some(&VALUES),
        cases: Some(1),
        most_items: MOST_ITEMS_FOR_VALUES,
        ..Request::new(seed, u64::MAX)
    };
    if let Ok(size @ LEAST_GROWING_VALUE..) = spec.generate(&request).map(|it| it.largest_value) {
        sweeps.push(Sweep::new(VALUES.name, GenArgs { size, cases: 1, ..top(VALUES.name) }));
    }
    sweeps
}

/// Folds each shape that ran nothing of its own into the one that ran the same inputs.
fn without_twins(sweeps: Vec<Sweep>, limits: &Limits) -> Vec<Series> {
    let mut sweeps: Vec<(usize, Sweep)> = sweeps.into_iter().enumerate().collect();
    sweeps.sort_by_key(|(_, sweep)| (Reverse(sweep.digests.len()), !sweep.is_done));
    let mut kept: Vec<(usize, Sweep, Vec<&'static str>)> = Vec::new();
    for (place, sweep) in sweeps {
        let is_twin = |other: &Sweep| {
            !sweep.digests.is_empty()
                && sweep.sizes.top == other.sizes.top
                && sweep.digests.is_subset(&other.digests)
                && (sweep.is_done || sweep.digests.len() > 2)
                && (sweep.failure.is_none() || other.failure.is_some())
        };
        match kept.iter_mut().find(|(_, other, _)| is_twin(other)) {
            Some((_, _, twins)) => twins.push(sweep.name),
            None => kept.push((place, sweep, Vec::new())),
        }
    }
    kept.sort_by_key(|(place, ..)| *place);
    kept.into_iter().map(|(_, sweep, twins)| sweep.into_series(twins, limits)).collect()
}
