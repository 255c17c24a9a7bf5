//! Plain data that the stages hand to one another.

mod event;
mod evidence;
mod execution;
mod outcome;
mod problem;
mod settings;
mod units;
mod verdict;

pub use event::{Event, Sink};
pub use evidence::{Excerpt, Line, Mismatch, Window};
pub use execution::{Execution, Limits, Program, Status, Stop, Usage};
pub use outcome::{CaseResult, Conclusion, Entry, Obstacle, Outcome, Run};
pub use problem::{Case, Problem};
pub use settings::{CompareMode, Comparison, Settings};
pub use units::{Size, Time, Tolerance};
pub use verdict::Verdict;
