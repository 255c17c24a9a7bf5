//! Ranges with gaps: `-1 | 1..n`, `2..100 even`.

use crate::expr::{Expr, Range};
use crate::generate::notable::is_prime;
use crate::random::Random;
use crate::scope::Scope;

#[derive(Debug)]
pub struct Gaps {
    /// Any of them may be empty.
    pub parts: Vec<[Expr; 2]>,
    pub filter: Option<Filter>,
    /// As it was written, for messages.
    pub source: String,
}

#[derive(Debug)]
pub enum Filter {
    /// A modulus, and the remainder that it must leave.
    Remainder(Expr, i128),
    Prime,
}

impl Gaps {
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let modulus = match &self.filter {
            Some(Filter::Remainder(modulus, _)) => Some(modulus),
            _ => None,
        };
        self.parts.iter().flatten().chain(modulus)
    }

    fn bounds(&self, scope: &Scope) -> impl Iterator<Item = (i64, i64)> {
        let end = |end| i64::try_from(scope.try_eval(end).ok()?).ok();
        let parts = self.parts.iter().filter_map(move |[low, high]| Some((end(low)?, end(high)?)));
        parts.filter(|(low, high)| low <= high)
    }

    /// Both ends of a part that is not empty. A lone `-1` is as likely as all of `1..1e9`.
    pub fn any_part(&self, scope: &Scope, random: &mut Random) -> Option<(i64, i64)> {
        let index = random.below(self.bounds(scope).count());
        self.bounds(scope).nth(index)
    }

    /// The nearest numbers at or below `number`, and at or above it, that pass the filter.
    fn neighbours(&self, scope: &Scope, number: i64) -> [Option<i64>; 2] {
        match &self.filter {
            None => [Some(number), None],
            Some(Filter::Remainder(modulus, remainder)) => {
                let Ok(modulus @ 1..) = scope.try_eval(modulus) else { return [None; 2] };
                let below =
                    i128::from(number) - (i128::from(number) - remainder).rem_euclid(modulus);
                [below, below + modulus].map(|near| near.try_into().ok())
            }
            Some(Filter::Prime) if number >= 2 && is_prime(number.unsigned_abs()) => {
                [Some(number), None]
            }
            Some(Filter::Prime) => [
                (2..=number).rev().find(|&near| is_prime(near.unsigned_abs())),
                (number.max(2)..=i64::MAX).find(|&near| is_prime(near.unsigned_abs())),
            ],
        }
    }
}

impl Scope {
    /// The number of a range that is nearest to this one; of two, the greater.
    pub fn nearest(&self, range: &Range, number: i64) -> Result<i64, String> {
        let (low, high) = self.bounds(range)?;
        let Some(gaps) = &range.gaps else { return Ok(number.clamp(low, high)) };
        let members = gaps.bounds(self).flat_map(|(low, high)| {
            let neighbours = gaps.neighbours(self, number.clamp(low, high)).into_iter().flatten();
            neighbours.filter(move |near| (low..=high).contains(near))
        });
        let nearest = members.min_by_key(|&member| (member.abs_diff(number), member < number));
        nearest.ok_or_else(|| format!("there is no number in {}", gaps.source))
    }
}
