//! Why a program, or a whole entry, cannot run.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Excerpt, SourceError, Verdict};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct SetupError {
    pub cause: SetupCause,
    pub message: String,
    /// What the compiler said.
    pub log: Excerpt,
    /// The first errors in the log that have a place in the user's sources.
    pub errors: Arc<Vec<SourceError>>,
    /// What is known to help.
    pub next_step: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupCause {
    /// The solution does not compile.
    Compile,
    /// A compiler or a runtime is not installed.
    MissingToolchain,
    /// The same, for a solution that the problem lists: the others are still judged.
    Skipped,
    Other,
}

/// The form in shard reports.
#[derive(Serialize, Deserialize)]
struct Stored {
    verdict: Verdict,
    message: String,
    log: Excerpt,
    lacks_tool: bool,
    #[serde(default)]
    errors: Vec<SourceError>,
    #[serde(default)]
    next_step: Option<String>,
}

impl SetupError {
    pub fn new(cause: SetupCause, message: impl Into<String>) -> Self {
        Self {
            cause,
            message: message.into(),
            log: Excerpt::default(),
            errors: Arc::default(),
            next_step: None,
        }
    }

    pub fn judge_error(message: impl Into<String>) -> Self {
        Self::new(SetupCause::Other, message)
    }

    pub fn with_log(self, log: Excerpt) -> Self {
        Self { log, ..self }
    }

    /// If a checker or another tool does not compile, that is not the solution's fault.
    pub fn of_tool(self, tool: &str) -> Self {
        let cause = if self.cause == SetupCause::Compile { SetupCause::Other } else { self.cause };
        Self { cause, message: format!("the {tool} cannot be used: {}", self.message), ..self }
    }

    pub fn verdict(&self) -> Verdict {
        match self.cause {
            SetupCause::Compile => Verdict::CompileError,
            SetupCause::Skipped => Verdict::Skipped,
            SetupCause::MissingToolchain | SetupCause::Other => Verdict::JudgeError,
        }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let log = crate::text::plain(self.log.joined());
        formatter.write_str(format!("{}\n{log}", self.message).trim_end())
    }
}

impl std::error::Error for SetupError {}

impl From<anyhow::Error> for SetupError {
    fn from(error: anyhow::Error) -> Self {
        Self::judge_error(format!("{error:#}"))
    }
}

impl From<Stored> for SetupError {
    fn from(Stored { verdict, message, log, lacks_tool, errors, next_step }: Stored) -> Self {
        let cause = match verdict {
            Verdict::CompileError => SetupCause::Compile,
            Verdict::Skipped => SetupCause::Skipped,
            _ if lacks_tool => SetupCause::MissingToolchain,
            _ => SetupCause::Other,
        };
        Self { cause, message, log, errors: errors.into(), next_step }
    }
}

impl From<SetupError> for Stored {
    fn from(error: SetupError) -> Self {
        let lacks_tool = matches!(error.cause, SetupCause::MissingToolchain | SetupCause::Skipped);
        let verdict = error.verdict();
        let SetupError { message, log, errors, next_step, .. } = error;
        Self { verdict, message, log, lacks_tool, errors: errors.to_vec(), next_step }
    }
}
