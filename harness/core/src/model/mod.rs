//! Plain data that the stages hand to one another.

mod config;
mod doctor;
mod entry;
mod event;
mod evidence;
mod expectation;
mod generation;
mod import;
mod layer;
mod layout;
mod numbers;
mod objective;
mod outcome;
mod package;
mod problem;
mod save_location;
mod scale;
mod scoring;
mod search;
mod self_check;
mod setting_values;
mod settings;
mod setup_error;
mod shard;
mod source_set;
mod tally;
mod validation;
mod verdict;

pub use config::{Config, Language, SandboxName, Template, split_placeholder};
use cpjudge_exec::lossless;
pub use cpjudge_exec::{
    Confinement, Conversation, Enforcement, Excerpt, Execution, Gap, Limits, Line, Program,
    Sandbox, Size, SourceInfo, Speaker, Status, Stop, Time, Usage,
};
pub use doctor::{Installation, SelfTest, Setup, Tool};
pub use entry::{CaseKey, DebugBuild, Entry, Laxities, Laxity, Plan, Programs, Solution};
pub use event::{Ending, Event, Silent, Sink};
pub use evidence::{Location, Mismatch, SourceError, Window};
pub use expectation::{Expectation, Listing, Rule, TimeBound};
pub use generation::{AnswerSource, Generation, Generator, GeneratorOutput, InputSource};
pub use import::{Batch, Import, SampleCase};
pub use layer::Layer;
pub use layout::Layout;
pub use numbers::{Score, Tolerance};
pub use objective::{Change, Objective, Standing, Total};
pub use outcome::{Allowances, CaseResult, Conclusion, Outcome};
pub use package::{CaseSettings, Package, Passes, ScoreFile, Timing, Validator, ValidatorCall};
pub use problem::{
    Answer, Case, FoundTools, Loaded, PossibleTools, Problem, ProblemError, Solutions, Tests,
    Unpacked,
};
pub use save_location::{SaveLocation, Saver};
pub use scale::{Forecast, GenArgs, Growth, InputInfo, Prediction, Sample, Scaling, Series, Trend};
pub use scoring::{
    Aggregation, Award, Grade, Grades, Group, GroupGrader, GroupScore, Member, Passing,
};
pub use search::{
    CheckTally, Counterexample, FailingCase, Origin, Outvoted, PromiseDoubt, Recipe, Search,
    Shrinking,
};
pub use self_check::{FailedCheck, InputPart, NO_DEBUG_BUILD, SelfCheck};
pub use setting_values::{CompareMode, Comparison, FileName, Margin, Processes, Protocol};
pub use settings::{Checking, Settings, Streams};
pub use setup_error::{SetupCause, SetupError};
pub use shard::{EntryRecord, Fingerprint, Record, Shard};
pub use source_set::{Grader, Role, SourceSet, SourceTree};
pub use tally::{CustomGrader, Tally};
pub use validation::Validation;
pub use verdict::Verdict;
