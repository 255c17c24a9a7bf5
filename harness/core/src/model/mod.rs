//! Plain data that the stages hand to one another.

mod config;
mod entry;
mod event;
mod evidence;
mod expectation;
mod hunt;
mod import;
mod layer;
mod numbers;
mod outcome;
mod package;
mod problem;
mod scale;
mod scoring;
mod setting_values;
mod settings;
mod shard;
mod shelf;
mod verdict;

pub use config::{Config, Language, SandboxName, Template, split_placeholder};
use cpjudge_exec::lossless;
pub use cpjudge_exec::{
    Confinement, Conversation, Enforcement, Excerpt, Execution, Gap, Limits, Line, Program,
    Sandbox, Size, SourceInfo, Speaker, Status, Stop, Time, Usage,
};
pub use entry::{CaseKey, Entry, MissingTool, Obstacle, Plan, Programs, Solution};
pub use event::{Ending, Event, Silent, Sink};
pub use evidence::{Location, Mismatch, Window};
pub use expectation::{Expectation, Listing, Rule};
pub use hunt::{Culprit, Find, Hunt, Origin, Shrinking, Validation};
pub use import::{Batch, Import, SampleCase};
pub use layer::Layer;
pub use numbers::{Score, Tolerance};
pub use outcome::{Allowances, CaseResult, Conclusion, Outcome};
pub use package::{Extras, Kit, Making, Package, Timing, Validator};
pub use problem::{Answer, Case, Loaded, Problem, ProblemError, Solutions, Tests, Unpacked};
pub use scale::{Forecast, Growth, Outlook, Recipe, Sample, Scaling, Series, Specimen, Trend};
pub use scoring::{Aggregation, Award, Group, GroupScore, Member, Passing};
pub use setting_values::{CompareMode, Comparison, FileName, Margin, Protocol};
pub use settings::{Checking, Settings, Streams};
pub use shard::{EntryRecord, Fingerprint, Record, Shard};
pub use shelf::{Saver, Shelf};
pub use verdict::Verdict;
