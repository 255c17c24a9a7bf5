//! Copies an input with one edit, and repairs the counts, indices and bounds that the edit upsets.

use std::collections::HashSet;

use super::edit::{Change, Cut, Edit};
use crate::document::{Document, Frame, Scope, SeenRows, Value};
use crate::expr::{Expr, Variable};
use crate::spec::{Block, Extent, Kind, List, Order, Purpose, Range, Repeat, Spec, Step};

pub struct Rebuilder<'a> {
    pub scope: Scope,
    edit: &'a Edit<'a>,
    /// The size that is being cut, while we are inside its block.
    cut: Option<(Variable, &'a Cut)>,
    /// Whether the row at hand refers to something that is gone, or breaks a condition.
    is_row_lost: bool,
}

/// The result is likely to be valid, but not sure to be.
pub fn apply(spec: &Spec, document: &Document, edit: &Edit) -> Option<Document> {
    let mut rebuilder =
        Rebuilder { scope: Scope::new(spec.sum_count), edit, cut: None, is_row_lost: false };
    rebuilder.block(&spec.root, &document.0, Some(edit.path)).map(Document)
}

impl<'a> Rebuilder<'a> {
    /// `path` is the rest of the way to the edit, if that leads through this frame.
    fn block(&mut self, block: &Block, old: &Frame, path: Option<&[usize]>) -> Option<Frame> {
        self.scope.frames.push(Frame::with_capacity(block.len()));
        let outer_cut = self.cut;
        let rebuilt = block.iter().zip(old).enumerate().try_for_each(|(slot, (step, old))| {
            let rest = path.and_then(|path| path.strip_prefix(&[slot]));
            self.step(step, slot, old, rest).map(|value| self.scope.push(value))
        });
        self.cut = outer_cut;
        rebuilt.and(self.scope.frames.pop())
    }

    fn step(
        &mut self,
        step: &Step,
        slot: usize,
        old: &Value,
        path: Option<&[usize]>,
    ) -> Option<Value> {
        let change = path.filter(|rest| rest.is_empty()).map(|_| &self.edit.change);
        Some(match (&step.kind, old) {
            (Kind::Number(range, Purpose::Value), &Value::Number(old)) => {
                let number = self.follow_cut(range, self.changed(old, 0, change));
                Value::Number(self.clamp(range, number)?)
            }
            (Kind::Number(range, _), &Value::Number(mut size)) => {
                if let Some(Change::Cut(cut)) = change {
                    self.cut = Some((Variable { depth: self.scope.frames.len() - 1, slot }, cut));
                    size = cut.kept_before(cut.length) as i64;
                    self.clamp(range, size).filter(|&legal| legal == size)?;
                }
                // Another size keeps its value: what it counts is cut first, and then corrects it.
                let counts_cut = self.cut.is_some_and(|(it, _)| range.high.mentions(it));
                Value::Number(if counts_cut { size } else { self.clamp(range, size)? })
            }
            (Kind::List(list), Value::List(old)) => Value::List(self.list(list, old, change)?),
            (Kind::Word(parts), Value::List(old)) => {
                let choice = |(index, &old)| {
                    let new = if change.is_some() { self.changed(old, index, change) } else { old };
                    new.clamp(0, parts[index].len() as i64 - 1)
                };
                Value::List(old.iter().enumerate().map(choice).collect())
            }
            (Kind::Cells(cells), Value::Cells(old)) => {
                let board = self.board(cells, old, change)?;
                // What follows may depend on this string's `len()`.
                if let Some(Change::Cut(cut)) = change {
                    self.cut = Some((Variable { depth: self.scope.frames.len() - 1, slot }, cut));
                }
                Value::Cells(Box::new(board))
            }
            (Kind::Graph(graph), Value::Graph(old)) => {
                Value::Graph(Box::new(self.edges(graph, old, change)?))
            }
            (Kind::Repeat(repeat), Value::Rows(old)) => {
                Value::Rows(self.rows(repeat, old, path, change)?)
            }
            (Kind::Either(branches), Value::Chosen(index, old)) => Value::Chosen(
                *index,
                self.block(&branches[*index], old, path.and_then(|it| it.get(1..)))?,
            ),
            (Kind::Require(condition), _) => {
                self.is_row_lost |= self.scope.require(condition).is_err();
                Value::Nothing
            }
            _ => Value::Nothing,
        })
    }

    pub fn changed(&self, number: i64, index: usize, change: Option<&Change>) -> i64 {
        match (change, &self.edit.change) {
            (Some(Change::Set(stretch, to)), _) if stretch.contains(&index) => *to,
            (Some(Change::Halve(stretch)), _) if stretch.contains(&index) => number / 2,
            (_, Change::Replace(from, to)) if *from == number => *to,
            _ => number,
        }
    }

