//! One shape's way from the smallest input to the largest, a step at a time.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use blake3::Hash;
use cpjudge_spec::SpecError;

use super::forecast::{Costs, Resource, forecast};
use super::measure::{Input, Measurer, Reading};
use super::sizes::{Sizes, Step, StepResult};
use crate::model::{CaseResult, Forecast, GenArgs, InputInfo, Limits, Prediction, Series};

pub struct Sweep {
    pub name: &'static str,
    pub sizes: Sizes,
    pub spent: Duration,
    pub is_done: bool,
    /// Whether the budget kept it from running the largest input.
    pub lacked_time: bool,
    pub failure: Option<(InputInfo, CaseResult)>,
    /// Why the largest input could not be made.
    pub refusal: Option<SpecError>,
    /// Of the inputs that were run.
    pub digests: HashSet<Hash>,
    recipe: GenArgs,
    largest: Option<Input>,
}

/// What a sweep needs to know of the whole.
pub struct Conditions {
    pub limits: Limits,
    /// Having spent this much, a sweep sizes up the largest input, so as to have a prediction.
    pub look_ahead_after: Duration,
    pub has_seen_failure: bool,
}

impl Sweep {
    /// `top` makes the largest input.
    pub fn new(name: &'static str, top: GenArgs) -> Self {
        Self {
            name,
            sizes: Sizes::new(Step { size: top.size, cases: top.cases }),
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

    pub fn step(&mut self, measurer: &mut Measurer, conditions: &Conditions) -> Result<()> {
        let next = self.sizes.next();
        let is_top_unknown = self.largest.is_none() && self.refusal.is_none();
        if is_top_unknown && (next.is_none() || self.spent >= conditions.look_ahead_after) {
            match measurer.make(self.recipe)? {
                Some(Ok(input)) => self.largest = Some(input),
                Some(Err(error)) => self.refusal = Some(error),
                None => {}
            }
            return Ok(());
        }
        if let Some(step) = next {
            return self.try_step(measurer, step, self.sizes.cutoff());
        }
        self.is_done = true;
        self.finish(measurer, conditions)
    }

    pub fn into_series(self, twins: Vec<&'static str>, limits: &Limits) -> Series {
        let mut forecast = self.forecast(limits);
        if let Some((_, result)) = &self.failure {
            forecast.prediction = Prediction::Fails(result.verdict);
        }
        let samples = self.sizes.samples();
        Series {
            name: self.name,
            twins,
            time: Costs::new(Resource::Time, &samples).trend(),
            memory: Costs::new(Resource::Memory, &samples).trend(),
            samples,
            largest: self.largest.map(|input| input.info),
            forecast,
            failure: self.failure,
        }
    }

    fn forecast(&self, limits: &Limits) -> Forecast {
        let at = |largest: &Input| forecast(&self.sizes.samples(), &largest.info, limits);
        self.largest.as_ref().map(at).unwrap_or_default()
    }

    /// A curve may bend after its last point, so a prediction is put to the test, unless there is
    /// no time or the verdict is settled.
    fn finish(&mut self, measurer: &mut Measurer, conditions: &Conditions) -> Result<()> {
        let Forecast { prediction, is_measured, seconds, .. } = self.forecast(&conditions.limits);
        if matches!(prediction, Prediction::Fails(_)) && conditions.has_seen_failure {
            return Ok(());
        }
        if let Some(largest) = self.largest.as_ref().filter(|_| !is_measured) {
            let needed = seconds.unwrap_or(0.0).min(conditions.limits.cpu.as_secs_f64());
            if needed > measurer.time_left().as_secs_f64() {
                self.lacked_time = true;
                return Ok(());
            }
            let reading = measurer.measure(largest, None)?;
            self.note(self.sizes.top, (largest.info, largest.digest), reading);
        }
        // A smaller input may be the slower one, as with an endless loop.
        if let Some(step) = self.sizes.lowest_cut().filter(|_| self.failure.is_none()) {
            self.try_step(measurer, step, None)?;
        }
        self.lacked_time = self.failure.is_none() && measurer.must_stop();
        Ok(())
    }

    fn try_step(
        &mut self,
        measurer: &mut Measurer,
        step: Step,
        cutoff: Option<Duration>,
    ) -> Result<()> {
        let is_top = step == self.sizes.top;
        let made = match self.largest.take_if(|_| is_top) {
            Some(largest) => Some(Ok(largest)),
            None => measurer.make(GenArgs { size: step.size, cases: step.cases, ..self.recipe })?,
        };
        match made {
            Some(Ok(input)) => {
                let reading = measurer.measure(&input, cutoff)?;
                self.note(step, (input.info, input.digest), reading);
                if is_top {
                    self.largest = Some(input);
                }
            }
            Some(Err(_)) => self.sizes.record(step, StepResult::Missing),
            None => {}
        }
        Ok(())
    }

    fn note(&mut self, step: Step, (info, digest): (InputInfo, Hash), reading: Reading) {
        self.digests.insert(digest);
        match reading {
            Reading::Ran(sample) => self.sizes.record(step, StepResult::Ran(sample)),
            Reading::CutShort => self.sizes.record(step, StepResult::CutShort),
            Reading::Failed(result) => {
                (self.failure, self.is_done) = (Some((info, *result)), true);
            }
            Reading::Cancelled => {}
        }
    }
}
