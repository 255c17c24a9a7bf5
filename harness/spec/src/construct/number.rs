//! `n in 1..100`: an integer or a real.

use crate::document::Value;
use crate::error::Result;
use crate::expr::Range;
use crate::lower::{Lowerer, Meaning, Purpose};
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::write;

#[derive(Debug)]
pub struct Number(Range);

impl Number {
    pub fn lower(range: Range, lowerer: &Lowerer) -> Result<Self> {
        lowerer.check_range(&range)?;
        Ok(Self(range))
    }
}

impl Construct for Number {
    fn validate(&self, step: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        Ok(Value::Number(reader.number(&self.0, || step.name.clone())?))
    }

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        Ok(Value::Number(match step.purpose {
            Purpose::Value => generator.value_in(step.id, &self.0)?,
            Purpose::Size if generator.is_size_a_value(&self.0) => {
                generator.value_in(step.id, &self.0)?
            }
            purpose => generator.count(&self.0, purpose)?,
        }))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        write::numbers(value.numbers(), self.0.decimals, text);
    }

    fn rebuild(&self, step: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let (range, &Value::Number(mut number)) = (&self.0, old) else { return None };
        if step.purpose == Purpose::Value {
            let number = rebuilder.follow_cut(range, rebuilder.changed(number, 0));
            return rebuilder.clamp(range, number).map(Value::Number);
        }
        if let Some(cut) = rebuilder.start_cut() {
            number = cut.kept_before(cut.length) as i64;
            rebuilder.clamp(range, number).filter(|&legal| legal == number)?;
        }
        // Another size keeps its value: what it counts is cut first, and then corrects it.
        let counts_cut = rebuilder.cut.is_some_and(|(size, _)| range.high.mentions(size));
        Some(Value::Number(if counts_cut { number } else { rebuilder.clamp(range, number)? }))
    }

    fn editable(&self, step: &Step, value: &Value, target: Target) -> usize {
        match (target, step.purpose, value) {
            (Target::Numbers, Purpose::Value, _) => 1,
            (Target::Sizes, Purpose::Size | Purpose::CaseCount, &Value::Number(size)) => {
                size.max(0) as usize
            }
            _ => 0,
        }
    }

    fn meaning(&self) -> Meaning {
        Meaning::Number(self.0.clone())
    }

    fn is_single_token(&self) -> bool {
        true
    }

    fn try_sizes(&self, step: &Step, generator: &mut Generator) -> Option<Value> {
        let size = (step.purpose == Purpose::Size).then(|| generator.count(&self.0, Purpose::Size));
        Some(size.and_then(Result::ok).map_or(Value::Nothing, Value::Number))
    }
}
