//! Aligns the fields of a layout with the variables that the statement names, keeping their order.

use super::Cost;
use super::mention::{Form, Mention, Role};
use super::mentions::Mentions;
use super::seen::Seen;
use super::{kinds, sizes};
use crate::infer::layout::{BlockId, Count, FieldId, Label, Layout, Node, Path, ROOT, Shape, Size};
use crate::syntax::Expr;

/// For a length or a count that is not the stated one.
const OTHER_COUNT: Cost = 7;

/// "The next 2t lines" may be t rows.
const MOST_LINES_PER_ROW: i128 = 4;
const MOST_TAG: i128 = 10;
/// A number that may be as large is no length or count.
const HUGE: i128 = 100_000_000;

pub struct Naming {
    /// For each field.
    pub labels: Vec<Option<Label>>,
    pub cost: Cost,
    /// The statement names the numbers, and nothing in it speaks against the layout.
    pub agrees: bool,
}

struct Slot<'a> {
    id: FieldId,
    shape: &'a Shape,
    seen: &'a Seen,
    rows: Option<&'a Count>,
    is_in_branch: bool,
    block: BlockId,
    line: usize,
}

/// Unless the layout `is_finished`, the last mentions may be left for fields that are yet to come.
pub fn name(layout: &Layout, seen: &[Seen], mentions: &Mentions, is_finished: bool) -> Naming {
    let mut labels: Vec<_> = layout.fields.iter().map(|field| field.label.clone()).collect();
    let is_drawn = labels.iter().any(Option::is_some);
    let is_taken = |mention: &&Mention| {
        labels.iter().flatten().any(|label| label.base == mention.label.base)
            || is_drawn && mention.label.base.is_empty()
    };
    let free: Vec<_> = mentions.all.iter().filter(|mention| !is_taken(mention)).collect();
    let paths = layout.paths();
    kinds::name(layout, &mentions.kinds, &mut labels);
    let in_kind = |mention: &Mention| {
        labels.iter().flatten().any(|label| label.text() == mention.label.text())
    };
    let skips: Vec<_> =
        free.iter().map(|m| if in_kind(m) || is_drawn { 0 } else { skip_cost(m) }).collect();

    // The tags of all kinds are one variable, so the first stands for them.
    let first_tag = paths.iter().map(|(id, _)| *id).find(|&id| layout.fields[id].is_tag());
    let unnamed = paths.iter().filter(|(id, _)| {
        labels[*id].is_none() && (!layout.fields[*id].is_tag() || Some(*id) == first_tag)
    });
    let slots: Vec<_> =
        unnamed.map(|(id, path)| Slot::new(layout, *id, path, &seen[*id])).collect();
    let (mut cost, pairs) = align(&slots, &free, &skips, is_finished);
    for &(slot, mention) in &pairs {
        labels[slots[slot].id] = Some(free[mention].label.clone());
    }
    let disputes = pairs
        .iter()
        .filter(|&&(_, mention)| free[mention].role != Role::Vague)
        .map(|&(slot, mention)| slots[slot].disputes(free[mention], &labels));
    let mut disputes: Cost = disputes.sum();
    disputes += merged_rows(&slots, &free, &pairs)
        + Cost::from(mentions.has_cases && rules_out_cases(layout));
    if is_finished && !is_drawn {
        disputes += missing_parts(layout, mentions, &labels);
        let is_idle_type = |slot: &Slot| {
            slot.could_be_tag(layout)
                && labels[slot.id].as_ref().is_none_or(|label| label.base.is_empty())
        };
        disputes += Cost::from(mentions.has_types && slots.iter().any(is_idle_type));
    }
    let huge = pairs.iter().filter(|&&(slot, mention)| {
        free[mention].range.is_some_and(|(_, high)| (HUGE..i128::MAX).contains(&high))
            && layout.is_size(slots[slot].id)
    });
    cost += OTHER_COUNT * huge.count() as Cost;
    cost += disputes * OTHER_COUNT;
    let is_named = |slot: &Slot| {
        labels[slot.id].is_some() || slot.seen.has_words || matches!(slot.shape, Shape::Tag(_))
    };
    let is_listed = |slot: &Slot, length: i64| {
        let mut own = free.iter().filter(|it| Some(&it.label) == labels[slot.id].as_ref());
        own.any(|mention| mention.length == Some(length.into()))
    };
    // The search finds a constant count wherever it lacks the true one.
    let is_constant = |slot: &Slot| {
        matches!(slot.shape, Shape::Array(Size::Fixed(length)) if !is_listed(slot, *length))
            || matches!(slot.rows, Some(Count::Exactly(Size::Fixed(count))) if !mentions.line_counts.contains(count))
            || slot.rows == Some(&Count::Until(None)) && !mentions.has_eof && !mentions.has_cases
    };
    let is_stated = (is_drawn || !mentions.all.is_empty()) && !slots.iter().any(is_constant);
    Naming { agrees: is_stated && disputes == 0 && slots.iter().all(is_named), labels, cost }
}

