//! The interface of every construct, and the walks over a block of them.

use std::fmt::Debug;

use crate::document::{Frame, Value};
use crate::error::{Place, Violation};
use crate::expr::Expr;
use crate::generate::allowance::{Allowance, Rows};
pub use crate::generate::generator::{Failure, Generator};
use crate::generate::split::Split;
use crate::lower::{Meaning, Purpose};
use crate::sequence::Elements;
pub use crate::shrink::edit::Target;
pub use crate::shrink::rebuilder::Rebuilder;
pub use crate::validate::reader::{Invalid, Reader};

/// One kind of field or statement. It is only ever handed values that it made itself.
pub trait Construct: Debug + Send + Sync {
    fn validate(&self, step: &Step, reader: &mut Reader) -> Result<Value, Invalid>;

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure>;

    fn write(&self, _value: &Value, _text: &mut Vec<u8>) {}

    /// Copies a value with the shrinker's edit, and repairs it if an edit above upset it.
    fn rebuild(&self, _step: &Step, old: &Value, _rebuilder: &mut Rebuilder) -> Option<Value> {
        Some(old.clone())
    }

    /// How many things of this kind the shrinker can edit in a value.
    fn editable(&self, _step: &Step, _value: &Value, _target: Target) -> usize {
        0
    }

    /// The block that describes the rows inside a value.
    fn inner_block(&self, _value: &Value) -> Option<&Block> {
        None
    }

    /// What its name stands for in the expressions below.
    fn meaning(&self) -> Meaning {
        Meaning::Nothing
    }

    /// The sequences in it that the expressions below can name.
    fn sequences(&self, _step: &Step) -> Vec<Elements> {
        Vec::new()
    }

    /// What it requires of the values above.
    fn requirement(&self) -> Option<&Expr> {
        None
    }

    /// The branches of which the repetition round it must hold one each.
    fn required_branches(&self) -> &[usize] {
        &[]
    }

    /// Whether it is one token. Larger constructs call [`Generator::spend`] themselves.
    fn is_single_token(&self) -> bool {
        false
    }

    fn is_condition(&self) -> bool {
        false
    }

    /// A dry run that makes only sizes. `None` if they break this condition; a condition on
    /// anything else cannot be evaluated, and counts as met.
    fn try_sizes(&self, _step: &Step, _generator: &mut Generator) -> Option<Value> {
        Some(Value::Nothing)
    }
}

#[derive(Debug)]
pub struct Step {
    /// Unique in the spec.
    pub id: usize,
    pub place: Place,
    /// As it was written, for messages.
    pub source: String,
    /// For messages.
    pub name: String,
    /// Whether this is the last field of its line.
    pub ends_line: bool,
    pub purpose: Purpose,
    pub allowances: Vec<Allowance>,
    /// For a repetition.
    pub split: Option<Split>,
    pub construct: Box<dyn Construct>,
}

/// Each step has one value in a [`Frame`], at the same index.
#[derive(Debug)]
pub struct Block(pub Vec<Step>);

impl Step {
    fn validate(&self, reader: &mut Reader) -> Result<Value, Invalid> {
        reader.count_step()?;
        let value = self.construct.validate(self, reader)?;
        if self.ends_line {
            reader.cursor.end_line()?;
        }
        Ok(value)
    }

    fn generate(&self, generator: &mut Generator) -> Result<Value, Failure> {
        generator.place = self.place;
        generator.spend(self.construct.is_single_token().into())?;
        generator.work += 1;
        let mut value = self.construct.generate(self, generator)?;
        if let Value::Number(number) = &mut value {
            if let Some(share) = generator.rows.share.filter(|share| share.step == self.id)
                && let Meaning::Number(range) = self.construct.meaning()
            {
                *number = share.take(&range, *number, generator).unwrap_or(*number);
            }
            *number = self.allowed(*number, self.purpose, generator);
        }
        Ok(value)
    }

