//! Which of a spec's notes one input depends on.
//!
//! The samples are legal. So a guessed bound does not matter to an input that stays within what
//! they show, and no guess matters to one that lacks the guess's line.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::document::{Document, Frame, Value};
use crate::habits::{Habit, Habits};
use crate::notes::{Bound, FieldKey, Note};
use crate::spec::Spec;
use crate::step::Block;

pub struct Doubts {
    spec: Arc<Spec>,
    /// Each as the spec writes it.
    samples: Vec<(Vec<u8>, Survey)>,
    habits: Habits,
}

/// What one input holds.
#[derive(Default)]
struct Survey {
    lines: HashSet<usize>,
    fields: HashMap<FieldKey, Extremes>,
}

/// Of a field's numbers, or of its strings' lengths.
#[derive(Clone, Copy)]
struct Extremes {
    least: i64,
    most: i64,
    total: i128,
}

impl Doubts {
    /// A sample that the spec refuses is passed over.
    pub fn new<'a>(spec: &Arc<Spec>, samples: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let documents = samples.into_iter().filter_map(|sample| spec.validate(sample).ok());
        let documents: Vec<_> = documents.collect();
        let samples = documents.iter().map(|it| (spec.write(it), Survey::of(spec, it))).collect();
        Self { spec: spec.clone(), samples, habits: Habits::new(spec, &documents) }
    }

    /// The notes that may make this input illegal.
    pub fn about(&self, input: &[u8]) -> Vec<&Note> {
        let notes = self.spec.notes().iter();
        let Ok(document) = self.spec.validate(input) else { return notes.collect() };
        let (text, survey) = (self.spec.write(&document), Survey::of(&self.spec, &document));
        if self.samples.iter().any(|(sample, _)| *sample == text) {
            return Vec::new();
        }
        let matters = |note: &&Note| {
            note.beside.as_ref().is_none_or(|beside| survey.lines.contains(&beside.line))
                && self.is_within_samples(note, &survey) != Some(true)
        };
        notes.filter(matters).collect()
    }

    /// Whether the input depends on a guessed bound, which another input need not.
    pub fn goes_beyond_samples(&self, input: &[u8]) -> bool {
        self.spec.validate(input).is_ok_and(|document| {
            let survey = Survey::of(&self.spec, &document);
            self.spec
                .notes()
                .iter()
                .any(|note| self.is_within_samples(note, &survey) == Some(false))
        })
    }

    /// Those of the samples' habits that an unread sentence may demand, and the input breaks.
    pub fn broken_habits(&self, input: &[u8]) -> HashSet<Habit> {
        let document = self.spec.validate(input);
        document.map(|it| self.habits.broken_by(&self.spec, &it)).unwrap_or_default()
    }

    /// `None` unless the note is on a bound of a field that both the input and a sample hold.
    fn is_within_samples(&self, note: &Note, input: &Survey) -> Option<bool> {
        let (bound, field) = note.beside.as_ref()?.bound.as_ref()?;
        let own = input.fields.get(field)?;
        let shown = self.samples.iter().filter_map(|(_, sample)| sample.fields.get(field));
        let is_above_least = own.least >= shown.clone().map(|it| it.least).min()?;
        let is_below_most = own.most <= shown.clone().map(|it| it.most).max()?;
        Some(match bound {
            Bound::Lower => is_above_least,
            Bound::Upper => is_below_most,
            Bound::Length => is_above_least && is_below_most,
            Bound::Total => own.total <= shown.map(|it| it.total).max()?,
        })
    }
}

impl Survey {
    fn of(spec: &Spec, document: &Document) -> Self {
        let mut survey = Self::default();
        survey.add(&spec.root, &document.0);
        survey
    }

    fn add(&mut self, block: &Block, frame: &Frame) {
        for (step, value) in block.0.iter().zip(frame) {
            self.lines.insert(step.place.line);
            let field = || (step.place.line, step.name.clone());
            match (step.construct.inner_block(value), value) {
                (Some(inner), Value::Rows(rows)) => {
                    for row in rows {
                        self.add(inner, row);
                    }
                }
                (Some(inner), Value::Chosen(_, row)) => self.add(inner, row),
                (_, Value::Cells(board)) => self.measure(field(), &[board.cells.len() as i64]),
                _ => self.measure(field(), value.numbers()),
            }
        }
    }

    fn measure(&mut self, field: FieldKey, numbers: &[i64]) {
        let Some(&first) = numbers.first() else { return };
        let seen =
            self.fields.entry(field).or_insert(Extremes { least: first, most: first, total: 0 });
        for &number in numbers {
            (seen.least, seen.most) = (seen.least.min(number), seen.most.max(number));
            seen.total += i128::from(number);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubts(spec: &str, samples: &[&str]) -> Doubts {
        Doubts::new(&Arc::new(Spec::parse(spec).unwrap()), samples.iter().map(|it| it.as_bytes()))
    }

    fn about(doubts: &Doubts, input: &str) -> Vec<String> {
        doubts.about(input.as_bytes()).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_guessed_bound_matters_only_beyond_the_samples() {
        let spec = "n, k in 1..99  # guess: the lower bound of n; the upper bound of k\n";
        let doubts = doubts(spec, &["5 20", "7 30"]);
        assert!(about(&doubts, "99 1").is_empty() && about(&doubts, "5 30").is_empty());
        assert_eq!(about(&doubts, "4 30"), ["guess: the lower bound of n, in `n, k in 1..99`"]);
        assert_eq!(about(&doubts, "5 31"), ["guess: the upper bound of k, in `n, k in 1..99`"]);
        assert!(doubts.goes_beyond_samples(b"4 1") && !doubts.goes_beyond_samples(b"99 1"));
    }

    #[test]
    fn a_guessed_total_or_length_matters_only_beyond_the_samples() {
        let spec = "t in 1..9\ncases t:\n  s[1..9] in \"a\"  # guess: the length of s\n  \
                    sum len(s) <= 50  # guess: the total of s\n";
        let doubts = doubts(spec, &["2\naa\naaa\n"]);
        let counts = ["1\naaa", "1\na", "1\naaaa", "2\naaa\naaa", "2\na\naaaaa"]
            .map(|input| about(&doubts, input).len());
        assert_eq!(counts, [0, 1, 1, 1, 2]);
    }

    #[test]
    fn other_notes_matter_to_every_input_that_has_their_line_and_is_no_sample() {
        let spec = "either: 1  # mine\nor:\n  2, x in 1..9  # guess: the range of x\n\
                    # unread: There is a solution.\n";
        let doubts = doubts(spec, &["2 3", "2 5"]);
        assert_eq!(about(&doubts, "1"), ["unread: There is a solution."]);
        assert_eq!(about(&doubts, "2 4").len(), 2);
        assert!(about(&doubts, "2  5\r\n").is_empty() && !doubts.goes_beyond_samples(b"2 9"));
    }
}
