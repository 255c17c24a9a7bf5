//! Places lengths and alphabets. `|x|` is a length too, until the field proves to be a number.

use super::limits::limits;
use super::model::{Field, Kind, Model, is_running};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only};
use super::translate::Spot;
use super::{bounds, digits, edges};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::statement::{Bound, Fact, Side, Variable};
use crate::syntax::{Expr, Function};

impl Placer<'_> {
    /// `0 <= s_i <= 9` on a string bounds its characters.
    pub fn digits(&self, field: &Field, bound: &Bound) -> Options {
        let Some(limit @ 0..=9) = formula::constant(&bound.limit).filter(|_| !bound.is_strict)
        else {
            return Vec::new();
        };
        let digits =
            if bound.side == Side::Lower { format!("{limit}-9") } else { format!("0-{limit}") };
        let is_digits = field.tokens().all(|token| !token.is_word())
            && edges::with_end(self.model, self.rules, field).is_none();
        if is_digits { only(field.id, Demand::Alphabet(digits)) } else { Vec::new() }
    }

    pub fn length(&self, field: &Field, bound: &Bound) -> Options {
        // The bounds of a length that has a name of its own are laid on the string that it measures.
        let measured = formula::names(&bound.limit).into_iter();
        let mut measured = measured.filter_map(|name| with_length(self.model, name));
        let limit = self.translator(field, Spot::Range).expr(&bound.limit);
        match (field.shape, limit) {
            _ if measured.any(|(string, _)| string.order >= field.order) => vec![Vec::new()],
            (Shape::Joined(size), Some(limit))
                if self.model.expr(size) == limit
                    || limit == 1.into() && bound.side == Side::Lower =>
            {
                vec![Vec::new()]
            }
            (Shape::Joined(_), _) | (_, None) => Vec::new(),
            (_, Some(limit)) => {
                only(field.id, Demand::Bound(bound.side, bounds::inclusive(field, &limit, bound)))
            }
        }
    }

    pub fn size(&self, variable: Option<&Variable>, bound: &Bound) -> Vec<Options> {
        let length = |field: &Field| self.length(field, bound);
        let Some(variable) = variable else {
            let is_open = |field: &Field| {
                field.kind == Kind::Text && limits(self.rules, field, bound.side).is_empty()
            };
            let mut open = self.nearest(is_open);
            if open.is_empty() && self.says(&["digit"]) {
                let is_open = |field: &Field| {
                    field.is_integer() && limits(self.rules, field, Side::Upper).is_empty()
                };
                let numbers = self.nearest(is_open).into_iter();
                return vec![numbers.flat_map(|field| digits::count(field, bound)).collect()];
            }
            // "A non-empty string of length n" bounds one side twice.
            if open.is_empty() {
                open = self.nearest(|field| field.kind == Kind::Text && self.introduces(field));
            }
            // A sentence that introduces several strings speaks of them all.
            let is_here = |field: &&Field| {
                self.sentence.is_some()
                    && field.label.is_some_and(|label| label.sentence == self.sentence)
            };
            if open.iter().copied().filter(is_here).count() > 1 {
                return open.into_iter().filter(is_here).map(length).collect();
            }
            if open.len() > 1
                && self.says(&[
                    "each string",
                    "both",
                    "all strings",
                    "each line",
                    "lengths",
                    "all words",
                ])
            {
                return open.into_iter().map(length).collect();
            }
            return vec![open.into_iter().flat_map(length).collect()];
        };
        let subject = Expr::call(Function::Abs, [variable.to_expr()]);
        let place = |field: &Field| match (field.kind, bound.side) {
            _ if self.is_mirrored(field, &bound.limit) => vec![vec![Vec::new()]],
            (Kind::Integer, _) if self.model.layout.is_size(field.id) => {
                bounds::bound(self, field, &variable.to_expr(), bound)
            }
            (Kind::Integer, _) if self.says(&["digit"]) => vec![digits::count(field, bound)],
            (Kind::Text, _) if !length(field).is_empty() => vec![length(field)],
            (Kind::Integer, _)
                if matches!(field.shape, Shape::Array(size) if self.model.expr(size) == bound.limit)
                    && variable.indices.is_empty() =>
            {
                vec![vec![Vec::new()]]
            }
            (Kind::Integer | Kind::Real { .. }, Side::Upper) => bound
                .either_sign()
                .map(|bound| bounds::bound(self, field, &variable.to_expr(), &bound))
                .concat(),
            (Kind::Integer, Side::Lower)
                if formula::constant(&bound.limit) == Some(0) && !bound.is_strict =>
            {
                vec![vec![Vec::new()]]
            }
            _ => {
                let places = bounds::condition(self, &bound.comparison(subject.clone()));
                if places.is_empty() { vec![Vec::new()] } else { places }
            }
        };
        let mut fields = self.fields(variable);
        if fields.iter().any(|field| field.kind == Kind::Text) {
            fields.retain(|it| it.kind == Kind::Text || it.label.is_none_or(|it| it.is_indexed));
        }
        fields.into_iter().flat_map(place).collect()
    }

    pub fn alphabet(&self, variable: Option<&Variable>, characters: &str) -> Vec<Options> {
        let alphabet = |field: &Field| only(field.id, Demand::Alphabet(characters.into()));
        let named = variable.map(|variable| self.fields(variable)).unwrap_or_default();
        if !named.is_empty() {
            return named
                .into_iter()
                .map(|field| match field.kind {
                    Kind::Text => alphabet(field),
                    Kind::Integer if characters == "0-9" && !field.is_array() => vec![Vec::new()],
                    _ => Vec::new(),
                })
                .collect();
        }
        let Ok(allowed) = crate::lower::characters(&characters.replace(' ', "").into()) else {
            return Vec::new();
        };
        if characters == "0-9" && self.model.fields.iter().all(Field::is_integer) {
            return vec![vec![Vec::new()]];
        }
        let is_flags = |field: &Field| {
            demands(self.rules, field.id)
                .any(|it| *it == Demand::OneOf(vec!["0".into(), "1".into()]))
        };
        if characters == "01"
            && self.model.fields.iter().all(|field| field.kind != Kind::Text)
            && self.model.fields.iter().any(is_flags)
        {
            return vec![vec![Vec::new()]];
        }
        let fits = |field: &&Field| {
            field.kind == Kind::Text
                && field
                    .tokens()
                    .all(|token| token.text.bytes().all(|byte| allowed.contains(&byte)))
        };
        self.model.fields.iter().filter(fits).map(alphabet).collect()
    }
}

/// The first string whose length is called `name`, plus a constant, where the input has no `name`.
pub fn with_length<'m>(model: &'m Model, name: &str) -> Option<(&'m Field<'m>, i128)> {
    if model.has_name(name) || is_running(name) {
        return None;
    }
    model.reading.constraints.iter().find_map(|constraint| {
        let Fact::Size { variable, bound } = &constraint.fact else { return None };
        let (base, offset) = formula::split_offset(&bound.limit);
        (bound.side == Side::Lower && *base? == name.into()).then_some(())?;
        let placer = Placer::new(model, &[], &constraint.sentence);
        let is_meant = |field: &&Field| {
            variable.as_ref().map_or_else(|| placer.introduces(field), |it| field.answers_to(it))
        };
        let mut strings = model.fields.iter().filter(|field| field.kind == Kind::Text);
        Some((strings.find(is_meant)?, offset))
    })
}