/// How often two sentences that each give a count of lines are taken for one repetition.
fn merged_rows(slots: &[Slot], mentions: &[&Mention], pairs: &[(usize, usize)]) -> Cost {
    let counted: Vec<_> = pairs
        .iter()
        .filter(|&&(_, mention)| {
            mentions[mention].rows.is_some() && mentions[mention].role == Role::Introduced
        })
        .collect();
    let is_merged = |pair: &&[&(usize, usize)]| {
        let [(first, first_mention), (second, second_mention)] = [*pair[0], *pair[1]];
        slots[first].block == slots[second].block
            && slots[first].line != slots[second].line
            && mentions[first_mention].label.sentence != mentions[second_mention].label.sentence
    };
    counted.windows(2).filter(is_merged).count() as Cost
}

fn rules_out_cases(layout: &Layout) -> bool {
    match &layout.blocks[ROOT].nodes[..] {
        // Nothing in a case depends on how many cases there are.
        [Node::Line(fields), Node::Repeat(rows, _)] => {
            matches!(rows, Count::Exactly(Size::Fixed(_)))
                || matches!(fields[..], [count] if layout.sizes().filter(|size| size.uses(count)).count() > 1)
        }
        nodes => nodes.len() > 1,
    }
}

/// How many of the stated counts of lines, kinds of query and ends of file the layout lacks.
fn missing_parts(layout: &Layout, mentions: &Mentions, labels: &[Option<Label>]) -> Cost {
    let nodes = || layout.blocks.iter().flat_map(|block| &block.nodes);
    let is_missing = |stated: &&Expr| {
        !nodes().any(|node| matches!(node, Node::Repeat(Count::Exactly(size), _) if is_same(stated, size, labels, MOST_LINES_PER_ROW)))
    };
    let lacks_kinds =
        kinds::differ(&mentions.kinds) && !nodes().any(|node| matches!(node, Node::Either(_)));
    let lacks_eof =
        mentions.has_eof && !nodes().any(|node| matches!(node, Node::Repeat(Count::Until(_), _)));
    mentions.row_counts.iter().filter(is_missing).count() as Cost
        + Cost::from(lacks_kinds)
        + Cost::from(lacks_eof)
}

/// The cheapest alignment: its cost, and the indices of each slot and mention that it pairs.
fn align(
    slots: &[Slot],
    mentions: &[&Mention],
    skips: &[Cost],
    is_finished: bool,
) -> (Cost, Vec<(usize, usize)>) {
    if mentions.is_empty() {
        return (0, Vec::new());
    }
    // The cost of aligning the slots from `s` on with the mentions from `m` on.
    let mut costs = vec![vec![0; mentions.len() + 1]; slots.len() + 1];
    let options = |costs: &[Vec<Cost>], s: usize, m: usize| {
        let (slot, mention) = (slots.get(s), mentions.get(m));
        let skip = |_| if slot.is_some() || is_finished { skips[m] } else { 0 };
        [
            slot.zip(mention)
                .map(|(slot, mention)| (slot.pair_cost(mention) + costs[s + 1][m + 1], 1, 1)),
            mention.map(|mention| (skip(mention) + costs[s][m + 1], 0, 1)),
            slot.map(|slot| (slot.unnamed_cost() + costs[s + 1][m], 1, 0)),
        ]
        .into_iter()
        .flatten()
        .min_by_key(|option| option.0)
    };
    for s in (0..=slots.len()).rev() {
        for m in (0..=mentions.len()).rev() {
            costs[s][m] = options(&costs, s, m).map_or(0, |best| best.0);
        }
    }
    let (mut pairs, mut s, mut m) = (Vec::new(), 0, 0);
    while let Some((_, slot_step, mention_step)) = options(&costs, s, m) {
        if slot_step == mention_step {
            pairs.push((s, m));
        }
        (s, m) = (s + slot_step, m + mention_step);
    }
    (costs[0][0], pairs)
}

fn skip_cost(mention: &Mention) -> Cost {
    match (mention.role, mention.range.is_some()) {
        (Role::Introduced, _) if mention.label.base.is_empty() => 2,
        (Role::Introduced, true) => 8,
        (Role::Aside, true) => 4,
        (Role::Introduced, false) => 3,
        (Role::Reused, _) if mention.is_single => 2,
        _ => 0,
    }
}