    /// Its number, or its string's length, lowered to its share of each `sum` over it.
    pub fn allowed(&self, number: i64, purpose: Purpose, generator: &mut Generator) -> i64 {
        self.allowances.iter().fold(number, |number, allowance| {
            allowance.limit(self.id, purpose, number, generator).unwrap_or(number)
        })
    }
}

impl Block {
    pub fn validate(&self, reader: &mut Reader) -> Result<Frame, Violation> {
        reader.scope.open(self.0.len());
        let read = self.0.iter().try_for_each(|step| match step.validate(reader) {
            Ok(value) => {
                reader.scope.push(value);
                Ok(())
            }
            Err(Invalid::Inside(violation)) => Err(*violation),
            Err(Invalid::Here(message)) => {
                let constraint = Some((step.place, step.source.clone()));
                Err(Violation { line: reader.cursor.line, message, constraint })
            }
        });
        let frame = reader.scope.close();
        read.map(|()| frame)
    }

    pub fn write(&self, frame: &Frame, text: &mut Vec<u8>) {
        for (step, value) in self.0.iter().zip(frame) {
            step.construct.write(value, text);
            if step.ends_line {
                text.push(b'\n');
            }
        }
    }

    pub fn rebuild(&self, old: &Frame, rebuilder: &mut Rebuilder) -> Option<Frame> {
        rebuilder.scope.open(self.0.len());
        let outer_cut = rebuilder.cut;
        let rebuilt = self.0.iter().zip(old).enumerate().try_for_each(|(slot, (step, old))| {
            let value =
                rebuilder.enter(slot, |rebuilder| step.construct.rebuild(step, old, rebuilder));
            value.map(|value| rebuilder.scope.push(value))
        });
        rebuilder.cut = outer_cut;
        rebuilt.and(Some(rebuilder.scope.close()))
    }

    pub fn generate(&self, generator: &mut Generator) -> Result<Frame, Failure> {
        let outer_size = generator.size;
        generator.size = self.largest_allowed_size(generator);
        generator.scope.open(self.0.len());
        let made = (self.0.iter())
            .try_for_each(|step| step.generate(generator).map(|value| generator.scope.push(value)));
        generator.size = outer_size;
        let frame = generator.scope.close();
        made.map(|()| frame)
    }

    /// The largest size, up to the present one, at which a shape meets the block's conditions.
    fn largest_allowed_size(&self, generator: &mut Generator) -> u64 {
        /// Sizes just below the one asked for are tried in turn, for conditions like `n % 2 == 0`.
        const NEAR: u64 = 4;
        let asked = generator.size;
        if generator.shape.is_none()
            || generator.is_retrying
            || !self.0.iter().any(|step| step.purpose == Purpose::Size)
            || !self.needs_size_search(generator.rows)
        {
            return asked;
        }
        let mut near = (asked.saturating_sub(NEAR).max(1)..=asked).rev();
        if let Some(size) = near.find(|&size| self.allows_size(size, generator)) {
            return size;
        }
        let (mut allowed, mut too_large) = (0, asked);
        while too_large - allowed > 1 {
            let middle = allowed.midpoint(too_large);
            *(if self.allows_size(middle, generator) { &mut allowed } else { &mut too_large }) =
                middle;
        }
        if allowed == 0 { asked } else { allowed }
    }

    /// Rows get their share of a `sum` without a search, which is too slow for very many.
    fn needs_size_search(&self, rows: Rows) -> bool {
        let conditions = self.0.iter().filter(|step| step.construct.is_condition()).count();
        let allowances = self.0.iter().map(|step| step.allowances.len());
        let shared_out = if rows.later > 0 && !rows.are_cases { allowances.sum() } else { 0 };
        conditions != shared_out
    }

    fn allows_size(&self, size: u64, generator: &mut Generator) -> bool {
        let outer_size = std::mem::replace(&mut generator.size, size);
        generator.scope.open(self.0.len());
        generator.work += self.0.len();
        let tried = self.0.iter().try_for_each(|step| {
            step.construct.try_sizes(step, generator).map(|value| generator.scope.push(value))
        });
        generator.scope.close();
        generator.size = outer_size;
        tried.is_some()
    }
}
