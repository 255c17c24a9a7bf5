//! Finds the fields that a sentence means where it names none.

use super::edges;
use super::limits::limits;
use super::model::{Field, Kind, Model};
use super::place::Placer;
use super::rule::{Demand, Options, Rule, only};
use super::translate::{Spot, Translator};
use crate::infer::formula;
use crate::infer::layout::{BlockId, Node, Shape};
use crate::statement::{Fact, Side, Unnamed};
use crate::syntax::{Expr, Function, Operator};

/// A column with more values than this is no kind of query.
const MOST_KINDS: i64 = 9;

impl<'a> Placer<'a> {
    /// The numbers that a range or a filter is for.
    pub fn unnamed(&self, subject: Unnamed) -> Vec<&'a Field<'a>> {
        let model = self.model;
        let numbers: Vec<_> = model.fields.iter().filter(|it| it.kind != Kind::Text).collect();
        let open: Vec<_> = numbers.iter().copied().filter(|it| !has_range(model, it)).collect();
        let sentence = |field: &Field| field.label.and_then(|label| label.sentence);
        let latest = numbers
            .iter()
            .filter_map(|it| sentence(it))
            .filter(|it| Some(*it) <= self.sentence)
            .max();
        let of_sentence = |fields: &[&'a Field<'a>], wanted| -> Vec<_> {
            fields.iter().copied().filter(|it| sentence(it) == wanted).collect()
        };
        let (near, near_open) = (of_sentence(&numbers, latest), of_sentence(&open, latest));
        let choices = match subject {
            Unnamed::All => return numbers,
            Unnamed::Others => vec![open],
            Unnamed::These => vec![near_open, of_sentence(&open, None), near],
            _ => Vec::new(),
        };
        let mut fields = choices.into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        // In "k, then k numbers up to 9", k only counts them.
        if !fields.iter().all(|it| model.layout.is_size(it.id)) {
            fields.retain(|it| !model.layout.is_size(it.id));
        }
        fields
    }

    /// For "all points are distinct" and the like.
    pub fn distinct_things(&self, subject: Unnamed) -> Option<Options> {
        let model = self.model;
        if subject == Unnamed::Cases {
            let fields: Vec<_> = model.fields.iter().filter(|it| it.path.len() > 1).collect();
            let is_flat = fields.iter().all(|it| Some(it.block()) == model.cases());
            let names = fields.iter().map(|it| it.name.clone()).collect();
            return is_flat.then_some(only(fields.last()?.id, Demand::DistinctRows(names)));
        }
        let is_end = |field: &Field| edges::with_end(model, self.rules, field).is_some();
        let mut sequences = self.nearest(|it| it.is_array() || model.is_column(it));
        sequences.sort_by_key(|field| match subject {
            Unnamed::Points => !is_coordinate(field),
            Unnamed::Pairs => !is_end(field),
            _ => false,
        });
        let first = *sequences.first()?;
        if first.is_array() {
            return (subject != Unnamed::Pairs).then(|| self.distinct_arrays(first));
        }
        let mut row: Vec<_> = model.line(first).filter(|it| !it.is_array()).collect();
        let is_on_line =
            subject == Unnamed::Points && row.iter().filter(|it| is_coordinate(it)).count() == 1;
        if (subject == Unnamed::Attribute || is_on_line)
            && let Some(field) = row.iter().find(|it| self.is_called_by_noun(it))
        {
            return Some(self.distinct_tuples(&[field]));
        }
        match subject {
            // The rows of a grid are no values of anything.
            Unnamed::Attribute
                if row.len() > 1
                    || first.kind == Kind::Text && !first.evidence.lengths.is_empty() =>
            {
                return None;
            }
            Unnamed::Pairs if row.len() > 2 && !is_end(first) => return None,
            Unnamed::Items if row.iter().filter(|it| is_coordinate(it)).count() == 2 => {
                row.retain(|it| is_coordinate(it));
            }
            Unnamed::Points if row.iter().any(|it| is_coordinate(it)) => {
                row.retain(|it| is_coordinate(it));
            }
            Unnamed::Points | Unnamed::Pairs => row.truncate(2),
            _ => {}
        }
        // A row with several points, such as the ends of a segment, needs more than to differ.
        (subject != Unnamed::Points || row.len() <= 3).then(|| self.distinct_tuples(&row))
    }

