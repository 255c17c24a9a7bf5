//! The values so far, as the expressions of a spec see them.

use std::cell::{Cell, RefCell};

use crate::document::{Frame, Value};
use crate::expr::{Expr, Extent, Range, Variable};
use crate::limits::{LONGEST, MOST_VISITS};
use crate::query::Answer;
use crate::wide;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Overflow,
    /// Division by zero, or a number that a dry run did not make.
    Undefined,
    NoElement,
    TooSlow,
}

impl From<Fault> for String {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Overflow | Fault::Undefined => "a bound overflows, or divides by zero".into(),
            Fault::NoElement => "an element is needed that does not exist".into(),
            Fault::TooSlow => format!("the conditions take more than {MOST_VISITS} steps to check"),
        }
    }
}

/// The frames that are being filled, the outermost first. Errors are messages.
#[derive(Default)]
pub struct Scope {
    pub frames: Vec<Frame>,
    pub position: i128,
    pub sums: Vec<i128>,
    /// The values of [`Expr::Index`].
    pub indices: Cell<[i128; 2]>,
    /// Those that still hold, so that `max(a)` in a bound is not worked out for every row.
    pub answers: RefCell<Vec<Answer>>,
    pub visits: Cell<u64>,
}

impl Scope {
    pub fn new(sum_count: usize) -> Self {
        Self { sums: vec![0; sum_count], position: 1, ..Self::default() }
    }

    pub fn open(&mut self, steps: usize) {
        self.frames.push(Frame::with_capacity(steps));
    }

    pub fn close(&mut self) -> Frame {
        let depth = self.frames.len().saturating_sub(1);
        self.answers.get_mut().retain(|answer| answer.depth < depth);
        self.frames.pop().unwrap_or_default()
    }

    pub fn get(&self, at: Variable) -> Option<&Value> {
        self.frames.get(at.depth)?.get(at.slot)
    }

    pub fn get_mut(&mut self, at: Variable) -> Option<&mut Value> {
        self.frames.get_mut(at.depth)?.get_mut(at.slot)
    }

    /// To be called after a value was changed.
    pub fn forget_answers(&mut self) {
        self.answers.get_mut().clear();
    }

    /// Counts work towards [`MOST_VISITS`].
    pub fn visit(&self, count: usize) -> Result<(), Fault> {
        self.visits.set(self.visits.get().saturating_add(count as u64));
        if self.visits.get() > MOST_VISITS { Err(Fault::TooSlow) } else { Ok(()) }
    }

    pub fn push(&mut self, value: Value) {
        if let Some(frame) = self.frames.last_mut() {
            frame.push(value);
        }
    }

    pub fn eval(&self, expr: &Expr) -> Result<i128, String> {
        Ok(self.try_eval(expr)?)
    }

    pub fn try_eval(&self, expr: &Expr) -> Result<i128, Fault> {
        match self.eval_narrow(expr) {
            // An overflow here is final, so that no expression round this one tries it again.
            Err(Fault::Overflow) => match wide::eval(self, expr).map(i128::try_from) {
                Ok(Ok(value)) => Ok(value),
                Ok(Err(_)) | Err(Fault::Overflow) => Err(Fault::Undefined),
                Err(fault) => Err(fault),
            },
            result => result,
        }
    }

    /// Fails where any step passes 128 bits.
    pub fn eval_narrow(&self, expr: &Expr) -> Result<i128, Fault> {
        match expr {
            Expr::Constant(constant) => Ok(*constant),
            Expr::Position => Ok(self.position),
            Expr::Variable(at) => match self.get(*at) {
                Some(Value::Number(number)) => Ok((*number).into()),
                Some(Value::Digits(digits)) => wide::narrow(digits).ok_or(Fault::Overflow),
                Some(Value::Cells(string)) => Ok(string.cells.len() as i128),
                _ => Err(Fault::Undefined),
            },
            Expr::Binary(operator, sides) => {
                let (a, b) = (self.eval_narrow(&sides[0])?, self.eval_narrow(&sides[1])?);
                operator.apply(a, b).ok_or(Fault::Overflow)
            }
            Expr::Index(index) => Ok(self.indices.get()[*index]),
            Expr::Element(element) => Ok(element.sequence.get(self, element.cell(self)?)?.into()),
            Expr::Query(query) => query.answer(self),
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
        let wanted = (actual as i128).checked_sub(offset).and_then(|size| i64::try_from(size).ok());
        if let (Some(Value::Number(number)), Some(wanted)) = (self.get_mut(variable), wanted)
            && std::mem::replace(number, wanted) != wanted
        {
            self.forget_answers();
        }
    }
}
