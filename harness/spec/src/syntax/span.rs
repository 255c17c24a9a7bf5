//! Where a part of the tree was written.

use crate::error::Place;

/// Empty in a tree that a program built.
#[derive(Clone, Debug, Default)]
pub struct Span {
    pub start: Place,
    /// The place of the token that follows.
    pub next: Place,
    /// As it was written, escaped for messages.
    pub text: String,
}

/// Two are equal if their nodes are, wherever they were written.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub node: T,
    pub span: Span,
}

impl<T> From<T> for Spanned<T> {
    fn from(node: T) -> Self {
        Self { node, span: Span::default() }
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}
