//! The values so far, as the expressions of a spec see them.

use crate::document::{Frame, Value};
use crate::expr::{Expr, Extent, Range};
use crate::limits::LONGEST;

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

    pub fn open(&mut self, steps: usize) {
        self.frames.push(Frame::with_capacity(steps));
    }

    pub fn close(&mut self) -> Frame {
        self.frames.pop().unwrap_or_default()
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
            Expr::Variable(at) => match self.frames.get(at.depth)?.get(at.slot)? {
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
        let value =
            self.frames.get_mut(variable.depth).and_then(|frame| frame.get_mut(variable.slot));
        let wanted = (actual as i128).checked_sub(offset).and_then(|size| i64::try_from(size).ok());
        if let (Some(Value::Number(number)), Some(wanted)) = (value, wanted) {
            *number = wanted;
        }
    }
}
