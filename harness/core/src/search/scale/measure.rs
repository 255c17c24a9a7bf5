//! Makes one input and measures one run, within the time budget.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use blake3::Hash;
use cpjudge_spec::{Generated, Request, Shape, Spec, SpecError};

use crate::judge::Runners;
use crate::model::{CaseResult, GenArgs, InputInfo, Sample, Verdict};
use crate::search::evaluator::{Evaluation, Evaluator, ReferenceTime};
use cpjudge_exec as exec;

/// Noise only ever adds, so a short run is repeated and the least is kept. A run that seems long may
/// have been stalled, so a point of the curve never rests on one run.
const MOST_REPEATS: usize = 5;
const REPEAT_WITHIN: Duration = Duration::from_millis(150);

pub struct Input {
    pub info: InputInfo,
    pub digest: Hash,
    text: Vec<u8>,
}

#[derive(Clone)]
pub enum Reading {
    Ran(Sample),
    Failed(Box<CaseResult>),
    /// Stopped before the time limit.
    CutShort,
    Cancelled,
}

pub struct Measurer<'a> {
    evaluator: &'a Evaluator<'a>,
    spec: Arc<Spec>,
    deadline: Instant,
    runners: Runners,
    is_warm: bool,
    /// The runs that have not been reported yet.
    pub new_samples: Vec<Sample>,
    /// Shapes often give the same input, which need not be run again.
    readings: HashMap<Hash, Reading>,
}

impl<'a> Measurer<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, spec: Arc<Spec>, budget: Duration) -> Self {
        let deadline = Instant::now() + budget;
        Self {
            evaluator,
            spec,
            deadline,
            runners: Runners::new(&evaluator.cancel),
            is_warm: false,
            new_samples: Vec::new(),
            readings: HashMap::new(),
        }
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn must_stop(&self) -> bool {
        self.time_left().is_zero() || self.evaluator.cancel.is_cancelled()
    }

    /// `None` if it is time to stop.
    pub fn make(&self, recipe: GenArgs) -> Result<Option<Result<Input, SpecError>>> {
        let shape = Shape::named(recipe.shape);
        let request =
            Request { shape, cases: Some(recipe.cases), ..Request::new(recipe.seed, recipe.size) };
        let items = move |made: &Generated| {
            if recipe.grows_values() { made.largest_value.max(1) } else { made.items as u64 }
        };
        let spec = Arc::clone(&self.spec);
        let generate = move || {
            spec.generate(&request).map(|made| Input {
                info: InputInfo { recipe, items: items(&made), cases: made.cases as u64 },
                digest: blake3::hash(&made.text),
                text: made.text,
            })
        };
        exec::run_detached(|| self.must_stop(), generate)
            .with_context(|| format!("the generator failed on {recipe}"))
    }

    /// With no `cutoff`, the solution gets its whole limit, if the budget has that much left.
    pub fn measure(&mut self, input: &Input, cutoff: Option<Duration>) -> Result<Reading> {
        let allowed = cutoff.unwrap_or(Duration::MAX).min(self.time_left());
        let fewest_runs = if cutoff.is_some() { 2 } else { 1 };
        let reading = match self.readings.get(&input.digest) {
            Some(Reading::CutShort) if cutoff.is_none() => self.run(input, allowed, fewest_runs)?,
            Some(Reading::Ran(sample)) => Reading::Ran(Sample { input: input.info, ..*sample }),
            Some(known) => known.clone(),
            None => self.run(input, allowed, fewest_runs)?,
        };
        self.readings.insert(input.digest, reading.clone());
        Ok(reading)
    }

    fn run(&mut self, input: &Input, allowed: Duration, fewest_runs: usize) -> Result<Reading> {
        let evaluator = self.evaluator.quicker(allowed.max(Duration::from_millis(1)));
        let is_shortened =
            evaluator.settings.resources.time != self.evaluator.settings.resources.time;
        let started = Instant::now();
        let mut least: Option<Sample> = None;
        for runs in 1..=MOST_REPEATS {
            let usage =
                match evaluator.evaluate(&mut self.runners, &input.text, ReferenceTime::None)? {
                    Evaluation::Passed { usage, .. } => usage,
                    Evaluation::Cancelled | Evaluation::Refused => break,
                    Evaluation::Failed(failure) => match failure.result.verdict {
                        Verdict::JudgeError => bail!(failure.result.message.unwrap_or_default()),
                        Verdict::TimeLimit if least.is_some() => break,
                        Verdict::TimeLimit if is_shortened => return Ok(Reading::CutShort),
                        _ => return Ok(Reading::Failed(Box::new(failure.result))),
                    },
                };
            // No run reads lower than the launcher's own memory, which rises after its first run.
            // Kept, that one reading would make the launcher's size look like growth.
            if !mem::replace(&mut self.is_warm, true) {
                return self.run(input, allowed.min(self.time_left()), fewest_runs);
            }
            let (cpu, memory) = least.map_or((usage.cpu, usage.memory), |least| {
                (least.cpu.min(usage.cpu), least.memory.min(usage.memory))
            });
            least = Some(Sample { input: input.info, cpu, memory });
            if (runs >= fewest_runs && started.elapsed() >= REPEAT_WITHIN) || self.must_stop() {
                break;
            }
        }
        self.new_samples.extend(least);
        Ok(least.map_or(Reading::Cancelled, Reading::Ran))
    }
}
