//! `n in 1..10^100`: an integer that may pass 64 bits. One that does is held as its digits.

use std::borrow::Cow;

use num_bigint::BigInt;

use crate::document::Value;
use crate::error::Result;
use crate::expr::{Expr, Range};
use crate::generate::shape::Spread;
use crate::limits::MOST_DIGITS;
use crate::lower::{Lowerer, Meaning};
use crate::scope::{Fault, Scope};
use crate::shrink::edit::Change;
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::validate::cursor::quote;
use crate::{wide, write};

/// So many digits are as cheap as any other number, whatever size was asked for.
const SHORT: usize = 40;

#[derive(Debug)]
pub struct Wide {
    range: Range,
    /// The digits of each end that is a constant, as they are slow to work out.
    ends: [Option<Vec<u8>>; 2],
}

impl Wide {
    /// `None` if the range is one of 64 bits.
    pub fn lower(range: &Range, lowerer: &mut Lowerer) -> Result<Option<Self>> {
        let constant = |end: &Expr| {
            let is_constant = !end.any_leaf(&mut |leaf| !matches!(leaf, Expr::Constant(_)));
            is_constant.then(|| wide::eval(&Scope::default(), end))
        };
        if range.decimals > 0 || range.gaps.is_some() {
            return Ok(None);
        }
        let ends = [&range.low, &range.high].map(constant);
        if ends.contains(&Some(Err(Fault::Overflow))) {
            let message = format!("a number may have {MOST_DIGITS} digits");
            return Err(lowerer.place.error(message));
        }
        let ends = ends.map(|end| end.and_then(Result::ok));
        let is_wide = ends.iter().flatten().any(|end| i64::try_from(end).is_err());
        if !is_wide && !lowerer.is_wide(range) {
            return Ok(None);
        }
        if matches!(&ends, [Some(low), Some(high)] if low > high) {
            return Err(lowerer.place.error("this range is always empty"));
        }
        let ends = ends.map(|end| end.map(|end| end.to_string().into_bytes()));
        if let Some(longest) =
            ends.iter().flatten().map(Vec::len).max().filter(|&most| most > SHORT)
        {
            lowerer.note_size(longest as i128);
        }
        Ok(Some(Self { range: range.clone(), ends }))
    }

    fn bounds(&self, scope: &Scope) -> Result<[Cow<'_, [u8]>; 2], String> {
        let end = |index: usize, end| match &self.ends[index] {
            Some(digits) => Ok(Cow::from(digits)),
            None => wide::eval(scope, end).map(|end| end.to_string().into_bytes().into()),
        };
        let [low, high] = [end(0, &self.range.low)?, end(1, &self.range.high)?];
        if wide::compare(&low, &high).is_gt() {
            return Err(format!("the range {}..{} is empty", quote(&low), quote(&high)));
        }
        Ok([low, high])
    }
}

impl Construct for Wide {
    fn validate(&self, step: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        let token = reader.cursor.token(|| step.name.clone())?;
        let [low, high] = self.bounds(&reader.scope)?;
        let (is_negative, size) = split(token);
        let problem = if !size.iter().all(u8::is_ascii_digit) || signed(is_negative, size) != token
        {
            format!("must be an integer, and is {}", quote(token))
        } else if clamp(token, &low, &high) != token {
            format!("is {}, outside its range", quote(token))
        } else {
            return Ok(value(token));
        };
        Err(format!("{} {problem}", step.name).into())
    }

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        let [low, high] = self.bounds(&generator.scope)?;
        let spread = generator.spread(step.id);
        let is_negative = split(&high).0 || (split(&low).0 && generator.random.one_in(2));
        let (near, far) = if is_negative { (&high, &low) } else { (&low, &high) };
        let fewest = if split(near).0 == is_negative { split(near).1.len() } else { 1 };
        let asked = if matches!(spread, Spread::Tiny | Spread::Small) {
            2
        } else {
            (generator.size as usize).max(SHORT)
        };
        let most = asked.clamp(fewest, split(far).1.len());
        let is_longest = generator.shape.is_some() || generator.random.one_in(2);
        let length =
            if is_longest { most } else { fewest + generator.random.below(most - fewest + 1) };
        generator.spend(length)?;
        let random = &mut *generator.random;
        let (first, rest) = match spread {
            Spread::High | Spread::Equal => (&b"9"[..], &b"9"[..]),
            Spread::Bounds | Spread::Notable => {
                random.pick(&[(&b"1"[..], &b"0"[..]), (b"9", b"9"), (b"0", b"0")])
            }
            _ => (&b"123456789"[..], &b"0123456789"[..]),
        };
        let digits: Vec<u8> =
            (0..length).map(|at| random.pick(if at == 0 { first } else { rest })).collect();
        let mut number = signed(is_negative, &digits);
        // Otherwise most numbers of the greatest length would become the bound itself.
        if rest.len() > 1 && clamp(&number, &low, &high) != number {
            if far.len() > SHORT && length > fewest {
                number.pop();
            } else if let [Some(drawn), Some(low), Some(high)] =
                [&digits[..], &low, &high].map(|digits| BigInt::parse_bytes(digits, 10))
            {
                number = (drawn % (high - &low + 1u8) + low).to_string().into_bytes();
            }
        }
        Ok(value(clamp(&number, &low, &high)))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        if let Value::Digits(digits) = value {
            write::separate(text);
            text.extend(digits);
        }
        write::numbers(value.numbers(), 0, text);
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let number = match old {
            Value::Number(number) => rebuilder.changed(*number, 0).to_string().into_bytes(),
            Value::Digits(digits) => {
                let (is_negative, size) = split(digits);
                let digit = |(at, &digit): (usize, &u8)| match rebuilder.change() {
                    Some(Change::Cut(cut)) if !cut.keeps(at) => None,
                    Some(Change::Clear(stretch)) if stretch.contains(&at) => Some(b'0'),
                    _ => Some(digit),
                };
                signed(is_negative, &size.iter().enumerate().filter_map(digit).collect::<Vec<_>>())
            }
            _ => return None,
        };
        let [low, high] = self.bounds(&rebuilder.scope).ok()?;
        Some(value(clamp(&number, &low, &high)))
    }

    fn editable(&self, _: &Step, value: &Value, target: Target) -> usize {
        match (target, value) {
            (Target::Sizes | Target::Cells, Value::Digits(digits)) => split(digits).1.len(),
            (Target::Numbers, Value::Number(_)) => 1,
            _ => 0,
        }
    }

    fn meaning(&self) -> Meaning {
        Meaning::Wide(self.range.clone())
    }
}

/// Whether it is negative, and its digits.
fn split(number: &[u8]) -> (bool, &[u8]) {
    number.strip_prefix(b"-").map_or((false, number), |size| (true, size))
}

/// With no leading zeros, and no `-0`.
fn signed(is_negative: bool, digits: &[u8]) -> Vec<u8> {
    match digits.iter().position(|&digit| digit != b'0') {
        Some(start) => [if is_negative { b"-" } else { &b""[..] }, &digits[start..]].concat(),
        None => b"0".into(),
    }
}

fn clamp<'a>(number: &'a [u8], low: &'a [u8], high: &'a [u8]) -> &'a [u8] {
    let at_least = std::cmp::max_by(number, low, |a, b| wide::compare(a, b));
    std::cmp::min_by(at_least, high, |a, b| wide::compare(a, b))
}

fn value(number: &[u8]) -> Value {
    let narrow = wide::narrow(number).and_then(|number| number.try_into().ok());
    narrow.map_or_else(|| Value::Digits(number.into()), Value::Number)
}
