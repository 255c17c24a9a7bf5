//! What the property tests of the searches share.

use bfs_core::{Cell, Shape};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(0xBF5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// In reading order.
pub fn cells_of(Shape { levels, rows, cols }: Shape) -> Vec<Cell> {
    let cell = |n| Cell { level: n / cols / rows, row: n / cols % rows, col: n % cols };
    (0..levels * rows * cols).map(cell).collect()
}
