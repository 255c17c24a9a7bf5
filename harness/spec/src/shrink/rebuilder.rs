//! What constructs copy an input with, to make one edit and to repair the counts, indices and
//! bounds that it upsets. The result is likely to be valid, but not sure to be.

use super::edit::{Change, Cut};
use crate::expr::{Expr, Extent, Range, Variable};
use crate::scope::Scope;

pub struct Rebuilder<'a> {
    pub scope: Scope,
    change: &'a Change,
    /// The rest of the way to the change, if that leads through the value at hand.
    path: Option<&'a [usize]>,
    /// The size that is being cut, while we are inside its block.
    pub cut: Option<(Variable, &'a Cut)>,
    /// Whether the row at hand refers to something that is gone, or breaks a condition.
    pub is_row_lost: bool,
    /// Whether values that the change was not aimed at were changed to meet a condition.
    pub is_repaired: bool,
}

impl<'a> Rebuilder<'a> {
    pub fn new(sum_count: usize, path: &'a [usize], change: &'a Change) -> Self {
        let scope = Scope::new(sum_count);
        Self { scope, change, path: Some(path), cut: None, is_row_lost: false, is_repaired: false }
    }

    /// Rebuilds the step or the row with this index.
    pub fn enter<T>(&mut self, index: usize, rebuild: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path;
        self.path = outer.and_then(|path| path.strip_prefix(&[index]));
        let rebuilt = rebuild(self);
        self.path = outer;
        rebuilt
    }

    /// The change, if it is aimed at the value at hand.
    pub fn change(&self) -> Option<&'a Change> {
        self.path.filter(|rest| rest.is_empty()).map(|_| self.change)
    }

    /// If the value at hand is being cut, what depends on it below is cut to match.
    pub fn start_cut(&mut self) -> Option<&'a Cut> {
        let Change::Cut(cut) = self.change()? else { return None };
        let (depth, slot) = (self.scope.frames.len() - 1, self.scope.frames.last()?.len());
        self.cut = Some((Variable { depth, slot }, cut));
        Some(cut)
    }

    /// The number at this index of the value at hand, after the change.
    pub fn changed(&self, number: i64, index: usize) -> i64 {
        match (self.change(), self.change) {
            (Some(Change::Set(stretch, to)), _) if stretch.contains(&index) => *to,
            (Some(Change::Halve(stretch)), _) if stretch.contains(&index) => number / 2,
            (_, Change::Replace(new)) => *new.get(&number).unwrap_or(&number),
            _ => number,
        }
    }

    pub fn clamp(&self, range: &Range, number: i64) -> Option<i64> {
        self.scope.nearest(range, number).ok()
    }

    /// The cut of the size that `length` stands for, and what `length` adds to that size.
    pub fn cut_of(&self, length: &Expr) -> Option<(&'a Cut, i128)> {
        let ((size, cut), (variable, offset)) = (self.cut?, length.as_offset()?);
        (size == variable).then_some((cut, offset))
    }

    /// A number that goes up to the size being cut is an index, and keeps its meaning.
    pub fn follow_cut(&mut self, range: &Range, number: i64) -> i64 {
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
    pub fn kept(&self, extent: &Extent, count: usize) -> Option<Vec<bool>> {
        let mut kept = vec![true; count];
        match (extent, self.change(), self.cut) {
            (Extent::Between(_), Some(Change::Cut(cut)), _) => {
                kept = (0..count).map(|index| cut.keeps(index)).collect();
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
}
