//! The four kinds of [`Space`](crate::Space).

mod dense;
mod graph;
mod grid;
mod hashed;

pub use self::dense::Dense;
pub use self::graph::Graph;
pub use self::grid::Grid;
pub use self::hashed::Hashed;
