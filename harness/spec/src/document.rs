//! An input as values.

/// A valid input, taken apart.
#[derive(Clone, Debug)]
pub struct Document(pub(crate) Frame);

/// One value for each step of a block.
pub type Frame = Vec<Value>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Nothing,
    Number(i64),
    /// An array, or the index of a word's choice in each part.
    List(Vec<i64>),
    /// An integer that may pass 64 bits, as it is written.
    Digits(Box<[u8]>),
    Cells(Box<Board>),
    Graph(Box<Edges>),
    Rows(Vec<Frame>),
    Chosen(usize, Frame),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub sides: Vec<usize>,
    pub cells: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edges {
    /// Counted from 0, whatever the input counts from.
    pub ends: Vec<[u32; 2]>,
    /// Those of the first edge, then those of the second, and so on.
    pub labels: Vec<i64>,
}

impl Value {
    pub fn numbers(&self) -> &[i64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::List(numbers) => numbers,
            Self::Graph(edges) => &edges.labels,
            _ => &[],
        }
    }
}
