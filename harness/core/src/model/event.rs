//! What the stages tell the user while they work.

use super::{Entry, Excerpt, Outcome, Verdict};

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Something is probably not as the user meant it.
    Warning(&'a str),
    /// The judge made a choice that the user should know of.
    Note(&'a str),
    Building(&'a str),
    /// What the compiler said of a solution that did compile.
    CompilerWarned(&'a str, &'a Excerpt),
    /// How far a long loop has come.
    Status(&'a str),
    Judging(&'a [Entry]),
    CaseJudged {
        failed: bool,
    },
    /// A case that failed in the last run has been judged again.
    Retried(&'a Entry, &'a str, Verdict),
    /// Sent in the order of the entries.
    EntryJudged(&'a Outcome),
}

/// Where events go. The stages never print.
pub trait Sink {
    fn emit(&mut self, event: Event<'_>);

    fn warn(&mut self, message: &str) {
        self.emit(Event::Warning(message));
    }

    fn note(&mut self, message: &str) {
        self.emit(Event::Note(message));
    }
}
