//! Changes single elements, within their ranges and with regard for the other goals.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::goal::{Goal, Method};
use crate::document::Value;
use crate::expr::Expr;
use crate::query::{Copies, Fold, Kind};
use crate::random::Random;
use crate::scope::Scope;
use crate::sequence::{Cell, Domain, Layout, Sequence};

pub struct Editor<'a> {
    goals: &'a [Goal],
    pub goal: &'a Goal,
    pub scope: &'a mut Scope,
    pub random: &'a mut Random,
    pub is_shrinking: bool,
    /// For each subject whose elements are distinct, the cell that holds each value.
    holders: Vec<(&'a Arc<Sequence>, HashMap<i64, Cell>)>,
}

/// A new value for one cell. Its old value goes to the partner, if there is one.
#[derive(Clone, Copy)]
pub struct Change<'s> {
    pub sequence: &'s Arc<Sequence>,
    cell: Cell,
    partner: Option<Cell>,
    old: i64,
    new: i64,
}

impl Change<'_> {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.cell).chain(self.partner)
    }

    /// The positions at which a fold's term reads a changed cell, as far as its indices tell.
    pub fn positions(&self, fold: &Fold) -> Vec<[i128; 2]> {
        let mut positions: Vec<_> =
            self.cells().flat_map(|cell| positions(fold, self.sequence, cell)).collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}

impl<'a> Editor<'a> {
    pub fn new(
        goals: &'a [Goal],
        goal: &'a Goal,
        scope: &'a mut Scope,
        random: &'a mut Random,
        is_shrinking: bool,
    ) -> Self {
        let mut editor = Self { goals, goal, scope, random, is_shrinking, holders: Vec::new() };
        if !matches!(goal.method, Method::Property(_)) {
            editor.find_holders();
        }
        editor
    }

