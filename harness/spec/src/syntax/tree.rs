//! The statements and fields of a spec.

use super::expression::{Expr, Range};
use super::span::Spanned;

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub lines: Vec<Line>,
    /// Those below the last statement.
    pub closing_comments: Vec<String>,
}

/// A statement with its comments, which are held without their `#`.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub comments_above: Vec<String>,
    pub statement: Spanned<Statement>,
    /// At the end of the line.
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a spec is short, and boxes would burden its writers")]
pub enum Statement {
    /// One line of the input.
    Fields(Vec<Spanned<Field>>),
    Grid(Grid),
    Graph(Graph),
    Repeat(Repeat),
    /// Two or more blocks.
    Either(Vec<Vec<Line>>),
    Blank,
    Require(Spanned<Expr>),
    /// What the statement guarantees, in words, where the language cannot say it.
    Promise(String),
    /// `sum term <= limit`
    Sum {
        term: Spanned<Expr>,
        limit: Spanned<Expr>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Several in `n, m in 1..9`, and none in `"ask"` or `2`.
    pub names: Vec<String>,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    Number(Range),
    /// `"add" | "remove"`
    Word(Vec<String>),
    /// `"a-h" "1-8"`: one character of each set, joined.
    Characters(Vec<Spanned<String>>),
    Array(Array),
    Permutation {
        length: Spanned<Expr>,
        is_from_zero: bool,
    },
    String {
        length: Range,
        cells: Cells,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub length: Spanned<Expr>,
    pub range: Spanned<Range>,
    pub is_distinct: bool,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Two or three, the outermost first.
    pub sides: Vec<Spanned<Expr>>,
    pub is_spaced: bool,
    pub cells: Cells,
}

/// `in ".#" with 1 "S"`. Sets of characters are held as they are written, such as `a-z`.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    pub alphabet: Option<Spanned<String>>,
    pub marks: Vec<Mark>,
}

/// A count that holds for each of some characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub count: Count,
    pub characters: Spanned<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Within(Range),
    AtLeast(Spanned<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub vertices: Spanned<Expr>,
    /// `None` for a tree, which takes no properties.
    pub edges: Option<Spanned<Expr>>,
    pub properties: Vec<GraphProperty>,
    pub is_from_zero: bool,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphProperty {
    Connected,
    Simple,
    Directed,
    Acyclic,
    Loops,
}

/// A number that follows the two ends of an edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub name: Option<String>,
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub is_cases: bool,
    pub count: RepeatCount,
    pub is_distinct: bool,
    pub body: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RepeatCount {
    Exactly(Spanned<Expr>),
    /// Until the line `terminator`, or else until the end of the input.
    Until {
        low: Spanned<Expr>,
        high: Spanned<Expr>,
        terminator: Option<String>,
    },
}

impl From<Statement> for Line {
    fn from(statement: Statement) -> Self {
        Self { comments_above: Vec::new(), statement: statement.into(), comment: None }
    }
}

impl Field {
    pub fn named(name: &str, kind: FieldKind) -> Self {
        Self { names: vec![name.into()], kind }
    }
}

impl GraphProperty {
    pub const ALL: [Self; 5] =
        [Self::Connected, Self::Simple, Self::Directed, Self::Acyclic, Self::Loops];

    pub fn word(self) -> &'static str {
        match self {
            Self::Connected => "connected",
            Self::Simple => "simple",
            Self::Directed => "directed",
            Self::Acyclic => "acyclic",
            Self::Loops => "loops",
        }
    }
}
