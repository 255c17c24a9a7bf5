//! A spec as it is written: a tree with names and comments.
//!
//! [`Tree::parse`] reads one, and `to_string` prints it. A program writes a spec by building a tree
//! and printing it. [`Spec::parse`](crate::Spec::parse) then checks that text as it checks a
//! user's, so its errors point into the text that the user will see.
//!
//! ```
//! use cpjudge_spec::Spec;
//! use cpjudge_spec::syntax::{Field, FieldKind, Line, Range, Statement, Tree};
//!
//! let n = Field::named("n", FieldKind::Number(Range::between(1, 200_000).into()));
//! let mut line = Line::from(Statement::Fields(vec![n.into()]));
//! line.comment = Some("guess: from the samples".into());
//! let text = Tree { lines: vec![line], closing_comments: vec![] }.to_string();
//!
//! assert_eq!(text, "n in 1..2e5  # guess: from the samples\n");
//! assert!(Spec::parse(&text).is_ok());
//! ```

mod expression;
mod parse;
mod print;
mod span;
mod tree;

pub(crate) use expression::MOST_DECIMALS;
pub use expression::{Call, Expr, Filter, Function, Operator, Range, Values};
pub use span::{Span, Spanned};
pub use tree::{
    Array, Branch, Cells, Count, Field, FieldKind, Graph, GraphProperty, Grid, Label, Line, Mark,
    Order, Repeat, RepeatCount, Statement, Tree,
};
