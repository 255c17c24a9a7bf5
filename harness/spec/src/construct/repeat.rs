//! `repeat n:` and `cases t:`: a block, several times. Each time is a row.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};

use crate::document::{Frame, Value};
use crate::error::Result;
use crate::expr::{Expr, Extent, Range};
use crate::generate::allowance::Rows;
use crate::generate::split::Share;
use crate::lower::{Cases, Lowerer, Purpose};
use crate::scope::Scope;
use crate::sequence::{self, Elements};
use crate::step::{Block, Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::syntax::{self, Line, RepeatCount, Spanned};
use crate::text::{count, escape};

/// How often in a row one repetition may fail before the list is cut short.
const ROW_ATTEMPTS: usize = 50;

#[derive(Debug)]
pub struct Repeat {
    extent: Extent,
    /// The tokens of the line that ends the repetition, if one does.
    terminator: Option<Vec<Vec<u8>>>,
    is_cases: bool,
    /// The slots in which rows must differ, if they must.
    keys: Option<Vec<usize>>,
    body: Block,
}

impl Repeat {
    pub fn lower(
        repeat: &syntax::Repeat,
        lowerer: &mut Lowerer,
        lower_block: fn(&[Line], &mut Lowerer) -> Result<Block>,
    ) -> Result<Self> {
        let (names, &syntax::Repeat { is_cases, is_distinct, .. }) = (&lowerer.names, repeat);
        let (extent, terminator) = match &repeat.count {
            RepeatCount::Exactly(count) => (Extent::Exactly(names.integer(count)?), None),
            RepeatCount::Until { low, high, terminator } => (
                Extent::Between(Range::integers(names.integer(low)?, names.integer(high)?)),
                terminator.as_ref().map(|line| line.split_whitespace().map(Vec::from).collect()),
            ),
        };
        let most = lowerer.check_extent(&extent, purpose(is_cases))?;
        if is_cases {
            let slot = lowerer.names.blocks[0].len();
            lowerer.summary.cases = Some(Cases { slot, extent: extent.clone(), most });
        }
        let mut body = lowerer.with_position(|lowerer| lower_block(&repeat.body, lowerer))?;
        for step in &mut body.0 {
            step.ends_line &= !repeat.is_inline;
        }
        let slot = |key: &Spanned<String>| {
            let slot = body.0.iter().rposition(|step| step.name == key.node);
            slot.ok_or_else(|| {
                key.span.start.error(format!("`{}` is no field of this block", key.node))
            })
        };
        let keys = match repeat.keys.iter().map(slot).collect::<Result<Vec<_>>>()? {
            _ if !is_distinct => None,
            named if named.is_empty() => Some((0..body.0.len()).collect()),
            named => Some(named),
        };
        Ok(Self { extent, terminator, is_cases, keys, body })
    }

    /// The slot and the index of each branch that some row must take.
    fn branches_to_take(&self) -> Vec<(usize, usize)> {
        let steps = self.body.0.iter().enumerate();
        let of_step = |(slot, step): (usize, &Step)| {
            step.construct
                .required_branches()
                .iter()
                .map(|&index| (slot, index))
                .collect::<Vec<_>>()
        };
        steps.flat_map(of_step).collect()
    }

    /// Whether a row may follow those that were seen.
    fn is_new(&self, row: &Frame, seen: &mut SeenRows) -> bool {
        self.keys.as_ref().is_none_or(|keys| seen.insert(keys.iter().map(|&slot| &row[slot])))
    }

    /// Whether the spec may allow this many rows; the validator has the last word.
    fn can_stop_at(&self, rows: usize, scope: &Scope) -> bool {
        match &self.extent {
            Extent::Exactly(length) => rows > 0 && length.as_offset().is_some(),
            Extent::Between(range) => scope.counts(range).is_ok_and(|(fewest, _)| rows >= fewest),
        }
    }

    fn correct_count(&self, rows: usize, scope: &mut Scope) {
        if let Extent::Exactly(length) = &self.extent {
            scope.fit(length, rows);
        }
    }
}

impl Construct for Repeat {
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        let (fewest, most) = reader.scope.extent(&self.extent)?;
        let noun = if self.is_cases { "case" } else { "repetition" };
        let outer_position = reader.scope.position;
        let mut rows = Vec::new();
        let mut seen = SeenRows::default();
        loop {
            let has_ended = match (&self.extent, &self.terminator) {
                (Extent::Exactly(_), _) => rows.len() == most,
                (_, None) => reader.cursor.is_at_end(),
                (_, Some(tokens)) if reader.cursor.is_at_end() => {
                    let message =
                        format!("the input ends without the line `{}`", escape(tokens.join(&b' ')));
                    return Err(message.into());
                }
                (_, Some(tokens)) => reader.cursor.eat_line(tokens),
            };
            if has_ended {
                break;
            }
            if rows.len() == most {
                reader.cursor.try_token();
                return Err(format!("there are more than {}", count(most, noun)).into());
            }
            reader.scope.position = rows.len() as i128 + 1;
            let row = self.body.validate(reader)?;
            if !self.is_new(&row, &mut seen) {
                return Err(Invalid::Here("this repeats an earlier line".into()));
            }
            rows.push(row);
        }
        reader.scope.position = outer_position;
        if rows.len() < fewest {
            return Err(format!("expected at least {}", count(fewest, noun)).into());
        }
        for branch in self.branches_to_take() {
            if !rows.iter().any(|row| takes(row, branch)) {
                return Err(format!("no {noun} takes branch {}", branch.1 + 1).into());
            }
        }
        Ok(Value::Rows(rows))
    }

    /// Tries a row again if it breaks a condition. When no further row can be found, it stops early
    /// and corrects the count above.
    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        let wanted = generator.length(&self.extent, purpose(self.is_cases))?;
        // Fixed counts that multiply far past the limit are refused before any row is made.
        if matches!(self.extent, Extent::Exactly(Expr::Constant(_)))
            && !generator.rows.are_cases
            && generator.rows.later.saturating_mul(wanted) / 1000 > generator.most_items
        {
            return Err(Failure::TooLarge);
        }
        let outer = (generator.scope.position, generator.size, generator.is_retrying);
        let mut rows = Vec::new();
        let mut seen = SeenRows::default();
        let (mut failures, outer_rows) = (0, generator.rows);
        let (mut result, mut untaken) = (Ok(()), self.branches_to_take());
        let split = step.split.as_ref();
        let mut unshared =
            split.and_then(|split| Some((split, generator.scope.try_eval(&split.total).ok()?)));
        while rows.len() < wanted && failures < ROW_ATTEMPTS {
            generator.scope.position = rows.len() as i128 + 1;
            if self.is_cases && !rows.is_empty() {
                generator.vary_style();
            }
            let later =
                outer_rows.later.saturating_mul(wanted).saturating_add(wanted - rows.len() - 1);
            let share = unshared.map(|(split, left)| Share {
                step: self.body.0[split.slot].id,
                left,
                later_rows: (wanted - rows.len() - 1) as i128,
            });
            generator.rows = Rows { later, are_cases: self.is_cases, share };
            let (sums, items) = (generator.scope.sums.clone(), generator.items);
            let made = self.body.generate(generator).and_then(|row| {
                if untaken.iter().filter(|&&branch| !takes(&row, branch)).count()
                    >= wanted - rows.len()
                {
                    return Err("too few rows for each branch to be taken".to_owned().into());
                }
                let is_new = self.is_new(&row, &mut seen);
                if is_new { Ok(row) } else { Err("too few distinct lines".to_owned().into()) }
            });
            match made {
                Ok(row) => {
                    untaken.retain(|&branch| !takes(&row, branch));
                    unshared = unshared
                        .map(|(split, left)| (split, left.saturating_sub(split.part_of(&row))));
                    rows.push(row);
                    (failures, generator.size, generator.is_retrying, result) =
                        (0, outer.1, outer.2, Ok(()));
                    let is_flexible =
                        self.is_cases && self.can_stop_at(rows.len(), &generator.scope);
                    if is_flexible
                        && generator.items + (generator.items - items) > generator.most_in_cases
                    {
                        break;
                    }
                    if rows.len() == 1
                        && !is_flexible
                        && (generator.items - items).max(1).saturating_mul(wanted)
                            > generator.most_items
                    {
                        generator.place = step.place;
                        result = Err(Failure::TooLarge);
                        break;
                    }
                }
                Err(failure) => {
                    (generator.scope.sums, generator.items, generator.is_retrying) =
                        (sums, items, true);
                    // A sum that is nearly used up leaves room only for smaller cases.
                    let is_full = self.is_cases
                        && generator.shape.is_some()
                        && !rows.is_empty()
                        && !matches!(failure, Failure::Unmet);
                    let is_hopeless =
                        is_full || (matches!(failure, Failure::TooLarge) && !self.is_cases);
                    failures = if is_hopeless { ROW_ATTEMPTS } else { failures + 1 };
                    if failures % 2 == 0 {
                        generator.size = (generator.size * 2 / 3).max(1);
                    }
                    result = Err(failure);
                }
            }
        }
        (generator.scope.position, generator.size, generator.is_retrying) = outer;
        generator.rows = outer_rows;
        match result {
            Err(Failure::TooLarge) if !self.is_cases => return Err(Failure::TooLarge),
            Err(failure) if !self.can_stop_at(rows.len(), &generator.scope) => return Err(failure),
            _ => {}
        }
        self.correct_count(rows.len(), &mut generator.scope);
        Ok(Value::Rows(rows))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        let Value::Rows(rows) = value else { return };
        for row in rows {
            self.body.write(row, text);
        }
        if let Some(tokens) = &self.terminator {
            text.extend(tokens.join(&b' '));
            text.push(b'\n');
        }
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let Value::Rows(old) = old else { return None };
        let kept = rebuilder.kept(&self.extent, old.len())?;
        let outer = (rebuilder.scope.position, rebuilder.is_row_lost);
        let mut rows = Vec::new();
        let mut seen = SeenRows::default();
        for (index, row) in old.iter().enumerate().filter(|(index, _)| kept[*index]) {
            (rebuilder.scope.position, rebuilder.is_row_lost) = (rows.len() as i128 + 1, false);
            let row = rebuilder.enter(index, |rebuilder| self.body.rebuild(row, rebuilder));
            let row = row.filter(|_| !rebuilder.is_row_lost);
            rows.extend(row.filter(|row| self.is_new(row, &mut seen)));
        }
        (rebuilder.scope.position, rebuilder.is_row_lost) = outer;
        self.correct_count(rows.len(), &mut rebuilder.scope);
        Some(Value::Rows(rows))
    }

    fn editable(&self, _: &Step, value: &Value, target: Target) -> usize {
        match (target, &self.extent, value) {
            (Target::Sizes, Extent::Between(_), Value::Rows(rows)) => rows.len(),
            _ => 0,
        }
    }

    fn inner_block(&self, _: &Value) -> Option<&Block> {
        Some(&self.body)
    }

    fn sequences(&self, _: &Step) -> Vec<Elements> {
        sequence::columns(&self.body)
    }
}

fn takes(row: &Frame, (slot, index): (usize, usize)) -> bool {
    matches!(row[slot], Value::Chosen(chosen, _) if chosen == index)
}

fn purpose(is_cases: bool) -> Purpose {
    if is_cases { Purpose::CaseCount } else { Purpose::Size }
}

/// The rows so far, as keyed hashes of 128 bits: a million copies are slow to make and to look up.
#[derive(Default)]
struct SeenRows(HashSet<[u64; 2]>);

impl SeenRows {
    /// Whether the row is new.
    fn insert<'a>(&mut self, row: impl Iterator<Item = &'a Value>) -> bool {
        let mut hasher = self.0.hasher().build_hasher();
        row.for_each(|value| value.hash(&mut hasher));
        let first = hasher.finish();
        hasher.write_u8(0);
        self.0.insert([first, hasher.finish()])
    }
}
