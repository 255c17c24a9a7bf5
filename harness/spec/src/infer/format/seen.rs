//! What the samples show of each field, and how unlikely that makes a layout.

use super::Cost;
use crate::infer::layout::{BlockId, Count, Layout, Node, Shape, Size};
use crate::infer::sample::Token;

/// For a field that holds both numbers and words.
const MIXED: Cost = 8;
/// For a number that stands alone above a list, and counts nothing.
const IDLE_COUNT: Cost = 2;
/// For taking a count and its words as free text. A branch for each count keeps them in step.
const COUNTED_TEXT: Cost = 40;

/// A summary of the tokens of one field.
#[derive(Clone, Default)]
pub struct Seen {
    pub range: Option<(i64, i64)>,
    pub has_words: bool,
    /// A string of digits looks like a number, but seldom like a short one.
    pub has_short_numbers: bool,
    /// It has been something else than a count and then that many tokens.
    is_uncounted: bool,
    /// The fewest and the most tokens that it had.
    lengths: Option<(usize, usize)>,
}

impl Seen {
    pub fn add(&mut self, tokens: &[Token]) {
        let (fewest, most) = self.lengths.unwrap_or((usize::MAX, 0));
        self.lengths = Some((fewest.min(tokens.len()), most.max(tokens.len())));
        self.is_uncounted |=
            tokens.first().and_then(|first| first.integer) != Some(tokens.len() as i64 - 1);
        for token in tokens {
            let Some(value) = token.integer else {
                self.has_words |= token.is_word();
                continue;
            };
            let (low, high) = self.range.unwrap_or((value, value));
            self.range = Some((low.min(value), high.max(value)));
            self.has_short_numbers |= token.text.len() < 3;
        }
    }

    fn constant_length(&self) -> Option<usize> {
        self.lengths.filter(|(fewest, most)| fewest == most).map(|(length, _)| length)
    }
}

/// `None` if no spec can say the layout: an array of words must have its line to itself.
pub fn cost(layout: &Layout, seen: &[Seen]) -> Option<Cost> {
    let mut cost = swapped_counts(layout);
    for (id, path) in layout.paths() {
        let (field, seen, &(block, index)) = (&layout.fields[id], &seen[id], path.last()?);
        let Node::Line(line) = layout.node((block, index)) else { continue };
        if seen.has_words && seen.has_short_numbers && field.shape != Shape::RestOfLine {
            cost += MIXED;
        }
        if field.shape == Shape::RestOfLine && seen.lengths.is_some() && !seen.is_uncounted {
            cost += COUNTED_TEXT;
        }
        if line.len() == 1
            && seen.has_short_numbers
            && field.shape == Shape::Token
            && field.label.is_none()
            && !layout.is_size(id)
            && heads_list(layout, block, index)
        {
            cost += IDLE_COUNT;
        }
        let Shape::Array(size) = &field.shape else { continue };
        if seen.has_words && line.len() > 1 {
            return None;
        }
        if field.label.is_some()
            || matches!(size, Size::Fixed(_))
            || line.iter().any(|&own| size.uses(own))
        {
            continue;
        }
        // Rows of two or three numbers are common, and some variable often has that value.
        let is_row = layout.blocks[block].nodes.len() == 1 && layout.count_of(block).is_some();
        cost += match seen.constant_length() {
            Some(_) if layout.tag(block).is_some() => 9,
            Some(..=2) if is_row => 3,
            Some(..=4) if is_row && !matches!(size, Size::Field(_)) => 4,
            _ => 0,
        };
    }
    Some(cost)
}

/// Whether rows or an array follow the node.
fn heads_list(layout: &Layout, block: BlockId, index: usize) -> bool {
    layout.blocks[block].nodes.get(index + 1).is_some_and(|next| match next {
        Node::Line(fields) => {
            fields.iter().all(|&id| matches!(layout.fields[id].shape, Shape::Array(_)))
        }
        _ => true,
    })
}

/// How many lists of rows come in another order than their counts.
fn swapped_counts(layout: &Layout) -> Cost {
    let count = |node: &Node| match node {
        Node::Repeat(Count::Exactly(size), _) => (0..layout.fields.len()).find(|&id| size.uses(id)),
        _ => None,
    };
    let pairs = layout.blocks.iter().flat_map(|block| block.nodes.windows(2));
    pairs.filter(|pair| count(&pair[0]).zip(count(&pair[1])).is_some_and(|(a, b)| a > b)).count()
        as Cost
}