    /// Whether the sentence says "the same height", and another one "the height `h_i`".
    fn is_called_by_noun(&self, field: &Field) -> bool {
        let words: Vec<_> = self.text.split(|it: char| !it.is_alphabetic()).collect();
        let leads = ["same", "equal", "distinct", "different", "unique"];
        let is_lead =
            |it: &&[&str]| ["the", "at", "have"].contains(&it[0]) && leads.contains(&it[1]);
        let noun = words.windows(3).find(is_lead).map(|it| it[2]);
        let (Some(noun), Some(label)) = (noun, field.label) else { return false };
        let mention = format!("{} {}_", noun.trim_end_matches('s'), label.base);
        let reading = self.model.reading;
        let others = reading.constraints.iter().map(|constraint| &constraint.sentence);
        reading.input.iter().chain(others).any(|text| text.contains(&mention))
    }

    /// Two arrays with one range may be parts of one list, so they get no value in common either.
    fn distinct_arrays(&self, array: &Field) -> Options {
        let range =
            |field: &Field| [Side::Lower, Side::Upper].map(|it| limits(self.rules, field, it));
        let is_twin = |other: &&Field| {
            other.id != array.id
                && other.is_array()
                && other.block() == array.block()
                && range(other) == range(array)
                && !(is_coordinate(other) && other.shape == array.shape)
        };
        let own = self.distinct_tuples(&[array]);
        let Some(twin) = self.model.fields.iter().find(is_twin) else { return own };
        let last = if twin.order > array.order { twin } else { array };
        let condition = Expr::call(Function::Disjoint, [&*twin.name, &*array.name]);
        let each = vec![(twin.id, Demand::Distinct), (array.id, Demand::Distinct)];
        let apart = vec![(last.id, Demand::Require { condition, is_below_rows: false })];
        [vec![[each.clone(), apart].concat(), each], own].concat()
    }
}

fn is_coordinate(field: &Field) -> bool {
    field.label.is_some_and(|label| ["x", "y", "z"].contains(&&*label.base.to_lowercase()))
}

/// Whether constraints that name the field bound it on both sides.
fn has_range(model: &Model, field: &Field) -> bool {
    let bounds = |side, fact: &Fact| match fact {
        Fact::Bound { variable, bound } => {
            field.answers_to(variable)
                && bound.side == side
                && Translator::new(model, field, Spot::Range).expr(&bound.limit).is_some()
        }
        Fact::Size { variable: Some(variable), .. } | Fact::OneOf { variable, .. } => {
            field.answers_to(variable)
        }
        _ => false,
    };
    let facts = || model.reading.constraints.iter().map(|constraint| &constraint.fact);
    [Side::Lower, Side::Upper].into_iter().all(|side| facts().any(|fact| bounds(side, fact)))
}

/// How `count(t == 2) >= 1` is met, if `t` tells the kinds of query apart.
pub fn required_kind(model: &Model, condition: &Expr) -> Option<Options> {
    let (Expr::Call(call), Operator::AtLeast, least) = condition.as_comparison()? else {
        return None;
    };
    let (subject, operator, value) = call.arguments.first()?.node.as_comparison()?;
    let (Operator::Equal, [name]) = (operator, &formula::names(subject)[..]) else { return None };
    let is_unnamed = Unnamed::called(name) == Some(Unnamed::Kind);
    let is_named = |field: &Field| field.label.is_some_and(|label| label.base == *name);
    if *least != 1.into() || model.fields.iter().any(is_named) {
        return None;
    }
    let layout = model.layout;
    let tagged = |text: &str| {
        let is_it = |shape: &Shape| matches!(shape, Shape::Tag(tag) if tag == text);
        layout.fields.iter().position(|field| is_it(&field.shape))
    };
    // Where the tags start at 0, "the second kind" need not be 2.
    if let Some(tag) = tagged(&value.to_string()).filter(|_| tagged("0").is_none() || !is_unnamed) {
        return Some(only(tag, Demand::Occurs));
    }
    let has_branches =
        layout.blocks.iter().flat_map(|it| &it.nodes).any(|it| matches!(it, Node::Either(_)));
    let last =
        model.fields.last().filter(|it| is_unnamed && !has_branches && model.is_column(it))?;
    let kind = model
        .line(last)
        .next()
        .filter(|it| it.is_integer() && it.integers().all(|it| (1..=MOST_KINDS).contains(&it)))?;
    let is_it = Expr::compare(kind.name.as_str(), Operator::Equal, value.clone());
    let condition = Expr::compare(Expr::call(Function::Count, [is_it]), Operator::AtLeast, 1);
    Some(only(kind.id, Demand::Require { condition, is_below_rows: true }))
}

pub fn is_required(model: &Model, rules: &[Rule], branch: BlockId) -> bool {
    let Some(Node::Line(fields)) = model.layout.blocks[branch].nodes.first() else { return false };
    rules.iter().any(|rule| rule.demand == Demand::Occurs && fields.first() == Some(&rule.field))
}
