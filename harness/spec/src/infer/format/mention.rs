//! One variable where the input section names it.

use super::symbol::{DOTS, Symbol, is_fixed};
use super::words;
use crate::infer::layout::Label;
use crate::statement::Reading;
use crate::syntax::Expr;

/// A variable, or with an empty name, an array or a string that the statement does not name.
pub struct Mention {
    pub label: Label,
    pub form: Form,
    pub role: Role,
    pub is_text: bool,
    /// It is one of a few that are counted, as in `two integers x_i and y_i`.
    pub is_single: bool,
    /// A length or a count names it.
    pub is_count: bool,
    /// How many elements it has, and in how many rows it is given.
    pub length: Option<Expr>,
    pub rows: Option<Expr>,
    /// Its constant bounds, if it has any bound.
    pub range: Option<(i128, i128)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `n`
    Plain,
    /// `a_i`
    Indexed,
    /// `a_1, ..., a_n`
    List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A line is said to hold it.
    Introduced,
    /// It first appears in a bound or an explanation.
    Aside,
    /// It appears only in an explanation, as in "an edge of T", and nothing is said of it.
    Idle,
    /// It has been introduced before.
    Repeated,
    /// The same, but it comes with bounds again, so the name may stand for another value.
    Reused,
    /// It has no name, and may be what another sentence names.
    Vague,
}

impl Mention {
    pub fn new(label: Label, form: Form, role: Role) -> Self {
        let label = Label { is_indexed: form != Form::Plain, ..label };
        Self {
            label,
            form,
            role,
            is_text: false,
            is_single: false,
            is_count: false,
            length: None,
            rows: None,
            range: None,
        }
    }

    /// Settles its role by what the whole statement says of it.
    pub fn weigh(&mut self, reading: &Reading, counts: &[Symbol]) {
        let sentence = self.label.sentence.map(|index| reading.input[index].as_str());
        let own = words::range(reading, &self.label, sentence);
        self.range = words::range(reading, &self.label, None);
        self.is_count = counts.iter().any(|count| count.base == self.label.base);
        let is_used =
            self.range.is_some() || self.is_count || words::is_limited(reading, &self.label);
        match self.role {
            Role::Repeated if own.is_some() => (self.role, self.range) = (Role::Reused, own),
            Role::Introduced => self.range = own.filter(|it| it.1 < i128::MAX).or(self.range),
            Role::Aside if !is_used => self.role = Role::Idle,
            _ => {}
        }
    }

    pub fn is_lone_number(&self) -> bool {
        self.form == Form::Plain && !self.is_text && self.length.is_none()
    }

    /// `a_i` speaks of `a_1` again, and `a_1` of the list `a`; but `x_2` is not `x_1`.
    pub fn covers(&self, other: &Self) -> bool {
        let is_general =
            |mention: &Self| mention.label.suffix.is_empty() && mention.form != Form::Plain;
        self.label.base == other.label.base
            && (self.label.suffix == other.label.suffix || is_general(self) || is_general(other))
    }
}

/// The mention that starts with the symbol at `at`, and the index of the word after it.
pub fn read(symbol: &Symbol, words: &[&str], at: usize) -> (Mention, usize) {
    let sibling = |word: &str| Symbol::parse(word).filter(|other| other.base == symbol.base);
    let run = words[at..]
        .iter()
        .take_while(|word| [",", "<", ">", "=", DOTS].contains(word) || sibling(word).is_some());
    let run = &words[at..at + run.count()];
    if run.contains(&DOTS) {
        let mut mention = Mention::new(symbol.label(|_, _| false), Form::List, Role::Introduced);
        let last = run.iter().rev().find_map(|word| sibling(word));
        if let Some((position, first_index, length)) = last.and_then(|last| symbol.span(&last)) {
            let is_name = |other, index: &str| {
                symbol.indices.len() > 1 && other != position && index.parse::<u8>().is_ok()
            };
            mention.label.suffix = symbol.label(is_name).suffix;
            (mention.label.first_index, mention.length) = (first_index, Some(length));
        }
        return (mention, at + run.len());
    }
    let is_indexed = !symbol.indices.iter().all(|index| is_fixed(index));
    let form = if is_indexed { Form::Indexed } else { Form::Plain };
    (Mention::new(symbol.single_label(), form, Role::Introduced), at + 1)
}
