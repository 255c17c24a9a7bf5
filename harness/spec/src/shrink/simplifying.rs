//! The order in which the shrinker tries plainer cells and smaller numbers.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use super::edit::{Change, Target, stretches};
use super::round;
use super::shrinker::{Progress, Shrinker};
use super::sites::{self, Site};

/// In an input with so few numbers, each is tried at every value up to the second figure.
const FEW_NUMBERS: usize = 4;
const LARGEST_TRIED: u64 = 32;

impl Shrinker<'_> {
    pub(super) fn clear_cells(&mut self) -> Progress {
        let mut has_gained = false;
        for site in self.sites(Target::Cells) {
            for stretch in halvings(site.length, 256) {
                has_gained |= self.attempt(&site.path, &Change::Clear(stretch))?;
            }
        }
        ControlFlow::Continue(has_gained)
    }

    pub(super) fn lower_numbers(&mut self) -> Progress {
        let mut has_gained = false;
        let sites = self.sites(Target::Numbers);
        for site in &sites {
            for stretch in halvings(site.length, 64) {
                has_gained |= self.attempt(&site.path, &Change::Set(stretch, 0))?;
            }
            while site.length > 1 && self.attempt(&site.path, &Change::Halve(0..site.length))? {
                has_gained = true;
            }
        }
        // One by one takes long, so it waits until nothing coarser helps.
        if has_gained {
            return ControlFlow::Continue(true);
        }
        let mut met = BTreeSet::new();
        for site in &sites {
            for index in 0..site.length.min(200) {
                has_gained |= self.lower(site, index, |_, to| Change::Set(index..index + 1, to))?;
                if self.number(site, index).is_some_and(|number| !met.insert(number)) {
                    has_gained |=
                        self.lower(site, index, |from, to| Change::Replace([(from, to)].into()))?;
                }
            }
        }
        ControlFlow::Continue(has_gained)
    }

    /// Bisecting passes over failures that are scattered, as at the multiples of four.
    pub(super) fn try_small_values(&mut self) -> Progress {
        let sites = self.sites(Target::Numbers);
        if sites.iter().map(|site| site.length).sum::<usize>() > FEW_NUMBERS {
            return ControlFlow::Continue(false);
        }
        for site in &sites {
            for index in 0..site.length {
                let number = self.number(site, index).unwrap_or(0);
                for size in 1..number.unsigned_abs().min(LARGEST_TRIED) {
                    let change = Change::Set(index..index + 1, size as i64 * number.signum());
                    if self.attempt(&site.path, &change)? {
                        return ControlFlow::Continue(true);
                    }
                }
            }
        }
        ControlFlow::Continue(false)
    }

    fn number(&self, site: &Site, index: usize) -> Option<i64> {
        sites::value_at(&self.document.0, &site.path)?.numbers().get(index).copied()
    }

    /// Tries the smallest values, and then bisects among the round numbers below the present one.
    /// They are easier to read, and two values that must stay close cannot creep down by ones.
    fn lower(
        &mut self,
        site: &Site,
        index: usize,
        change: impl Fn(i64, i64) -> Change,
    ) -> Progress {
        let mut has_gained = false;
        let mut lowest = 0;
        while let Some(number) = self.number(site, index).filter(|&number| number != 0) {
            let highest = round::rank_at_most(number.unsigned_abs() - 1);
            if lowest > highest {
                break;
            }
            let rank = if lowest < 3 { lowest } else { lowest.midpoint(highest) };
            let lowered = round::of_rank(rank) as i64 * number.signum();
            let is_better = self.attempt(&site.path, &change(number, lowered))?;
            has_gained |= is_better;
            if !is_better || self.number(site, index) != Some(lowered) {
                lowest = rank + 1;
            }
        }
        ControlFlow::Continue(has_gained)
    }
}

/// The whole, then its halves, then its quarters, down to single positions or `most` parts.
fn halvings(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let counts = std::iter::successors(Some(1), move |&parts| {
        (parts < length.min(most)).then_some(parts * 2)
    });
    counts.flat_map(move |parts| stretches(length, parts))
}
