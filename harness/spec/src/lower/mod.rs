//! What constructs are lowered with. It learns what can be known of a spec without an input: which
//! numbers are sizes, and how large things get.

mod characters;
mod interval;
mod names;
mod queries;
mod values;

use std::sync::Arc;

use crate::error::{Place, Result};
use crate::expr::{Expr, Extent, Range, Variable};
use crate::limits::LONGEST;
use crate::sequence::{Domain, Elements, Sequence};
pub use characters::characters;
use interval::{HUGE, Interval};
pub use names::Meaning;
use names::Names;

const MOST_STEPS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Value,
    /// It decides how long something is, or bounds a number that does.
    Size,
    CaseCount,
}

/// What holds for a spec as a whole.
#[derive(Debug, Default)]
pub struct Summary {
    pub step_count: usize,
    pub sum_count: usize,
    /// The highest value that any size can have; 0 if there is no size.
    pub largest_size: u64,
    pub cases: Option<Cases>,
    pub promises: Vec<String>,
}

#[derive(Debug)]
pub struct Cases {
    /// The index of their step in the root block.
    pub slot: usize,
    pub extent: Extent,
    pub most: u64,
}

#[derive(Default)]
pub struct Lowerer {
    pub names: Names,
    /// What is known of each step in `names`.
    known: Vec<Vec<Known>>,
    /// Of the step at hand.
    pub place: Place,
    pub summary: Summary,
}

#[derive(Clone, Copy)]
struct Known {
    interval: Interval,
    purpose: Purpose,
}

impl Lowerer {
    pub fn open_block(&mut self) {
        self.names.blocks.push(Vec::new());
        self.names.sequences.push(Vec::new());
        self.known.push(Vec::new());
    }

    /// Adds a step to the innermost block, and returns its id.
    pub fn declare(&mut self, name: Option<&str>, meaning: Meaning, place: Place) -> Result<usize> {
        let id = self.summary.step_count;
        if id == MOST_STEPS {
            return Err(place.error(format!("a spec may have {MOST_STEPS} fields and statements")));
        }
        self.summary.step_count += 1;
        let interval = match &meaning {
            Meaning::Number(range) | Meaning::Wide(range) | Meaning::String(range) => {
                (self.interval(&range.low).0, self.interval(&range.high).1)
            }
            Meaning::Word(_) | Meaning::Nothing => (0, 0),
        };
        let depth = self.known.len() - 1;
        self.known[depth].push(Known { interval, purpose: Purpose::Value });
        self.names.blocks[depth].push((name.map(String::from), meaning));
        Ok(id)
    }

    /// Makes known a sequence that the last step holds.
    pub fn declare_sequence(&mut self, elements: Elements) {
        let interval = match &elements.domain {
            Domain::Numbers(range) | Domain::Fixed(range) => (
                self.interval(&range.low).0.max(i64::MIN.into()),
                self.interval(&range.high).1.min(i64::MAX.into()),
            ),
            Domain::Characters { .. } => (0, u8::MAX.into()),
        };
        let depth = self.depth();
        let variable = Variable { depth, slot: self.known[depth].len() - 1 };
        self.names.sequences[depth].push(Arc::new(Sequence { variable, interval, elements }));
    }

    /// Of the innermost block.
    pub fn depth(&self) -> usize {
        self.known.len() - 1
    }

    /// Returns the purpose of each step, which only the steps below it could tell.
    pub fn close_block(&mut self) -> Vec<Purpose> {
        let names = self.names.blocks.pop().unwrap_or_default();
        let depth = self.names.blocks.len();
        let mut purposes = vec![Purpose::Value; names.len()];
        // Backwards, because a size makes sizes of the earlier numbers that bound it.
        for (slot, (_, meaning)) in names.iter().enumerate().rev() {
            let Meaning::Number(range) = meaning else { continue };
            let Known { interval, purpose } = self.known[depth][slot];
            purposes[slot] = purpose;
            if purpose == Purpose::Size {
                self.note_size(interval.1);
                self.give_purpose(&range.low, purpose);
                self.give_purpose(&range.high, purpose);
            }
        }
        self.known.pop();
        self.names.sequences.pop();
        purposes
    }

    /// Lowers what lies inside an array or a repetition, where `i` is the position.
    pub fn with_position<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.names.position_depth.replace(self.known.len());
        let lowered = lower(self);
        self.names.position_depth = outer;
        lowered
    }

    pub fn check_range(&self, range: &Range) -> Result<Interval> {
        let (low, high) = (self.interval(&range.low), self.interval(&range.high));
        if low.0 > high.1 {
            return Err(self.place.error("this range is always empty"));
        }
        if low.1 < i64::MIN.into() || high.0 > i64::MAX.into() {
            let message = "numbers must fit in 64 bits here; a longer one needs a field and a plain range \
                           of its own, as in `repeat n inline: a in 0..2^64`";
            return Err(self.place.error(message));
        }
        Ok((low.0, high.1))
    }

    /// Also gives the numbers in `length` their purpose.
    pub fn check_length(&mut self, length: &Expr, purpose: Purpose) -> Result<Interval> {
        self.give_purpose(length, purpose);
        match self.interval(length) {
            (_, ..0) => Err(self.place.error("this length is always negative")),
            interval @ (_, ..=LONGEST) => Ok(interval),
            _ => Err(self.place.error(format!(
                "a length here can pass the limit of {LONGEST}; bound it with min()"
            ))),
        }
    }

    /// Returns the most that it can be.
    pub fn check_extent(&mut self, extent: &Extent, purpose: Purpose) -> Result<u64> {
        let (_, most) = match extent {
            Extent::Exactly(length) => self.check_length(length, purpose)?,
            Extent::Between(range) => {
                self.check_range(range)?;
                let interval = self.check_length(&range.high, purpose)?;
                if purpose == Purpose::Size {
                    self.note_size(interval.1);
                }
                interval
            }
        };
        Ok(most as u64)
    }

    /// A number that is a size stays one.
    pub fn give_purpose(&mut self, expr: &Expr, purpose: Purpose) {
        expr.any_leaf(&mut |leaf| {
            if let Expr::Variable(variable) = leaf {
                let known = &mut self.known[variable.depth][variable.slot].purpose;
                *known = if *known == Purpose::Size { Purpose::Size } else { purpose };
            }
            false
        });
    }

    pub fn note_size(&mut self, size: i128) {
        self.summary.largest_size = self.summary.largest_size.max(size.clamp(0, LONGEST) as u64);
    }

    fn interval(&self, expr: &Expr) -> Interval {
        // The range of a column may name a number of its own row, whose block is closed.
        let known = |at: Variable| self.known.get(at.depth)?.get(at.slot);
        interval::of(expr, &|at| known(at).map_or((-HUGE, HUGE), |known| known.interval))
    }
}
