//! What a caller asks the generator for.

use super::shape::{Shape, Spread};

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub seed: u64,
    /// The upper bound for lengths, counts and the sides of grids, where the spec allows so little.
    pub size: u64,
    /// With a shape, every size is as near to `size` as the spec allows.
    pub shape: Option<&'static Shape>,
    /// The number of cases to aim for.
    pub cases: Option<u64>,
    /// The most numbers and cells to make. Sizes are lowered until the input fits.
    pub most_items: usize,
}

impl Request {
    pub const MOST_ITEMS: usize = 16_000_000;

    pub fn new(seed: u64, size: u64) -> Self {
        Self { seed, size, shape: None, cases: None, most_items: Self::MOST_ITEMS }
    }

    fn is_size_for_values(&self) -> bool {
        self.shape.is_some_and(|shape| shape.spread == Spread::Prime)
    }

    pub(crate) fn length_cap(&self) -> u64 {
        if self.is_size_for_values() { 1 } else { self.size.max(1) }
    }

    pub(crate) fn value_cap(&self) -> i64 {
        i64::try_from(self.size).ok().filter(|_| self.is_size_for_values()).unwrap_or(i64::MAX)
    }
}
