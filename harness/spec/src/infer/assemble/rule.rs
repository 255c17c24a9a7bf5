//! A constraint in its place: what is demanded of one field, in the spec's own names.

use super::model::Field;
use crate::infer::formula;
use crate::infer::layout::FieldId;
use crate::notes::Bound;
use crate::statement::Side;
use crate::syntax::{Expr, Filter, GraphProperty, Order};

#[derive(Clone, Debug)]
pub struct Rule {
    pub field: FieldId,
    pub demand: Demand,
    pub origin: Origin,
}

/// Ways to meet one constraint in one place, the best first. An empty one says that it holds already.
pub type Options = Vec<Vec<(FieldId, Demand)>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Statement {
        constraint: usize,
        is_guess: bool,
    },
    Samples,
    /// A guessed condition. The number tells it from others, so that it can be given up alone.
    Invariant(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    /// On a number, on each element of an array, or on the length of a string. It is not strict.
    Bound(Side, Expr),
    OneOf(Vec<String>),
    /// A value that is allowed outside the bounds, such as -1.
    Besides(i64),
    Alphabet(String),
    Once(char),
    /// `is_bounded` says that it gives the length too.
    Pattern {
        pattern: String,
        is_bounded: bool,
    },
    Filter(Filter),
    Distinct,
    /// Of the rows that the field is in, in these fields.
    DistinctRows(Vec<String>),
    Permutation {
        is_from_zero: bool,
    },
    Sorted(Order),
    /// Below the field's line, or below the repetition that it is in.
    Require {
        condition: Expr,
        is_below_rows: bool,
    },
    Total {
        term: Expr,
        limit: Expr,
    },
    /// The field and the next are the ends of an edge.
    Edges {
        vertices: Expr,
        is_tree: bool,
        is_from_zero: bool,
    },
    Property(GraphProperty),
    /// On a tag: some row is of its kind.
    Occurs,
}

impl Origin {
    pub fn constraint(&self) -> Option<usize> {
        match self {
            Self::Statement { constraint, .. } => Some(*constraint),
            Self::Samples | Self::Invariant(_) => None,
        }
    }

    pub fn is_guess(self) -> bool {
        !matches!(self, Self::Statement { is_guess: false, .. })
    }
}

impl Demand {
    /// Whether the generator may fail to meet it.
    pub fn is_condition(&self) -> bool {
        !matches!(
            self,
            Self::Bound(..)
                | Self::OneOf(_)
                | Self::Besides(_)
                | Self::Alphabet(_)
                | Self::Pattern { .. }
                | Self::Edges { .. }
        )
    }

    /// For a `# guess:` comment.
    pub fn describe(&self, name: &str) -> String {
        match self {
            Self::Bound(Side::Lower, _) => Bound::Lower.describe(name),
            Self::Bound(Side::Upper, _) => Bound::Upper.describe(name),
            Self::OneOf(_) | Self::Besides(_) | Self::Filter(_) => format!("the values of {name}"),
            Self::Alphabet(_) | Self::Once(_) => format!("the characters of {name}"),
            Self::Pattern { .. } => format!("the pattern of {name}"),
            Self::Distinct => format!("{name} is distinct"),
            Self::DistinctRows(_) => "the rows are distinct".into(),
            Self::Permutation { .. } => format!("{name} is a permutation"),
            Self::Sorted(_) => format!("{name} is in order"),
            Self::Require { .. } | Self::Occurs => "this condition".into(),
            Self::Total { term: Expr::Name(_) | Expr::Length(_), .. } => {
                Bound::Total.describe(name)
            }
            Self::Total { .. } => "this total".into(),
            Self::Edges { is_tree: true, .. } => "the edges form a tree".into(),
            Self::Edges { .. } => "the rows are the edges of a graph".into(),
            Self::Property(property) => format!("the graph is {}", property.word()),
        }
    }
}

/// The demands on one field.
pub fn demands(rules: &[Rule], field: FieldId) -> impl Iterator<Item = &Demand> {
    rules.iter().filter(move |rule| rule.field == field).map(|rule| &rule.demand)
}

/// One option of one demand.
pub fn only(field: FieldId, demand: Demand) -> Options {
    vec![vec![(field, demand)]]
}

/// One option of a condition, which is written as in a spec.
pub fn required(field: &Field, condition: &str, is_below_rows: bool) -> Options {
    let demand = |condition| only(field.id, Demand::Require { condition, is_below_rows });
    formula::condition(condition).map_or_else(Vec::new, demand)
}