    pub fn find_holders(&mut self) {
        let holders = |subject: &'a Arc<Sequence>| {
            let values = subject.values(self.scope).ok()?;
            Some((subject, values.into_iter().zip(subject.cells(self.scope).ok()?).collect()))
        };
        let distinct = self.goal.subjects.iter().filter(|subject| self.is_distinct(subject));
        self.holders = distinct.filter_map(holders).collect();
    }

    /// Those that the goals ask of this sequence alone.
    pub fn properties_of(&self, sequence: &Arc<Sequence>) -> impl Iterator<Item = &Kind> {
        self.goals.iter().filter(|goal| goal.changes(sequence)).filter_map(|goal| {
            match &goal.method {
                Method::Property(query) if query.kind.sequences().len() == 1 => Some(&query.kind),
                _ => None,
            }
        })
    }

    pub fn is_distinct(&self, sequence: &Arc<Sequence>) -> bool {
        self.properties_of(sequence).any(|kind| {
            matches!(kind, Kind::Copies(Copies { most: Expr::Constant(1), exception: None, .. }))
        })
    }

    /// Runs `action` with the scope as it was when this cell was read.
    fn at<T>(
        &mut self,
        sequence: &Sequence,
        cell: Cell,
        action: impl FnOnce(&mut Scope) -> T,
    ) -> T {
        let (scope, layout) = (&mut *self.scope, sequence.elements.layout);
        let outer = scope.position;
        if !matches!(layout, Layout::Label { .. }) {
            scope.position = cell[sequence.dimensions() - 1] as i128 + 1;
        }
        let result = if let Some(Value::Rows(rows)) = scope.get_mut(sequence.variable) {
            let row = mem::take(&mut rows[cell[0]]);
            scope.frames.push(row);
            let result = action(scope);
            let row = scope.close();
            if let Some(Value::Rows(rows)) = scope.get_mut(sequence.variable) {
                rows[cell[0]] = row;
            }
            result
        } else {
            action(scope)
        };
        scope.position = outer;
        result
    }

    pub fn bounds(&mut self, sequence: &Sequence, cell: Cell) -> Option<(i64, i64)> {
        match &sequence.elements.domain {
            Domain::Numbers(range) => self.at(sequence, cell, |scope| scope.bounds(range).ok()),
            Domain::Characters { all, .. } => {
                Some(((*all.iter().min()?).into(), (*all.iter().max()?).into()))
            }
            Domain::Fixed(_) => None,
        }
    }

    /// The legal value for a cell that is nearest to this one.
    pub fn nearest(&mut self, sequence: &Sequence, cell: Cell, value: i64) -> Option<i64> {
        match &sequence.elements.domain {
            Domain::Numbers(range) => {
                self.at(sequence, cell, |scope| scope.nearest(range, value).ok())
            }
            Domain::Characters { all, .. } => {
                all.iter().map(|&code| i64::from(code)).min_by_key(|code| code.abs_diff(value))
            }
            Domain::Fixed(_) => None,
        }
    }

    /// A legal value, about `reach` or less away from `center`.
    pub fn draw(
        &mut self,
        sequence: &Sequence,
        cell: Cell,
        center: i64,
        reach: u64,
    ) -> Option<i64> {
        if let Domain::Characters { all, .. } = &sequence.elements.domain {
            return all.get(self.random.below(all.len())).map(|&code| code.into());
        }
        let (low, high) = self.bounds(sequence, cell)?;
        let center = center.clamp(low, high);
        let (low, high) = (
            center.saturating_sub_unsigned(reach).max(low),
            center.saturating_add_unsigned(reach).min(high),
        );
        let value = self.random.between(low, high);
        self.nearest(sequence, cell, value)
    }

    /// Moves the later numbers of a row into their ranges, as `r` after a change of `l`.
    pub fn mend_row(&mut self, sequence: &Sequence, cell: Cell) {
        self.check_row(sequence, cell, true);
    }

    fn check_row(&mut self, sequence: &Sequence, cell: Cell, mends: bool) -> bool {
        let (Layout::Column(own) | Layout::Matrix(own)) = sequence.elements.layout else {
            return true;
        };
        let row = &sequence.elements.row;
        self.at(sequence, cell, |scope| {
            scope.position = cell[0] as i128 + 1;
            let depth = scope.frames.len() - 1;
            let fits = row.numbers.iter().filter(|(slot, _)| *slot > own).all(|(slot, range)| {
                let Value::Number(number) = scope.frames[depth][*slot] else { return true };
                let Ok(legal) = scope.nearest(range, number) else { return false };
                if mends {
                    scope.frames[depth][*slot] = Value::Number(legal);
                }
                mends || legal == number
            });
            fits && row
                .conditions
                .iter()
                .all(|condition| scope.try_eval(condition).is_ok_and(|holds| holds != 0))
        })
    }

    /// Whether a cell's present value suits its row, and the other conditions on every element.
    pub fn is_harmless(&mut self, sequence: &Arc<Sequence>, cell: Cell) -> bool {
        let mut others = self.goals.iter().filter(|other| !std::ptr::eq(*other, self.goal));
        let suits_others = others.all(|other| {
            let Method::Everywhere(fold) = &other.method else { return true };
            positions(fold, sequence, cell)
                .all(|position| fold.term_at(self.scope, position) != Ok(Some(0)))
        });
        suits_others && self.check_row(sequence, cell, false)
    }

    /// How to give a cell the legal value nearest to this one, unless that is what it holds. Values
    /// that are distinct, and characters that are counted, change places with another cell.
    pub fn plan<'s>(
        &mut self,
        sequence: &'s Arc<Sequence>,
        cell: Cell,
        value: i64,
    ) -> Option<Change<'s>> {
        let old = sequence.get(self.scope, cell).ok()?;
        let new = self.nearest(sequence, cell, value).filter(|&new| new != old)?;
        let holders = self.holders.iter().find(|(subject, _)| Arc::ptr_eq(subject, sequence));
        let partner = match (holders, &sequence.elements.domain) {
            (Some((_, holders)), _) => holders.get(&new).copied(),
            (_, Domain::Characters { counted, .. })
                if [old, new].iter().any(|&code| counted.contains(&(code as u8))) =>
            {
                self.find(sequence, new)
            }
            _ => None,
        };
        if partner.is_some_and(|partner| self.nearest(sequence, partner, old) != Some(old)) {
            return None;
        }
        Some(Change { sequence, cell, partner, old, new })
    }

    /// A cell with this value, searched for from a random one on.
    fn find(&mut self, sequence: &Sequence, value: i64) -> Option<Cell> {
        let width = sequence.width(self.scope, 0);
        let area = sequence.length(self.scope).ok()? * width;
        let start = self.random.below(area);
        let cells = (start..area).chain(0..start).map(|index| [index / width, index % width]);
        let mut cells = cells.take_while(|_| self.scope.visit(1).is_ok());
        cells.find(|&cell| sequence.get(self.scope, cell) == Ok(value))
    }

    /// Makes a change, and keeps it if `is_good` then says so.
    pub fn attempt(&mut self, change: Change, is_good: impl FnOnce(&mut Self) -> bool) -> bool {
        let Change { sequence, cell, partner, old, new } = change;
        let write = |scope: &mut Scope, values: [i64; 2]| {
            change.cells().zip(values).for_each(|(cell, value)| sequence.set(scope, cell, value));
        };
        write(self.scope, [new, old]);
        if !is_good(self) {
            write(self.scope, [old, new]);
            return false;
        }
        if let Some((_, holders)) =
            self.holders.iter_mut().find(|(subject, _)| Arc::ptr_eq(subject, sequence))
        {
            holders.remove(&old);
            holders.extend(partner.map(|partner| (old, partner)).into_iter().chain([(new, cell)]));
        }
        true
    }
}

fn positions(fold: &Fold, sequence: &Arc<Sequence>, cell: Cell) -> impl Iterator<Item = [i128; 2]> {
    let elements =
        fold.elements.iter().filter(move |element| Arc::ptr_eq(&element.sequence, sequence));
    elements.filter_map(move |element| {
        let mut position = [1, 1];
        for (index, place) in element.indices.iter().zip(cell) {
            if let Some((running, offset)) = index.as_index() {
                position[running] =
                    (place as i128 + 1).checked_sub(offset).filter(|&at| at >= 1)?;
            }
        }
        Some(position)
    })
}
