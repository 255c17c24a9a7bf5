//! What a statement says, as data.
//!
//! Expressions keep the statement's names and letter case. `a_i` is `a[i]`, and `a_{i,j}` is
//! `a[i][j]`, with whichever letters the statement uses as indices. `|x|` is always `abs(x)`,
//! because only the samples can tell a string's length from a number's size.

use std::fmt::{self, Display, Formatter};

use crate::syntax::{Expr, Filter, GraphProperty, Order};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// The sentences of the input section, in order, with formulas such as `a_i <= 2*10^5`.
    pub input: Vec<String>,
    /// The blocks that draw the input, as lines such as `A_1 A_2 ... A_N`. Any row of dots is
    /// `...`. Later blocks draw a test case or a kind of query.
    pub formats: Vec<Vec<String>>,
    /// In the order of the statement.
    pub constraints: Vec<Constraint>,
    /// Sentences that look like constraints, and that `constraints` does not hold in full.
    pub unread: Vec<String>,
    pub suggestions: Vec<Suggestion>,
    /// The sample inputs that it shows.
    pub samples: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub fact: Fact,
    pub sentence: String,
    /// The text has another reading, as when `105` was taken for `10^5`.
    pub is_guess: bool,
    /// The 1 of "If t = 1, ...". On the fields of that kind of query alone, a bound is no guess.
    pub query_kind: Option<String>,
}

/// A `None` or an empty list in place of a variable means that the sentence names none.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// `1 <= l < r <= n` gives `l >= 1`, `l < r`, `l < n`, `r > l`, `r > 1` and `r <= n`: each
    /// variable is bounded by all the other terms of its chain.
    Bound {
        variable: Variable,
        bound: Bound,
    },
    /// A bound on `|x|`, or on "the length of x".
    Size {
        variable: Option<Variable>,
        bound: Bound,
    },
    /// A comparison that bounds no plain variable: `u[i] != v[i]`, `n * m <= 10^6`, `sum(a) <= k`.
    Condition(Expr),
    /// The sum of `term` over all test cases, or all strings, is at most `limit`.
    Total {
        term: Expr,
        limit: Expr,
    },
    /// There are at most so many test cases.
    MostCases(Expr),
    /// One of these numbers or words, or else within any bounds from the same sentence.
    OneOf {
        variable: Variable,
        values: Vec<String>,
    },
    /// `characters` is written as in a spec, such as `a-z`.
    Alphabet {
        variable: Option<Variable>,
        characters: String,
    },
    /// The character occurs exactly once in the string or grid.
    Once(char),
    Spelling {
        variable: Option<Variable>,
        spelling: Spelling,
    },
    Filter {
        variable: Variable,
        filter: Filter,
    },
    /// A real number with at most so many decimals.
    Decimals {
        variable: Option<Variable>,
        count: u32,
    },
    /// The elements of one variable differ, or the tuples of several, such as `(x_i, y_i)`.
    Distinct(Vec<Variable>),
    Permutation {
        variable: Option<Variable>,
        is_from_zero: bool,
    },
    Sorted {
        variable: Option<Variable>,
        order: Order,
        is_strict: bool,
    },
    Tree,
    /// `Simple` is "no repeated edges", and `Loops` is "loops are allowed".
    Graph(GraphProperty),
    NoLoops,
}

/// What a string or a grid holds, besides its alphabet and its length.
#[derive(Clone, Debug, PartialEq)]
pub enum Spelling {
    Count {
        character: char,
        bounds: Vec<Bound>,
    },
    /// Of the character's count.
    Parity {
        character: char,
        is_odd: bool,
    },
    EqualCounts(char, char),
    /// `characters` is written as in a spec.
    At {
        position: Position,
        characters: String,
        is_allowed: bool,
    },
    NoLeadingZero,
    /// The most equal characters in a row.
    LongestRun(u32),
    NoRepeats,
    /// Not all characters are equal.
    Mixed,
    Balanced,
    Palindrome,
    EqualLengths,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    /// One for a string and two for a grid, each a number or a name such as `C_h`.
    Indices(Vec<String>),
    Last,
}

/// `a_{i,j}` has the name `a` and the indices `i` and `j`; `x_1` has the index `1`.
/// A list such as `a_1, a_2, ..., a_n` is `a_i`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub indices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub side: Side,
    pub limit: Expr,
    pub is_strict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

/// What the statement says about judging an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suggestion {
    /// An error of `10^-decimals` is allowed.
    Tolerance {
        decimals: u32,
    },
    AnyLetterCase,
    SeveralAnswers,
}

impl Display for Variable {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.name)?;
        self.indices.iter().try_for_each(|index| write!(out, "[{index}]"))
    }
}
