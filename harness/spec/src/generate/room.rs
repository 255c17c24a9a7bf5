//! Finds how large a block's sizes can be under its conditions, without making the block.

use super::Generator;
use crate::document::{Frame, Value};
use crate::spec::{Block, Kind, Purpose};

/// Sizes just below the one asked for are tried in turn, for conditions such as `n % 2 == 0`.
const NEAR: u64 = 4;

impl Generator<'_> {
    /// The largest size, up to the present one, at which a shape meets the block's conditions.
    pub(super) fn room_in(&mut self, block: &Block) -> u64 {
        let asked = self.size;
        let has = |test: fn(&Kind) -> bool| block.iter().any(|step| test(&step.kind));
        if self.shape.is_none()
            || self.is_retrying
            || !has(|kind| matches!(kind, Kind::Require(_) | Kind::Sum { .. }))
            || !has(|kind| matches!(kind, Kind::Number(_, Purpose::Size)))
        {
            return asked;
        }
        let mut near = (asked.saturating_sub(NEAR).max(1)..=asked).rev();
        if let Some(size) = near.find(|&size| self.fits(block, size)) {
            return size;
        }
        let (mut fitting, mut too_large) = (0, asked);
        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            *(if self.fits(block, middle) { &mut fitting } else { &mut too_large }) = middle;
        }
        if fitting == 0 { asked } else { fitting }
    }

    /// A condition on anything but sizes cannot be evaluated here, and counts as met.
    fn fits(&mut self, block: &Block, size: u64) -> bool {
        let outer = std::mem::replace(&mut self.size, size);
        self.scope.frames.push(Frame::with_capacity(block.len()));
        self.work += block.len();
        let fits = block.iter().all(|step| {
            let mut value = Value::Nothing;
            let holds = match &step.kind {
                Kind::Number(range, Purpose::Size) => {
                    value = self.count(range, Purpose::Size).map_or(Value::Nothing, Value::Number);
                    true
                }
                Kind::Require(condition) => self.scope.eval(condition) != Ok(0),
                Kind::Sum { index, term, limit } => {
                    match (self.scope.eval(term), self.scope.eval(limit)) {
                        (Ok(term), Ok(limit)) => {
                            self.scope.sums[*index].saturating_add(term) <= limit
                        }
                        _ => true,
                    }
                }
                _ => true,
            };
            self.scope.push(value);
            holds
        });
        self.scope.frames.pop();
        self.size = outer;
        fits
    }
}
