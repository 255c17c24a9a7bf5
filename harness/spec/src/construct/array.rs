//! `a[n] in 1..9` and `p[n] permutation`.

use std::collections::HashSet;

use crate::document::Value;
use crate::error::Result;
use crate::expr::{Expr, Extent, Range};
use crate::generate::shape::{ORDERS, Spread};
use crate::lower::{Lowerer, Purpose};
use crate::sequence::{Domain, Elements, Layout};
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::syntax::{self, Order, Spanned};
use crate::write;

#[derive(Debug)]
pub struct Array {
    length: Expr,
    range: Range,
    is_distinct: bool,
    order: Option<Order>,
}

impl Array {
    pub fn lower(array: &syntax::Array, lowerer: &mut Lowerer) -> Result<Self> {
        let length = lowerer.names.integer(&array.length)?;
        let range = lowerer.with_position(|lowerer| lowerer.values(&array.values.node))?;
        Self { length, range, is_distinct: array.is_distinct, order: array.order }.checked(lowerer)
    }

    pub fn permutation(
        length: &Spanned<syntax::Expr>,
        is_from_zero: bool,
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let (length, first) = (lowerer.names.integer(length)?, i128::from(!is_from_zero));
        let range = Range::integers(Expr::Constant(first), length.clone().plus(first - 1));
        Self { length, range, is_distinct: true, order: None }.checked(lowerer)
    }

    /// In `p[n-1] in 1..i`, each vertex gets the nearest ancestor that stays, under its new number.
    fn parents_after_cut(&self, parents: &[i64], rebuilder: &Rebuilder) -> Option<Vec<i64>> {
        let ((cut, -1), &Expr::Constant(root)) = (rebuilder.cut_of(&self.length)?, &self.range.low)
        else {
            return None;
        };
        let root = i64::try_from(root).ok().filter(|_| self.range.high.uses_position())?;
        // For each vertex so far, the one that takes its children.
        let mut heirs = vec![root];
        let moved = parents.iter().map(|&parent| {
            let heir = *heirs.get(usize::try_from(parent.checked_sub(root)?).ok()?)?;
            let own = root.checked_add(cut.kept_before(heirs.len()) as i64)?;
            heirs.push(if cut.keeps(heirs.len()) { own } else { heir });
            Some(heir)
        });
        moved.collect()
    }

    fn checked(self, lowerer: &mut Lowerer) -> Result<Self> {
        let (shortest, _) = lowerer.check_length(&self.length, Purpose::Size)?;
        let (low, high) = lowerer.check_range(&self.range)?;
        if self.is_distinct && shortest > high - low + 1 {
            let message = format!("there are no {shortest} distinct values in this range");
            return Err(lowerer.place.error(message));
        }
        Ok(self)
    }
}

