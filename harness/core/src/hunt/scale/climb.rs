//! One shape's way from the smallest input to the largest, a step at a time.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use blake3::Hash;
use cpjudge_spec::SpecError;

use super::forecast::{Costs, Resource, forecast};
use super::ladder::{Footing, Ladder, Rung};
use super::probe::{Input, Probe, Reading};
use crate::model::{CaseResult, Forecast, Limits, Outlook, Recipe, Series, Specimen};

pub struct Climb {
    pub name: &'static str,
    pub ladder: Ladder,
    pub spent: Duration,
    pub is_done: bool,
    /// Whether the budget kept it from running the largest input.
    pub lacked_time: bool,
    pub failure: Option<(Specimen, CaseResult)>,
    /// Why the largest input could not be made.
    pub refusal: Option<SpecError>,
    /// Of the inputs that were run.
    pub digests: HashSet<Hash>,
    recipe: Recipe,
    largest: Option<Input>,
}

/// What a climb needs to know of the whole.
pub struct Conditions {
    pub limits: Limits,
    /// Having spent this much, a climb sizes up the largest input, so as to have a prediction.
    pub look_ahead_after: Duration,
    pub has_seen_failure: bool,
}

impl Climb {
    /// `top` makes the largest input.
    pub fn new(name: &'static str, top: Recipe) -> Self {
        Self {
            name,
            ladder: Ladder::new(Rung { size: top.size, cases: top.cases }),
            spent: Duration::ZERO,
            is_done: false,
            lacked_time: false,
            failure: None,
            refusal: None,
            digests: HashSet::new(),
            recipe: top,
            largest: None,
        }
    }

    pub fn step(&mut self, probe: &mut Probe, conditions: &Conditions) -> Result<()> {
        let next = self.ladder.next();
        let is_top_unknown = self.largest.is_none() && self.refusal.is_none();
        if is_top_unknown && (next.is_none() || self.spent >= conditions.look_ahead_after) {
            match probe.make(self.recipe)? {
                Some(Ok(input)) => self.largest = Some(input),
                Some(Err(error)) => self.refusal = Some(error),
                None => {}
            }
            return Ok(());
        }
        if let Some(rung) = next {
            return self.try_rung(probe, rung, self.ladder.patience());
        }
        self.is_done = true;
        self.finish(probe, conditions)
    }

    pub fn into_series(self, twins: Vec<&'static str>, limits: &Limits) -> Series {
        let mut forecast = self.forecast(limits);
        if let Some((_, result)) = &self.failure {
            forecast.outlook = Outlook::Fails(result.verdict);
        }
        let samples = self.ladder.samples();
        Series {
            name: self.name,
            twins,
            time: Costs::new(Resource::Time, &samples).trend(),
            memory: Costs::new(Resource::Memory, &samples).trend(),
            samples,
            largest: self.largest.map(|input| input.specimen),
            forecast,
            failure: self.failure,
        }
    }

    fn forecast(&self, limits: &Limits) -> Forecast {
        let at = |largest: &Input| forecast(&self.ladder.samples(), &largest.specimen, limits);
        self.largest.as_ref().map(at).unwrap_or_default()
    }

    /// A curve may bend after its last point, so a prediction is put to the test, unless there is
    /// no time or the verdict is settled.
    fn finish(&mut self, probe: &mut Probe, conditions: &Conditions) -> Result<()> {
        let Forecast { outlook, is_measured, seconds, .. } = self.forecast(&conditions.limits);
        if matches!(outlook, Outlook::Fails(_)) && conditions.has_seen_failure {
            return Ok(());
        }
        if let Some(largest) = self.largest.as_ref().filter(|_| !is_measured) {
            let needed = seconds.unwrap_or(0.0).min(conditions.limits.cpu.as_secs_f64());
            if needed > probe.time_left().as_secs_f64() {
                self.lacked_time = true;
                return Ok(());
            }
            let reading = probe.measure(largest, None)?;
            self.note(self.ladder.top, (largest.specimen, largest.digest), reading);
        }
        // A smaller input may be the slower one, as with an endless loop.
        if let Some(rung) = self.ladder.lowest_cut().filter(|_| self.failure.is_none()) {
            self.try_rung(probe, rung, None)?;
        }
        self.lacked_time = self.failure.is_none() && probe.must_stop();
        Ok(())
    }

    fn try_rung(
        &mut self,
        probe: &mut Probe,
        rung: Rung,
        patience: Option<Duration>,
    ) -> Result<()> {
        let is_top = rung == self.ladder.top;
        let made = match self.largest.take_if(|_| is_top) {
            Some(largest) => Some(Ok(largest)),
            None => probe.make(Recipe { size: rung.size, cases: rung.cases, ..self.recipe })?,
        };
        match made {
            Some(Ok(input)) => {
                let reading = probe.measure(&input, patience)?;
                self.note(rung, (input.specimen, input.digest), reading);
                if is_top {
                    self.largest = Some(input);
                }
            }
            Some(Err(_)) => self.ladder.record(rung, Footing::Missing),
            None => {}
        }
        Ok(())
    }

    fn note(&mut self, rung: Rung, (specimen, digest): (Specimen, Hash), reading: Reading) {
        self.digests.insert(digest);
        match reading {
            Reading::Ran(sample) => self.ladder.record(rung, Footing::Ran(sample)),
            Reading::CutShort => self.ladder.record(rung, Footing::CutShort),
            Reading::Failed(result) => {
                (self.failure, self.is_done) = (Some((specimen, *result)), true);
            }
            Reading::Cancelled => {}
        }
    }
}
