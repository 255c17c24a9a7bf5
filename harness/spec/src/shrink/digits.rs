//! Ways past large numbers that cannot be lowered one by one, or only to the right digits.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::edit::{Change, Target};
use super::shrinker::{Progress, Shrinker};
use super::{round, sites};

/// Numbers up to here are easy to read, and may be indices. They stay while the others move.
const SMALL: u64 = 20;
const MOST_MOVED: usize = 1000;
/// Numbers at most this far apart may matter only for their difference.
const CLOSE: u64 = 100;
/// Digits are tried one by one in an input with no more large numbers than this.
const FEW_LARGE: usize = 6;

impl Shrinker<'_> {
    /// Lowers all large numbers in one step that keeps their order, ratios, differences or last digits.
    pub(super) fn lower_together(&mut self) -> Progress {
        let mut has_gained = false;
        while self.lower_together_once()? {
            has_gained = true;
        }
        ControlFlow::Continue(has_gained)
    }

    fn lower_together_once(&mut self) -> Progress {
        let sizes: BTreeSet<u64> = self.numbers().iter().map(|it| it.unsigned_abs()).collect();
        let large: Vec<u64> = sizes.range(SMALL + 1..).copied().collect();
        let Some(&least) = large.first().filter(|_| large.len() <= MOST_MOVED) else {
            return ControlFlow::Continue(false);
        };
        let first_free = sizes.range(..=SMALL).next_back().map_or(1, |size| size + 1);
        let mapped = |map: &dyn Fn(u64) -> u64| large.iter().map(|&size| map(size)).collect();
        let divisor = large.iter().copied().fold(0, greatest_common_divisor);
        let mut proposals: Vec<Vec<u64>> = vec![(first_free..).take(large.len()).collect()];
        proposals.extend([10, 100, 1000].map(|unit| mapped(&|size| size % unit)));
        if large.len() > 1 {
            let leading = 10u64.pow(least.ilog10());
            proposals.extend([divisor, leading, 1000, 10].map(|by| mapped(&|size| size / by)));
            let clusters = large.chunk_by(|a, b| b - a <= CLOSE).filter(|it| it.len() > 1);
            for cluster in clusters.take(FEW_LARGE).chain([&large[..]]) {
                let shift =
                    |size| if cluster.contains(&size) { cluster[0] - first_free } else { 0 };
                proposals.push(mapped(&|size| size - shift(size)));
            }
        }
        for lowered in proposals {
            if self.attempt(&[], &replacing(large.iter().copied().zip(lowered)))? {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Keeps only the last digits of a number, or drops one digit.
    pub(super) fn drop_digits(&mut self) -> Progress {
        let sizes = self.numbers().into_iter().map(i64::unsigned_abs);
        // Bisecting has already tried what a round number could lose.
        let is_round = |size: u64| round::of_rank(round::rank_at_most(size)) == size;
        let large: BTreeSet<u64> = sizes.filter(|&size| !is_round(size)).collect();
        let mut has_gained = false;
        for &(mut size) in large.iter().rev().filter(|_| large.len() <= FEW_LARGE) {
            let units: Vec<u64> = (0..=size.ilog10()).map(|place| 10u64.pow(place)).collect();
            let tails = units[1..].iter().take(3).map(|&unit| (unit, true));
            for (unit, is_tail) in tails.chain(units.iter().rev().map(|&unit| (unit, false))) {
                let shorter = size % unit + if is_tail { 0 } else { size / unit / 10 * unit };
                if self.attempt(&[], &replacing([(size, shorter)].into_iter()))? {
                    (size, has_gained) = (shorter, true);
                }
            }
        }
        ControlFlow::Continue(has_gained)
    }

    fn numbers(&self) -> Vec<i64> {
        let sites = self.sites(Target::Numbers);
        let values = sites.iter().filter_map(|site| sites::value_at(&self.document.0, &site.path));
        values.flat_map(|value| value.numbers().iter().copied()).collect()
    }
}

/// Each number keeps its sign.
fn replacing(sizes: impl Iterator<Item = (u64, u64)>) -> Change {
    let signed = |(old, new): (u64, u64)| {
        [(old as i64, new as i64), ((old as i64).wrapping_neg(), (new as i64).wrapping_neg())]
    };
    Change::Replace(sizes.flat_map(signed).collect())
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
