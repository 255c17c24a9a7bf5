//! Chooses each input of a search, and learns from what became of the earlier ones.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use cpjudge_exec::Runner;
use cpjudge_spec::{Constants, Request};

use super::clues::{Clues, LARGEST_PARENT};
use super::inputs::InputSource;
use super::parents::Parents;
use super::schedule::{Run, Turn};
use crate::model::{Origin, Recipe};

/// How many inputs a run may pass over. Where so many are not new, few or none are left to try.
const MOST_DRAWS: u64 = 100;
/// A run that draws again adds this to its seed, to stay clear of the seeds of other runs.
const SEED_STRIDE: u64 = 1_000_000;
/// Starting a program costs more than a small case does, so most inputs hold many.
const CASE_COUNTS: [u64; 5] = [10, 1, 40, 1, 100];
/// Those of one input add up to about this size at most.
const PACKED_SIZE: u64 = 500;

pub struct Strategy<'a> {
    source: &'a InputSource<'a>,
    constants: Constants,
    hasher: RandomState,
    memory: Mutex<Memory>,
}

struct Memory {
    /// With their names, the next one last.
    untried_tests: Vec<(String, Vec<u8>)>,
    parents: Parents,
    seen: HashSet<u64>,
    /// As many cases as the reference has kept up with.
    most_cases: u64,
}

pub struct Candidate {
    pub origin: Origin,
    pub input: Vec<u8>,
}

impl<'a> Strategy<'a> {
    pub fn new(source: &'a InputSource<'a>, clues: &Clues) -> Self {
        let (mut untried_tests, constants, most_cases) = match source {
            InputSource::Spec(_, spec) => {
                let tests = clues.tests(spec).map(|(case, input)| (case.name.clone(), input));
                (tests.collect::<Vec<_>>(), clues.constants(), spec.most_cases().unwrap_or(1))
            }
            InputSource::Generator(..) => Default::default(),
        };
        untried_tests.reverse();
        let (parents, seen) = Default::default();
        let memory = Mutex::new(Memory { untried_tests, parents, seen, most_cases });
        Self { source, constants, hasher: RandomState::new(), memory }
    }

    /// A valid input; if one can be found, a new one that `is_wanted`.
    pub fn next(
        &self,
        run: &Run,
        is_wanted: impl Fn(&[u8]) -> bool,
        runner: &mut Runner,
    ) -> Result<Candidate> {
        let mut request = run.request;
        if matches!(self.source, InputSource::Generator(..)) {
            return self.generated(&request, runner);
        }
        if run.turn == Turn::Small {
            let most = self.memory().most_cases.min(PACKED_SIZE / request.size);
            let cases = CASE_COUNTS[run.index as usize % CASE_COUNTS.len()].min(most);
            request.cases = (cases > 1).then_some(cases);
        }
        let mut draws = 0;
        loop {
            // Mutations of a few small inputs run out, and fresh inputs then take their turns.
            let may_mutate = run.turn == Turn::Mutation && draws < MOST_DRAWS / 4;
            let candidate = match may_mutate.then(|| self.derived(request.seed)).flatten() {
                Some(candidate) => candidate,
                None => self.generated(&request, runner)?,
            };
            draws += 1;
            let is_last = draws == MOST_DRAWS || candidate.input.len() > LARGEST_PARENT;
            let is_test = matches!(candidate.origin.recipe, Recipe::Test(_));
            if is_last || is_test || is_wanted(&candidate.input) {
                let is_new = self.memory().seen.insert(self.hasher.hash_one(&candidate.input));
                if is_new || is_last || is_test {
                    return Ok(candidate);
                }
                request.size += u64::from(run.turn != Turn::Opening && draws % 4 == 0);
            }
            request.seed = request.seed.wrapping_add(SEED_STRIDE);
        }
    }

    /// The solution has passed on this input, with an output that starts so.
    pub fn note_pass(&self, Candidate { origin, input }: &Candidate, output: &[u8]) {
        if input.len() <= LARGEST_PARENT {
            self.memory().parents.add(
                input.clone(),
                output,
                matches!(origin.recipe, Recipe::Test(_)),
            );
        }
    }

    /// The reference was too slow for this input.
    pub fn note_no_answer(&self, candidate: &Candidate) {
        if let Recipe::Gen { cases: Some(cases), .. } = candidate.origin.recipe {
            let most_cases = &mut self.memory().most_cases;
            *most_cases = (*most_cases).min(cases / 2);
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn generated(&self, request: &Request, runner: &mut Runner) -> Result<Candidate> {
        let input = self.source.input(request, runner)?;
        Ok(Candidate { origin: self.source.origin(request), input })
    }

    /// Each test once, and then mutations.
    fn derived(&self, seed: u64) -> Option<Candidate> {
        let InputSource::Spec(_, spec) = self.source else { return None };
        let test = self.memory().untried_tests.pop();
        let (recipe, input) = if let Some((name, input)) = test {
            (Recipe::Test(name), input)
        } else {
            let parent = self.memory().parents.next()?;
            (Recipe::Mutation, spec.mutate(&parent, &self.constants, seed)?)
        };
        Some(Candidate { origin: Origin { seed, recipe }, input })
    }
}
