//! Runs a solution on growing inputs of every shape, one at a time.

mod climb;
mod fit;
mod forecast;
mod ladder;
mod probe;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cpjudge_spec::{SHAPES, Spec};

use super::Duel;
use crate::load::spec::blame;
use crate::model::{Event, Limits, Recipe, Scaling, Series, Sink};
use climb::{Climb, Conditions};
use probe::Probe;

/// The series of the most cases, each as small as can be. A sum of sizes keeps full-size cases few,
/// which would hide work that is done for every case.
const MANY: &str = "many";
/// As many as `gen` can be asked for.
const MOST_CASES: u64 = 1 << 30;

pub fn scale(
    duel: &Duel,
    (file, spec): (&Path, Arc<Spec>),
    seed: u64,
    budget: Duration,
    sink: &mut dyn Sink,
) -> Result<Scaling> {
    let (limits, most_cases) = (duel.settings.limits(0), spec.most_cases());
    let mut climbs = climbs(&spec, seed);
    ensure!(
        !climbs.is_empty(),
        "{}: nothing in this input can grow: it has no length, side or number of cases",
        file.display()
    );
    let look_ahead_after = budget / (2 * climbs.len() as u32);
    let mut probe = Probe::new(duel, spec, budget);
    while !probe.must_stop() {
        let has_seen_failure = climbs.iter().any(|climb| climb.failure.is_some());
        // The shapes share the budget evenly, but a slow one is what the user is looking for.
        let waiting = climbs.iter_mut().filter(|climb| !climb.is_done);
        let Some(climb) = waiting.min_by_key(|it| (!it.ladder.is_slow(), it.spent)) else { break };
        let (name, left) = (climb.name, probe.time_left().as_secs());
        sink.emit(Event::Status(&format!("measuring the shape {name}; at most {left} s to go")));
        let started = Instant::now();
        climb.step(&mut probe, &Conditions { limits, look_ahead_after, has_seen_failure })?;
        climb.spent += started.elapsed();
        probe.new_samples.drain(..).for_each(|sample| sink.emit(Event::Measured(&sample)));
    }
    let has_run = climbs.iter().any(|climb| !climb.digests.is_empty());
    if let Some((name, error)) = climbs.iter().find_map(|it| Some((it.name, it.refusal.as_ref()?)))
    {
        let error = blame(file, error);
        ensure!(has_run, error);
        sink.warn(&format!("cannot make the largest input of the shape {name}: {error}"));
    }
    let is_out_of_time = climbs.iter().any(|climb| !climb.is_done || climb.lacked_time)
        && !duel.cancel.is_cancelled();
    Ok(Scaling { series: without_twins(climbs, &limits), limits, most_cases, is_out_of_time })
}

fn climbs(spec: &Spec, seed: u64) -> Vec<Climb> {
    let size = spec.largest_size().max(1);
    let cases = spec.most_cases().unwrap_or(1).clamp(1, MOST_CASES);
    let top = |shape| Recipe { seed, shape, size, cases };
    let shapes = SHAPES.iter().filter(|_| size > 1 || cases > 1);
    let mut climbs: Vec<Climb> = shapes.map(|it| Climb::new(it.name, top(it.name))).collect();
    if size > 1 && cases > 1 {
        climbs.push(Climb::new(MANY, Recipe { size: 1, ..top(SHAPES[0].name) }));
    }
    climbs
}

/// Folds each shape that ran nothing of its own into the one that ran the same inputs.
fn without_twins(climbs: Vec<Climb>, limits: &Limits) -> Vec<Series> {
    let mut climbs: Vec<(usize, Climb)> = climbs.into_iter().enumerate().collect();
    climbs.sort_by_key(|(_, climb)| (Reverse(climb.digests.len()), !climb.is_done));
    let mut kept: Vec<(usize, Climb, Vec<&'static str>)> = Vec::new();
    for (place, climb) in climbs {
        let is_twin = |other: &Climb| {
            !climb.digests.is_empty()
                && climb.ladder.top == other.ladder.top
                && climb.digests.is_subset(&other.digests)
                && (climb.is_done || climb.digests.len() > 2)
                && (climb.failure.is_none() || other.failure.is_some())
        };
        match kept.iter_mut().find(|(_, other, _)| is_twin(other)) {
            Some((_, _, twins)) => twins.push(climb.name),
            None => kept.push((place, climb, Vec::new())),
        }
    }
    kept.sort_by_key(|(place, ..)| *place);
    kept.into_iter().map(|(_, climb, twins)| climb.into_series(twins, limits)).collect()
}
