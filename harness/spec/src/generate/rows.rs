//! Makes the rows of a repetition, or the cases, trying again where one breaks a condition.

use super::{Generator, Setback};
use crate::document::{Frame, SeenRows};
use crate::spec::{Extent, Purpose, Repeat, Step};

/// How often in a row one repetition may fail before the list is cut short.
const ROW_ATTEMPTS: usize = 50;

impl Generator<'_> {
    /// Stops early when no further row can be found, and then corrects the count above.
    pub(super) fn rows(&mut self, step: &Step, repeat: &Repeat) -> Result<Vec<Frame>, Setback> {
        let purpose = if repeat.is_cases { Purpose::CaseCount } else { Purpose::Size };
        let wanted = self.length(&repeat.extent, purpose)?;
        let outer = (self.scope.position, self.size, self.is_retrying);
        let mut rows = Vec::new();
        let mut seen = SeenRows::default();
        let mut failures = 0;
        let mut result = Ok(());
        while rows.len() < wanted && failures < ROW_ATTEMPTS {
            self.scope.position = rows.len() as i128 + 1;
            let (sums, items) = (self.scope.sums.clone(), self.items);
            let made = self.block(&repeat.body).and_then(|row| {
                let is_new = !repeat.is_distinct || seen.insert(&row);
                if is_new { Ok(row) } else { Err("too few distinct lines".to_owned().into()) }
            });
            match made {
                Ok(row) => {
                    rows.push(row);
                    (failures, self.size, self.is_retrying, result) = (0, outer.1, outer.2, Ok(()));
                    let is_flexible =
                        repeat.is_cases && self.can_stop_at(&repeat.extent, rows.len());
                    if is_flexible && self.items + (self.items - items) > self.most_in_cases {
                        break;
                    }
                    if rows.len() == 1
                        && !is_flexible
                        && (self.items - items).max(1).saturating_mul(wanted) > self.most_items
                    {
                        self.place = step.place;
                        result = Err(Setback::TooLarge);
                        break;
                    }
                }
                Err(setback) => {
                    (self.scope.sums, self.items, self.is_retrying) = (sums, items, true);
                    // A sum that is nearly used up leaves room only for smaller cases.
                    let is_full = repeat.is_cases && self.shape.is_some() && !rows.is_empty();
                    let is_hopeless =
                        is_full || (matches!(setback, Setback::TooLarge) && !repeat.is_cases);
                    failures = if is_hopeless { ROW_ATTEMPTS } else { failures + 1 };
                    if failures % 2 == 0 {
                        self.size = (self.size * 2 / 3).max(1);
                    }
                    result = Err(setback);
                }
            }
        }
        (self.scope.position, self.size, self.is_retrying) = outer;
        match result {
            Err(Setback::TooLarge) if !repeat.is_cases => return Err(Setback::TooLarge),
            Err(setback) if !self.can_stop_at(&repeat.extent, rows.len()) => return Err(setback),
            _ => {}
        }
        if let Extent::Exactly(length) = &repeat.extent {
            self.scope.fit(length, rows.len());
        }
        Ok(rows)
    }

    /// Whether the spec may allow this many rows; the validator has the last word.
    fn can_stop_at(&self, extent: &Extent, rows: usize) -> bool {
        match extent {
            Extent::Exactly(length) => rows > 0 && length.as_offset().is_some(),
            Extent::Between(range) => {
                self.scope.counts(range).is_ok_and(|(fewest, _)| rows >= fewest)
            }
        }
    }
}
