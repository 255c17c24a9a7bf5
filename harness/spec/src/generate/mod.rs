//! The generator: the same request gives the same bytes on every machine.

mod cells;
mod edges;
mod numbers;
mod room;
mod rows;
mod shape;

use super::document::{Document, Frame, Scope, Value};
use super::random::Random;
use super::spec::{Block, Extent, Kind, Purpose, Spec, Step};
use super::{LARGEST_INPUT, Place, SpecError};
pub use shape::{SHAPES, Shape};
use shape::{SPREADS, Spread};

const ATTEMPTS: usize = 300;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub seed: u64,
    /// The most that a length, a count or a side may be, where the spec allows so little.
    pub size: u64,
    /// With a shape, every size is as near to `size` as the spec allows.
    pub shape: Option<&'static Shape>,
    /// The number of cases to aim for.
    pub cases: Option<u64>,
    /// The most numbers and cells to make. Sizes are lowered until the input fits.
    pub most_items: usize,
}

pub struct Generated {
    pub text: Vec<u8>,
    /// How many numbers and cells it holds.
    pub items: usize,
    pub cases: usize,
}

impl Request {
    pub const MOST_ITEMS: usize = 16_000_000;

    pub fn new(seed: u64, size: u64) -> Self {
        Self { seed, size, shape: None, cases: None, most_items: Self::MOST_ITEMS }
    }
}

/// Why one attempt failed.
enum Setback {
    TooLarge,
    Unlucky(String),
}

impl From<String> for Setback {
    fn from(message: String) -> Self {
        Self::Unlucky(message)
    }
}

struct Generator<'a> {
    random: &'a mut Random,
    scope: Scope,
    shape: Option<&'static Shape>,
    size: u64,
    cases: u64,
    /// For each step: how its numbers are spread, and the fraction at which equal ones lie.
    habits: Vec<(Spread, u64)>,
    /// Set while a row is tried again, as its habit may be what made it fail.
    is_retrying: bool,
    items: usize,
    most_items: usize,
    /// No further case is begun that would pass this.
    most_in_cases: usize,
    /// Unlike `items`, this counts what was thrown away too.
    work: usize,
    place: Place,
}

