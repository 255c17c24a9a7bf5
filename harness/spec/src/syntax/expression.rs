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
    /// `a[i]` or `row[i][j]`
    Element(Spanned<String>, Vec<Spanned<Expr>>),
    Call(Box<Call>),
    /// Only as one side of a comparison.
    Quoted(String),
    Negated(Box<Spanned<Expr>>),
    Not(Box<Spanned<Expr>>),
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
    Gcd,
}

/// `sum(a)`, or `distinct(a except -1)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: Function,
    pub arguments: Vec<Spanned<Expr>>,
    pub exception: Option<Spanned<Expr>>,
}

/// With several arguments, `min`, `max` and `gcd` are an [`Operator`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Sum,
    Count,
    Min,
    Max,
    Gcd,
    Occurrences,
    Variety,
    Distinct,
    Disjoint,
    Sorted,
    Descending,
    Permutation,
    Palindrome,
    Balanced,
    Acyclic,
    Convex,
    Noncollinear,
}

/// `-1 | 1..n odd`: the numbers that lie in any of the ranges and pass the filter.
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    /// At least one.
    pub ranges: Vec<Range>,
    pub filter: Option<Filter>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Even,
    Odd,
    Prime,
    MultipleOf(Spanned<Expr>),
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
            Self::Gcd => "gcd",
        }
    }
}

impl Function {
    pub const ALL: [Self; 18] = {
        use Function::{
            Abs, Acyclic, Balanced, Convex, Count, Descending, Disjoint, Distinct, Gcd, Max, Min,
            Noncollinear, Occurrences, Palindrome, Permutation, Sorted, Sum, Variety,
        };
        [
            Abs,
            Sum,
            Count,
            Min,
            Max,
            Gcd,
            Occurrences,
            Variety,
            Distinct,
            Disjoint,
            Sorted,
            Descending,
            Permutation,
            Palindrome,
            Balanced,
            Acyclic,
            Convex,
            Noncollinear,
        ]
    };

    pub fn word(self) -> &'static str {
        match self {
            Self::Abs => "abs",
            Self::Sum => "sum",
            Self::Count => "count",
            Self::Min => "min",
            Self::Max => "max",
            Self::Gcd => "gcd",
            Self::Occurrences => "occurrences",
            Self::Variety => "variety",
            Self::Distinct => "distinct",
            Self::Disjoint => "disjoint",
            Self::Sorted => "sorted",
            Self::Descending => "descending",
            Self::Permutation => "permutation",
            Self::Palindrome => "palindrome",
            Self::Balanced => "balanced",
            Self::Acyclic => "acyclic",
            Self::Convex => "convex",
            Self::Noncollinear => "noncollinear",
        }
    }

    /// Whether it holds or not, rather than giving a number.
    pub fn is_property(self) -> bool {
        use Function::{Abs, Count, Gcd, Max, Min, Occurrences, Sum, Variety};
        !matches!(self, Abs | Sum | Count | Min | Max | Gcd | Occurrences | Variety)
    }
}

impl Expr {
    pub fn call(function: Function, arguments: impl IntoIterator<Item: Into<Self>>) -> Self {
        let arguments = arguments.into_iter().map(|argument| argument.into().into()).collect();
        Self::Call(Box::new(Call { function, arguments, exception: None }))
    }

    /// The expressions directly inside this one.
    pub fn operands(&self) -> Vec<&Spanned<Self>> {
        match self {
            Self::Number { .. } | Self::Name(_) | Self::Length(_) | Self::Quoted(_) => Vec::new(),
            Self::Element(_, indices) => indices.iter().collect(),
            Self::Call(call) => call.arguments.iter().chain(&call.exception).collect(),
            Self::Negated(inner) | Self::Not(inner) | Self::Group(inner) => vec![inner],
            Self::Binary(_, sides) => sides.iter().collect(),
            Self::Comparison(first, rest) => {
                std::iter::once(&**first).chain(rest.iter().map(|(_, next)| next)).collect()
            }
        }
    }

    pub fn compare(left: impl Into<Self>, operator: Operator, right: impl Into<Self>) -> Self {
        Self::Comparison(Box::new(left.into().into()), vec![(operator, right.into().into())])
    }

    /// The parts of a comparison of just two sides.
    pub fn as_comparison(&self) -> Option<(&Self, Operator, &Self)> {
        let Self::Comparison(left, rest) = self else { return None };
        let [(operator, right)] = &rest[..] else { return None };
        Some((&left.node, *operator, &right.node))
    }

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

impl From<Range> for Values {
    fn from(range: Range) -> Self {
        Self { ranges: vec![range], filter: None }
    }
}
