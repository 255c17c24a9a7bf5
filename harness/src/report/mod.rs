//! Shows results to people and to programs. The only code that prints.

mod alignment;
mod destination;
mod details;
mod diff;
pub mod doctor;
mod events;
mod failure;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
mod line_writer;
pub mod listing;
mod matrix;
mod places;
pub mod practice;
mod rerun;
mod run;
pub mod scale;
mod scores;
mod search;
mod style;
mod summary;
mod table;
mod terminal;
mod validation;

pub use destination::Destination;
pub use events::EventStream;
pub use rerun::Rerun;
pub use run::Run;
pub use terminal::Terminal;