impl Spec {
    pub fn generate(&self, request: &Request) -> Result<Generated, SpecError> {
        let mut random = Random::new(request.seed);
        let (mut size, mut most_size) = (request.size.max(1), self.largest_size.max(1));
        let mut work = 0;
        let mut failure = Place { line: 1, column: 1 }.error("");
        for attempt in 1..=ATTEMPTS {
            let mut generator =
                Generator::new(self, request, size, size.min(most_size), &mut random);
            generator.is_retrying = attempt > 3 && attempt % 2 == 0;
            let made = generator.block(&self.root).map(Document);
            let Generator { items, mut place, .. } = generator;
            work += generator.work;
            let checked = made.and_then(|document| {
                let text = Some(self.write(&document)).filter(|text| text.len() <= LARGEST_INPUT);
                let text = text.ok_or(Setback::TooLarge)?;
                let cases = self.case_count(&document).unwrap_or(1);
                drop(document);
                self.validate(&text).map(|_| Generated { text, items, cases }).map_err(
                    |violation| {
                        place = violation.constraint.map_or(place, |(place, _)| place);
                        violation.message.into()
                    },
                )
            });
            failure = place.error(match checked {
                Ok(generated) => return Ok(generated),
                Err(Setback::TooLarge) => {
                    most_size = (size.min(most_size) * 2 / 3).max(1);
                    format!(
                        "this asks for more than the limit of {} numbers and characters, or {} MiB",
                        request.most_items,
                        LARGEST_INPUT >> 20
                    )
                }
                Err(Setback::Unlucky(cause)) => {
                    size = if work > 100_000 {
                        (size.min(most_size) * 2 / 3).max(1)
                    } else {
                        other_size(request.size.max(1), most_size, attempt)
                    };
                    format!("found no input that satisfies this: {cause}")
                }
            });
            if work > request.most_items + (request.most_items / 2).max(1_000_000) {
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

impl<'a> Generator<'a> {
    fn new(
        spec: &Spec,
        request: &Request,
        asked: u64,
        mut size: u64,
        random: &'a mut Random,
    ) -> Self {
        let asked = asked.min(1 << 30) as usize;
        let cases = match (request.cases, request.shape) {
            (Some(cases), _) => cases as usize,
            (None, Some(_)) if spec.largest_size > 0 => 1,
            (None, Some(_)) => asked,
            // Many small cases expose work that is done per case whatever its size.
            _ if spec.largest_size == 0
                || (spec.most_cases.is_some() && asked > 20 && random.one_in(6)) =>
            {
                size = size.min(8);
                1 + random.below(asked).max(random.below(asked))
            }
            _ => random.pick(&[1, 1, 1, 2, 2, 3, 3, 5, 8]).min(asked + 1),
        };
        let common = random.one_in(2).then(|| random.pick(SPREADS));
        let spread = |random: &mut Random| match request.shape {
            Some(shape) => shape.spread,
            // The first inputs of a hunt must suit a reference that counts up to every value.
            None if asked <= 2 => Spread::Small,
            None => common.unwrap_or_else(|| random.pick(SPREADS)),
        };
        let habits = (0..spec.step_count).map(|_| (spread(random), random.next())).collect();
        Self {
            random,
            scope: Scope::new(spec.sum_count),
            shape: request.shape,
            size,
            cases: cases as u64,
            habits,
            is_retrying: false,
            items: 0,
            most_items: request.most_items,
            most_in_cases: request.most_items / if request.cases.is_some() { 2 } else { 16 },
            work: 0,
            place: Place::default(),
        }
    }

    /// Called before anything is made, so that nothing huge ever is.
    fn spend(&mut self, items: usize) -> Result<(), Setback> {
        if items > self.most_items - self.items || self.work > 2 * self.most_items.max(500_000) {
            return Err(Setback::TooLarge);
        }
        self.items += items;
        self.work += items;
        Ok(())
    }

    fn block(&mut self, block: &Block) -> Result<Frame, Setback> {
        let outer_size = self.size;
        self.size = self.room_in(block);
        self.scope.frames.push(Frame::with_capacity(block.len()));
        let made = block.iter().try_for_each(|step| self.step(step).map(|it| self.scope.push(it)));
        let frame = self.scope.frames.pop().unwrap_or_default();
        self.size = outer_size;
        made.map(|()| frame)
    }

    fn step(&mut self, step: &Step) -> Result<Value, Setback> {
        self.place = step.place;
        self.spend(usize::from(matches!(step.kind, Kind::Number(..) | Kind::Word(_))))?;
        self.work += 1;
        Ok(match &step.kind {
            Kind::Number(range, Purpose::Value) => {
                Value::Number(self.value(step, self.scope.bounds(range)?))
            }
            Kind::Number(range, purpose) => Value::Number(self.count(range, *purpose)?),
            Kind::List(list) => Value::List(self.list(step, list)?),
            Kind::Word(parts) => Value::List(
                parts.iter().map(|part| self.value(step, (0, part.len() as i64 - 1))).collect(),
            ),
            Kind::Cells(cells) => Value::Cells(Box::new(self.board(cells)?)),
            Kind::Graph(graph) => Value::Graph(Box::new(self.edges(step, graph)?)),
            Kind::Repeat(repeat) => Value::Rows(self.rows(step, repeat)?),
            Kind::Either(branches) => {
                let index = self.random.below(branches.len());
                Value::Chosen(index, self.block(&branches[index])?)
            }
            Kind::Blank => Value::Nothing,
            Kind::Require(condition) => self.scope.require(condition).map(|()| Value::Nothing)?,
            Kind::Sum { index, term, limit } => {
                self.scope.add_to_sum(*index, term, limit).map(|()| Value::Nothing)?
            }
        })
    }

    fn length(&mut self, extent: &Extent, purpose: Purpose) -> Result<usize, String> {
        match extent {
            Extent::Exactly(length) => self.scope.length(length),
            Extent::Between(range) => Ok(self.count(range, purpose)?.max(0) as usize),
        }
    }
}