impl<'a> Slot<'a> {
    fn new(layout: &'a Layout, id: FieldId, path: &Path, seen: &'a Seen) -> Self {
        let (block, line) = path[path.len() - 1];
        let is_in_branch = path.iter().any(|&step| matches!(layout.node(step), Node::Either(_)));
        Self {
            id,
            shape: &layout.fields[id].shape,
            seen,
            rows: layout.rows(path),
            is_in_branch,
            block,
            line,
        }
    }

    /// Whether it starts rows of several fields, and has only a few small values.
    fn could_be_tag(&self, layout: &Layout) -> bool {
        let starts_row = matches!(&layout.blocks[self.block].nodes[..], [Node::Line(fields)]
            if fields.len() > 1 && fields[0] == self.id);
        let is_small =
            self.seen.range.is_some_and(|(low, high)| 0 <= low && low < high && high <= 4);
        starts_row
            && is_small
            && self.rows.is_some()
            && *self.shape == Shape::Token
            && !layout.is_size(self.id)
    }

    fn unnamed_cost(&self) -> Cost {
        match self.shape {
            Shape::Tag(_) => 0,
            _ if self.seen.has_words => 3,
            _ => 5,
        }
    }

    fn pair_cost(&self, mention: &Mention) -> Cost {
        let is_array = matches!(self.shape, Shape::Array(_));
        // A type of query has a small range, or none.
        if matches!(self.shape, Shape::Tag(_)) {
            return if mention.range.is_none_or(|(_, high)| high <= MOST_TAG)
                && mention.form != Form::List
                && mention.role != Role::Vague
            {
                1
            } else {
                20
            };
        }
        let role = match mention.role {
            Role::Introduced => 0,
            Role::Idle if !is_array && !self.seen.has_words && mention.form == Form::Plain => 6,
            Role::Aside | Role::Idle => 1,
            Role::Vague => 2,
            Role::Repeated | Role::Reused if self.is_in_branch => 1,
            Role::Reused if mention.is_single => 1,
            Role::Repeated | Role::Reused if self.rows.is_some() && mention.rows.is_some() => 2,
            Role::Reused => 4,
            Role::Repeated => 6,
        };
        let form = match mention.form {
            _ if is_array && mention.is_single => 8,
            Form::Plain | Form::Indexed if is_array && mention.is_count => 6,
            _ if is_array && mention.is_text && mention.length.is_some() => 0,
            _ if is_array && self.seen.has_words && mention.form == Form::List => 0,
            _ if mention.is_text
                && mention.label.base.is_empty()
                && mention.length.is_none()
                && !is_array =>
            {
                3 * Cost::from(self.seen.has_short_numbers && !self.seen.has_words)
            }
            _ if mention.is_text || self.seen.has_words && mention.range.is_none() => {
                4 * Cost::from(is_array)
            }
            Form::Plain if is_array => 4 - 2 * Cost::from(mention.length.is_some()),
            Form::List if !is_array => 8 - 4 * Cost::from(self.rows.is_some()),
            Form::Indexed if !is_array && self.rows.is_none() => 6,
            Form::Indexed if !is_array && mention.length.is_some() && mention.rows.is_none() => 2,
            _ => 0,
        };
        // The bounds of "n digits" hold for each of them.
        let is_spelled = mention.is_text && mention.length.is_some() && !is_array;
        let is_outside = mention.range.filter(|_| !is_spelled).is_some_and(|(low, high)| {
            let is_outside = |(least, most): (i64, i64)| low > least.into() || high < most.into();
            self.seen.has_words || self.seen.range.is_some_and(is_outside)
        });
        role + form + 10 * Cost::from(is_outside)
    }

    /// How many of the mention's counts differ from the slot's.
    fn disputes(&self, mention: &Mention, labels: &[Option<Label>]) -> Cost {
        let rows = match self.rows {
            Some(Count::Exactly(size)) => Some(size),
            _ => None,
        };
        let differs = |stated: &Option<Expr>, size: Option<&Size>, most_parts| {
            stated.as_ref().is_some_and(|stated| {
                size.is_none_or(|size| !is_same(stated, size, labels, most_parts))
            })
        };
        let length = match self.shape {
            Shape::Array(size) => differs(&mention.length, Some(size), 1),
            _ if mention.is_text || self.seen.has_words || mention.form != Form::List => false,
            _ => differs(&mention.length, rows, 1),
        };
        Cost::from(length) + Cost::from(differs(&mention.rows, rows, MOST_LINES_PER_ROW))
    }
}

/// A count that names no field speaks against nothing.
fn is_same(stated: &Expr, size: &Size, labels: &[Option<Label>], most_parts: i128) -> bool {
    sizes::is_same(stated, size, labels, most_parts).unwrap_or(true)
}
