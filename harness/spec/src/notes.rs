//! The `# unread:` and `# guess:` comments of a spec, which say where it may be wrong.

use std::collections::HashMap;
use std::fmt;

use crate::syntax::{Expr, Line, Statement, Tree};

/// One unread sentence, or one guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// As it was written, from `unread:` or `guess:` on.
    text: String,
    /// The line that it stands beside. With none, it concerns every input.
    pub(crate) beside: Option<Beside>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Beside {
    pub line: usize,
    source: String,
    /// If only a bound of a field is guessed.
    pub bound: Option<(Bound, FieldKey)>,
}

/// The line of a field, and its name.
pub(crate) type FieldKey = (usize, String);

/// What may be guessed of a number, or of the length of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower,
    Upper,
    Length,
    /// On a `sum` line.
    Total,
}

/// What stands between two guesses in one comment.
pub(crate) const SEPARATOR: &str = "; ";

impl Bound {
    pub fn describe(self, name: &str) -> String {
        let what = match self {
            Self::Lower => "lower bound",
            Self::Upper => "upper bound",
            Self::Length => "length",
            Self::Total => "total",
        };
        format!("the {what} of {name}")
    }
}

/// In the order of the spec.
pub fn collect(tree: &Tree) -> Vec<Note> {
    let mut collector = Collector::default();
    collector.block(&tree.lines);
    collector.general(&tree.closing_comments);
    collector.notes
}

#[derive(Default)]
struct Collector<'a> {
    notes: Vec<Note>,
    /// The latest line that has a field of each name.
    lines: HashMap<&'a str, usize>,
}

impl<'a> Collector<'a> {
    fn block(&mut self, lines: &'a [Line]) {
        for line in lines {
            self.general(&line.comments_above);
            self.beside(line);
            match &line.statement.node {
                Statement::Repeat(repeat) => self.block(&repeat.body),
                Statement::Either(branches) => {
                    for branch in branches {
                        self.block(&branch.body);
                    }
                }
                _ => {}
            }
        }
    }

    fn general(&mut self, comments: &[String]) {
        let is_note = |it: &&String| it.starts_with("unread:") || it.starts_with("guess:");
        let note = |text: &String| Note { text: text.clone(), beside: None };
        self.notes.extend(comments.iter().filter(is_note).map(note));
    }

    fn beside(&mut self, Line { statement, comment, .. }: &'a Line) {
        let line = statement.span.start.line;
        let names: Vec<&str> = match &statement.node {
            Statement::Fields(fields) => {
                let names = fields.iter().flat_map(|field| &field.node.names);
                self.lines.extend(names.clone().map(|name| (name.as_str(), line)));
                names.map(String::as_str).collect()
            }
            Statement::Sum { term, .. } => match &term.node {
                Expr::Name(name) => vec![name],
                Expr::Length(name) => vec![&name.node],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        let Some(guesses) = comment.as_ref().and_then(|it| it.strip_prefix("guess:")) else {
            return self.general(comment.as_slice());
        };
        for guess in guesses.trim().split(SEPARATOR) {
            let bounds = [Bound::Lower, Bound::Upper, Bound::Length, Bound::Total];
            let bound = names.iter().find_map(|&name| {
                let bound = bounds.into_iter().find(|bound| bound.describe(name) == guess)?;
                Some((bound, (*self.lines.get(name)?, name.into())))
            });
            let source = statement.span.text.lines().next().unwrap_or_default().into();
            let beside = Some(Beside { line, source, bound });
            self.notes.push(Note { text: format!("guess: {guess}"), beside });
        }
    }
}

impl Note {
    pub(crate) fn is_guess(&self) -> bool {
        self.text.starts_with("guess:")
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.beside {
            Some(Beside { source, .. }) => write!(out, "{}, in `{source}`", self.text),
            None => out.write_str(&self.text),
        }
    }
}
