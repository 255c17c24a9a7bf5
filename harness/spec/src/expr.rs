//! Arithmetic and conditions over the numbers read so far.

use crate::syntax::Operator;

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
}

/// Both ends are included. A real is held as an integer: its value times 10 to the `decimals`.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
    pub decimals: u32,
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
        Self { low, high, decimals: 0 }
    }

    pub fn uses_position(&self) -> bool {
        self.low.uses_position() || self.high.uses_position()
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
        match self {
            Self::Variable(variable) => Some((*variable, 0)),
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), sides) => {
                let [inner, Self::Constant(constant)] = &**sides else { return None };
                let (variable, offset) = inner.as_offset()?;
                Some((variable, operator.apply(offset, *constant)?))
            }
            _ => None,
        }
    }

    /// Whether `test` holds for any constant, variable or position in this.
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
