//! The shrinker: proposes ever smaller valid inputs, and goes on from each that still fails.
//!
//! An edit names one size and the positions to remove. A rebuild then cuts whatever that size
//! measures, renumbers indices and vertices, reconnects graphs, and corrects the counts above. The
//! rebuild may be wrong, because every proposal is validated again before any program sees it.

mod cutting;
mod digits;
pub mod edit;
mod perturbing;
pub mod rebuilder;
mod round;
pub mod shrinker;
mod simplifying;
pub mod sites;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use crate::document::Document;
use crate::spec::Spec;
use shrinker::{Progress, Reply, Shrinker};

impl Spec {
    /// Returns the smallest input found, starting from one that fails. Every input that `ask` sees
    /// is valid.
    pub fn shrink(&self, document: Document, ask: &mut dyn FnMut(&[u8]) -> Reply) -> Vec<u8> {
        let mut shrinker = Shrinker::new(self, document, ask);
        let _ = shrinker.run();
        shrinker.text
    }
}

impl Shrinker<'_> {
    fn run(&mut self) -> Progress {
        loop {
            self.cut_all()?;
            if !(self.clear_cells()? | self.lower_together()? | self.lower_numbers()?)
                && !self.drop_digits()?
                && !self.try_small_values()?
                && !self.perturb()?
            {
                return ControlFlow::Continue(true);
            }
        }
    }
}
