//! Rewrites an expression of the statement in the spec's names, for one place in the spec.

use super::model::{Field, Kind, Model, is_running};
use super::strings;
use crate::infer::formula;
use crate::infer::layout::Label;
use crate::statement::Fact;
use crate::syntax::{Call, Expr, Function, Operator, Spanned};

/// Where an expression is to stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// In the field's range, where `i` is its position.
    Range,
    BelowLine,
    /// Below the repetition that the field is in, where the field is a column.
    BelowRows,
}

pub struct Translator<'m> {
    model: &'m Model<'m>,
    anchor: &'m Field<'m>,
    spot: Spot,
    /// Of the input section. A name that it introduces means no other field.
    sentence: Option<usize>,
    /// The statement's running indices so far, which become `i` and `j`.
    letters: Vec<String>,
    is_in_definition: bool,
    pub names_anchor: bool,
}

impl<'m> Translator<'m> {
    pub fn new(model: &'m Model, anchor: &'m Field, spot: Spot) -> Self {
        Self {
            model,
            anchor,
            spot,
            sentence: None,
            letters: Vec::new(),
            is_in_definition: false,
            names_anchor: false,
        }
    }

    pub fn in_sentence(self, sentence: Option<usize>) -> Self {
        Self { sentence, ..self }
    }

    /// `None` if it names something that has not been read there.
    pub fn expr(&mut self, expr: &Expr) -> Option<Expr> {
        let mut inner = |inner: &Spanned<Expr>| self.expr(&inner.node).map(Spanned::from);
        Some(match expr {
            Expr::Number { .. } | Expr::Quoted(_) => expr.clone(),
            Expr::Negated(operand) => Expr::Negated(Box::new(inner(operand)?)),
            Expr::Not(operand) => Expr::Not(Box::new(inner(operand)?)),
            Expr::Group(operand) => Expr::Group(Box::new(inner(operand)?)),
            Expr::Binary(operator, sides) => {
                Expr::Binary(*operator, Box::new([inner(&sides[0])?, inner(&sides[1])?]))
            }
            Expr::Comparison(first, rest) => {
                let first = Box::new(inner(first)?);
                let rest = rest.iter().map(|(operator, next)| Some((*operator, inner(next)?)));
                let mut rest: Vec<_> = rest.collect::<Option<_>>()?;
                // The element of a string is a character, even if the statement calls it 0.
                if let (Expr::Element(name, _), [(_, other)]) = (&first.node, &mut rest[..])
                    && let Expr::Number { digits: digit @ 0..=9, decimals: 0 } = other.node
                    && self
                        .model
                        .fields
                        .iter()
                        .any(|it| it.name == name.node && it.kind == Kind::Text)
                {
                    other.node = Expr::Quoted(digit.to_string());
                }
                Expr::Comparison(first, rest)
            }
            Expr::Name(name) => self.variable(name, &[])?,
            Expr::Element(name, indices) => self.variable(&name.node, indices)?,
            Expr::Length(name) => Expr::Length(self.find(&name.node, &[])?.0.name.clone().into()),
            Expr::Call(call) => self.call(call)?,
        })
    }

