//! Writes one field by its rules, and by the samples where it has none.

use super::limits::{limits, tightest};
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Rule, demands};
use super::{guess, vocabulary};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::lower::characters;
use crate::notes::{Bound, SEPARATOR};
use crate::statement::Side;
use crate::syntax::{Array, Cells, Count, Expr, FieldKind, Mark, Operator, Range, Values};

/// Writes the fields of one line, and collects what it had to guess.
pub struct FieldWriter<'a> {
    model: &'a Model<'a>,
    rules: &'a [Rule],
    guesses: Vec<String>,
}

impl<'a> FieldWriter<'a> {
    pub fn new(model: &'a Model, rules: &'a [Rule]) -> Self {
        Self { model, rules, guesses: Vec::new() }
    }

    pub fn guess(&mut self, what: String) {
        if !self.guesses.contains(&what) {
            self.guesses.push(what);
        }
    }

    pub fn comment(self) -> Option<String> {
        (!self.guesses.is_empty()).then(|| format!("guess: {}", self.guesses.join(SEPARATOR)))
    }

    /// Of an array of words, this is one word.
    pub fn kind(&mut self, field: &Field) -> FieldKind {
        self.note_guessed_rules(field);
        match (field.kind, field.shape) {
            (Kind::Text, _) => self.text(field),
            (_, Shape::Array(size)) => self.array(field, self.model.expr(size)),
            _ => FieldKind::Number(self.values(field)),
        }
    }

    /// Those on bounds are noted with the range, and those on other lines with their line.
    pub fn note_guessed_rules(&mut self, field: &Field) {
        for rule in
            self.rules.iter().filter(|rule| rule.field == field.id && rule.origin.is_guess())
        {
            if !matches!(
                rule.demand,
                Demand::Bound(..) | Demand::Require { .. } | Demand::Total { .. }
            ) {
                self.guess(rule.demand.describe(&field.name));
            }
        }
    }

    fn array(&mut self, field: &Field, length: Expr) -> FieldKind {
        let (mut is_distinct, mut order) = (false, None);
        for demand in demands(self.rules, field.id) {
            match *demand {
                Demand::Permutation { is_from_zero } => {
                    return FieldKind::Permutation { length: length.into(), is_from_zero };
                }
                Demand::Distinct => is_distinct = true,
                Demand::Sorted(stated) => order = Some(stated),
                _ => {}
            }
        }
        let values = self.values(field);
        if is_distinct && order.is_none() && values == Range::between(1, length.clone()).into() {
            return FieldKind::Permutation { length: length.into(), is_from_zero: false };
        }
        FieldKind::Array(Array { length: length.into(), values: values.into(), is_distinct, order })
    }

    pub fn values(&mut self, field: &Field) -> Values {
        let filter = demands(self.rules, field.id).find_map(|demand| match demand {
            Demand::Filter(filter) => Some(filter.clone()),
            _ => None,
        });
        let choices = self.choices(field).unwrap_or_default();
        let values = choices.iter().filter_map(|value| value.parse::<i64>().ok());
        let mut ranges: Vec<_> = values.map(|value| single(value.into())).collect();
        let extras = demands(self.rules, field.id).filter_map(|demand| match demand {
            Demand::Besides(value) => Some(single((*value).into())),
            _ => None,
        });
        if ranges.is_empty() {
            ranges = extras.chain([self.range(field)]).collect();
        }
        Values { ranges, filter }
    }

    fn choices(&self, field: &Field) -> Option<Vec<String>> {
        let choices = demands(self.rules, field.id).filter_map(|demand| match demand {
            Demand::OneOf(values) => Some(values),
            _ => None,
        });
        choices.last().cloned()
    }

    /// The length of an earlier string, if this one is said to be as long and has no other bounds.
    fn equal_length(&self, field: &Field) -> Option<Expr> {
        let stated: Vec<_> =
            self.rules.iter().filter(|it| !it.origin.is_guess()).cloned().collect();
        self.model.fields[..field.order].iter().find_map(|other| {
            let length = Expr::Length(other.name.clone().into());
            let is_equal = [Side::Lower, Side::Upper].into_iter().all(|side| {
                let [own, others] = [field, other].map(|field| limits(&stated, field, side));
                own.contains(&&length) && own.iter().all(|it| **it == length || others.contains(it))
            });
            is_equal.then_some(length)
        })
    }