    pub fn clamp(&self, range: &Range, number: i64) -> Option<i64> {
        self.scope.bounds(range).ok().map(|(low, high)| number.clamp(low, high))
    }

    /// The cut of the size that `length` stands for, and what `length` adds to that size.
    pub fn cut_of(&self, length: &Expr) -> Option<(&'a Cut, i128)> {
        let ((size, cut), (variable, offset)) = (self.cut?, length.as_offset()?);
        (size == variable).then_some((cut, offset))
    }

    /// A number that goes up to the size being cut is an index, and keeps its meaning.
    fn follow_cut(&mut self, range: &Range, number: i64) -> i64 {
        let Some((cut, offset)) = self.cut_of(&range.high) else { return number };
        let Ok(position) =
            usize::try_from(i128::from(number).saturating_sub(offset).saturating_sub(1))
        else {
            return number;
        };
        self.is_row_lost |= !cut.keeps(position) && !cut.merges;
        number.saturating_sub((position - cut.kept_before(position)) as i64)
    }

    /// For each of `count` things, whether it stays.
    pub fn kept(
        &self,
        extent: &Extent,
        count: usize,
        change: Option<&Change>,
    ) -> Option<Vec<bool>> {
        let mut kept = vec![true; count];
        match (extent, change, self.cut) {
            (Extent::Between(_), Some(Change::Cut(cut)), _) => {
                kept = (0..count).map(|it| cut.keeps(it)).collect();
            }
            (Extent::Exactly(length), _, Some((size, cut))) if length.mentions(size) => {
                // Of n - 1 things, the first belongs to the second position.
                let position = |index: usize| match length.as_offset() {
                    Some((_, offset)) => usize::try_from((index as i128).saturating_sub(offset))
                        .unwrap_or(usize::MAX),
                    None => (index as u128 * cut.length as u128 / count as u128) as usize,
                };
                kept = (0..count).map(|index| cut.keeps(position(index))).collect();
            }
            _ => {}
        }
        let (_, most) = self.scope.extent(extent).ok()?;
        kept.iter_mut().filter(|stays| **stays).skip(most).for_each(|stays| *stays = false);
        Some(kept)
    }

    fn list(&mut self, list: &List, old: &[i64], change: Option<&Change>) -> Option<Vec<i64>> {
        let kept = self.kept(&Extent::Exactly(list.length.clone()), old.len(), change)?;
        let numbers = old.iter().enumerate().filter(|(index, _)| kept[*index]);
        let mut numbers: Vec<i64> =
            numbers.map(|(index, &it)| self.changed(it, index, change)).collect();
        let outer = (self.scope.position, self.is_row_lost);
        let bounds = self.scope.bounds(&list.range).ok();
        match bounds
            .filter(|(low, high)| list.is_distinct && high.abs_diff(*low) < numbers.len() as u64)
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
                    self.scope.position = position;
                    let moved = self.follow_cut(&list.range, *number);
                    *number = self.clamp(&list.range, moved)?;
                }
            }
        }
        (self.scope.position, self.is_row_lost) = outer;
        match list.order {
            Some(Order::Ascending) => numbers.sort_unstable(),
            Some(Order::Descending) => numbers.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
        if list.is_distinct {
            let mut seen = HashSet::new();
            numbers.retain(|&number| seen.insert(number));
        }
        self.scope.fit(&list.length, numbers.len());
        Some(numbers)
    }

    fn rows(
        &mut self,
        repeat: &Repeat,
        old: &[Frame],
        path: Option<&[usize]>,
        change: Option<&Change>,
    ) -> Option<Vec<Frame>> {
        let kept = self.kept(&repeat.extent, old.len(), change)?;
        let outer = (self.scope.position, self.is_row_lost);
        let mut rows = Vec::new();
        let mut seen = SeenRows::default();
        for (index, row) in old.iter().enumerate().filter(|(index, _)| kept[*index]) {
            (self.scope.position, self.is_row_lost) = (rows.len() as i128 + 1, false);
            let row = self.block(&repeat.body, row, path.and_then(|it| it.strip_prefix(&[index])));
            let row = row.filter(|_| !self.is_row_lost);
            rows.extend(row.filter(|row| !repeat.is_distinct || seen.insert(row)));
        }
        (self.scope.position, self.is_row_lost) = outer;
        if let Extent::Exactly(length) = &repeat.extent {
            self.scope.fit(length, rows.len());
        }
        Some(rows)
    }
}
