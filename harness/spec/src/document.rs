//! An input as values, and the scope in which a spec's expressions see them.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};

use super::LONGEST;
use super::expr::Expr;
use super::spec::{Extent, Range};

/// A valid input, taken apart.
#[derive(Clone, Debug)]
pub struct Document(pub(super) Frame);

/// One value for each step of a block.
pub type Frame = Vec<Value>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Nothing,
    Number(i64),
    /// An array, or the index of a word's choice in each part.
    List(Vec<i64>),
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

/// The rows so far, as keyed hashes of 128 bits: a million copies are slow to make and to look up.
#[derive(Default)]
pub struct SeenRows(HashSet<[u64; 2]>);

impl SeenRows {
    /// Whether the row is new.
    pub fn insert(&mut self, row: &Frame) -> bool {
        let mut hasher = self.0.hasher().build_hasher();
        row.hash(&mut hasher);
        let first = hasher.finish();
        hasher.write_u8(0);
        self.0.insert([first, hasher.finish()])
    }
}

/// The frames that are being filled, the outermost first. Errors are messages.
#[derive(Default)]
pub struct Scope {
    pub frames: Vec<Frame>,
    pub position: i128,
    pub sums: Vec<i128>,
}

impl Scope {
    pub fn new(sum_count: usize) -> Self {
        Self { sums: vec![0; sum_count], position: 1, ..Self::default() }
    }

    pub fn push(&mut self, value: Value) {
        if let Some(frame) = self.frames.last_mut() {
            frame.push(value);
        }
    }

    pub fn eval(&self, expr: &Expr) -> Result<i128, String> {
        self.try_eval(expr).ok_or_else(|| "a bound overflows, or divides by zero".into())
    }

    fn try_eval(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Constant(constant) => Some(*constant),
            Expr::Position => Some(self.position),
            Expr::Variable(it) => match self.frames.get(it.depth)?.get(it.slot)? {
                Value::Number(number) => Some((*number).into()),
                Value::Cells(string) => Some(string.cells.len() as i128),
                _ => None,
            },
            Expr::Binary(operator, sides) => {
                operator.apply(self.try_eval(&sides[0])?, self.try_eval(&sides[1])?)
            }
        }
    }

    /// The two ends of a range that is not empty.
    pub fn bounds(&self, range: &Range) -> Result<(i64, i64), String> {
        let (low, high) = (self.eval(&range.low)?, self.eval(&range.high)?);
        match (i64::try_from(low), i64::try_from(high)) {
            _ if low > high => Err(format!("the range {low}..{high} is empty")),
            (Ok(low), Ok(high)) => Ok((low, high)),
            _ => Err(format!("the range {low}..{high} does not fit in 64 bits")),
        }
    }

    pub fn length(&self, expr: &Expr) -> Result<usize, String> {
        match self.eval(expr)? {
            length @ 0..=LONGEST => Ok(length as usize),
            length => Err(format!("a length of {length} is outside 0..{LONGEST}")),
        }
    }

    /// The fewest and the most that an extent allows.
    pub fn extent(&self, extent: &Extent) -> Result<(usize, usize), String> {
        match extent {
            Extent::Exactly(length) => self.length(length).map(|length| (length, length)),
            Extent::Between(range) => self.counts(range),
        }
    }

    pub fn counts(&self, range: &Range) -> Result<(usize, usize), String> {
        let (low, high) = self.bounds(range)?;
        Ok((low.max(0) as usize, high.max(0) as usize))
    }

    /// Changes the earlier number that `length` stands for, so that it tells the truth. Where that
    /// cannot be done, or breaks something else, the validator will notice.
    pub fn fit(&mut self, length: &Expr, actual: usize) {
        let Some((variable, offset)) = length.as_offset() else { return };
        let value = self.frames.get_mut(variable.depth).and_then(|it| it.get_mut(variable.slot));
        let wanted = (actual as i128).checked_sub(offset).and_then(|it| i64::try_from(it).ok());
        if let (Some(Value::Number(number)), Some(wanted)) = (value, wanted) {
            *number = wanted;
        }
    }

    pub fn require(&self, condition: &Expr) -> Result<(), String> {
        if self.eval(condition)? == 0 { Err("a condition does not hold".into()) } else { Ok(()) }
    }

    pub fn add_to_sum(&mut self, index: usize, term: &Expr, limit: &Expr) -> Result<(), String> {
        let (sum, limit) = (self.sums[index].saturating_add(self.eval(term)?), self.eval(limit)?);
        self.sums[index] = sum;
        if sum > limit { Err(format!("the sum reaches {sum}, more than {limit}")) } else { Ok(()) }
    }
}
