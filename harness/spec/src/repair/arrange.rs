//! The methods that rearrange a whole sequence: distinct values, order, parents and brackets.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

use super::editor::Editor;
use crate::document::Value;
use crate::expr::Expr;
use crate::query::{BRACKETS, Copies, Kind, bracket, closers_of_cycles, tuples};
use crate::sequence::{Cell, Domain, Layout, Sequence};
use crate::syntax::Order;

/// The values that [`Editor::separate`] must keep to.
#[derive(Default)]
struct Room {
    /// How often each may occur.
    copies: usize,
    taken: HashSet<i64>,
    exception: Option<i128>,
}

impl Editor<'_> {
    pub fn meet_property(&mut self, kind: &Kind, is_first_round: bool) -> Option<()> {
        if let Kind::Disjoint(sides) = kind {
            let subject = self.goal.subjects.first()?;
            let other = sides.iter().find(|side| !Arc::ptr_eq(side, subject))?;
            let copies = if self.is_distinct(subject) { 1 } else { usize::MAX };
            let taken = other.values(self.scope).ok()?.into_iter().collect();
            let cells = subject.cells(self.scope).ok()?;
            let room = Room { copies, taken, exception: None };
            return self.separate(std::slice::from_ref(subject), &cells, &room);
        }
        kind.sequences().into_iter().all(|sequence| self.goal.changes(sequence)).then_some(())?;
        match kind {
            Kind::Copies(copies) => self.meet_copies(copies),
            Kind::Variety(sequence, bounds) => self.meet_variety(sequence, bounds),
            Kind::Ordered(columns, order) => self.sort(columns, *order, is_first_round),
            Kind::Balanced(string) => self.balance(string),
            Kind::Acyclic(parents) => self.break_cycles(parents),
            // New points would be no simpler than those that the shrinker had.
            Kind::Convex(axes) if !self.is_shrinking => self.make_convex(axes),
            Kind::Noncollinear(axes) if !self.is_shrinking => self.scatter(axes),
            _ => None,
        }
    }

    fn meet_copies(&mut self, copies: &Copies) -> Option<()> {
        let count =
            |count| Some(self.scope.try_eval(count).ok()?.clamp(0, u32::MAX.into()) as usize);
        let (fewest, most, columns) =
            (count(&copies.fewest)?, count(&copies.most)?, &copies.columns);
        let exception = copies.exception.as_ref().and_then(|value| self.scope.try_eval(value).ok());
        let cells = copies.cells(self.scope).ok()?;
        if let ([column], 1, None) = (&columns[..], most, exception)
            && let Some(order) = self.order_wanted(column)
        {
            self.sort(columns, order, true)?;
            self.make_strict(column, cells.clone(), order)?;
        }
        if fewest <= 1 {
            return self.separate(
                columns,
                &cells,
                &Room { copies: most, exception, ..Room::default() },
            );
        }
        // Cells with near values form a group, and all of them get the value of its first.
        let (order, groups) = (self.order_of(columns, &cells)?, cells.len() / fewest);
        let group =
            |index: usize| &order[index * cells.len() / groups..(index + 1) * cells.len() / groups];
        let firsts: Vec<Cell> = (0..groups).map(|index| cells[group(index)[0]]).collect();
        let room = Room { copies: (most / fewest).max(1), ..Room::default() };
        (groups > 0 && cells.len().div_ceil(groups) <= most).then_some(())?;
        self.separate(columns, &firsts, &room)?;
        for (index, first) in firsts.into_iter().enumerate() {
            for column in columns {
                let value = column.get(self.scope, first).ok()?;
                for &member in group(index) {
                    self.put(column, cells[member], value);
                }
            }
        }
        Some(())
    }

    /// Gives repeated values unused ones, or the values that are too many ones that are kept.
    fn meet_variety(&mut self, sequence: &Sequence, bounds: &[Expr; 2]) -> Option<()> {
        let [fewest, most] = bounds
            .each_ref()
            .map(|bound| Some(self.scope.try_eval(bound).ok()?.clamp(0, u32::MAX.into()) as usize));
        let (fewest, most, mut cells) = (fewest?, most?, sequence.cells(self.scope).ok()?);
        let (low, high) = self.hull(sequence, &cells).filter(|_| fewest <= cells.len())?;
        self.random.shuffle(&mut cells);
        let (mut seen, mut kept, mut repeats) = (HashSet::new(), Vec::new(), Vec::new());
        for cell in cells {
            let value = sequence.get(self.scope, cell).ok()?;
            if seen.contains(&value) {
                repeats.push(cell);
            } else if kept.len() < most {
                seen.insert(value);
                kept.push(value);
            } else {
                let value = *kept.get(self.random.below(kept.len()))?;
                self.put(sequence, cell, value);
            }
        }
        let unused = (low..=high).filter(|value| !seen.contains(value));
        for (cell, value) in repeats.into_iter().zip(unused).take(fewest.saturating_sub(kept.len()))
        {
            self.put(sequence, cell, value);
        }
        Some(())
    }

    fn order_wanted(&self, sequence: &Arc<Sequence>) -> Option<Order> {
        self.properties_of(sequence).find_map(|kind| match kind {
            Kind::Ordered(_, order) => Some(*order),
            _ => None,
        })
    }

    /// Moves sorted values apart: upwards, and then back down from the end of their range.
    fn make_strict(
        &mut self,
        sequence: &Sequence,
        mut cells: Vec<Cell>,
        order: Order,
    ) -> Option<()> {
        if order == Order::Descending {
            cells.reverse();
        }
        for step in [1, -1] {
            for pair in cells.windows(2) {
                let [before, own] =
                    [pair[0], pair[1]].map(|cell| sequence.get(self.scope, cell).ok());
                if own?.cmp(&before?) as i64 != step {
                    self.put(sequence, pair[1], before?.saturating_add(step));
                }
            }
            cells.reverse();
        }
        Some(())
    }

    /// Draws each value that occurs too often again, from ever farther away.
    fn separate(&mut self, columns: &[Arc<Sequence>], cells: &[Cell], room: &Room) -> Option<()> {
        let mut counts: HashMap<Vec<i64>, usize> = HashMap::new();
        let is_free = |counts: &HashMap<Vec<i64>, usize>, tuple: &[i64]| {
            room.exception == Some(tuple[0].into())
                || (counts.get(tuple).copied().unwrap_or(0) < room.copies
                    && !room.taken.contains(&tuple[0]))
        };
        let numbers = tuples(self.scope, columns, cells).ok()?;
        let mut crowded = Vec::new();
        for (&cell, tuple) in cells.iter().zip(numbers.chunks(columns.len())) {
            if is_free(&counts, tuple) {
                *counts.entry(tuple.into()).or_default() += 1;
            } else {
                crowded.push((cell, tuple));
            }
        }
        let hulls =
            columns.iter().map(|column| self.hull(column, cells)).collect::<Option<Vec<_>>>()?;
        let spans =
            hulls.iter().map(|(low, high)| (high.abs_diff(*low) as usize).saturating_add(1));
        let different = spans.fold(1, usize::saturating_mul);
        if room.exception.is_none() && different.saturating_mul(room.copies) < cells.len() {
            return None;
        }
        // Where few values are free, as in a permutation, they are listed instead of searched for.
        let mut spare = Vec::new();
        if let [(low, high)] = hulls[..]
            && different <= 2 * (cells.len() + room.taken.len())
        {
            spare.extend((low..=high).filter(|&value| is_free(&counts, &[value])));
        }
        // Drawing until the last of n values is found takes about n ln n draws.
        let mut draws_left = 40 * cells.len() + 1000;
        let (mut bits, mut tuple) = (0u32, Vec::new());
        for (cell, old) in crowded {
            bits = bits.saturating_sub(3);
            let mut refusals = 0;
            loop {
                draws_left = draws_left.checked_sub(1)?;
                tuple.clear();
                let listed = self.take_spare(&mut spare, &columns[0], cell);
                for (column, &old) in columns.iter().zip(old) {
                    // A range that an earlier column has left empty is tried with the next draw.
                    let reach = u64::MAX >> (63 - bits);
                    let value =
                        listed.or_else(|| self.draw(column, cell, old, reach)).unwrap_or(old);
                    column.set(self.scope, cell, value);
                    tuple.push(value);
                }
                if is_free(&counts, &tuple) {
                    if refusals > 4 {
                        self.mend_row(&columns[0], cell);
                    }
                    if refusals > 40 || columns.iter().all(|column| self.is_harmless(column, cell))
                    {
                        break;
                    }
                    refusals += 1;
                    spare.extend(listed);
                }
                bits = (bits + 1).min(63);
            }
            *counts.entry(tuple.clone()).or_default() += 1;
        }
        Some(())
    }

    /// Any of these values, if it is legal for the cell.
    fn take_spare(&mut self, spare: &mut Vec<i64>, column: &Sequence, cell: Cell) -> Option<i64> {
        let index = self.random.below(spare.len());
        let value = *spare.get(index)?;
        (self.nearest(column, cell, value) == Some(value)).then(|| spare.swap_remove(index))
    }

    /// The least and the most that any of these cells can hold.
    pub fn hull(&mut self, column: &Sequence, cells: &[Cell]) -> Option<(i64, i64)> {
        let bounds = cells.iter().filter_map(|&cell| self.bounds(column, cell));
        bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// The indices of the cells, by their tuples in ascending order.
    fn order_of(&mut self, columns: &[Arc<Sequence>], cells: &[Cell]) -> Option<Vec<usize>> {
        let numbers = tuples(self.scope, columns, cells).ok()?;
        let mut order: Vec<usize> = (0..cells.len()).collect();
        self.random.shuffle(&mut order);
        order.sort_by_key(|&index| &numbers[index * columns.len()..][..columns.len()]);
        Some(order)
    }

    /// Whole rows stay valid when they move, but can be in the order of only one goal.
    fn sort(&mut self, columns: &[Arc<Sequence>], order: Order, moves_rows: bool) -> Option<()> {
        let cells = columns[0].cells(self.scope).ok()?;
        let mut sources = self.order_of(columns, &cells)?;
        if order == Order::Descending {
            sources.reverse();
        }
        let is_column = |column: &Arc<Sequence>| {
            column.variable == columns[0].variable
                && matches!(column.elements.layout, Layout::Column(_))
        };
        if moves_rows
            && columns.iter().all(is_column)
            && !columns[0].elements.row.uses_position()
            && let Some(Value::Rows(rows)) = self.scope.get_mut(columns[0].variable)
        {
            *rows = sources.into_iter().map(|source| mem::take(&mut rows[source])).collect();
            return Some(());
        }
        let numbers = tuples(self.scope, columns, &cells).ok()?;
        for (&cell, source) in cells.iter().zip(sources) {
            for (column, &value) in columns.iter().zip(&numbers[source * columns.len()..]) {
                self.put(column, cell, value);
            }
        }
        Some(())
    }

    /// Sorts the ends of intervals together, so that each begins at least `gap` after the last.
    pub fn line_up(&mut self, [starts, ends]: &[Arc<Sequence>; 2], gap: i64) -> Option<()> {
        let cells = starts.cells(self.scope).ok()?;
        let mut points = tuples(self.scope, &[starts.clone(), ends.clone()], &cells).ok()?;
        let lengths = points.chunks(2).map(|ends| ends[1].saturating_sub(ends[0]));
        // The shortest so far is legal; a short one is likely to be what the range asks for.
        let shortest = lengths.min()?.clamp(0, 1);
        let gap_after = |index: usize| if index.is_multiple_of(2) { shortest } else { gap };
        points.sort_unstable();
        for index in 1..points.len() {
            points[index] =
                points[index].max(points[index - 1].saturating_add(gap_after(index - 1)));
        }
        let last_cell = *cells.last()?;
        let tops = [self.bounds(starts, last_cell)?.1, self.bounds(ends, last_cell)?.1];
        for index in (0..points.len()).rev() {
            let next = points
                .get(index + 1)
                .map_or(i64::MAX, |next| next.saturating_sub(gap_after(index)));
            points[index] = points[index].min(next).min(tops[index % 2]);
        }
        for (&cell, pair) in cells.iter().zip(points.chunks(2)) {
            self.put(starts, cell, pair[0]);
            self.put(ends, cell, pair[1]);
        }
        Some(())
    }

    /// Hangs each cycle below what is on none, so that it adds a root only if there is none.
    fn break_cycles(&mut self, sequence: &Sequence) -> Option<()> {
        let parents = sequence.values(self.scope).ok()?;
        let is_root = |at: &usize| !(1..=parents.len() as i64).contains(&parents[*at]);
        let mut rooted: Vec<usize> = (0..parents.len()).filter(is_root).collect();
        for closer in closers_of_cycles(&parents) {
            let parent = rooted.get(self.random.below(rooted.len().max(1)));
            let (low, high) = self.bounds(sequence, [closer, 0])?;
            let none = if low < 1 { low } else { high };
            self.put(sequence, [closer, 0], parent.map_or(none, |&at| at as i64 + 1));
            rooted.push(closer);
        }
        Some(())
    }

    /// Keeps each bracket that it can, and turns the others.
    fn balance(&mut self, string: &Sequence) -> Option<()> {
        let Domain::Characters { all, .. } = &string.elements.domain else { return None };
        let is_whole = |kind: &usize| BRACKETS.iter().all(|side| all.contains(&side[*kind]));
        let plainest = (0..BRACKETS[0].len()).find(is_whole)?;
        let codes = string.values(self.scope).ok()?.into_iter().enumerate();
        let mut brackets: Vec<_> =
            codes.filter_map(|(at, code)| Some((at, bracket(code)?))).collect();
        if brackets.len() % 2 == 1 {
            let filler = all.iter().find(|&&code| bracket(code.into()).is_none())?;
            string.set(self.scope, [brackets.pop()?.0, 0], (*filler).into());
        }
        let mut open = Vec::new();
        for (index, &(at, (kind, opens))) in brackets.iter().enumerate() {
            let code = if open.is_empty() || (opens && open.len() < brackets.len() - index) {
                open.push(Some(kind).filter(is_whole).unwrap_or(plainest));
                BRACKETS[0][*open.last()?]
            } else {
                BRACKETS[1][open.pop()?]
            };
            string.set(self.scope, [at, 0], code.into());
        }
        Some(())
    }

    pub fn put(&mut self, sequence: &Sequence, cell: Cell, value: i64) {
        if let Some(value) = self.nearest(sequence, cell, value) {
            sequence.set(self.scope, cell, value);
            self.mend_row(sequence, cell);
        }
    }
}
