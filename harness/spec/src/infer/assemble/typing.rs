//! Tells whether a field is an integer, a real number or text.

use super::model::{Field, Kind, Model};
use super::place::Placer;
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::statement::{Fact, Side, Variable};
use crate::syntax::{Expr, MOST_DECIMALS, Operator};

impl Model<'_> {
    /// The base of a number that must be taken as a string, since its digits matter.
    pub fn base(&self, field: &Field) -> Option<i64> {
        let holds_only = |digits: &[u8]| {
            field.tokens().all(|token| token.text.bytes().all(|byte| digits.contains(&byte)))
        };
        if *field.shape != Shape::Token || !holds_only(b"0123456789") {
            return None;
        }
        let facts = || self.reading.constraints.iter().map(|constraint| &constraint.fact);
        let is_whole = |it: &Variable| it.indices.is_empty() && field.answers_to(it);
        let is_bounded =
            facts().any(|fact| matches!(fact, Fact::Bound { variable, .. } if is_whole(variable)));
        let has_bits = facts().any(|fact| {
            matches!(fact, Fact::Alphabet { variable: Some(variable), characters }
                if characters == "01" && is_whole(variable))
        });
        if is_bounded && has_bits && holds_only(b"01") {
            return Some(2);
        }
        let mut is_wide = false;
        for fact in facts() {
            match fact {
                Fact::Bound { variable, bound }
                    if bound.side == Side::Upper && field.answers_to(variable) =>
                {
                    is_wide = matches!(bound.limit, Expr::Binary(Operator::Power, _))
                        && formula::constant(&bound.limit).is_none_or(|it| it > i64::MAX.into());
                    is_wide.then_some(())?;
                }
                Fact::Size { variable: Some(variable), .. }
                | Fact::OneOf { variable, .. }
                | Fact::Alphabet { variable: Some(variable), .. }
                    if field.answers_to(variable) =>
                {
                    return None;
                }
                _ => {}
            }
        }
        let is_said = |sentences: &[String], phrases: &[&str]| {
            let mut placers = sentences.iter().map(|text| Placer::new(self, &[], text));
            placers.any(|it| it.says(phrases) && it.names(field) && !it.says(&["binary string"]))
        };
        let (input, unread) = (&self.reading.input, &self.reading.unread);
        if holds_only(b"01")
            && field.tokens().any(|token| token.text.len() > 2)
            && (is_said(input, &["binary"]) || is_said(unread, &["binary"]))
        {
            return Some(2);
        }
        let name = field.label?.base.to_lowercase();
        let lengths = ["length", "lengths", "digits"].map(|it| format!("{it} of {name}"));
        let is_spelled = is_said(unread, &["decimal notation", "decimal representation"])
            || is_said(unread, &lengths.each_ref().map(String::as_str))
            || is_wide && is_said(unread, &["digit"]);
        is_spelled.then_some(10)
    }

    pub(super) fn kind(&self, field: &Field) -> Kind {
        let (mut is_bounded, mut is_spelled, mut decimals, mut any_decimals) =
            (false, false, None, None);
        let mut has_loose_alphabet = false;
        for constraint in &self.reading.constraints {
            match &constraint.fact {
                Fact::Bound { variable, .. } => is_bounded |= field.answers_to(variable),
                Fact::Alphabet { variable: Some(variable), .. } => {
                    is_spelled |= field.answers_to(variable);
                }
                Fact::Alphabet { variable: None, .. } => has_loose_alphabet = true,
                Fact::Size { variable: Some(variable), bound }
                    if bound.side == Side::Lower && !field.is_array() =>
                {
                    let is_signed = field.integers().any(i64::is_negative);
                    is_spelled |=
                        field.answers_to(variable) && !is_signed && bound.limit != 0.into();
                }
                Fact::Decimals { variable: Some(variable), count }
                    if field.answers_to(variable) =>
                {
                    decimals = Some(*count);
                }
                Fact::Decimals { variable: None, count } => any_decimals = Some(*count),
                _ => {}
            }
        }
        let shown = field.tokens().try_fold(0, |most, token| Some(token.decimals()?.max(most)));
        let Some(shown) = shown.filter(|_| matches!(field.shape, Shape::Token | Shape::Array(_)))
        else {
            return Kind::Text;
        };
        if self.layout.is_size(field.id) {
            return Kind::Integer;
        }
        let is_called_string = self.format.strings.iter().any(|string| {
            field.label.is_some_and(|label| {
                label == string || !label.base.is_empty() && label.text() == string.text()
            })
        });
        let long: Vec<_> = field
            .tokens()
            .map(|token| token.text)
            .filter(|text| text.len() > 2 && !is_round(text))
            .collect();
        let has_length = !field.evidence.lengths.is_empty() || has_loose_alphabet;
        let is_binary = long.iter().any(|text| text.len() > 4)
            && field.tokens().all(|token| token.text.bytes().all(|byte| b"01".contains(&byte)));
        let looks_spelled = (has_length && !long.is_empty() || is_binary) && !field.is_array();
        let is_wide_array =
            field.is_array() && shown == 0 && field.tokens().any(|token| token.integer.is_none());
        let is_string = is_spelled || is_called_string || looks_spelled || is_wide_array;
        match decimals.or(any_decimals.filter(|_| shown > 0)) {
            _ if self.base(field).is_some() => Kind::Text,
            _ if is_string && !is_bounded || shown > MOST_DECIMALS => Kind::Text,
            Some(stated) if (shown.max(1)..=MOST_DECIMALS).contains(&stated) => {
                Kind::Real { decimals: stated, is_guess: false }
            }
            _ if shown > 0 => Kind::Real { decimals: shown, is_guess: true },
            _ => Kind::Integer,
        }
    }
}

/// As bounds are, and so the numbers in samples.
fn is_round(number: &str) -> bool {
    number.trim_end_matches('0') == "1"
}
