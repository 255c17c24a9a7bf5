//! Random changes to grids and graphs, as a way out of a local minimum.

use std::ops::ControlFlow;

use super::edit::{Change, Target};
use super::shrinker::{Progress, Shrinker};

/// An input with no more lines than this is small enough.
const FEW_LINES: usize = 6;
const MOST_BYTES: usize = 2000;
/// How many changes in a row may lead nowhere.
const MOST_ROUNDS: u64 = 150;
const MOST_QUESTIONS: u64 = 400;

impl Shrinker<'_> {
    /// Changes the input at random until a cut works again. If none does, it undoes the changes.
    pub(super) fn perturb(&mut self) -> Progress {
        let lines = memchr::memchr_iter(b'\n', &self.text).count();
        let sites = self.sites(Target::Structures);
        let can_be_cut = self.sites(Target::Sizes).iter().any(|site| site.length > 1);
        if lines <= FEW_LINES || self.text.len() > MOST_BYTES || sites.is_empty() || !can_be_cut {
            return ControlFlow::Continue(false);
        }
        let (start, last_question) =
            ((self.document.clone(), self.text.clone()), self.questions + MOST_QUESTIONS);
        let mut outcome = ControlFlow::Continue(false);
        for (round, site) in (0..MOST_ROUNDS).zip(sites.iter().cycle()) {
            outcome = self.attempt(&site.path, &Change::Perturb(round + last_question));
            if outcome == ControlFlow::Continue(true) {
                outcome = self.cut_all();
            }
            if outcome != ControlFlow::Continue(false) || self.questions > last_question {
                break;
            }
        }
        if outcome != ControlFlow::Continue(true) && self.text.len() >= start.1.len() {
            (self.document, self.text) = start;
        }
        outcome
    }
}