    /// Of a number's value, or of a string's length.
    fn range(&mut self, field: &Field) -> Range {
        if let Some(length) = self.equal_length(field) {
            return single(length);
        }
        let mut guessed = Vec::new();
        let [low, high] = [Side::Lower, Side::Upper].map(|side| {
            let stated = tightest(self.model, self.rules, field, side);
            let is_guess = |rule: &Rule| {
                rule.field == field.id
                    && rule.origin.is_guess()
                    && matches!(rule.demand, Demand::Bound(own, _) if own == side)
            };
            // No string is empty, so 1 is a lower bound that needs no saying.
            let is_plain = field.kind == Kind::Text
                && side == Side::Lower
                && !limits(self.rules, field, Side::Upper).is_empty();
            let certain = || {
                let rules: Vec<_> =
                    self.rules.iter().filter(|rule| !is_guess(rule)).cloned().collect();
                tightest(self.model, &rules, field, side)
            };
            if stated.is_none() && !is_plain
                || self.rules.iter().any(is_guess) && certain() != stated
            {
                guessed.push(side);
            }
            let limit = stated.unwrap_or_else(|| {
                if is_plain { 1.into() } else { guess::limit(self.model, field, side) }
            });
            match (field.kind, formula::constant(&limit)) {
                (Kind::Real { decimals, .. }, Some(whole)) => {
                    formula::number(whole.saturating_mul(10i128.pow(decimals)), decimals)
                }
                (Kind::Real { decimals, .. }, None)
                    if side == Side::Lower && !formula::names(&limit).is_empty() =>
                {
                    Expr::binary(Operator::Add, limit, formula::number(0, decimals))
                }
                (Kind::Text, Some(0)) => 1.into(),
                _ => limit,
            }
        });
        let name = &field.name;
        match guessed[..] {
            [] => {}
            _ if field.kind == Kind::Text => self.guess(Bound::Length.describe(name)),
            [side] => self.guess(Demand::Bound(side, 0.into()).describe(name)),
            _ => self.guess(format!("the range of {name}")),
        }
        if matches!(field.kind, Kind::Real { is_guess: true, .. }) {
            self.guess(format!("the decimals of {name}"));
        }
        if low == high { single(low) } else { Range::between(low, high) }
    }

    fn text(&mut self, field: &Field) -> FieldKind {
        if let Some(words) = self.choices(field) {
            return FieldKind::Word(words);
        }
        let pattern = demands(self.rules, field.id).find_map(|demand| match demand {
            Demand::Pattern { pattern, is_bounded } => Some((pattern, *is_bounded)),
            _ => None,
        });
        if let Some((pattern, is_bounded)) = pattern {
            let length = (!is_bounded).then(|| self.range(field));
            return FieldKind::Pattern { length, pattern: pattern.clone().into() };
        }
        let is_free =
            demands(self.rules, field.id).next().is_none() && *field.shape == Shape::Token;
        if let Some(words) = vocabulary::words(self.model, field).filter(|_| is_free) {
            self.guess(format!("the values of {}", field.name));
            return FieldKind::Word(words);
        }
        let cells = self.cells(field);
        let is_character =
            field.tokens().all(|token| token.text.len() == 1) && *field.shape != Shape::RestOfLine;
        let length = match field.shape {
            Shape::Joined(size) => single(self.model.expr(size)),
            _ if is_character && limits(self.rules, field, Side::Upper).is_empty() => {
                single(1.into())
            }
            _ => self.range(field),
        };
        if length == single(1.into()) && cells.marks.is_empty() {
            return FieldKind::Characters(cells.alphabet.into_iter().collect());
        }
        FieldKind::String { length, cells }
    }

    fn cells(&mut self, field: &Field) -> Cells {
        let (mut sets, mut marks) = (Vec::new(), Vec::<u8>::new());
        for demand in demands(self.rules, field.id) {
            match demand {
                Demand::Alphabet(set) => sets.extend(characters(&set.replace(' ', "").into())),
                Demand::Once(mark) => marks.push(*mark as u8),
                _ => {}
            }
        }
        let stated = sets
            .into_iter()
            .reduce(|all, set| all.into_iter().filter(|byte| set.contains(byte)).collect());
        let mut allowed = stated.unwrap_or_else(|| {
            let quoted = guess::quoted(self.model, field);
            if quoted.as_ref().is_none_or(|quoted| *quoted != guess::seen(field)) {
                self.guess(format!("the characters of {}", field.name));
            }
            quoted.unwrap_or_else(|| guess::described_alphabet(self.model, field))
        });
        allowed.retain(|byte| !marks.contains(byte));
        allowed.extend((*field.shape == Shape::RestOfLine).then_some(b' '));
        let once = |marks| Mark {
            count: Count::Within(single(1.into())),
            characters: guess::set(marks).into(),
        };
        Cells {
            alphabet: (!allowed.is_empty()).then(|| guess::set(allowed).into()),
            marks: (!marks.is_empty()).then(|| once(marks)).into_iter().collect(),
        }
    }
}

pub fn single(value: Expr) -> Range {
    Range { low: value.into(), high: None }
}