impl Construct for Array {
    fn validate(&self, step: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        let outer_position = reader.scope.position;
        let mut numbers: Vec<i64> = Vec::new();
        let mut seen = HashSet::new();
        for position in 1..=reader.scope.length(&self.length)? {
            reader.scope.position = position as i128;
            let name = || format!("element {position} of {}", step.name);
            let number = reader.number(&self.range, name)?;
            match (self.order, numbers.last()) {
                (Some(Order::Ascending), Some(&last)) if number < last => {
                    return Err(format!("{} is less than the one before", name()).into());
                }
                (Some(Order::Descending), Some(&last)) if number > last => {
                    return Err(format!("{} is more than the one before", name()).into());
                }
                _ if self.is_distinct && !seen.insert(number) => {
                    return Err(format!("{} repeats an earlier one", name()).into());
                }
                _ => numbers.push(number),
            }
        }
        reader.scope.position = outer_position;
        Ok(Value::List(numbers))
    }

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        let length = generator.scope.length(&self.length)?;
        generator.spend(length)?;
        if self.range.uses_position() || self.range.gaps.is_some() {
            let outer = generator.scope.position;
            let numbers = (1..=length).map(|position| {
                generator.scope.position = position as i128;
                Ok(generator.value_in(step.id, &self.range)?)
            });
            let numbers = numbers.collect::<Result<_, _>>();
            generator.scope.position = outer;
            return numbers.map(Value::List);
        }
        if length == 0 {
            return Ok(Value::List(Vec::new()));
        }
        let bounds = generator.scope.bounds(&self.range)?;
        let mut numbers = if self.is_distinct {
            distinct(generator, step, length, bounds)?
        } else {
            let mut numbers: Vec<_> =
                (0..length).map(|_| generator.value(step.id, bounds)).collect();
            generator.arrange(&mut numbers, |number| (bounds.0..=bounds.1).contains(&number));
            numbers
        };
        generator.nearly_sort(&mut numbers);
        let chosen_order =
            || generator.shape.map_or_else(|| generator.random.pick(ORDERS), |shape| shape.order);
        sort(&mut numbers, self.order.or_else(chosen_order));
        Ok(Value::List(numbers))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        write::numbers(value.numbers(), self.range.decimals, text);
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let moved = self.parents_after_cut(old.numbers(), rebuilder);
        let old = moved.as_deref().unwrap_or(old.numbers());
        let kept = rebuilder.kept(&Extent::Exactly(self.length.clone()), old.len())?;
        let numbers = old.iter().enumerate().filter(|(index, _)| kept[*index]);
        let mut numbers: Vec<i64> =
            numbers.map(|(index, &number)| rebuilder.changed(number, index)).collect();
        let outer = (rebuilder.scope.position, rebuilder.is_row_lost);
        let bounds = rebuilder.scope.bounds(&self.range).ok().filter(|_| self.range.gaps.is_none());
        match bounds
            .filter(|(low, high)| self.is_distinct && high.abs_diff(*low) < numbers.len() as u64)
        {
            // A permutation stays one, in the same order.
            Some((low, _)) => {
                let mut by_size: Vec<usize> = (0..numbers.len()).collect();
                by_size.sort_by_key(|&index| numbers[index]);
                by_size
                    .into_iter()
                    .zip(0..)
                    .for_each(|(index, rank)| numbers[index] = low.saturating_add(rank));
            }
            None => {
                for (number, position) in numbers.iter_mut().zip(1..) {
                    rebuilder.scope.position = position;
                    let moved = rebuilder.follow_cut(&self.range, *number);
                    *number = rebuilder.clamp(&self.range, moved)?;
                }
            }
        }
        (rebuilder.scope.position, rebuilder.is_row_lost) = outer;
        sort(&mut numbers, self.order);
        if self.is_distinct {
            let mut seen = HashSet::new();
            numbers.retain(|&number| seen.insert(number));
        }
        rebuilder.scope.fit(&self.length, numbers.len());
        Some(Value::List(numbers))
    }

    fn editable(&self, _: &Step, value: &Value, target: Target) -> usize {
        if target == Target::Numbers { value.numbers().len() } else { 0 }
    }

    fn sequences(&self, step: &Step) -> Vec<Elements> {
        let elements = Elements::new(&step.name, Layout::Line, Domain::Numbers(self.range.clone()));
        vec![Elements { is_distinct: self.is_distinct, order: self.order, ..elements }]
    }
}

fn sort(numbers: &mut [i64], order: Option<Order>) {
    match order {
        Some(Order::Ascending) => numbers.sort_unstable(),
        Some(Order::Descending) => numbers.sort_unstable_by(|a, b| b.cmp(a)),
        None => {}
    }
}

fn distinct(
    generator: &mut Generator,
    step: &Step,
    length: usize,
    (low, high): (i64, i64),
) -> Result<Vec<i64>, String> {
    let (span, pool) = (high.abs_diff(low), 2 * length as u64);
    if span < length as u64 - 1 {
        return Err(format!("there are no {length} distinct values in {low}..{high}"));
    }
    let start = match generator.spread(step.id) {
        _ if span <= pool => Some(low),
        Spread::Tiny | Spread::Small => Some((-(length as i64)).clamp(low, high - pool as i64)),
        Spread::High | Spread::Bounds => Some(high - pool as i64),
        _ => None,
    };
    if let Some(start) = start {
        let mut numbers: Vec<i64> = (start..=start + span.min(pool) as i64).collect();
        generator.random.shuffle(&mut numbers);
        numbers.truncate(length);
        return Ok(numbers);
    }
    let mut seen = HashSet::new();
    // A spread may hold too few numbers, so uniform ones fill up.
    let drawn = (0..).map(|draw| {
        if draw < 2 * length && generator.spread(step.id) != Spread::Equal {
            generator.value(step.id, (low, high))
        } else {
            generator.random.between(low, high)
        }
    });
    Ok(drawn.filter(|&number| seen.insert(number)).take(length).collect())
}
