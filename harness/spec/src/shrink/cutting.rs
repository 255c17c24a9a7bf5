//! The order in which the shrinker tries to remove cases, rows, elements, vertices and edges.

use std::ops::ControlFlow;

use super::edit::{Change, Cut, Target, stretches};
use super::shrinker::{Progress, Shrinker};
use super::sites::Site;

/// The most parts that anything is cut into.
const FINEST: usize = 1024;
/// How many parts in a row must stay before some are passed over.
const CLOSE_MISSES: usize = 12;
/// How many sizes are tried at their beginnings alone.
const FIRST_SITES: usize = 4;

impl Shrinker<'_> {
    /// Tries coarse cuts everywhere before finer ones anywhere: each success makes all later
    /// attempts cheaper. Cases come first, as nothing inside a case that can go is worth a look.
    pub(super) fn cut_all(&mut self) -> Progress {
        let mut has_gained = false;
        for depth in [1, usize::MAX] {
            has_gained |= depth > 1 && self.keep_hubs()?;
            has_gained |= depth > 1 && self.keep_beginnings()?;
            let mut parts = 2;
            loop {
                let mut sites = self.sites(Target::Sizes);
                let is_due = |site: &Site| {
                    site.path.len() <= depth
                        && parts <= FINEST
                        && (parts == 2 || site.length > parts / 2)
                };
                if !sites.iter().any(is_due) || (depth == 1 && self.spec.most_cases().is_none()) {
                    break;
                }
                let mut is_better = false;
                let mut index = 0;
                while let Some(site) = sites.get(index) {
                    if is_due(site) && self.cut(site, parts)? {
                        (sites, is_better) = (self.sites(Target::Sizes), true);
                    } else {
                        index += 1;
                    }
                }
                has_gained |= is_better;
                parts = if is_better { 2 } else { parts * 2 };
            }
        }
        ControlFlow::Continue(self.trim_ends()? || has_gained)
    }

    /// A bug may need many edges at one vertex, of which any stretch of the edges holds a few.
    fn keep_hubs(&mut self) -> Progress {
        let mut has_gained = false;
        for site in self.sites(Target::Edges).iter().filter(|site| site.length > FINEST) {
            has_gained |= self.attempt(&site.path, &Change::KeepHub)?;
        }
        ControlFlow::Continue(has_gained)
    }

    /// Most bugs show in the first few of many things, and small inputs are the cheapest to try.
    fn keep_beginnings(&mut self) -> Progress {
        let mut has_gained = false;
        for Site { path, .. } in self.sites(Target::Sizes).into_iter().take(FIRST_SITES) {
            let length = self.length_at(&path);
            let counts = std::iter::successors(Some(4usize), |count| count.checked_mul(4));
            for count in counts.take_while(|&count| count < length / 8) {
                let cut = Cut { length, stretch: 0..count, keeps_stretch: true, merges: true };
                if self.attempt(&path, &Change::Cut(cut))? {
                    has_gained = true;
                    break;
                }
            }
        }
        ControlFlow::Continue(has_gained)
    }

    /// Where even the finest parts hold several positions, fewer than that may still go.
    fn trim_ends(&mut self) -> Progress {
        let mut has_gained = false;
        for Site { path, mut length } in self.sites(Target::Sizes) {
            let mut count = if length > FINEST { length.div_ceil(FINEST) } else { 0 };
            while count > 0 && length > count {
                let mut is_better = false;
                for stretch in [length - count..length, 0..count] {
                    let cut = Cut { length, stretch, keeps_stretch: false, merges: true };
                    is_better = is_better || self.attempt(&path, &Change::Cut(cut))?;
                }
                if is_better {
                    (length, has_gained) = (self.length_at(&path), true);
                } else {
                    count /= 2;
                }
            }
        }
        ControlFlow::Continue(has_gained)
    }

    fn length_at(&self, path: &[usize]) -> usize {
        self.sites(Target::Sizes)
            .iter()
            .find(|site| site.path == path)
            .map_or(0, |site| site.length)
    }

    /// Keeps one part alone if it can, and otherwise removes all the parts that it can.
    fn cut(&mut self, site: &Site, parts: usize) -> Progress {
        // Keeping one part alone rarely works when the parts are small, but gains the most.
        if (3..=16).contains(&parts.min(site.length)) {
            for stretch in stretches(site.length, parts).rev() {
                let cut = Cut { length: site.length, stretch, keeps_stretch: true, merges: false };
                if self.attempt(&site.path, &Change::Cut(cut))? {
                    return ControlFlow::Continue(true);
                }
            }
        }
        ControlFlow::Continue(
            self.remove_parts(site, parts, false)? || self.remove_parts(site, parts, true)?,
        )
    }

    /// Goes from the end, so that a removal does not move the parts that are still to come. Where
    /// nothing can go, it takes ever longer strides.
    fn remove_parts(&mut self, site: &Site, parts: usize, merges: bool) -> Progress {
        let (mut length, mut misses, mut has_gained) = (site.length, 0usize, false);
        let mut stretches = stretches(length, parts).rev();
        while let Some(stretch) = stretches.nth(misses.saturating_sub(CLOSE_MISSES)) {
            if stretch.end > length {
                continue;
            }
            let cut = Cut { length, stretch, keeps_stretch: false, merges };
            if self.attempt(&site.path, &Change::Cut(cut))? {
                length = self.length_at(&site.path);
                (misses, has_gained) = (0, true);
            } else {
                misses += 1;
            }
        }
        ControlFlow::Continue(has_gained)
    }
}
