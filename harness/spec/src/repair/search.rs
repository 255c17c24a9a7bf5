//! The methods that try new values for one element at a time.

use std::sync::Arc;

use super::editor::{Change, Editor};
use crate::expr::Expr;
use crate::query::Fold;
use crate::sequence::{Cell, Sequence};
use crate::syntax::Operator;

/// A condition on all pairs of a long array would fill the memory with its positions.
const MOST_POSITIONS: usize = 1 << 22;

impl Editor<'_> {
    /// Goes from the first position to the last, and never breaks one that it has passed.
    pub fn meet_everywhere(&mut self, fold: &Fold) -> Option<()> {
        let positions: Vec<_> = fold.positions(self.scope).ok()?.take(MOST_POSITIONS).collect();
        for position in positions {
            if fold.term_at(self.scope, position).ok()? != Some(0) {
                continue;
            }
            let cells = self.cells_at(fold, position);
            let holds = |editor: &Self, at| {
                fold.term_at(editor.scope, at).is_ok_and(|term| term != Some(0))
            };
            let mut is_met = false;
            // If nothing else helps, another goal gives way until the next round.
            for is_careful in [true, false] {
                is_met = is_met
                    || self.try_values(&cells, &fold.term, position, 0, |editor, change| {
                        editor.attempt(change, |editor| {
                            let passed =
                                change.positions(fold).into_iter().filter(|&at| at < position);
                            passed.chain([position]).all(|at| holds(editor, at))
                                && (!is_careful || editor.spares_others(change))
                        })
                    });
            }
            // No one element can do it alone, as in `a[i] + b[i] <= k`.
            for turn in 0..20 {
                if is_met {
                    break;
                }
                for &(sequence, cell) in cells.iter().rev() {
                    let center = [0, i64::MIN, i64::MAX][turn % 3];
                    let value = self.draw(sequence, cell, center, 1 << ((19 - turn) / 3) >> 1)?;
                    sequence.set(self.scope, cell, value);
                }
                is_met = holds(self, position);
            }
            is_met.then_some(())?;
            for (sequence, cell) in cells {
                self.mend_row(sequence, cell);
            }
        }
        Some(())
    }

    /// Visits the positions in any order, and makes each change that brings the total nearer.
    pub fn meet_total(&mut self, fold: &Fold, operator: Operator, bound: &Expr) -> Option<()> {
        let bound = self.scope.try_eval(bound).ok()?;
        let (low, high) = match operator {
            Operator::Less => (i128::MIN, bound.checked_sub(1)?),
            Operator::AtMost => (i128::MIN, bound),
            Operator::Greater => (bound.checked_add(1)?, i128::MAX),
            Operator::AtLeast => (bound, i128::MAX),
            _ => (bound, bound),
        };
        let missing = |total: i128| total.clamp(low, high).saturating_sub(total);
        let mut total = fold.eval(self.scope).ok()?;
        let mut positions: Vec<_> = fold.positions(self.scope).ok()?.take(MOST_POSITIONS).collect();
        if let Expr::Element(element) = &fold.term
            && element.indices.iter().all(|index| matches!(index, Expr::Index(_)))
            && !self.is_shrinking
        {
            self.share_out(&element.sequence, missing(total))?;
            total = fold.eval(self.scope).ok()?;
        }
        if self.is_shrinking {
            positions.reverse();
        } else {
            self.random.shuffle(&mut positions);
        }
        let start = total;
        for position in positions {
            if missing(total) == 0 {
                break;
            }
            self.scope.visit(1).ok()?;
            let cells = self.cells_at(fold, position);
            self.try_values(&cells, &fold.term, position, missing(total), |editor, change| {
                let touched = change.positions(fold);
                let part = |editor: &Self| {
                    let terms =
                        touched.iter().filter_map(|&at| fold.term_at(editor.scope, at).ok()?);
                    terms.fold(0, i128::saturating_add)
                };
                let rest = total.saturating_sub(part(editor));
                editor.attempt(change, |editor| {
                    let new = rest.saturating_add(part(editor));
                    let is_nearer = missing(new).unsigned_abs() < missing(total).unsigned_abs();
                    let is_good = is_nearer && editor.spares_others(change);
                    total = if is_good { new } else { total };
                    is_good
                })
            });
        }
        (missing(total) == 0 || total != start).then_some(())
    }

    /// Moves every element by the same share of its room, so that the few that are visited first do
    /// not take up all the difference. `None` if there is not enough room.
    fn share_out(&mut self, sequence: &Sequence, missing: i128) -> Option<()> {
        let mut rooms = Vec::new();
        for cell in sequence.cells(self.scope).ok()? {
            let (value, (low, high)) =
                (sequence.get(self.scope, cell).ok()?, self.bounds(sequence, cell)?);
            rooms.push((cell, value, value.abs_diff(if missing < 0 { low } else { high })));
        }
        let whole: u128 = rooms.iter().map(|&(.., room)| u128::from(room)).sum();
        let spare = whole.checked_sub(missing.unsigned_abs())?;
        if missing > 0 && self.random.one_in(2) {
            return Some(());
        }
        let shift = whole.checked_ilog2()?.saturating_sub(62);
        for (cell, value, room) in rooms {
            let share = (u128::from(room) * ((whole - spare) >> shift) / (whole >> shift)) as i128;
            let value = self.nearest(
                sequence,
                cell,
                (i128::from(value) + share * missing.signum()) as i64,
            )?;
            sequence.set(self.scope, cell, value);
            self.mend_row(sequence, cell);
        }
        self.find_holders();
        Some(())
    }

    /// For a condition of no known form, such as `not sorted(a)`. Each try costs a whole check.
    pub fn meet_by_one_change(&mut self) -> Option<()> {
        let goal = self.goal;
        for sequence in goal.subjects.iter().cycle().take(6) {
            let cells = sequence.cells(self.scope).ok()?;
            let Some(&cell) = cells.get(self.random.below(cells.len())) else { continue };
            self.scope.forget_answers();
            let is_met = self.try_values(
                &[(sequence, cell)],
                &goal.condition,
                [1, 1],
                0,
                |editor, change| {
                    editor.attempt(change, |editor| {
                        editor.scope.forget_answers();
                        editor.spares_others(change)
                            && editor.scope.try_eval(&goal.condition).is_ok_and(|holds| holds != 0)
                    })
                },
            );
            if is_met {
                return Some(());
            }
        }
        None
    }

    fn spares_others(&mut self, change: Change) -> bool {
        change.cells().all(|cell| self.is_harmless(change.sequence, cell))
    }

    /// What a term reads at a position and may be changed, the last that was read first.
    fn cells_at<'f>(&self, fold: &'f Fold, position: [i128; 2]) -> Vec<(&'f Arc<Sequence>, Cell)> {
        self.scope.indices.set(position);
        let mut cells: Vec<_> = (fold.elements.iter())
            .filter(|element| self.goal.changes(&element.sequence))
            .filter_map(|element| Some((&element.sequence, element.cell(self.scope).ok()?)))
            .filter(|(sequence, cell)| sequence.get(self.scope, *cell).is_ok())
            .collect();
        cells.sort_by_key(|(sequence, cell)| {
            std::cmp::Reverse((sequence.variable.slot, *cell, sequence.elements.layout))
        });
        cells.dedup_by(|a, b| Arc::ptr_eq(a.0, b.0) && a.1 == b.1);
        cells
    }

    /// Offers changes of these cells until one is taken: by `missing`, by as much as the sides of a
    /// comparison in `term` differ, and at random.
    fn try_values(
        &mut self,
        cells: &[(&Arc<Sequence>, Cell)],
        term: &Expr,
        position: [i128; 2],
        missing: i128,
        mut offer: impl FnMut(&mut Self, Change) -> bool,
    ) -> bool {
        self.scope.indices.set(position);
        let mut differences = vec![0];
        self.find_differences(term, &mut differences);
        let steps = differences.iter().flat_map(|&step| [step, step.saturating_neg()]);
        let steps: Vec<i128> =
            steps.flat_map(|step| [0, 1, -1].map(|off| step.saturating_add(off))).collect();
        cells.iter().any(|&(sequence, cell)| {
            let Ok(old) = sequence.get(self.scope, cell) else { return false };
            let moved = |step: &i128| {
                step.saturating_add(old.into()).clamp(i64::MIN.into(), i64::MAX.into()) as i64
            };
            let mut solved: Vec<i64> = steps.iter().map(moved).collect();
            solved.sort_unstable_by_key(|value| (value.unsigned_abs(), *value < 0));
            solved.dedup();
            let near = old.unsigned_abs().saturating_add(2);
            let drawn = |reach| (old, reach);
            // Values that solve a comparison all lie at its edge, so a draw comes before them.
            let first_draws = if self.is_shrinking { &[][..] } else { &[near, near, u64::MAX] };
            let offers =
                [missing, missing.saturating_neg()].into_iter().map(|step| (moved(&step), 0));
            let mut offers = offers
                .chain(first_draws.iter().copied().map(drawn))
                .chain(solved.into_iter().chain([0, i64::MIN, i64::MAX]).map(|value| (value, 0)))
                .chain([near, near, u64::MAX, u64::MAX].map(drawn));
            offers.any(|(center, reach)| {
                let value = if reach == 0 {
                    Some(center)
                } else {
                    self.draw(sequence, cell, center, reach)
                };
                let change = value.and_then(|value| self.plan(sequence, cell, value));
                change.is_some_and(|change| offer(self, change))
            })
        })
    }

    fn find_differences(&self, term: &Expr, differences: &mut Vec<i128>) {
        let Expr::Binary(operator, sides) = term else { return };
        if operator.mirrored().is_some()
            && let [Ok(left), Ok(right)] = sides.each_ref().map(|side| self.scope.try_eval(side))
        {
            differences.push(right.saturating_sub(left));
        }
        sides.iter().for_each(|side| self.find_differences(side, differences));
    }
}
