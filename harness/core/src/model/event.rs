//! What an operation tells of its work. Every report is drawn from these.

use std::time::Duration;

use super::{
    CaseResult, Enforcement, Entry, Excerpt, FailingCase, Installation, Outcome, Record, Sample,
    Scaling, Search, SelfTest, Setup, SetupError, Validation,
};

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The first of every operation.
    Started,
    /// Something is probably not as the user meant it.
    Warning(&'a str),
    /// The judge made a choice that the user should know of.
    Note(&'a str),
    /// How far a long loop has come.
    Status(&'a str),
    /// The user is to paste this at the terminal.
    AwaitingPaste(&'a str),
    /// What confines the programs.
    Confined(&'a Enforcement),
    /// Only a part of the work is wanted, and that part may be empty.
    Narrowed,
    /// The problems of a contest that have no solution yet, in natural order.
    Unstarted(&'a [String]),
    Building(&'a str),
    /// What the compiler said of a solution that did compile.
    CompilerWarned(&'a str, &'a Excerpt),
    /// The one solution of `run`, `debug` or `scale` cannot be run.
    BuildFailed(&'a SetupError),
    Validated(&'a Validation),
    Judging(&'a [Entry]),
    /// Sent as soon as a case has its verdict, time and memory.
    CaseJudged {
        entry: &'a Entry,
        case: &'a str,
        result: &'a CaseResult,
        failed_before: bool,
    },
    /// Sent in the order of the entries.
    EntryJudged(&'a Outcome),
    /// Where a failing input first goes wrong. The entry and its case go by their positions.
    Bisected {
        entry: usize,
        case: usize,
        failing_case: &'a FailingCase,
    },
    /// The outcome's one case is the failing input, if there is one.
    Searched(&'a Search, &'a Outcome),
    /// One run of `scale`.
    Measured(&'a Sample),
    Scaled(&'a Scaling),
    /// The program of `run`, or a debugger, is about to take the terminal over.
    Attaching,
    /// How the program of `run` ended.
    Ran(&'a CaseResult),
    /// The user has left the debugger.
    Debugged,
    /// The three parts of `doctor`.
    SetupFound(&'a Setup),
    LanguagesFound(&'a [Installation]),
    SelfTested(&'a [SelfTest]),
    /// What `merge` will need of this shard.
    Recorded(&'a Record),
    /// The entries come from shards, of which the slowest took this long.
    Merged(Duration),
    /// The last of every operation.
    Finished(&'a Ending),
}

#[derive(Clone, Debug, Default)]
pub struct Ending {
    pub elapsed: Duration,
    /// The signal that cut the operation short.
    pub interrupted: Option<cpjudge_exec::Interrupt>,
    /// Why it could not go on.
    pub error: Option<String>,
}

/// Where events go. An operation prints nothing of its own.
pub trait Sink {
    fn emit(&mut self, event: Event<'_>);

    fn warn(&mut self, message: &str) {
        self.emit(Event::Warning(message));
    }

    fn note(&mut self, message: &str) {
        self.emit(Event::Note(message));
    }
}

/// For work that the user need not hear of.
pub struct Silent;

impl Sink for Silent {
    fn emit(&mut self, _: Event<'_>) {}
}
