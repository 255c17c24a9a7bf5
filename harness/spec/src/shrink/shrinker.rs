//! The smallest failing input so far, and the attempt to replace it.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use super::edit::{Change, Target};
use super::rebuilder::Rebuilder;
use super::sites::{self, Site};
use crate::document::Document;
use crate::spec::Spec;

/// What the caller says of a proposed input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    StillFails,
    Passes,
    Stop,
}

/// `Break` once the caller has said stop; otherwise whether anything was gained.
pub type Progress = ControlFlow<(), bool>;

pub struct Shrinker<'a> {
    pub spec: &'a Spec,
    pub document: Document,
    pub text: Vec<u8>,
    ask: &'a mut dyn FnMut(&[u8]) -> Reply,
    /// Hashes of the texts so far, so that nothing is asked twice and no circle is run.
    seen: HashSet<u64>,
    hasher: RandomState,
    pub questions: u64,
}

impl<'a> Shrinker<'a> {
    pub fn new(spec: &'a Spec, document: Document, ask: &'a mut dyn FnMut(&[u8]) -> Reply) -> Self {
        let (text, hasher) = (spec.write(&document), RandomState::new());
        let seen = HashSet::from([hasher.hash_one(&text)]);
        Self { spec, document, text, ask, seen, hasher, questions: 0 }
    }

    pub fn attempt(&mut self, path: &[usize], change: &Change) -> Progress {
        let mut rebuilder = Rebuilder::new(self.spec.summary.sum_count, path, change);
        let edited = self.spec.root.rebuild(&self.document.0, &mut rebuilder);
        let Some(text) = edited.map(|frame| self.spec.write(&Document(frame))) else {
            return ControlFlow::Continue(false);
        };
        // A repair may only move a value elsewhere, and could do so for ever.
        if rebuilder.is_repaired && (text.len(), &text) > (self.text.len(), &self.text) {
            return ControlFlow::Continue(false);
        }
        let is_new = text.len() <= self.text.len() && self.seen.insert(self.hasher.hash_one(&text));
        let Some(document) = is_new.then(|| self.spec.validate(&text).ok()).flatten() else {
            return ControlFlow::Continue(false);
        };
        self.questions += 1;
        match (self.ask)(&text) {
            Reply::Stop => ControlFlow::Break(()),
            Reply::Passes => ControlFlow::Continue(false),
            Reply::StillFails => {
                (self.document, self.text) = (document, text);
                ControlFlow::Continue(true)
            }
        }
    }

    pub fn sites(&self, target: Target) -> Vec<Site> {
        sites::find(&self.spec.root, &self.document.0, target)
    }
}
