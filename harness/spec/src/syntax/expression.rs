//! Expressions and ranges, with their names unresolved.

use super::span::Spanned;

pub const MOST_DECIMALS: u32 = 15;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// `2.50` has the digits 250, and two decimals.
    Number {
        digits: u128,
        decimals: u32,
    },
    /// A number above, or the position `i`.
    Name(String),
    /// `len(s)`
    Length(Spanned<String>),
    Negated(Box<Spanned<Expr>>),
    /// Parentheses that were written. The printer adds any others that are needed.
    Group(Box<Spanned<Expr>>),
    Binary(Operator, Box<[Spanned<Expr>; 2]>),
    /// `a < b <= c` compares each with the next.
    Comparison(Box<Spanned<Expr>>, Vec<(Operator, Spanned<Expr>)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// `low..high` with both ends included, or one value.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub low: Spanned<Expr>,
    pub high: Option<Spanned<Expr>>,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Power => "^",
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: impl Into<Self>, right: impl Into<Self>) -> Self {
        Self::Binary(operator, Box::new([left.into().into(), right.into().into()]))
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        let size = Self::Number { digits: value.unsigned_abs().into(), decimals: 0 };
        if value < 0 { Self::Negated(Box::new(size.into())) } else { size }
    }
}

impl From<&str> for Expr {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl Range {
    pub fn between(low: impl Into<Expr>, high: impl Into<Expr>) -> Self {
        Self { low: low.into().into(), high: Some(high.into().into()) }
    }
}
