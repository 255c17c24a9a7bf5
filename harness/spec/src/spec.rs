//! A spec in the form that validates, generates and shrinks.

use crate::construct;
use crate::document::Document;
use crate::error::Result;
use crate::lower::{Lowerer, Summary};
use crate::step::Block;
use crate::syntax::Tree;

#[derive(Debug)]
pub struct Spec {
    pub(crate) root: Block,
    pub(crate) summary: Summary,
}

impl Spec {
    pub fn parse(source: &str) -> Result<Self> {
        let mut lowerer = Lowerer::default();
        let root = construct::lower_block(&Tree::parse(source)?.lines, &mut lowerer)?;
        Ok(Self { root, summary: lowerer.summary })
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

    /// The text of an input, with single spaces.
    pub fn write(&self, document: &Document) -> Vec<u8> {
        let mut text = Vec::new();
        self.root.write(&document.0, &mut text);
        text
    }
}
