//! The generator: the same request gives the same bytes on every machine.

pub mod allowance;
pub mod generator;
pub mod notable;
pub mod request;
mod sequences;
pub mod shape;
pub mod split;
#[cfg(test)]
mod tests;
mod values;

use crate::document::Document;
use crate::error::{Place, SpecError};
use crate::limits::{LARGEST_INPUT, MOST_VISITS};
use crate::random::Random;
use crate::spec::Spec;
use generator::{Failure, Generator, UNMET};
use request::Request;

const ATTEMPTS: usize = 300;

pub struct Generated {
    pub text: Vec<u8>,
    /// How many numbers and cells it holds.
    pub items: usize,
    pub cases: usize,
    /// Of the numbers that are no sizes; 0 if none is positive.
    pub largest_value: u64,
}

impl Spec {
    pub fn generate(&self, request: &Request) -> Result<Generated, SpecError> {
        let mut random = Random::new(request.seed);
        let (mut size, mut most_size) = (request.length_cap(), self.largest_size().max(1));
        let (mut work, mut visits) = (0, 0u64);
        let mut failure = Place::START.error("");
        for attempt in 1..=ATTEMPTS {
            let mut generator =
                Generator::new(&self.summary, request, size, size.min(most_size), &mut random);
            generator.is_retrying = attempt > 3 && attempt % 2 == 0;
            let made = self.root.generate(&mut generator).map(Document);
            let Generator { items, mut place, largest_value, .. } = generator;
            let largest_value = largest_value as u64;
            work += generator.work;
            visits = visits.saturating_add(generator.scope.visits.get());
            let checked = made.and_then(|document| {
                let text = Some(self.write(&document)).filter(|text| text.len() <= LARGEST_INPUT);
                let text = text.ok_or(Failure::TooLarge)?;
                let cases = self.case_count(&document).unwrap_or(1);
                drop(document);
                self.validate(&text)
                    .map(|_| Generated { text, items, cases, largest_value })
                    .map_err(|violation| {
                        place = violation.constraint.map_or(place, |(place, _)| place);
                        violation.message.into()
                    })
            });
            failure = place.error(match checked {
                Ok(generated) => return Ok(generated),
                Err(Failure::TooLarge) => {
                    most_size = (size.min(most_size) * 2 / 3).max(1);
                    format!(
                        "this asks for more than the limit of {} numbers and characters, or {} MiB",
                        request.most_items,
                        LARGEST_INPUT >> 20
                    )
                }
                Err(unsatisfied) => {
                    let cause = match &unsatisfied {
                        Failure::Unsatisfied(cause) => cause,
                        _ => UNMET,
                    };
                    size = if work > 100_000 {
                        (size.min(most_size) * 2 / 3).max(1)
                    } else {
                        other_size(request.length_cap(), most_size, attempt)
                    };
                    format!("found no input that satisfies this: {cause}")
                }
            });
            if work > request.most_items + (request.most_items / 2).max(1_000_000)
                || visits > MOST_VISITS
            {
                break;
            }
        }
        Err(failure)
    }
}

/// A condition may need smaller sizes than were asked for, or larger ones, so the two take turns.
fn other_size(asked: u64, most: u64, attempt: usize) -> u64 {
    let turn = attempt.saturating_sub(12) / 6;
    let steps = 0..turn.div_ceil(2);
    if turn % 2 == 1 {
        steps.fold(asked.min(most), |size, _| (size * 2 / 3).max(1))
    } else {
        steps.fold(asked, |size, _| size.saturating_mul(2))
    }
}
