//! Shows results to people and to programs. The only code that prints.

mod destination;
mod diff;
mod failure;
pub mod json;
pub mod junit;
pub mod listing;
mod rerun;
mod style;
mod terminal;

pub use destination::Destination;
pub use rerun::Rerun;
pub use terminal::Terminal;