    fn call(&mut self, call: &Call) -> Option<Expr> {
        let subject = match call.arguments.first().map(|argument| &argument.node) {
            Some(Expr::Name(name)) => self.find(name, &[]),
            Some(Expr::Element(name, indices)) => self.find(&name.node, indices),
            _ => None,
        };
        if let Some((string, _)) = subject.filter(|(field, _)| field.kind == Kind::Text)
            && call.function == Function::Abs
        {
            return Some(Expr::Length(string.name.clone().into()));
        }
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            let argument = self.expr(&argument.node)?;
            let is_total = call.function != Function::Abs;
            arguments.push(if is_total { without_indices(&argument) } else { argument }.into());
        }
        let exception = call.exception.clone();
        Some(Expr::Call(Box::new(Call { function: call.function, arguments, exception })))
    }

    /// The latest field of that name, and the indices that are not part of its name.
    fn find(
        &mut self,
        name: &str,
        indices: &[Spanned<Expr>],
    ) -> Option<(&'m Field<'m>, Vec<Expr>)> {
        let end = self.anchor.order + usize::from(self.spot != Spot::Range);
        let is_reachable = |field: &&Field| {
            let outer = field.path.iter().rev().nth(1).map(|&(block, _)| block);
            let is_outer_open = self.anchor.path.iter().any(|&(block, _)| Some(block) == outer);
            field.is_open_at(self.anchor) || is_outer_open && self.model.is_in_rows(field)
        };
        let mut fields: Vec<_> =
            self.model.fields[..end].iter().rev().filter(is_reachable).collect();
        // Where there is an `x_2`, even if it is yet to come, that is no element of `x`.
        let written: Vec<_> = indices.iter().map(|index| index.node.to_string()).collect();
        let is_meant =
            |field: &Field| field.label.is_some_and(|it| it.base == name && it.suffix == written);
        if !written.is_empty() && self.model.fields.iter().any(is_meant) {
            fields.retain(|field| is_meant(field));
        }
        let is_own = |field: &Field| {
            field.label.is_some_and(|it| {
                it.base == name
                    && it.suffix.is_empty()
                    && it.sentence == self.sentence
                    && it.is_indexed != indices.is_empty()
            })
        };
        if self.sentence.is_some() && self.model.fields.iter().any(is_own) {
            fields.retain(|field| {
                is_own(field) || field.label.is_some_and(|it| !it.suffix.is_empty())
            });
        }
        // Where there are `n`, `n_1` and `n_i`, each means its own.
        fields.sort_by_key(|field| {
            let is_other_form = |label: &Label| label.is_indexed == indices.is_empty();
            let has_suffix = |label: &Label| !label.suffix.is_empty();
            (!field.label.is_some_and(has_suffix), field.label.is_some_and(is_other_form))
        });
        let found = fields.into_iter().find_map(|field| {
            let label = field.label?;
            let mut rest: Vec<_> = indices.iter().map(|index| index.node.clone()).collect();
            if label.text() != name {
                (label.base == name).then_some(())?;
                for part in &label.suffix {
                    rest.remove(rest.iter().position(|index| index.to_string() == *part)?);
                }
            }
            Some((field, rest))
        })?;
        self.names_anchor |= found.0.id == self.anchor.id;
        Some(found)
    }

    fn variable(&mut self, name: &str, indices: &[Spanned<Expr>]) -> Option<Expr> {
        let Some((field, mut indices)) = self.find(name, indices) else {
            if let Some(value) = definition(self.model, name) {
                // One level is enough, and `s = a_s` has no end.
                if std::mem::replace(&mut self.is_in_definition, true) {
                    return None;
                }
                let value = self.expr(value);
                self.is_in_definition = false;
                return value;
            }
            if let Some((string, offset)) = strings::with_length(self.model, name) {
                self.names_anchor |= string.id == self.anchor.id;
                let is_read =
                    string.order < self.anchor.order + usize::from(self.spot != Spot::Range);
                let length = Expr::Length(string.name.clone().into());
                return is_read.then(|| formula::plus(&length, -offset));
            }
            if let ([left, right], []) = (name.as_bytes(), indices) {
                let [left, right] =
                    [left, right].map(|letter| Expr::Name(char::from(*letter).into()));
                // `nm` is a product.
                return self.expr(&Expr::binary(Operator::Multiply, left, right));
            }
            // In the range of an array, `i` would be the element's position and not the row's.
            let is_row = name == "i"
                && self.spot == Spot::Range
                && self.anchor.is_array()
                && self.model.is_in_table(self.anchor);
            let is_position = indices.is_empty() && ["i", "j"].contains(&name) && !is_row;
            let position = if self.spot == Spot::Range { "i" } else { self.letter(name)? };
            return is_position
                .then(|| formula::plus(&position.into(), (self.anchor.first_index() - 1).into()));
        };
        let is_closed = !field.is_open_at(self.anchor)
            || self.spot == Spot::BelowRows && field.block() == self.anchor.block();
        // In its own row, `a_i` is just `a`.
        let own = usize::from(
            field.is_array() || field.kind == Kind::Text && !self.model.is_column(field),
        );
        if !is_closed && indices.len() > own {
            let is_any_row = matches!(&indices[0], Expr::Name(letter) if is_running(letter));
            let is_second_row =
                matches!(&indices[0], Expr::Name(letter) if self.letter(letter) != Some("i"));
            if !is_any_row || is_second_row && self.spot != Spot::Range {
                return None;
            }
            indices.remove(0);
        }
        if indices.is_empty() {
            return Some(Expr::Name(field.name.clone()));
        }
        let indices = indices.iter().map(|index| self.index(index, field).map(Spanned::from));
        Some(Expr::Element(field.name.clone().into(), indices.collect::<Option<_>>()?))
    }

    fn index(&mut self, index: &Expr, field: &Field) -> Option<Expr> {
        match formula::split_offset(index) {
            (Some(Expr::Name(letter)), offset)
                if is_running(letter) && self.find(letter, &[]).is_none() =>
            {
                Some(formula::plus(&self.letter(letter)?.into(), offset))
            }
            _ => Some(formula::plus(&self.expr(index)?, (1 - field.first_index()).into())),
        }
    }

    fn letter(&mut self, letter: &str) -> Option<&'static str> {
        if !self.letters.iter().any(|known| known == letter) {
            self.letters.push(letter.into());
        }
        ["i", "j"].get(self.letters.iter().position(|known| known == letter)?).copied()
    }
}

/// What a name stands for that is not in the input, as after "where n = 2^p".
pub fn definition<'m>(model: &'m Model, name: &str) -> Option<&'m Expr> {
    let is_field = |name: &str| model.has_name(name);
    if is_field(name) {
        return None;
    }
    let equations =
        model.reading.constraints.iter().filter_map(|constraint| match &constraint.fact {
            Fact::Condition(condition) => equation(condition),
            _ => None,
        });
    equations
        .filter(|(own, value)| *own == name && formula::names(value).into_iter().all(is_field))
        .map(|(_, value)| value)
        .next()
}

/// The two sides of `n == 2^p`.
pub fn equation(condition: &Expr) -> Option<(&str, &Expr)> {
    match condition.as_comparison()? {
        (Expr::Name(name), Operator::Equal, value) => Some((name, value)),
        _ => None,
    }
}

/// In a total, `a[i] * b[i]` is written `a * b`.
pub fn without_indices(expr: &Expr) -> Expr {
    match expr {
        Expr::Element(name, indices)
            if indices
                .iter()
                .all(|index| matches!(&index.node, Expr::Name(letter) if is_running(letter))) =>
        {
            Expr::Name(name.node.clone())
        }
        Expr::Group(inner) => Expr::Group(Box::new(without_indices(&inner.node).into())),
        Expr::Binary(operator, sides) => Expr::binary(
            *operator,
            without_indices(&sides[0].node),
            without_indices(&sides[1].node),
        ),
        Expr::Comparison(first, rest) => Expr::Comparison(
            Box::new(without_indices(&first.node).into()),
            rest.iter()
                .map(|(operator, it)| (*operator, without_indices(&it.node).into()))
                .collect(),
        ),
        _ => expr.clone(),
    }
}
