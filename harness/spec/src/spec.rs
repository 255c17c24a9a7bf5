//! A spec in the form that validates, generates and shrinks.

use crate::construct;
use crate::document::Document;
use crate::error::Result;
use crate::lower::{Lowerer, Summary};
use crate::notes::{self, Note};
use crate::step::Block;
use crate::syntax::Tree;

#[derive(Debug)]
pub struct Spec {
    pub(crate) root: Block,
    pub(crate) summary: Summary,
    notes: Vec<Note>,
}

impl Spec {
    pub fn parse(source: &str) -> Result<Self> {
        let (tree, mut lowerer) = (Tree::parse(source)?, Lowerer::default());
        let root = construct::lower_block(&tree.lines, &mut lowerer)?;
        Ok(Self { root, summary: lowerer.summary, notes: notes::collect(&tree) })
    }

    /// The size from which on [`Request::size`](crate::Request) changes nothing; 0 if the only
    /// thing that can grow is the number of cases.
    pub fn largest_size(&self) -> u64 {
        self.summary.largest_size
    }

    /// The most cases that an input can hold, if it holds cases.
    pub fn most_cases(&self) -> Option<u64> {
        self.summary.cases.as_ref().map(|cases| cases.most)
    }

    /// What each `promise` says, as it was written. A valid input may still break them.
    pub fn promises(&self) -> &[String] {
        &self.summary.promises
    }

    /// Its `# unread:` and `# guess:` comments.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Those of its notes that may keep legal inputs out.
    pub fn guesses(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.is_guess())
    }

    /// The text of an input, with single spaces.
    pub fn write(&self, document: &Document) -> Vec<u8> {
        let mut text = Vec::new();
        self.root.write(&document.0, &mut text);
        text
    }
}
