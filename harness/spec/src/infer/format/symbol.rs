//! A variable as a statement writes it, such as `n`, `u_{N-1}` or `A_{i,j}`.

use crate::infer::formula;
use crate::infer::layout::Label;
use crate::syntax::Expr;

pub const DOTS: &str = "...";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub base: String,
    pub indices: Vec<String>,
}

impl Symbol {
    /// The symbol at the start of a text, and what follows it.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let (base, rest) = split_while(text, |c| c.is_ascii_alphanumeric() || c == '\'');
        let (subscript, rest) = match rest.strip_prefix('_') {
            None => ("", rest),
            Some(rest) if rest.starts_with('{') => split_braces(rest)?,
            Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => {
                let (digits, letters) = split_while(rest, |c| c.is_ascii_digit());
                // `a_2n` is one subscript, but `a_1a_2` is two symbols.
                if letters.contains('_') {
                    (digits, letters)
                } else {
                    split_while(rest, char::is_alphanumeric)
                }
            }
            Some(rest) => split_while(rest, char::is_alphanumeric),
        };
        let indices = subscript.split(',').map(str::trim).filter(|index| !index.is_empty());
        Some((Self { base: base.into(), indices: indices.map(Into::into).collect() }, rest))
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::take(text).filter(|(_, rest)| rest.is_empty()).map(|(symbol, _)| symbol)
    }

    /// With two indices that were written as one, as in `a_{11}` and `a_{HW}`, parted.
    pub fn with_two_indices(&self) -> Self {
        match &self.indices[..] {
            [both] if both.len() == 2 && both.chars().all(|c| c.is_ascii_alphanumeric()) => {
                Self { base: self.base.clone(), indices: both.chars().map(Into::into).collect() }
            }
            _ => self.clone(),
        }
    }

    /// For the list from this symbol to `last`: which index runs, its first value, and the length.
    pub fn span(&self, last: &Self) -> Option<(usize, i64, Expr)> {
        let is_doubled =
            matches!(&self.indices[..], [both] if ["11", "00"].contains(&both.as_str()));
        let is_row = self.indices.len() == 1 && self.indices[0].len() == 2;
        let (first, last) = if is_doubled || is_row {
            (self.with_two_indices(), last.with_two_indices())
        } else {
            (self.clone(), last.clone())
        };
        let position = first.indices.iter().zip(&last.indices).position(|(a, b)| a != b)?;
        let start: i64 = first.indices[position].parse().ok().filter(|start| *start < 10)?;
        let length = formula::plus(&formula::parse(&last.indices[position])?, (1 - start).into());
        Some((position, start, length))
    }

    /// The label whose suffix is the indices that pass a test.
    pub fn label(&self, is_fixed: impl Fn(usize, &str) -> bool) -> Label {
        let indices = self.indices.iter().enumerate();
        let suffix = indices.filter(|(position, index)| is_fixed(*position, index));
        let label = Label::new(&self.base, suffix.map(|(_, index)| index.clone()).collect());
        Label { is_indexed: label.suffix.len() < self.indices.len(), ..label }
    }

    /// The label of a single value in prose, where only its letters tell that an index runs.
    pub fn single_label(&self) -> Label {
        // `x_{1i}` lacks a comma.
        let is_mixed = matches!(&self.indices[..], [both]
            if matches!(both.as_bytes(), [b'1'..=b'9', b'i'] | [b'i', b'1'..=b'9']));
        let mut parted = if is_mixed { self.with_two_indices() } else { self.clone() };
        // So does `x_{1_i}`.
        if let [both] = &self.indices[..]
            && let [number @ b'1'..=b'9', b'_', b'i'] = both.as_bytes()
        {
            parted.indices = vec![char::from(*number).into(), "i".into()];
        }
        Label { subscripts: self.indices.clone(), ..parted.label(|_, index| is_fixed(index)) }
    }
}

/// Whether a subscript is part of a name, as in `x_1`, and no running index, as in `x_i`.
pub fn is_fixed(index: &str) -> bool {
    !(index.contains(['i', 'j']) && index.len() <= 3 && index != "min" || index == "k")
}

fn split_while(text: &str, is_part: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()))
}

/// What the opening brace encloses, and what follows its partner.
fn split_braces(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&text[1..end], &text[end + 1..]))
}
