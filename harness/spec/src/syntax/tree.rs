//! The statements and fields of a spec.

use super::expression::{Expr, Range, Values};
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
    Either(Vec<Branch>),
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
pub struct Branch {
    /// `at least once` among the rows of the repetition that it is in.
    pub is_required: bool,
    pub body: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Several in `n, m in 1..9`, and none in `"ask"` or `2`.
    pub names: Vec<String>,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    Number(Values),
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
    /// `s[1..9] matches "[A-Z][a-z]*"`
    Pattern {
        length: Option<Range>,
        pattern: Spanned<String>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub length: Spanned<Expr>,
    pub values: Spanned<Values>,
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
    /// `None` for a tree, whose only property is `Ordered`.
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
    /// Each edge gives its lower end first.
    Ordered,
}

/// A number that follows the two ends of an edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub name: Option<String>,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub is_cases: bool,
    pub count: RepeatCount,
    pub is_distinct: bool,
    /// With `is_distinct`: the fields in which the rows must differ, if not in any.
    pub keys: Vec<Spanned<String>>,
    /// All repetitions share one line. The body is then one line of fields.
    pub is_inline: bool,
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
    pub const ALL: [Self; 6] =
        [Self::Connected, Self::Simple, Self::Directed, Self::Acyclic, Self::Loops, Self::Ordered];

    pub fn word(self) -> &'static str {
        match self {
            Self::Connected => "connected",
            Self::Simple => "simple",
            Self::Directed => "directed",
            Self::Acyclic => "acyclic",
            Self::Loops => "loops",
            Self::Ordered => "ordered",
        }
    }
}
