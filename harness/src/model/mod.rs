//! Plain data that the stages hand to one another.

mod config;
mod entry;
mod event;
mod evidence;
mod execution;
mod expectation;
mod hunt;
mod lossless;
mod outcome;
mod package;
mod problem;
mod sandbox;
mod scale;
mod scoring;
mod settings;
mod shard;
mod units;
mod verdict;

pub use config::{Config, Language, split_placeholder};
pub use entry::{CaseKey, Entry, MissingTool, Obstacle, Plan, Programs, Solution};
pub use event::{Event, Sink};
pub use evidence::{Conversation, Excerpt, Line, Location, Mismatch, Speaker, Window};
pub use execution::{Execution, Limits, Program, Source, Status, Stop, Usage};
pub use expectation::{Expectation, Listing, Rule};
pub use hunt::{Culprit, Find, Hunt, Origin, Shrinking, Validation};
pub use outcome::{Allowances, CaseResult, Conclusion, Outcome, Run};
pub use package::{Extras, Kit, Making, Package, Timing, Validator};
pub use problem::{Answer, Case, Problem, Unpacked};
pub use sandbox::{Confinement, Enforcement, Gap, Sandbox};
pub use scale::{Forecast, Growth, Outlook, Recipe, Sample, Scaling, Series, Specimen, Trend};
pub use scoring::{Aggregation, Award, Group, GroupScore, Member, Passing};
pub use settings::{CompareMode, Comparison, FileName, Margin, Protocol, Settings};
pub use shard::{EntryRecord, Fingerprint, Record, Shard};
pub use units::{Score, Size, Time, Tolerance};
pub use verdict::Verdict;
