//! Arithmetic and conditions over the numbers read so far.

use std::sync::Arc;

use crate::query::Query;
use crate::sequence::Element;
use crate::syntax::Operator;
use crate::values::Gaps;

/// Where a number lies: how deep its block is nested, and its index in that block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub depth: usize,
    pub slot: usize,
}

#[derive(Clone, Debug)]
pub enum Expr {
    Constant(i128),
    Variable(Variable),
    /// The position in the nearest array or repetition, from 1.
    Position,
    Binary(Operator, Box<[Expr; 2]>),
    /// The first or the second index that the nearest [`Fold`](crate::query::Fold) runs through.
    Index(usize),
    Element(Arc<Element>),
    Query(Arc<Query>),
}

/// Both ends are included. A real is held as an integer: its value times 10 to the `decimals`.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
    pub decimals: u32,
    /// Set if only some of the numbers between the ends belong to it.
    pub gaps: Option<Arc<Gaps>>,
}

/// How many of something there are.
#[derive(Clone, Debug)]
pub enum Extent {
    Exactly(Expr),
    /// The input itself shows where it ends.
    Between(Range),
}

impl Range {
    pub fn exactly(value: Expr) -> Self {
        Self::integers(value.clone(), value)
    }

    pub fn integers(low: Expr, high: Expr) -> Self {
        Self { low, high, decimals: 0, gaps: None }
    }

    pub fn uses_position(&self) -> bool {
        let inner = self.gaps.iter().flat_map(|gaps| gaps.operands());
        [&self.low, &self.high].into_iter().chain(inner).any(Expr::depends_on_position)
    }
}

impl Operator {
    /// Conditions are 1 or 0. `None` on overflow, or on division by zero.
    pub(crate) fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div_euclid(b),
            Self::Remainder => a.checked_rem_euclid(b),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => {
                let (mut a, mut b) = (a.checked_abs()?, b.checked_abs()?);
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                Some(a)
            }
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        }
    }

    /// The comparison that says the same with its sides exchanged; `None` if this is none.
    pub(crate) fn mirrored(self) -> Option<Self> {
        match self {
            Self::Less => Some(Self::Greater),
            Self::AtMost => Some(Self::AtLeast),
            Self::Greater => Some(Self::Less),
            Self::AtLeast => Some(Self::AtMost),
            Self::Equal | Self::Unequal => Some(self),
            _ => None,
        }
    }
}

impl Expr {
    /// Constants are folded, so that `n - 1` is always a variable and one constant.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Constant(a), Self::Constant(b)) => operator.apply(*a, *b).map(Self::Constant),
            _ => None,
        }
        .unwrap_or_else(|| Self::Binary(operator, Box::new([left, right])))
    }

    pub fn plus(self, constant: i128) -> Self {
        Self::binary(Operator::Add, self, Self::Constant(constant))
    }

    /// This as a variable plus a constant, if it is one.
    pub fn as_offset(&self) -> Option<(Variable, i128)> {
        let (&Self::Variable(variable), offset) = self.split_offset()? else { return None };
        Some((variable, offset))
    }

    /// This as a running index plus a constant, if it is one.
    pub fn as_index(&self) -> Option<(usize, i128)> {
        let (&Self::Index(index), offset) = self.split_offset()? else { return None };
        Some((index, offset))
    }

    fn split_offset(&self) -> Option<(&Self, i128)> {
        if let Self::Binary(operator @ (Operator::Add | Operator::Subtract), sides) = self
            && let [inner, Self::Constant(constant)] = &**sides
        {
            let (base, offset) = inner.split_offset()?;
            return Some((base, operator.apply(offset, *constant)?));
        }
        Some((self, 0))
    }

    /// Calls `visit` for this and for all that is inside it, the outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.walk(visit)),
            Self::Element(element) => element.indices.iter().for_each(|index| index.walk(visit)),
            Self::Query(query) => query.kind.operands().iter().for_each(|inner| inner.walk(visit)),
            _ => {}
        }
    }

    /// Also through an index, as in `a[i]`.
    pub fn depends_on_position(&self) -> bool {
        let mut is_used = false;
        self.walk(&mut |part| is_used |= matches!(part, Self::Position));
        is_used
    }

    /// The elements in this, but not those inside a query, which has indices of its own.
    pub fn elements(&self) -> Vec<Arc<Element>> {
        match self {
            Self::Binary(_, sides) => sides.iter().flat_map(Self::elements).collect(),
            Self::Element(element) => {
                element.indices.iter().flat_map(Self::elements).chain([element.clone()]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The parts that `and` joins.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::And, sides) => sides.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// Whether `test` holds for any operand of the arithmetic in this.
    pub fn any_leaf(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Binary(_, sides) => sides[0].any_leaf(test) || sides[1].any_leaf(test),
            leaf => test(leaf),
        }
    }

    pub fn uses_position(&self) -> bool {
        self.any_leaf(&mut |leaf| matches!(leaf, Self::Position))
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        self.any_leaf(&mut |leaf| matches!(leaf, Self::Variable(other) if *other == variable))
    }
}
