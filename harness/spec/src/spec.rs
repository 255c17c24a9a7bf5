//! A parsed spec.

use super::Place;
use super::expr::Expr;

#[derive(Debug)]
pub struct Spec {
    pub(super) root: Block,
    pub(super) step_count: usize,
    pub(super) sum_count: usize,
    /// The highest value that any size can have; 0 if there is no size.
    pub(super) largest_size: u64,
    /// The most cases that an input can hold, if it holds cases.
    pub(super) most_cases: Option<u64>,
}

/// Each step has one value in a [`Frame`](super::document::Frame), at the same index.
pub type Block = Vec<Step>;

#[derive(Debug)]
pub struct Step {
    /// Unique in the spec.
    pub id: usize,
    pub place: Place,
    /// As it was written, for messages.
    pub source: String,
    pub name: String,
    /// Whether this is the last field of its line.
    pub ends_line: bool,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Number(Range, Purpose),
    List(List),
    /// A token made of one choice from each part.
    Word(Vec<Vec<Vec<u8>>>),
    /// A string, or a grid with two or three sides.
    Cells(Cells),
    Graph(Graph),
    Repeat(Repeat),
    Either(Vec<Block>),
    Blank,
    Require(Expr),
    /// A bound on the total of `term` over the whole input.
    Sum {
        index: usize,
        term: Expr,
        limit: Expr,
    },
}

/// Both ends are included. A real is held as an integer: its value times 10 to the `decimals`.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
    pub decimals: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Value,
    /// It decides how long something is, or bounds a number that does.
    Size,
    CaseCount,
}

/// How many of something there are.
#[derive(Clone, Debug)]
pub enum Extent {
    Exactly(Expr),
    /// The input itself shows where it ends.
    Between(Range),
}

#[derive(Debug)]
pub struct List {
    pub length: Expr,
    pub range: Range,
    pub is_distinct: bool,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Debug)]
pub struct Cells {
    /// The outermost first.
    pub sides: Vec<Extent>,
    /// The characters that may occur any number of times, the plainest first.
    pub alphabet: Vec<u8>,
    pub marks: Vec<Mark>,
    pub is_spaced: bool,
}

/// A character with a count.
#[derive(Debug)]
pub struct Mark {
    pub byte: u8,
    pub count: Range,
}

#[derive(Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is a word of the language")]
pub struct Graph {
    pub vertices: Expr,
    pub edges: Expr,
    pub first_vertex: i64,
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    pub allows_loops: bool,
    /// The numbers that follow an edge's two ends.
    pub labels: Vec<(String, Range)>,
}

#[derive(Debug)]
pub struct Repeat {
    pub extent: Extent,
    /// The tokens of the line that ends the repetition, if one does.
    pub terminator: Option<Vec<Vec<u8>>>,
    pub is_cases: bool,
    pub is_distinct: bool,
    pub body: Block,
}

impl Spec {
    /// The size from which on [`Request::size`](super::Request) changes nothing; 0 if the only
    /// thing that can grow is the number of cases.
    pub fn largest_size(&self) -> u64 {
        self.largest_size
    }

    pub fn most_cases(&self) -> Option<u64> {
        self.most_cases
    }

    /// The index in the root block of the repetition of cases.
    pub(super) fn cases_slot(&self) -> Option<usize> {
        self.root.iter().position(|step| matches!(&step.kind, Kind::Repeat(it) if it.is_cases))
    }
}

impl Range {
    pub fn exactly(value: Expr) -> Self {
        Self { low: value.clone(), high: value, decimals: 0 }
    }
}

impl Graph {
    /// What two edges have in common if one repeats the other.
    pub fn identity(&self, [from, to]: [u32; 2]) -> [u32; 2] {
        if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] }
    }
}
